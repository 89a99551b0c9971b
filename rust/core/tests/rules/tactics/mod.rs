//! Lock-on, overdrive, elemental armour and rolled reactions.

mod actions;
mod armor;
mod faults;
mod locking;
mod morale;
mod odds;
mod reacting;
mod sealed;

use std::sync::Arc;

use riposte_core::*;

use crate::yard::*;

/// Attacks of 100 damage and no status, and defences that leave nothing to the dice.
const DRILL: &str = r#"(
    moves: [
        (id: "poke", telegraph: 1, damage: 100, poise: 0, hit_stop: 0),
        (id: "seek", damage: 100, poise: 0, flags: ["homing"]),
        (id: "ray", damage: 100, poise: 0, flags: ["beam"]),
        (id: "twice", telegraph: 1, damage: 100, poise: 0, hits: 2),
        (id: "sap", mana_damage: 15), (id: "hex", effect: "dazzled"), (id: "gift", effect: "rallied"),
        (id: "fire", element: "fire", damage: 100), (id: "frost", element: "frost", damage: 100),
        (id: "stone", element: "stone", damage: 100), (id: "storm", element: "storm", damage: 100),
    ],
    defences: [
        (id: "none", name: "None", kind: Dodge, outcomes: [(name: "None", chance: 1, takes: (0, 0))]),
        (id: "half", name: "Half", kind: Brace, outcomes: [(name: "Half", chance: 1, takes: (0.5, 0.5))]),
        (id: "all", name: "All", kind: Brace, outcomes: [(name: "All", chance: 1, takes: (1, 1))]),
        (id: "back", name: "Back", kind: Counter, mana: 60, beam: true,
            outcomes: [(name: "Back", chance: 1, takes: (0, 0), returns: 0.5)]),
    ],
    actions: [(id: "spin", name: "Spin", kind: Offensive, aim: User, makes: "landslide")],
)"#;

fn drill() -> Arc<Rules> {
    static RULES: std::sync::LazyLock<Arc<Rules>> = std::sync::LazyLock::new(|| rules(DRILL));
    Arc::clone(&RULES)
}

/// A player of this build who locks on, and whom nothing staggers or kills.
fn leader(build: &str) -> Yard {
    let mut yard = Yard::with(&Book::new(drill()));
    yard.battle.set_build(yard.player, Some(build).filter(|it| !it.is_empty())).unwrap();
    yard.battle.set_lock_on(yard.player, Some(LockSetup::default())).unwrap();
    yard.set(yard.player, |it| (it.max_health, it.max_poise) = (Some(1e8), Some(1e8)));
    yard
}

/// The same player, who reacts by dice with every defence in the data.
fn defender(build: &str) -> Yard {
    let mut yard = leader(build);
    yard.rolls(yard.player, |_| {});
    yard
}

impl Yard {
    fn rolls(&mut self, id: FighterId, change: impl FnOnce(&mut RollSetup)) {
        let mut setup = RollSetup::default();
        setup.defences = self.view(id).rules().defences().iter().map(|it| it.id.clone()).collect();
        change(&mut setup);
        self.battle.set_rolls(id, Some(setup)).unwrap();
    }

    fn locks(&mut self, change: impl FnOnce(&mut LockSetup)) {
        let mut setup = LockSetup::default();
        change(&mut setup);
        self.battle.set_lock_on(self.player, Some(setup)).unwrap();
    }

    fn lock(&mut self, foe: FighterId) {
        assert_eq!(self.battle.lock(self.player, Some(foe)), Ok(None));
    }

    fn friend(&mut self, x: f32, z: f32) -> FighterId {
        let id = self.dummy(x, z);
        self.set(id, |it| it.team = Some(0));
        id
    }

    /// An enemy whose ordered attack on the player has just begun its telegraph.
    fn attacker(&mut self, attack: &str, x: f32, z: f32) -> FighterId {
        let mut setup = BrainSetup::new("bandit");
        setup.attacks_by_itself = false;
        let id = self.enemy_with(&drill(), setup, x, z);
        self.set(id, |it| (it.speed, it.max_health) = (Some(0.0), Some(1e6)));
        self.battle.order_attack(id, attack).unwrap();
        self.run_until_state(id, BrainState::Telegraph);
        id
    }

    fn choose(&mut self, defence: &str) -> bool {
        let taken = self.battle.choose_defence(self.player, defence, None).unwrap();
        self.run(Micros::ZERO);
        taken
    }

    fn roll(&mut self, defence: &str, attack: &str, by: Option<FighterId>) -> Roll {
        let roll = self.battle.roll_against(self.player, defence, attack, by).unwrap().unwrap();
        self.run(Micros::ZERO);
        roll
    }

    /// The player's move meets a foe that answers with this defence.
    fn land(&mut self, attack: &str, foe: FighterId, defence: &str) {
        self.battle.set_book(foe, &Book::new(drill()), false).unwrap();
        self.rolls(foe, |_| {});
        self.battle.roll_against(foe, defence, attack, Some(self.player)).unwrap().unwrap();
        self.run(Micros::ZERO);
    }

    fn odds(&self, defence: &str, attack: &str) -> Odds<'_> {
        let odds = self.me().odds(Some(self.me().rules().find_move(attack).unwrap()));
        odds.into_iter().find(|odds| odds.defence.id == defence).unwrap()
    }

    fn rolled(&self) -> Vec<Roll> {
        heard!(self, self.player, EventKind::Rolls(RollsEvent::Rolled(roll)) => *roll)
    }

    fn bars(&self) -> (f64, f64) {
        (self.me().overdrive(), self.me().morale())
    }

    fn set_bars(&mut self, overdrive: f64, morale: f64) {
        self.battle.set_overdrive(self.player, overdrive).unwrap();
        self.battle.set_morale(self.player, morale).unwrap();
    }

    fn order(&mut self, action: &str, target: Option<FighterId>) -> Option<Refusal> {
        let refusal = self.battle.use_action(self.player, action, target).unwrap();
        self.run(Micros::ZERO);
        refusal
    }

    fn actions_started(&self) -> Vec<Id> {
        heard!(self, self.player, EventKind::Overdrive(OverdriveEvent::ActionStarted(id, _)) => id)
    }
}
