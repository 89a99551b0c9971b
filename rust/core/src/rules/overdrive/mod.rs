//! Overdrive points, and the actions that they and morale pay for.

mod data;

pub(crate) use data::OverdriveData;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::{Error, FighterId, Gauge, Id, Micros};
use crate::battle::Command;
use crate::control::combo::Refusal;
use crate::control::input::can_pay;
use crate::data::schema::Describe;
use crate::data::{Library, Ref};
use crate::fight::{Battle, EventKind, Fight, Fighter, FighterView, Fighters, Move, MoveUse};
use crate::rules::tactics::Purpose;

/// Something that a character does on the player's word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OverdriveAction {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Action")]
    pub name: String,
    /// What it does, in a line.
    #[serde(default)]
    pub text: String,
    /// Where an action bar files it.
    pub kind: ActionKind,
    /// Whom it is for.
    pub aim: ActionAim,
    /// Its cost in overdrive points.
    #[serde(default)]
    #[edit(start = 25)]
    pub cost: f64,
    /// Its cost in morale, which makes it a finishing attack.
    #[serde(default)]
    pub morale: f64,
    /// How long after it starts it can be used again.
    #[serde(default)]
    #[edit(start = 5)]
    pub cooldown: Micros,
    /// The move that it makes.
    #[edit(id = "moves")]
    pub makes: Id,
    /// Set off on the friends that it is for, as the move becomes active.
    #[serde(default)]
    #[edit(id = "effects")]
    pub effect: Option<Id>,
}

/// What an action is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe)]
#[non_exhaustive]
pub enum ActionKind {
    /// Hurting.
    Offensive,
    /// Staying whole.
    Defensive,
    /// Helping others.
    Support,
}

impl ActionKind {
    /// The kind in snake case.
    pub fn id(self) -> &'static str {
        ["offensive", "defensive", "support"][self as usize]
    }
}

/// Whom an action is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe)]
#[non_exhaustive]
pub enum ActionAim {
    /// One foe: by default the one that is locked.
    Foe,
    /// Its user.
    User,
    /// One of the team: by default the most hurt in range.
    Ally,
    /// All of the team in range.
    Party,
}

impl ActionAim {
    /// The aim in snake case.
    pub fn id(self) -> &'static str {
        ["foe", "self", "ally", "party"][self as usize]
    }
}

/// An action as a bar shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionView<'a> {
    /// The action.
    pub action: &'a OverdriveAction,
    /// The move that it makes.
    pub makes: &'a Move,
    /// How near its target must be.
    pub range: f32,
    /// How long until it can be used again.
    pub cooldown_left: Micros,
    /// Why it would be refused now, with no target named.
    pub refusal: Option<Refusal>,
}

/// An action that starts as soon as its user is free and in range.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Order {
    action: Ref<OverdriveAction>,
    target: FighterId,
}

impl Order {
    fn makes(&self, data: &Library) -> Ref<Move> {
        data.named(self.action.rules, &data.get(self.action).makes)
    }

    fn range(&self, data: &Library) -> f32 {
        match data.get(self.action).aim {
            ActionAim::Foe => data.get(self.makes(data)).sure_range(),
            _ => data.rules(self.action.rules).tuning().support_range,
        }
    }

    fn refusal(
        &self,
        data: &Library,
        all: &Fighters,
        id: FighterId,
        at: Micros,
    ) -> Option<Refusal> {
        let (fighter, action) = (&all[id], data.get(self.action));
        let target = all.get(self.target);
        let stays = fighter.lock().is_some_and(|lock| !lock.setup.pursues);
        let too_far =
            |it: &Fighter| it.spot().distance(fighter.spot()) > self.range(data) + it.radius;
        let when = |holds: bool, why| holds.then_some(why);
        when(!fighter.is_alive(), Refusal::Dead)
            .or(when(fighter.cooldown_left(action, at) > Micros::ZERO, Refusal::Cooldown))
            .or(when(!fighter.overdrive(data).covers(action.cost), Refusal::Overdrive))
            .or(when(!fighter.morale(data).covers(action.morale), Refusal::Morale))
            .or(can_pay(data, fighter, data.get(self.makes(data)), false).err())
            .or(fighter.cannot_aim_at(target, action.aim == ActionAim::Foe))
            .or(when(stays && target.is_some_and(too_far), Refusal::OutOfRange))
    }
}

impl Fighter {
    fn overdrive(&self, data: &Library) -> Gauge {
        let now = self.tactics.as_ref().map_or(0.0, |tactics| tactics.overdrive);
        Gauge { now, most: self.tuning(data).overdrive }
    }

    fn cooldown_left(&self, action: &OverdriveAction, at: Micros) -> Micros {
        let mut cooldowns = self.tactics.iter().flat_map(|tactics| &tactics.cooldowns);
        let ready = cooldowns.find(|(id, _)| *id == action.id).map(|(_, ready)| *ready);
        ready.map_or(Micros::ZERO, |ready| (ready - self.clock.age(at)).max(Micros::ZERO))
    }
}

/// The living of a fighter's side within reach of its support, itself included.
fn party<'a>(
    data: &Library,
    all: &'a Fighters,
    id: FighterId,
) -> impl Iterator<Item = (FighterId, &'a Fighter)> + use<'a> {
    let (user, range) = (&all[id], all[id].tuning(data).support_range);
    all.iter().filter(move |(_, other)| {
        user.cannot_aim_at(Some(other), false).is_none()
            && other.spot().distance(user.spot()) <= range + other.radius
    })
}

impl Fight<'_> {
    /// Starts the action that was ordered, or says which way to walk for it.
    pub(crate) fn follow_order(&mut self, id: FighterId) -> Option<Vec2> {
        let (data, order) = (self.data, self.fighters[id].lock()?.order?);
        let (action, at) = (data.get(order.action), self.moment(id));
        let refusal = order.refusal(data, self.fighters, id, at);
        let reaches = refusal.is_none() && self.reaches(id, order.target, order.range(data));
        let gets_there = reaches || self.fighters[id].lock()?.setup.pursues;
        if let Some(why) = refusal.or((!gets_there).then_some(Refusal::OutOfRange)) {
            self.fighters[id].lock_mut()?.order = None;
            self.emit(id, EventKind::ActionRefused(action.id.clone(), why));
            return None;
        }
        if !self.fighters[id].gives_way() {
            return Some(Vec2::ZERO);
        }
        self.give_way(id);
        if !reaches {
            return Some(self.heading_to(id, self.fighters[order.target].position));
        }
        let ready = self.fighters[id].clock.age(at) + action.cooldown;
        self.fighters[id].lock_mut()?.order = None;
        let tactics = self.fighters[id].tactics_mut();
        tactics.cooldowns.retain(|(used, _)| *used != action.id);
        tactics.cooldowns.push((action.id.clone(), ready));
        self.set_overdrive(id, self.fighters[id].overdrive(data).plus(-action.cost).now);
        self.set_morale(id, self.fighters[id].morale(data).plus(-action.morale).now);
        self.emit(id, EventKind::ActionStarted(action.id.clone(), order.target));
        self.start_aimed(id, order.makes(data), Purpose::Action(order.action), Some(order.target));
        Some(Vec2::ZERO)
    }

    /// Sets off an action's effect, as its move becomes active.
    pub(crate) fn support(&mut self, id: FighterId, move_use: &MoveUse) {
        let Purpose::Action(used) = move_use.purpose else { return };
        let (data, action) = (self.data, self.data.get(used));
        let Some(effect) = action.effect.as_ref().map(|it| data.named(used.rules, it)) else {
            return;
        };
        let is_friend = |&other: &FighterId| {
            self.fighters[id].cannot_aim_at(self.fighters.get(other), false).is_none()
        };
        let friends: SmallVec<[_; 8]> = match action.aim {
            ActionAim::Party => party(data, self.fighters, id).map(|(friend, _)| friend).collect(),
            // It was in range when the action was paid for.
            ActionAim::Ally => move_use.aim.into_iter().filter(is_friend).collect(),
            ActionAim::Foe | ActionAim::User => SmallVec::from_slice(&[id]),
        };
        for friend in friends {
            self.apply_effect(effect, Some(id), friend, 0.0, self.moment(id));
        }
    }

    /// A basic attack has landed.
    pub(crate) fn earn_overdrive(&mut self, id: FighterId) {
        let had = self.fighters[id].overdrive(self.data);
        self.set_overdrive(id, had.plus(self.tuning(id).overdrive_for_hit).now);
    }

    pub(crate) fn set_overdrive(&mut self, id: FighterId, amount: f64) {
        let amount = amount.clamp(0.0, self.tuning(id).overdrive);
        if std::mem::replace(&mut self.fighters[id].tactics_mut().overdrive, amount) != amount {
            self.emit(id, EventKind::OverdriveChanged(amount));
        }
    }
}

impl Battle {
    /// Orders an overdrive action. It is paid for when it starts, which is as soon as the fighter
    /// is free and in range. If it is refused it spends nothing, and says why.
    pub fn use_action(
        &mut self,
        id: FighterId,
        action: &str,
        target: Option<FighterId>,
    ) -> Result<Option<Refusal>, Error> {
        self.record(|| Command::UseAction(id, action.into(), target));
        target.map(|target| self.fighter(target)).transpose()?;
        let order = self.fighter(id)?.order(action, target)?;
        self.lead(id, |fight| {
            let refusal = order.refusal(fight.data, fight.fighters, id, fight.now);
            if let Some(why) = refusal {
                fight.emit(id, EventKind::ActionRefused(action.into(), why));
            } else {
                fight.halt(id);
                let lock = fight.fighters[id].lock_mut().into_iter();
                lock.for_each(|lock| (lock.order, lock.holds_ground) = (Some(order), false));
            }
            Ok(refusal)
        })
    }

    /// Sets a fighter's overdrive points, up to the tuning's most.
    pub fn set_overdrive(&mut self, id: FighterId, amount: f64) -> Result<(), Error> {
        self.record(|| Command::SetOverdrive(id, amount));
        Error::check_amount("overdrive", amount)?;
        self.act(id, |fight| {
            fight.set_overdrive(id, amount);
            Ok(())
        })
    }
}

impl<'a> FighterView<'a> {
    fn order(&self, action: &str, target: Option<FighterId>) -> Result<Order, Error> {
        let action: Ref<OverdriveAction> = self.rules().refer(action)?;
        let share = |it: &Fighter| it.health.now / it.health.most;
        let most_hurt = || {
            let friends = party(self.data, &self.battle.fighters, self.id);
            friends.min_by(|a, b| share(a.1).total_cmp(&share(b.1))).map(|(id, _)| id)
        };
        let target = match self.data.get(action).aim {
            ActionAim::Foe => target.or(self.locked_on()),
            ActionAim::Ally => target.or_else(most_hurt),
            ActionAim::User | ActionAim::Party => Some(self.id),
        };
        Ok(Order { action, target: target.unwrap_or_default() })
    }

    /// Its overdrive points.
    pub fn overdrive(&self) -> f64 {
        self.fighter.tactics.as_ref().map_or(0.0, |tactics| tactics.overdrive)
    }

    /// The actions of its build. It can also be ordered any other in its data.
    pub fn actions(&self) -> Vec<ActionView<'a>> {
        let (data, now) = (self.data, self.battle.now());
        let ids = self.build().into_iter().flat_map(|build| &build.actions);
        let describe = |order: Order| ActionView {
            action: data.get(order.action),
            makes: data.get(order.makes(data)),
            range: order.range(data),
            cooldown_left: self.fighter.cooldown_left(data.get(order.action), now),
            refusal: order.refusal(data, &self.battle.fighters, self.id, now),
        };
        ids.filter_map(|id| self.order(id, None).ok()).map(describe).collect()
    }
}
