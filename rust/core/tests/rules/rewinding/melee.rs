//! A long random fight that uses every part of the battle. What it does at each step depends only
//! on the seed, the step and the battle, so it can be run again from anywhere.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use riposte_core::*;

use crate::yard::*;

const ENEMIES: [&str; 10] = [
    "rabbit",
    "wild_boar",
    "direwolf",
    "bandit",
    "archer",
    "shield_bearer",
    "captain",
    "warlord",
    "ember_wraith",
    "storm_wraith",
];
const WEAPONS: [&str; 7] = ["sword", "fists", "axe", "spear", "mace", "staff", "bow"];
const EFFECTS: [&str; 5] = ["bleed", "mark", "chain", "launch", "fire_imbued"];

pub struct Melee {
    seed: u64,
    /// How many enemies it keeps on the field.
    pub crowd: usize,
    player: FighterId,
    mystic: FighterId,
}

struct Whim(Pcg32);

impl Whim {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())]
    }

    fn point(&mut self) -> Vec3 {
        Vec3::new(self.below(160) as f32 - 80.0, 0.0, self.below(160) as f32 - 80.0) / 10.0
    }
}

/// Each enemy, and whether it lives.
fn foes(battle: &Battle) -> Vec<(FighterId, bool)> {
    let foes = battle.fighters().filter(|it| it.archetype().is_some());
    foes.map(|it| (it.id(), it.is_alive())).collect()
}

impl Melee {
    pub fn start(seed: u64) -> (Self, Battle) {
        let Yard { mut battle, player, .. } = Yard::with(&book_at("sword", 10));
        battle.reseed(seed);
        let mystic = battle.add_fighter(Setup::default()).unwrap();
        let mut rolls = RollSetup::default();
        rolls.fallback = Fallback::Best;
        battle.place(mystic, Vec3::NEG_X * 3.0).unwrap();
        battle.set_build(mystic, Some("mystic")).unwrap();
        battle.set_lock_on(mystic, Some(LockSetup::default())).unwrap();
        battle.set_rolls(mystic, Some(rolls)).unwrap();
        battle.take_events();
        (Self { seed, crowd: 6, player, mystic }, battle)
    }

    /// Makes this step's calls, passes its time, and returns all that happened.
    pub fn run(&self, step: u64, battle: &mut Battle) -> Vec<Event> {
        let mut whim = Whim(Pcg32::new(self.seed, step));
        if foes(battle).len() < self.crowd {
            let id = battle.add_fighter(Setup::default()).unwrap();
            battle.place(id, whim.point()).unwrap();
            battle.set_brain(id, &Rules::built_in(), BrainSetup::new(whim.pick(&ENEMIES))).unwrap();
        } else {
            let foe = whim.pick(&foes(battle)).0;
            self.meddle(&mut whim, foe, battle);
        }
        // The dead leave together, so that several places are free at once.
        if step.is_multiple_of(200) {
            let gone = foes(battle).into_iter().filter(|(_, alive)| !alive || whim.below(3) == 0);
            gone.for_each(|(id, _)| _ = battle.remove_fighter(id).unwrap());
        }
        let time = whim.pick(&[16_667, 16_667, 6_944, 33_333, 50_000]);
        battle.step(Micros(time), &mut Wall(Some(2.0))).collect()
    }

    fn meddle(&self, whim: &mut Whim, foe: FighterId, battle: &mut Battle) {
        let Self { player, mystic, .. } = *self;
        let made = match whim.below(90) {
            0..10 => battle.press(player, whim.pick(&[Key::Light, Key::Heavy])).map(drop),
            10..13 => battle.press(player, whim.pick(&Key::BUILT_IN)).map(drop),
            13..24 => battle.release(player, whim.pick(&Key::BUILT_IN)),
            24..27 => {
                let toward = battle.fighter(foe).unwrap().position();
                let toward = toward - battle.fighter(player).unwrap().position();
                battle.steer(player, Vec2::new(toward.x, toward.z))
            }
            27 => battle.use_special(player, whim.below(2)).map(drop),
            28 if whim.below(4) == 0 => battle.set_weapon(player, whim.pick(&WEAPONS)),
            29 => battle.apply_effect(None, whim.pick(&EFFECTS), Some(player), foe, 20.0),
            30 => battle.take_hit(foe, 25.0, Some(player)).map(drop),
            31 if whim.below(4) == 0 => battle.revive(whim.pick(&[player, mystic])),
            32 => battle.lock(mystic, Some(foe)).map(drop),
            33 if whim.below(4) == 0 => battle.send_to(mystic, Some(whim.point())),
            34 => battle.use_action(mystic, whim.pick(&["fireball", "warm_light"]), None).map(drop),
            35 => battle.choose_defence(mystic, whim.pick(&["dodge", "ward"]), None).map(drop),
            36 => battle.set_overdrive(mystic, 60.0),
            37 if whim.below(4) == 0 => battle.remove_fighter(foe).map(|it| _ = battle.admit(it)),
            38 if whim.below(4) == 0 => battle.place(foe, whim.point()),
            39 => battle.heal(whim.pick(&[player, mystic]), 40.0).map(drop),
            40 => battle.aim(player, whim.pick(&[Vec2::ZERO, Vec2::ZERO, Vec2::Y])),
            41 if whim.below(4) == 0 => battle.order_move(foe, whim.point()).map(drop),
            42 if whim.below(4) == 0 => battle.forget(foe),
            43 => battle.make_noise(whim.point(), 1.0, 0),
            _ => Ok(()),
        };
        assert!(matches!(made, Ok(()) | Err(Error::Sealed)), "{made:?}");
    }
}
