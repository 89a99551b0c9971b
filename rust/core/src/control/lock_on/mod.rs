//! Locking on: walking where one is sent, and repeating the basic attack.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Micros, ground};
use crate::control::ControlStages;
use crate::control::build::build_of;
use crate::control::input::input_mut;
use crate::data::Ref;
use crate::fight::{
    Action, Battle, Fight, Fighter, FighterView, Layers, Move, MoveStart, Purpose, Refusal,
    can_pay, commands,
};

const ARRIVED: f32 = 0.15;
/// A walk that gets less far than this in so long has met a wall.
const STUCK: (f32, Micros) = (0.2, Micros::from_millis(750));

/// What a designer sets on a fighter that locks on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LockSetup {
    /// Whether it walks into range by itself.
    pub pursues: bool,
    /// Whether it locks the nearest foe when its target dies.
    pub retargets: bool,
}

/// An event about locking on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LockOnEvent {
    /// The fighter is locked on this foe, or on none.
    LockChanged(Option<FighterId>),
    /// The fighter got to where it was sent, or as near as it could.
    Arrived,
    /// A lock on a foe was refused.
    LockRefused(Refusal),
}

impl Default for LockSetup {
    fn default() -> Self {
        Self { pursues: true, retargets: false }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub setup: LockSetup,
    target: Option<FighterId>,

    walk: Option<Walk>,

    /// It was moved on purpose, so it stays there until it next attacks.
    pub holds_ground: bool,
    next_basic: usize,
    /// The end of the pause between two basic attacks.
    resumes_at: Option<Micros>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Walk {
    goal: Vec3,
    /// Where and when it last got on.
    progress: (Vec2, Micros),
}

pub(crate) fn lock_of(fighter: &Fighter) -> Option<&Lock> {
    fighter.attached.lock_on.as_deref()
}

pub(crate) fn lock_mut(fighter: &mut Fighter) -> Option<&mut Lock> {
    fighter.attached.lock_on.as_deref_mut()
}

/// Whether its lock is walking it somewhere, while its player doesn't.
pub(crate) fn is_leading(fighter: &Fighter) -> bool {
    lock_of(fighter).is_some() && fighter.steered == Vec2::ZERO && fighter.heading != Vec2::ZERO
}

pub(crate) fn basics_resume_at(fighter: &Fighter) -> Option<Micros> {
    lock_of(fighter)?.resumes_at
}

/// Decides what a fighter that locks on does next.
pub(crate) fn follow_lock(fight: &mut Fight, id: FighterId) {
    if fight.fighters[id].attached.lock_on.is_none() {
        return;
    }
    keep_lock(fight, id);
    let heading = match walk_as_sent(fight, id) {
        Some(heading) => {
            give_way(fight, id);
            heading
        }
        None => {
            Layers::follow_order(fight, id).or_else(|| attack_target(fight, id)).unwrap_or_default()
        }
    };
    fight.fighters[id].heading = heading;
}

pub(crate) fn resume_basics(fight: &mut Fight, id: FighterId) {
    if let Some(lock) = lock_mut(&mut fight.fighters[id]) {
        lock.resumes_at = None;
    }
    follow_lock(fight, id);
}

fn keep_lock(fight: &mut Fight, id: FighterId) {
    let fighter = &fight.fighters[id];
    let Some(&Lock { setup, target, .. }) = lock_of(fighter) else { return };
    let is_lost =
        |target| fight.teams.cannot_aim(fighter, fight.fighters.get(target), true).is_some();
    if !fighter.is_alive() {
        set_lock(fight, id, None);
        if let Some(lock) = lock_mut(&mut fight.fighters[id]) {
            lock.walk = None;
        }
    } else if target.is_some_and(is_lost) {
        let range = setup.retargets.then(|| fight.tuning(id).retarget_range);
        let next = range.and_then(|range| next_target(fight, id, range));
        set_lock(fight, id, next);
    }
}

fn next_target(fight: &mut Fight, id: FighterId, range: f32) -> Option<FighterId> {
    let (here, side) = (fight.fighters[id].spot(), fight.fighters[id].side());
    let find = |fight: &Fight, hidden: &[FighterId]| {
        fight.crowd.nearest(here, range, |spot| {
            fight.fighters.get(spot.fighter).is_some_and(|it| fight.teams.is_foe(it, side))
                && !hidden.contains(&spot.fighter)
                && fight.is_within_height(id, spot.fighter, false)
        })
    };
    fight.first_seen(find, |fight, foe| fight.has_line(id, foe))
}

pub(crate) fn set_lock(fight: &mut Fight, id: FighterId, target: Option<FighterId>) {
    let Some(lock) = lock_mut(&mut fight.fighters[id]) else { return };
    if std::mem::replace(&mut lock.target, target) != target {
        fight.emit(id, LockOnEvent::LockChanged(target));
    }
}

/// Forgets where it was sent, and any order that has yet to start.
pub(crate) fn halt(fight: &mut Fight, id: FighterId) {
    let fighter = &mut fight.fighters[id];
    if let Some(lock) = lock_mut(fighter) {
        lock.walk = None;
    }
    Layers::cancel_order(fighter);
}

/// Breaks its lock too.
pub(crate) fn stand_down(fight: &mut Fight, id: FighterId) {
    set_lock(fight, id, None);
    halt(fight, id);
}

/// Drops a basic attack, unless its hit is already falling.
pub(crate) fn give_way(fight: &mut Fight, id: FighterId) {
    if fight.fighters[id].active_move().is_some() && fight.fighters[id].gives_way() {
        fight.set_action(id, Action::Free);
    }
}

/// The heading, if the player is moving it.
fn walk_as_sent(fight: &mut Fight, id: FighterId) -> Option<Vec2> {
    let fighter = &mut fight.fighters[id];
    let (spot, now, free) = (fighter.spot(), fighter.cursor, fighter.gives_way());
    let steered = fighter.steered;
    let lock = lock_mut(fighter)?;
    if steered != Vec2::ZERO {
        (lock.walk, lock.holds_ground) = (None, true);

        // An action that can start does so even on the move.
        Layers::follow_order(fight, id);
        return Some(steered);
    }
    let walk = lock.walk.as_mut()?;
    if !free || spot.distance(walk.progress.0) > STUCK.0 {
        walk.progress = (spot, now);
    }
    let goal = walk.goal;
    if ground(goal).distance(spot) > ARRIVED && now - walk.progress.1 < STUCK.1 {
        return Some(heading_to(fight, id, goal));
    }
    lock.walk = None;
    fight.emit(id, LockOnEvent::Arrived);
    None
}

pub(crate) fn heading_to(fight: &mut Fight, id: FighterId, goal: Vec3) -> Vec2 {
    let (spot, speed) = (fight.fighters[id].spot(), fight.fighters[id].speed);
    let stride = speed * Battle::SLICE.seconds_f32();
    let pace = (ground(goal).distance(spot) / stride.max(ARRIVED)).min(1.0);
    (ground(fight.way_to(id, goal).map_or(goal, |it| it.next)) - spot).normalize_or_zero() * pace
}

/// Whether the target is in range, with no wall between.
pub(crate) fn reaches(fight: &mut Fight, id: FighterId, target: FighterId, range: f32) -> bool {
    let (fighter, other) = (&fight.fighters[id], &fight.fighters[target]);
    let apart = other.spot().distance(fighter.spot());
    let above =
        if fight.is_level(id, target) { 0.0 } else { other.position.y - fighter.position.y };
    let near = Vec2::new(apart, above).length() <= range + other.radius;
    id == target || (near && fight.has_line(id, target))
}

fn attack_target(fight: &mut Fight, id: FighterId) -> Option<Vec2> {
    let target = lock_of(&fight.fighters[id])?.target?;
    if !matches!(fight.fighters[id].action, Action::Free) {
        return None;
    }
    let used = basic_attack(fight, id)?;
    let attack = fight.data.get(used);
    if !reaches(fight, id, target, attack.sure_range()) {
        lock_of(&fight.fighters[id]).filter(|lock| lock.setup.pursues && !lock.holds_ground)?;
        return Some(heading_to(fight, id, fight.fighters[target].position));
    }
    can_pay(fight.data, &fight.fighters[id], attack, false).ok()?;
    let whole = attack.windup + attack.active + attack.recovery + fight.tuning(id).basic_pause;
    let now = fight.fighters[id].cursor;
    let lock = lock_mut(&mut fight.fighters[id]).filter(|lock| lock.resumes_at.is_none())?;
    lock.next_basic = lock.next_basic.wrapping_add(1);
    (lock.resumes_at, lock.holds_ground) = (Some(now + whole), false);
    start_aimed(fight, id, used, Purpose::Basic, Some(target));
    None
}

fn basic_attack(fight: &mut Fight, id: FighterId) -> Option<Ref<Move>> {
    let (data, fighter) = (fight.data, &fight.fighters[id]);
    let (turn, own) = (lock_of(fighter)?.next_basic, fighter.rules);
    let (rules, moves) = match build_of(fighter, data).filter(|build| !build.basics.is_empty()) {
        Some(build) => (own, &build.basics),
        None => {
            let weapon = input_mut(fight, id).weapon;
            (weapon.rules, &data.get(weapon).chain)
        }
    };
    Some(data.named(rules, &moves[turn % moves.len()]))
}

pub(crate) fn start_aimed(
    fight: &mut Fight,
    id: FighterId,
    used: Ref<Move>,
    purpose: Purpose,
    aim: Option<FighterId>,
) {
    let toward = aim.map(|aim| fight.fighters[aim].spot() - fight.fighters[id].spot());
    // A move turns to the heading as it starts.
    fight.fighters[id].heading = toward.unwrap_or_default().normalize_or_zero();
    fight.start_move(id, MoveStart { purpose, aim, ..MoveStart::of(used) });
    fight.fighters[id].heading = Vec2::ZERO;
}

impl Battle {
    /// Lets a fighter lock on and use overdrive, changes how it does, or stops it.
    pub fn set_lock_on(&mut self, id: FighterId, setup: Option<LockSetup>) -> Result<(), Error> {
        self.record(|| LockOnCommand::SetLockOn(id, setup));
        self.act(id, |fight| {
            if let Some(setup) = setup {
                let fighter = &mut fight.fighters[id];
                if fighter.attached.lock_on.is_none() {
                    fighter.steered =
                        if fighter.attached.brain.is_none() { fighter.heading } else { Vec2::ZERO };
                }
                fighter.attached.lock_on.get_or_insert_default().setup = setup;
            } else if fight.fighters[id].attached.lock_on.is_some() {
                set_lock(fight, id, None);
                let fighter = &mut fight.fighters[id];
                (fighter.heading, fighter.attached.lock_on) = (fighter.steered, None);
                Layers::cancel_order(fighter);
            }
            Ok(())
        })
    }

    /// Locks on a foe, or breaks the lock. If that is refused, it says why.
    pub fn lock(
        &mut self,
        id: FighterId,
        foe: Option<FighterId>,
    ) -> Result<Option<Refusal>, Error> {
        self.record(|| LockOnCommand::Lock(id, foe));
        let other = foe.map(|foe| self.fighter(foe)).transpose()?;
        let fighter = self.fighter(id)?.fighter;
        let refusal = other.and_then(|other| {
            if fighter.is_alive() {
                self.teams.cannot_aim(fighter, Some(other.fighter), true)
            } else {
                Some(Refusal::Dead)
            }
        });
        self.lead(id, |fight| {
            if let Some(why) = refusal.clone() {
                fight.emit(id, LockOnEvent::LockRefused(why));
            } else {
                let lock = lock_mut(&mut fight.fighters[id]).filter(|_| foe.is_some());
                if let Some(it) = lock {
                    (it.walk, it.holds_ground) = (None, false);
                }
                set_lock(fight, id, foe);
            }
            Ok(refusal)
        })
    }

    /// Sends a fighter to a point, or stops it where it is. It keeps its lock.
    pub fn send_to(&mut self, id: FighterId, goal: Option<Vec3>) -> Result<(), Error> {
        self.record(|| LockOnCommand::SendTo(id, goal));
        goal.into_iter().try_for_each(Error::check_position)?;
        self.lead(id, |fight| {
            let fighter = &mut fight.fighters[id];
            let progress = (fighter.spot(), fighter.cursor);
            let walk = goal.filter(|_| fighter.is_alive()).map(|goal| Walk { goal, progress });
            if let Some(lock) = lock_mut(fighter) {
                (lock.walk, lock.holds_ground) = (walk, true);
            }
            Layers::cancel_order(fighter);
            Ok(())
        })
    }

    pub(crate) fn lead<T>(
        &mut self,
        id: FighterId,
        work: impl FnOnce(&mut Fight) -> Result<T, Error>,
    ) -> Result<T, Error> {
        lock_of(self.fighter(id)?.fighter).ok_or(Error::NoLockOn)?;
        self.act(id, work)
    }
}

impl FighterView<'_> {
    /// The foe that it is locked on.
    pub fn locked_on(&self) -> Option<FighterId> {
        lock_of(self.fighter)?.target.filter(|&target| self.battle.fighter(target).is_ok())
    }

    /// Where it has been sent, until it arrives.
    pub fn destination(&self) -> Option<Vec3> {
        Some(lock_of(self.fighter)?.walk?.goal)
    }
}

commands! {
    /// A command about locking on.
    LockOnCommand {
        SetLockOn(id: FighterId, setup: Option<LockSetup>) => set_lock_on(id, setup);
        Lock(id: FighterId, foe: Option<FighterId>) => lock(id, foe);
        SendTo(id: FighterId, goal: Option<Vec3>) => send_to(id, goal);
    }
}
