//! A player in a real battle, who has only what a person has: keys, a stick and the cues.

mod plan;
mod timing;

use std::sync::Arc;

pub(crate) use plan::{Plan, Stuck, find_plan};
use riposte_core::{
    Battle, Book, BrainSetup, Combo, Event, EventKind, FightEvent, FighterId, FighterState,
    FighterView, Grip, Id, InputEvent, MOST, Micros, OpenField, Pool, Refusal, Rules, Setup, Step,
    Style, Vec2, Vec3, Weapon, WeightClass,
};
pub(crate) use timing::Timing;

/// How often the player looks. A window narrower than this counts as none.
pub(crate) const TICK: Micros = Micros::from_millis(10);
/// Whatever the data says, the player waits no longer for one thing.
const PATIENCE: Micros = Micros::from_millis(10_000);
/// The nearest and farthest that the player fights from: near enough for every finisher.
const RANGE: (f32, f32) = (0.9, 2.5);
const SOUND: &str = "checked rules and fighters that never leave make every call valid";

pub(crate) fn top_level(rules: &Rules) -> u8 {
    rules.tuning().level_experience.len() as u8
}

pub(crate) fn book_at(rules: &Arc<Rules>, style: &Style, level: u8, specialist: bool) -> Book {
    let mut book = Book::new(Arc::clone(rules));
    book.set_style(&style.id).expect(SOUND);
    book.set_specialty(specialist.then_some(&style.id)).expect(SOUND);
    book.set_level(&style.id, level.into()).expect(SOUND);
    book
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub stamina: f64,
    pub mana: f64,
}

/// What a finisher does to one foe, before level, beat, rank and effect.
#[derive(Clone, Default)]
pub(crate) struct Pay {
    pub amount: f64,
    pub heals: bool,
    pub finisher: Id,
}

/// All that the player has done and suffered.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub dealt: f64,
    pub taken: f64,
    pub cost: Cost,
    pub pay: Pay,
    pub moves: Vec<Id>,
    pub finishers: Vec<Id>,
    pub killed_at: Option<Micros>,
    /// The last press that a cooldown or one of a move's `costs` refused.
    refusal: Option<Refusal>,
    /// How many moves, dodges, jumps and guards have begun.
    actions: u32,
    staggers: u32,
    last_on_beat: bool,
}

#[derive(Clone)]
pub(crate) struct Player {
    battle: Battle,
    id: FighterId,
    book: Arc<Book>,
    range: f32,
    /// A foe that moves, and so has to be followed.
    enemy: Option<FighterId>,
    pub tally: Tally,
}

impl Player {
    /// Alone, with every bar full. The player can't die, and stays in place until there is an enemy.
    pub fn new(book: &Book, weapon: &Weapon, mut setup: Setup, side_on: bool) -> Self {
        (setup.immortal, setup.moves_body) = (true, false);
        let mut battle = Battle::new(0);
        let mut settings = battle.settings();
        settings.side_on = side_on;
        battle.set_settings(settings).expect(SOUND);
        let id = battle.add_fighter(setup).expect(SOUND);
        battle.set_book(id, book, true).expect(SOUND);
        battle.set_weapon(id, &weapon.id).expect(SOUND);
        for pool in book.rules().own_pools() {
            battle.set_stat(id, &pool.id, MOST).expect(SOUND);
        }
        let light = book.rules().find_move(&weapon.chain[0]).expect(SOUND);
        let range = ((light.range() - light.advance.max(0.0)) * 0.7).clamp(RANGE.0, RANGE.1);
        Self {
            battle,
            id,
            book: Arc::new(book.clone()),
            range,
            enemy: None,
            tally: Tally::default(),
        }
    }

    /// The same player before a foe that never moves, answers or dies.
    pub fn with_dummy(&self) -> Self {
        let (mut player, mut setup) = (self.clone(), Setup::default());
        (setup.team, setup.weight) = (Some(1), Some(WeightClass::Heavy));
        (setup.max_health, setup.max_poise) = (Some(1e9), Some(1e9));
        (setup.immortal, setup.moves_body) = (true, false);
        player.add_foe(setup, self.range);
        player
    }

    /// The same player before an enemy that fights back.
    pub fn with_enemy(&self, archetype: &str, seed: u64) -> Self {
        let (mut player, mut setup) = (self.clone(), self.view().setup().clone());
        setup.moves_body = true;
        player.battle.set_setup(self.id, setup).expect(SOUND);
        player.battle.reseed(seed);
        // The data's own pools start a fight where the data says.
        player.battle.revive(self.id).expect(SOUND);
        let enemy = player.add_foe(Setup::default(), 4.0);
        let mut brain = BrainSetup::new(archetype);
        brain.identity = format!("{archetype}{seed}").into();
        player.battle.set_brain(enemy, self.book.rules(), brain).expect(SOUND);
        player.enemy = Some(enemy);
        player
    }

    fn add_foe(&mut self, setup: Setup, distance: f32) -> FighterId {
        let foe = self.battle.add_fighter(setup).expect(SOUND);
        self.battle.place(foe, Vec3::X * distance).expect(SOUND);
        self.battle.face(foe, Vec2::NEG_X).expect(SOUND);
        foe
    }

    fn view(&self) -> FighterView<'_> {
        self.battle.fighter(self.id).expect(SOUND)
    }

    /// The time that a stopwatch would show.
    pub fn now(&self) -> Micros {
        self.battle.now()
    }

    /// The time that beats follow, which stands still in hit-stop.
    fn own_time(&self) -> Micros {
        self.view().pose().time
    }

    pub fn affords(&self, cost: Cost) -> bool {
        let has =
            |pool, needed: f64| self.view().amount(pool) >= needed.min(self.view().most(pool));
        has(Pool::Stamina, cost.stamina) && has(Pool::Mana, cost.mana)
    }

    /// The cooldown or the cost that would refuse a key, once the move in hand is over.
    pub fn refusal_of(&self, step: Step) -> Option<Refusal> {
        if self
            .book
            .rules()
            .moves()
            .iter()
            .all(|it| it.costs.is_empty() && it.cooldown == Micros::ZERO)
        {
            return None;
        }
        let mut player = self.clone();
        player.recover();
        player.tally.refusal = None;
        player.tap(step);
        player.tally.refusal
    }

    /// Whether the cooldown and the `costs` of a combo's finisher allow it now.
    pub fn can_finish(&self, combo: &Combo) -> bool {
        let view = self.view();
        let finisher = view.weapon().map_or(&combo.finisher, |it| it.finisher(&combo.finisher));
        let ready = view.can_use(self.book.rules().find_move(finisher).expect(SOUND));
        !matches!(ready, Err(Refusal::Cooldown | Refusal::Cost(_)))
    }

    /// Takes back the levels and ranks that fighting has earned, so that one figure has one level.
    pub fn forget_progress(&mut self) {
        self.battle.set_book(self.id, &self.book, true).expect(SOUND);
    }

    /// The way to the enemy, and whether it is out of range.
    fn bearing(&self) -> Option<(Vec2, bool)> {
        let enemy = self.battle.fighter(self.enemy?).ok()?;
        let offset = enemy.position() - self.view().position();
        let far = offset.length() > self.range + enemy.radius();
        Some((Vec2::new(offset.x, offset.z).normalize_or_zero(), far))
    }

    pub fn pass(&mut self, time: Micros) {
        if let Some((way, far)) = self.bearing() {
            self.battle.steer(self.id, if far { way } else { Vec2::ZERO }).expect(SOUND);
        }
        let events: Vec<_> = self.battle.step(time, &mut OpenField).collect();
        for event in events {
            self.note(event);
        }
    }

    /// Says whether it came about.
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) -> bool {
        let limit = self.now() + PATIENCE;
        while !done(self) && self.now() < limit && self.tally.killed_at.is_none() {
            self.pass(TICK);
        }
        done(self)
    }

    fn wait(&mut self, time: Micros) {
        let until = self.own_time() + time;
        self.wait_until(|it| it.own_time() + TICK > until);
        self.pass((until - self.own_time()).min(TICK));
    }

    /// Waits until the last move is over and the feet are on the ground.
    pub fn recover(&mut self) {
        self.wait_until(|it| matches!(it.view().state(), FighterState::Idle | FighterState::Run));
    }

    pub fn close_in(&mut self) {
        self.wait_until(|it| it.bearing().is_none_or(|(_, far)| !far));
    }

    /// Waits for the last arrow to land and the last wound to close.
    pub fn let_settle(&mut self) {
        let limit = self.now() + PATIENCE + PATIENCE;
        let busy = |battle: &Battle| {
            battle.projectiles().next().is_some()
                || battle.fighters().any(|it| it.effects().next().is_some())
        };
        while busy(&self.battle) && self.now() < limit {
            self.pass(Micros::from_millis(250));
        }
    }

    /// Puts a step's keys down. If the fighter takes them, says whether that was on the beat.
    fn put_down(&mut self, step: Step) -> Option<bool> {
        // A plain attack with a key that the data has taken out.
        self.book.rules().check_keys([step].into_iter().collect()).ok()?;
        // The stick points at the enemy, so that attacks face it and a dodge rolls through it.
        if let Some((way, _)) = self.bearing() {
            self.battle.steer(self.id, way).expect(SOUND);
        }
        let taken = self.battle.press_step(self.id, step.gripped(Grip::Tap)).expect(SOUND);
        self.pass(Micros::ZERO);
        taken.then_some(self.tally.last_on_beat)
    }

    fn let_go(&mut self, step: Step) {
        step.keys().for_each(|key| self.battle.release(self.id, key).expect(SOUND));
        self.pass(Micros::ZERO);
    }

    fn tap(&mut self, step: Step) -> Option<bool> {
        let judged = self.put_down(step);
        self.let_go(step);
        judged
    }

    /// Makes a step, waits out the buffer, and says whether its action began. A key that is to be
    /// held stays down, until a later step releases it.
    pub fn begin(&mut self, step: Step) -> bool {
        let (actions, staggers) = (self.tally.actions, self.tally.staggers);
        if step.grip == Grip::Tap {
            return self.tap(step).is_some()
                && self
                    .wait_until(|it| it.tally.actions > actions || it.tally.staggers > staggers)
                && self.tally.actions > actions;
        }
        if step.grip == Grip::Hold || !self.view().is_key_down(step.key) {
            if self.put_down(step).is_none() {
                return false;
            }
            self.wait(self.book.rules().tuning().hold_time + TICK);
        }
        if step.grip == Grip::Release {
            self.let_go(step);
        }
        self.wait_until(|it| !it.view().has_buffered_press()) && self.tally.staggers == staggers
    }

    /// Follows a plan until a finisher starts or a key fails, and says whether it made `combo`.
    pub fn attempt(&mut self, combo: &Combo, plan: &Plan, timing: &mut Timing) -> bool {
        let (finishers, staggers) = (self.tally.finishers.len(), self.tally.staggers);
        for (index, &(step, after)) in plan.presses.iter().enumerate() {
            if index > 0 {
                self.wait(after + timing.error());
            }
            if self.tally.staggers > staggers || !self.begin(step) {
                break;
            }
            if self.tally.finishers.len() > finishers {
                break;
            }
        }
        plan.presses.iter().filter(|it| it.0.grip == Grip::Hold).for_each(|it| self.let_go(it.0));
        self.tally.finishers[finishers..].last() == Some(&combo.id)
    }

    /// Waits until old keys can't join those of the next combo.
    pub fn let_string_lapse(&mut self) {
        self.wait_until(|it| it.view().string().is_none_or(|string| string.keys().is_empty()));
    }

    fn note(&mut self, event: Event) {
        let (own, rules, tally) = (event.fighter == self.id, self.book.rules(), &mut self.tally);
        match (own, event.what) {
            (true, EventKind::Fight(FightEvent::MoveStarted(id))) => {
                let used = rules.find_move(&id).expect(SOUND);
                tally.cost.stamina += used.stamina;
                tally.cost.mana += used.mana;
                tally.moves.push(id);
                tally.actions += 1;
            }
            (true, EventKind::Input(InputEvent::DodgeStarted)) => {
                let is_stock =
                    self.battle.fighter(self.id).is_ok_and(|it| it.pose().used.is_none());
                tally.cost.stamina += if is_stock { rules.tuning().dodge_stamina } else { 0.0 };
                tally.actions += 1;
            }
            (
                true,
                EventKind::Input(InputEvent::Jumped) | EventKind::Input(InputEvent::GuardRaised),
            ) => tally.actions += 1,
            (true, EventKind::Input(InputEvent::KeyJudged(_, on_beat, _))) => {
                tally.last_on_beat = on_beat
            }
            (
                true,
                EventKind::Input(InputEvent::PressRefused(
                    _,
                    why @ (Refusal::Cooldown | Refusal::Cost(_)),
                )),
            ) => {
                tally.refusal = Some(why);
            }
            (true, EventKind::Input(InputEvent::FinisherStarted(id))) => tally.finishers.push(id),
            (true, EventKind::Fight(FightEvent::Reacted(_))) => tally.staggers += 1,
            (true, EventKind::Fight(FightEvent::Damaged(amount, _))) => tally.taken += amount,
            (false, EventKind::Fight(FightEvent::Damaged(amount, _))) => tally.dealt += amount,
            (false, EventKind::Fight(FightEvent::Died)) => {
                tally.killed_at = Some(self.battle.now())
            }
            (false, EventKind::Fight(FightEvent::Struck(hit))) if hit.combo.is_some() => {
                tally.pay.amount +=
                    (hit.breakdown.base + hit.breakdown.added) * hit.breakdown.power;
            }
            _ => {}
        }
    }
}

/// Makes the combo perfectly on a dummy. `None` if its finisher neither hurts that nor heals.
pub(crate) fn measure_pay(rested: &Player, combo: &Combo, plan: &Plan) -> Option<Pay> {
    let mut player = rested.with_dummy();
    player.attempt(combo, plan, &mut Timing::perfect());
    player.recover();
    player.let_settle();
    let finisher = player.tally.moves.pop()?;
    let pay = match rested.book.rules().find_move(&finisher).ok()?.delivery {
        riposte_core::Delivery::Heal(it) => Pay { amount: it * combo.power, heals: true, finisher },
        _ => Pay { finisher, ..player.tally.pay },
    };
    (pay.amount > 0.0).then_some(pay)
}
