//! Locking on: walking where one is sent, and repeating the basic attack.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Micros, ground};
use crate::battle::Command;
use crate::control::combo::Refusal;
use crate::control::input::can_pay;
use crate::data::Ref;
use crate::fight::{Action, Battle, EventKind, Fight, Fighter, FighterView, Move, MoveStart};
use crate::rules::overdrive::Order;
use crate::rules::tactics::Purpose;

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

impl Default for LockSetup {
    fn default() -> Self {
        Self { pursues: true, retargets: false }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub setup: LockSetup,
    target: Option<FighterId>,
    pub order: Option<Order>,
    walk: Option<Walk>,
    /// What the player's stick asks for.
    steered: Vec2,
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

impl Fighter {
    pub(crate) fn lock(&self) -> Option<&Lock> {
        self.tactics.as_ref()?.lock.as_ref()
    }

    pub(crate) fn lock_mut(&mut self) -> Option<&mut Lock> {
        self.tactics.as_mut()?.lock.as_mut()
    }

    pub fn steer(&mut self, heading: Vec2) {
        self.heading = heading;
        self.lock_mut().into_iter().for_each(|lock| lock.steered = heading);
    }

    pub fn basics_resume_at(&self) -> Option<Micros> {
        self.lock()?.resumes_at
    }

    /// Why it can't aim at another as a foe, or as a friend, if it can't.
    pub(crate) fn cannot_aim_at(&self, other: Option<&Self>, foe: bool) -> Option<Refusal> {
        let is_there = |it: &&Self| it.is_alive() && it.is_active() && it.world == self.world;
        match other.filter(is_there).filter(|it| (it.team != self.team) == foe) {
            Some(other) => (other.seal != self.seal).then_some(Refusal::Sealed),
            None => Some(Refusal::NoTarget),
        }
    }
}

impl Fight<'_> {
    /// Decides what a fighter that locks on does next.
    pub(crate) fn follow_lock(&mut self, id: FighterId) {
        if self.fighters[id].lock().is_none() {
            return;
        }
        self.keep_lock(id);
        let heading = match self.walk_as_sent(id) {
            Some(heading) => {
                self.give_way(id);
                heading
            }
            None => self.follow_order(id).or_else(|| self.attack_target(id)).unwrap_or_default(),
        };
        self.fighters[id].heading = heading;
    }

    pub(crate) fn resume_basics(&mut self, id: FighterId) {
        self.fighters[id].lock_mut().into_iter().for_each(|lock| lock.resumes_at = None);
        self.follow_lock(id);
    }

    fn keep_lock(&mut self, id: FighterId) {
        let fighter = &self.fighters[id];
        let Some(&Lock { setup, target, .. }) = fighter.lock() else { return };
        let is_lost = |target| fighter.cannot_aim_at(self.fighters.get(target), true).is_some();
        if !fighter.is_alive() {
            self.set_lock(id, None);
            self.fighters[id].lock_mut().into_iter().for_each(|lock| lock.walk = None);
        } else if target.is_some_and(is_lost) {
            let range = setup.retargets.then(|| self.tuning(id).retarget_range);
            let is_foe = |id| self.fighters.get(id).is_some_and(|it| it.is_foe_of(fighter.side()));
            let nearest =
                |range| self.crowd.nearest(fighter.spot(), range, |it| is_foe(it.fighter));
            self.set_lock(id, range.and_then(nearest));
        }
    }

    pub(crate) fn set_lock(&mut self, id: FighterId, target: Option<FighterId>) {
        let Some(lock) = self.fighters[id].lock_mut() else { return };
        if std::mem::replace(&mut lock.target, target) != target {
            self.emit(id, EventKind::LockChanged(target));
        }
    }

    /// Forgets where it was sent, and any action that has yet to start.
    pub(crate) fn halt(&mut self, id: FighterId) {
        self.fighters[id].lock_mut().into_iter().for_each(|it| (it.walk, it.order) = (None, None));
    }

    /// Drops a basic attack, unless its blow is already falling.
    pub(crate) fn give_way(&mut self, id: FighterId) {
        if self.fighters[id].active_move().is_some() && self.fighters[id].gives_way() {
            self.set_action(id, Action::Free);
        }
    }

    /// The heading, if the player is moving it.
    fn walk_as_sent(&mut self, id: FighterId) -> Option<Vec2> {
        let fighter = &mut self.fighters[id];
        let (spot, now, free) = (fighter.spot(), fighter.cursor, fighter.gives_way());
        let lock = fighter.lock_mut()?;
        if lock.steered != Vec2::ZERO {
            (lock.walk, lock.holds_ground) = (None, true);
            let steered = lock.steered;
            // An action that can start does so even on the move.
            self.follow_order(id);
            return Some(steered);
        }
        let walk = lock.walk.as_mut()?;
        if !free || spot.distance(walk.progress.0) > STUCK.0 {
            walk.progress = (spot, now);
        }
        let goal = walk.goal;
        if ground(goal).distance(spot) > ARRIVED && now - walk.progress.1 < STUCK.1 {
            return Some(self.heading_to(id, goal));
        }
        lock.walk = None;
        self.emit(id, EventKind::Arrived);
        None
    }

    pub(crate) fn heading_to(&mut self, id: FighterId, goal: Vec3) -> Vec2 {
        let (spot, speed) = (self.fighters[id].spot(), self.fighters[id].speed);
        let stride = speed * Battle::SLICE.seconds_f32();
        let pace = (ground(goal).distance(spot) / stride.max(ARRIVED)).min(1.0);
        (ground(self.world.waypoint(id, goal)) - spot).normalize_or_zero() * pace
    }

    /// Whether the target is in range, with no wall between.
    pub(crate) fn reaches(&mut self, id: FighterId, target: FighterId, range: f32) -> bool {
        let (fighter, other) = (&self.fighters[id], &self.fighters[target]);
        let near = other.spot().distance(fighter.spot()) <= range + other.radius;
        id == target || (near && self.is_in_sight(id, fighter.position, other.position))
    }

    fn attack_target(&mut self, id: FighterId) -> Option<Vec2> {
        let target = self.fighters[id].lock()?.target?;
        if !matches!(self.fighters[id].action, Action::Free) {
            return None;
        }
        let used = self.basic_attack(id)?;
        let attack = self.data.get(used);
        if !self.reaches(id, target, attack.sure_range()) {
            self.fighters[id].lock().filter(|lock| lock.setup.pursues && !lock.holds_ground)?;
            return Some(self.heading_to(id, self.fighters[target].position));
        }
        can_pay(self.data, &self.fighters[id], attack, false).ok()?;
        let whole = attack.windup + attack.active + attack.recovery + self.tuning(id).basic_pause;
        let now = self.fighters[id].cursor;
        let lock = self.fighters[id].lock_mut().filter(|lock| lock.resumes_at.is_none())?;
        lock.next_basic = lock.next_basic.wrapping_add(1);
        (lock.resumes_at, lock.holds_ground) = (Some(now + whole), false);
        self.start_aimed(id, used, Purpose::Basic, Some(target));
        None
    }

    fn basic_attack(&mut self, id: FighterId) -> Option<Ref<Move>> {
        let (data, fighter) = (self.data, &self.fighters[id]);
        let (turn, own) = (fighter.lock()?.next_basic, fighter.rules);
        let (rules, moves) = match fighter.build(data).filter(|build| !build.basics.is_empty()) {
            Some(build) => (own, &build.basics),
            None => {
                let weapon = self.input(id).weapon;
                (weapon.rules, &data.get(weapon).chain)
            }
        };
        Some(data.named(rules, &moves[turn % moves.len()]))
    }

    pub(crate) fn start_aimed(
        &mut self,
        id: FighterId,
        used: Ref<Move>,
        purpose: Purpose,
        aim: Option<FighterId>,
    ) {
        let toward = aim.map(|aim| self.fighters[aim].spot() - self.fighters[id].spot());
        // A move turns to the heading as it starts.
        self.fighters[id].heading = toward.unwrap_or_default().normalize_or_zero();
        self.start_move(id, MoveStart { purpose, aim, ..MoveStart::of(used) });
        self.fighters[id].heading = Vec2::ZERO;
    }
}

impl Battle {
    /// Lets a fighter lock on and use overdrive, changes how it does, or stops it.
    pub fn set_lock_on(&mut self, id: FighterId, setup: Option<LockSetup>) -> Result<(), Error> {
        self.record(|| Command::SetLockOn(id, setup));
        self.act(id, |fight| {
            if let Some(setup) = setup {
                let fighter = &mut fight.fighters[id];
                let steered = if fighter.brain.is_none() { fighter.heading } else { Vec2::ZERO };
                let lock = &mut fighter.tactics_mut().lock;
                lock.get_or_insert(Lock { steered, ..Lock::default() }).setup = setup;
            } else if fight.fighters[id].lock().is_some() {
                fight.set_lock(id, None);
                let fighter = &mut fight.fighters[id];
                fighter.heading = fighter.tactics_mut().lock.take().unwrap_or_default().steered;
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
        self.record(|| Command::Lock(id, foe));
        let other = foe.map(|foe| self.fighter(foe)).transpose()?;
        let fighter = self.fighter(id)?.fighter;
        let refusal = other.and_then(|other| match fighter.is_alive() {
            true => fighter.cannot_aim_at(Some(other.fighter), true),
            false => Some(Refusal::Dead),
        });
        self.lead(id, |fight| {
            if let Some(why) = refusal {
                fight.emit(id, EventKind::ActionRefused(crate::Id::default(), why));
            } else {
                let lock = fight.fighters[id].lock_mut().filter(|_| foe.is_some());
                lock.into_iter().for_each(|it| (it.walk, it.holds_ground) = (None, false));
                fight.set_lock(id, foe);
            }
            Ok(refusal)
        })
    }

    /// Sends a fighter to a point, or stops it where it is. It keeps its lock.
    pub fn send_to(&mut self, id: FighterId, goal: Option<Vec3>) -> Result<(), Error> {
        self.record(|| Command::SendTo(id, goal));
        goal.into_iter().try_for_each(Error::check_position)?;
        self.lead(id, |fight| {
            let fighter = &mut fight.fighters[id];
            let progress = (fighter.spot(), fighter.cursor);
            let walk = goal.filter(|_| fighter.is_alive()).map(|goal| Walk { goal, progress });
            let lock = fighter.lock_mut().into_iter();
            lock.for_each(|it| (it.walk, it.order, it.holds_ground) = (walk, None, true));
            Ok(())
        })
    }

    pub(crate) fn lead<T>(
        &mut self,
        id: FighterId,
        work: impl FnOnce(&mut Fight) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.fighter(id)?.fighter.lock().ok_or(Error::NoLockOn)?;
        self.act(id, work)
    }
}

impl FighterView<'_> {
    /// The foe that it is locked on.
    pub fn locked_on(&self) -> Option<FighterId> {
        self.fighter.lock()?.target.filter(|&target| self.battle.fighter(target).is_ok())
    }

    /// Where it has been sent, until it arrives.
    pub fn destination(&self) -> Option<Vec3> {
        Some(self.fighter.lock()?.walk?.goal)
    }
}
