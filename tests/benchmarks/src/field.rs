use std::f32::consts::TAU;

use riposte_core::{
    Battle, Book, BrainSetup, Error, EventKind, FightEvent, FighterId, Key, Micros, OpenField,
    Rules, Setup, Vec2, Vec3,
};

const STEP: Micros = Micros(16_667);
const MIX: [&str; 8] =
    ["bandit", "archer", "bandit", "shield_bearer", "direwolf", "bandit", "rabbit", "wild_boar"];
const ENEMIES_EACH: usize = 25;
/// Metres between opponents, and between the enemies of a siege.
const OPPONENT_SPACING: f32 = 14.0;
const SIEGE_SPACING: f32 = 1.6;
/// In so many steps each opponent turns, strikes and makes an enemy bleed, once.
const ROUND: usize = 30;
/// An opponent walks in a ring, at this share of its speed and turning so far in each round.
const PACE: f32 = 0.6;
const TURN: f32 = 0.35;

/// Whom the enemies fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// One opponent for every 25, spread over a square.
    Melee,
    /// One opponent for all, in the middle of a packed disc.
    Siege,
}

/// Enemies of mixed archetypes, and opponents who walk about and strike at them. Nobody dies, so
/// that the crowd keeps its size.
pub struct Field {
    pub battle: Battle,
    pub enemies: Vec<FighterId>,
    opponents: Vec<FighterId>,
    steps: usize,
    /// The blows that have reached anyone.
    pub blows: usize,
}

impl Field {
    pub fn new(count: usize, layout: Layout) -> Result<Self, Error> {
        let (battle, enemies, opponents) = (Battle::new(1), Vec::new(), Vec::new());
        let mut field = Self { battle, enemies, opponents, steps: 0, blows: 0 };
        let opponents = if layout == Layout::Siege { 1 } else { count / ENEMIES_EACH };
        let across = (opponents as f32).sqrt().ceil() as usize;
        let home = |n: usize| Vec2::new((n % across) as f32, (n / across) as f32);
        // With no more to learn, as reaching a level is no part of a steady step.
        let mut book = Book::default();
        book.set_level("sword", 10)?;
        for number in 0..opponents {
            let id = field.add(home(number) * OPPONENT_SPACING, Some(1e6))?;
            field.battle.set_book(id, &book, false)?;
            field.opponents.push(id);
        }
        for number in 0..count {
            // Neighbours on the field are strangers in memory, as they are after a long fight.
            let place = number * 7919 % count;
            let mut brain = BrainSetup::new(MIX[place % MIX.len()]);
            let at = match layout {
                Layout::Melee => {
                    let near = sunflower(place / opponents, ENEMIES_EACH) * 0.55;
                    (home(place % opponents) + near) * OPPONENT_SPACING
                }
                Layout::Siege => {
                    brain.notices = Some(1000.0);
                    sunflower(place, count) * SIEGE_SPACING * (count as f32 * 2.0 / TAU).sqrt()
                }
            };
            let id = field.add(at, None)?;
            field.battle.set_brain(id, &Rules::built_in(), brain)?;
            field.enemies.push(id);
        }
        Ok(field)
    }

    fn add(&mut self, at: Vec2, max_poise: Option<f64>) -> Result<FighterId, Error> {
        let mut setup = Setup::default();
        (setup.max_health, setup.max_poise) = (Some(1e6), max_poise);
        let id = self.battle.add_fighter(setup)?;
        self.battle.place(id, Vec3::new(at.x, 0.0, at.y))?;
        Ok(id)
    }

    /// Runs so many steps, at 60 a second.
    pub fn run(&mut self, steps: usize) -> Result<(), Error> {
        for _ in 0..steps {
            self.play_opponents()?;
            let events = self.battle.step(STEP, &mut OpenField);
            self.blows += events
                .filter(|it| matches!(it.what, EventKind::Fight(FightEvent::Struck(_))))
                .count();
            self.steps += 1;
        }
        Ok(())
    }

    /// A siege bleeds as much as a melee does, though it has one opponent.
    fn play_opponents(&mut self) -> Result<(), Error> {
        let (round, groups) = (self.steps / ROUND, self.enemies.len() / ENEMIES_EACH);
        for group in (self.steps % ROUND..groups).step_by(ROUND) {
            if let Some(&id) = self.opponents.get(group) {
                self.battle.steer(id, Vec2::from_angle((round + group) as f32 * TURN) * PACE)?;
                if (round + group) % 3 == 0 {
                    self.battle.press(id, Key::Light)?;
                    self.battle.release(id, Key::Light)?;
                }
            }
            let victim = self.enemies[group * ENEMIES_EACH + round % ENEMIES_EACH];
            self.battle.apply_effect(None, "bleed", None, victim, 30.0)?;
        }
        Ok(())
    }
}

/// The `nth` of so many points, spread evenly over a disc of radius 1.
fn sunflower(nth: usize, count: usize) -> Vec2 {
    let turns = (nth as f64 * 0.381_966_011_25).fract() as f32;
    Vec2::from_angle(turns * TAU) * ((nth + 1) as f32 / count as f32).sqrt()
}
