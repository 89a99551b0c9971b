//! Overdrive points, and the actions that they and morale pay for.

mod data;

pub(crate) use data::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strum::IntoStaticStr;

use crate::base::{Error, FighterId, Id, Micros};
use crate::control::lock_on::{
    give_way, halt, heading_to, lock_mut, lock_of, reaches, start_aimed,
};
use crate::data::schema::Describe;
use crate::data::{Library, Ref, Rules};
use crate::fight::{
    Battle, Fight, Fighter, FighterView, Fighters, Move, MoveUse, PendingHit, Pool, Purpose,
    Refusal, Teams, can_pay, commands,
};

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
    /// Applied to the friends that it is for, as the move becomes active.
    #[serde(default)]
    #[edit(id = "effects")]
    pub effect: Option<Id>,
}

/// What an action is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ActionKind {
    /// Hurting.
    Offensive,
    /// Staying whole.
    Defensive,
    /// Helping others.
    Support,
}

/// An event about overdrive actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OverdriveEvent {
    /// This overdrive action was paid for and began, aimed at this fighter.
    ActionStarted(Id, FighterId),
    /// This overdrive action was refused, and spent nothing.
    ActionRefused(Id, Refusal),
}

impl ActionKind {
    /// The kind in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// Whom an action is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ActionAim {
    /// One foe: by default the one that is locked.
    Foe,
    /// Its user.
    #[strum(serialize = "self")]
    User,
    /// One of the team: by default the most hurt in range.
    Ally,
    /// All of the team in range.
    Party,
}

impl ActionAim {
    /// The aim in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// An action as a bar shows it.
#[derive(Clone, Debug, PartialEq)]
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

/// The pools in the stat table that pay for actions.
const OVERDRIVE: &str = "overdrive";
const MORALE: &str = "morale";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Orders {
    waiting: Option<Order>,
}

pub(crate) fn cancel_order(fighter: &mut Fighter) {
    if let Some(orders) = &mut fighter.attached.overdrive {
        orders.waiting = None;
    }
}

pub(crate) fn reset_overdrive(fight: &mut Fight, id: FighterId) {
    fight.fighters[id].attached.overdrive = None;
    fight.empty_pool(id, OVERDRIVE);
}

/// Each basic attack that lands earns points.
pub(crate) fn earn_overdrive(fight: &mut Fight, pending: &PendingHit) {
    let is_basic = pending.attack.move_use.as_ref().is_some_and(|it| it.purpose == Purpose::Basic);
    if let Some(id) = pending.hit.attacker
        && is_basic
        && pending.hit.answer.lands()
    {
        fight.add_to_stat(id, OVERDRIVE, fight.tuning(id).overdrive_for_hit);
    }
}

pub(crate) fn pool(rules: &Rules) -> (&'static str, f64) {
    (OVERDRIVE, rules.tuning().overdrive)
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
        (all, teams): (&Fighters, &Teams),
        id: FighterId,
        at: Micros,
    ) -> Option<Refusal> {
        let (fighter, action) = (&all[id], data.get(self.action));
        let target = all.get(self.target);
        let stays = lock_of(fighter).is_some_and(|lock| !lock.setup.pursues);
        let too_far =
            |it: &Fighter| it.spot().distance(fighter.spot()) > self.range(data) + it.radius;
        let when = |holds: bool, why| holds.then_some(why);
        when(!fighter.is_alive(), Refusal::Dead)
            .or(when(cooldown_left(fighter, action, at) > Micros::ZERO, Refusal::Cooldown))
            .or(when(
                !fighter.stats_at(data, at).gauge(OVERDRIVE).covers(action.cost),
                Refusal::Overdrive,
            ))
            .or(when(
                !fighter.stats_at(data, at).gauge(MORALE).covers(action.morale),
                Refusal::Morale,
            ))
            .or(can_pay(data, fighter, data.get(self.makes(data)), false).err())
            .or(teams.cannot_aim(fighter, target, action.aim == ActionAim::Foe))
            .or(when(stays && target.is_some_and(too_far), Refusal::OutOfRange))
    }
}

fn cooldown_left(fighter: &Fighter, action: &OverdriveAction, at: Micros) -> Micros {
    fighter.stats.cooldown_left(&cooldown_key(action), fighter.clock.age(at))
}

/// No id has a space, so this is no move's.
fn cooldown_key(action: &OverdriveAction) -> Id {
    smol_str::format_smolstr!("action {}", action.id)
}

/// The living of a fighter's side within reach of its support, itself included.
fn party<'a>(
    data: &Library,
    (all, teams): (&'a Fighters, &'a Teams),
    id: FighterId,
) -> impl Iterator<Item = (FighterId, &'a Fighter)> + use<'a> {
    let (user, range) = (&all[id], all[id].tuning(data).support_range);
    all.iter().filter(move |(_, other)| {
        teams.cannot_aim(user, Some(other), false).is_none()
            && other.spot().distance(user.spot()) <= range + other.radius
    })
}

/// Starts the action that was ordered, or says which way to walk for it.
pub(crate) fn follow_order(fight: &mut Fight, id: FighterId) -> Option<Vec2> {
    let (data, order) = (fight.data, fight.fighters[id].attached.overdrive.as_ref()?.waiting?);
    let (action, at) = (data.get(order.action), fight.moment(id));
    let refusal = order.refusal(data, (fight.fighters, fight.teams), id, at);
    let reaches = refusal.is_none() && reaches(fight, id, order.target, order.range(data));
    let gets_there = reaches || lock_of(&fight.fighters[id])?.setup.pursues;
    if let Some(why) = refusal.or((!gets_there).then_some(Refusal::OutOfRange)) {
        cancel_order(&mut fight.fighters[id]);
        fight.emit(id, OverdriveEvent::ActionRefused(action.id.clone(), why));
        return None;
    }
    if !fight.fighters[id].gives_way() {
        return Some(Vec2::ZERO);
    }
    give_way(fight, id);
    if !reaches {
        return Some(heading_to(fight, id, fight.fighters[order.target].position));
    }
    let fighter = &mut fight.fighters[id];
    cancel_order(fighter);
    fighter.stats.start_cooldown(&cooldown_key(action), fighter.clock.age(at), action.cooldown);
    fight.add_to_stat(id, OVERDRIVE, -action.cost);
    fight.add_to_stat(id, MORALE, -action.morale);
    fight.emit(id, OverdriveEvent::ActionStarted(action.id.clone(), order.target));
    start_aimed(
        fight,
        id,
        order.makes(data),
        Purpose::Ordered(action.id.clone()),
        Some(order.target),
    );
    Some(Vec2::ZERO)
}

/// Applies an action's effect, as its move becomes active.
pub(crate) fn apply_action_effect(fight: &mut Fight, id: FighterId, move_use: &MoveUse) {
    let Purpose::Ordered(ordered) = &move_use.purpose else { return };
    let Ok(used) = fight.data.rules(move_use.used.rules).refer::<OverdriveAction>(ordered) else {
        return;
    };
    let (data, action) = (fight.data, fight.data.get(used));
    let Some(effect) = action.effect.as_ref().map(|it| data.named(used.rules, it)) else {
        return;
    };
    let is_friend = |&other: &FighterId| {
        fight.teams.cannot_aim(&fight.fighters[id], fight.fighters.get(other), false).is_none()
    };
    let friends: SmallVec<[_; 8]> = match action.aim {
        ActionAim::Party => {
            party(data, (fight.fighters, fight.teams), id).map(|(friend, _)| friend).collect()
        }
        // It was in range when the action was paid for.
        ActionAim::Ally => move_use.aim.into_iter().filter(is_friend).collect(),
        ActionAim::Foe | ActionAim::User => SmallVec::from_slice(&[id]),
    };
    for friend in friends {
        fight.apply_effect(effect, Some(id), friend, 0.0, fight.moment(id));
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
        self.record(|| OverdriveCommand::UseAction(id, action.into(), target));
        target.map(|target| self.fighter(target)).transpose()?;
        let order = self.fighter(id)?.order(action, target)?;
        self.lead(id, |fight| {
            let refusal = order.refusal(fight.data, (fight.fighters, fight.teams), id, fight.now);
            if let Some(why) = refusal.clone() {
                fight.emit(id, OverdriveEvent::ActionRefused(action.into(), why));
            } else {
                halt(fight, id);
                let fighter = &mut fight.fighters[id];
                fighter.attached.overdrive.get_or_insert_default().waiting = Some(order);
                if let Some(lock) = lock_mut(fighter) {
                    lock.holds_ground = false;
                }
            }
            Ok(refusal)
        })
    }

    /// Sets a fighter's overdrive points, up to the tuning's most.
    pub fn set_overdrive(&mut self, id: FighterId, amount: f64) -> Result<(), Error> {
        self.record(|| OverdriveCommand::SetOverdrive(id, amount));
        Error::check_amount("overdrive", amount)?;
        self.act(id, |fight| {
            fight.set_stat(id, OVERDRIVE, amount);
            Ok(())
        })
    }
}

impl<'a> FighterView<'a> {
    fn order(&self, action: &str, target: Option<FighterId>) -> Result<Order, Error> {
        let action: Ref<OverdriveAction> = self.rules().refer(action)?;
        let share = |it: &Fighter| it.stats[Pool::Health].now / it.stats[Pool::Health].most;
        let most_hurt = || {
            let friends = party(self.data, (&self.battle.fighters, &self.battle.teams), self.id);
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
        self.fighter.stats_at(self.data, self.battle.now()).base(OVERDRIVE)
    }

    /// The actions of its build. It can also be ordered any other in its data.
    pub fn actions(&self) -> Vec<ActionView<'a>> {
        let (data, now) = (self.data, self.battle.now());
        let ids = self.build().into_iter().flat_map(|build| &build.actions);
        let describe = |order: Order| ActionView {
            action: data.get(order.action),
            makes: data.get(order.makes(data)),
            range: order.range(data),
            cooldown_left: cooldown_left(self.fighter, data.get(order.action), now),
            refusal: order.refusal(data, (&self.battle.fighters, &self.battle.teams), self.id, now),
        };
        ids.filter_map(|id| self.order(id, None).ok()).map(describe).collect()
    }
}

commands! {
    /// A command about overdrive.
    OverdriveCommand {
        UseAction(id: FighterId, action: Id, target: Option<FighterId>)
            => use_action(id, &action, target);
        SetOverdrive(id: FighterId, amount: f64) => set_overdrive(id, amount);
    }
}
