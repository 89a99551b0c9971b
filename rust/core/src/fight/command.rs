//! Commands: every call that changes a battle, as plain data for replays, bots and networks.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Battle, DetachedFighter, PlaceId, Presence, Relation, Settings};
use crate::base::{Error, FighterId, Id, Micros};
use crate::data::Rules;
use crate::fight::{Modifier, Pool, Setup};

/// Declares a layer's commands. Each line is a command's fields, and the call that it makes.
macro_rules! commands {
    ($(#[$doc:meta])* $name:ident {
        $($command:ident($($field:ident: $kind:ty),*) => $method:ident($($argument:expr),*);)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {$(
            #[doc = concat!("Calls [`Battle::", stringify!($method), "`].")]
            $command($($kind),*),
        )*}

        impl $name {
            pub(crate) fn apply(self, battle: &mut Battle) -> Result<(), $crate::base::Error> {
                use $crate::fight::CallResult;
                match self {
                    $(Self::$command($($field),*) => battle.$method($($argument),*).refusal(),)*
                }
            }
        }
    };
}
pub(crate) use commands;

/// What a call returns, of which a command keeps only the error.
pub(crate) trait CallResult: Sized {
    fn refusal(self) -> Result<(), Error> {
        Ok(())
    }
}

impl CallResult for () {}
impl CallResult for FighterId {}
impl CallResult for PlaceId {}
impl CallResult for Vec<PlaceId> {}

impl<T> CallResult for Result<T, Error> {
    fn refusal(self) -> Result<(), Error> {
        self.map(drop)
    }
}

/// The data that a command was given. It is serialised as its hash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RulesHandle(#[serde(with = "crate::data::rules_by_handle")] pub Arc<Rules>);

impl From<&Arc<Rules>> for RulesHandle {
    fn from(rules: &Arc<Rules>) -> Self {
        Self(Arc::clone(rules))
    }
}

commands! {
    /// A command about fighters, effects and places of any kind.
    FightCommand {
        SetNames(names: Vec<(FighterId, Id)>) => set_names(names);
        TakeHit(target: FighterId, damage: f64, attacker: Option<FighterId>)
            => take_hit(target, damage, attacker);
        Heal(id: FighterId, amount: f64) => heal(id, amount);
        SetPool(id: FighterId, pool: Pool, amount: f64) => set_pool(id, pool, amount);
        Revive(id: FighterId) => revive(id);
        Reseed(seed: u64) => reseed(seed);
        SetSettings(settings: Settings) => set_settings(settings);
        AddFighter(setup: Box<Setup>) => add_fighter(*setup);
        RemoveFighter(id: FighterId) => remove_fighter(id);
        Admit(detached: Box<DetachedFighter>) => admit(*detached);
        SetPresence(id: FighterId, presence: Presence) => set_presence(id, presence);
        SetWorld(id: FighterId, world: u32) => set_world(id, world);
        SetProjectilePresence(id: u32, presence: Presence)
            => set_projectile_presence(id, presence);
        RemoveProjectile(id: u32) => remove_projectile(id);
        SetPlacePresence(id: PlaceId, presence: Presence) => set_place_presence(id, presence);
        SetSetup(id: FighterId, setup: Box<Setup>) => set_setup(id, *setup);
        Place(id: FighterId, position: Vec3) => place(id, position);
        Face(id: FighterId, direction: Vec2) => face(id, direction);
        Steer(id: FighterId, heading: Vec2) => steer(id, heading);
        ApplyEffect(rules: Option<RulesHandle>, effect: Id, attacker: Option<FighterId>, target: FighterId, hit_damage: f64)
            => apply_effect(rules.as_ref().map(|it| &it.0), &effect, attacker, target, hit_damage);
        RemoveEffect(effect: Id, target: FighterId) => remove_effect(&effect, target);
        SetPassives(id: FighterId, source: Id, rules: Option<RulesHandle>, effects: Vec<Id>)
            => set_passives(id, &source, rules.as_ref().map(|it| &it.0), &effects);
        NewPlace() => new_place();
        MovePlace(id: PlaceId, origin: Vec3, direction: Vec2) => move_place(id, origin, direction);
        RemovePlace(id: PlaceId) => remove_place(id);
        SetModifiers(id: FighterId, source: Id, modifiers: Vec<Modifier>)
            => set_modifiers(id, &source, &modifiers);
        SetStat(id: FighterId, stat: Id, base: f64) => set_stat(id, &stat, base);
        SetRelation(team: i32, other: i32, relation: Relation) => set_relation(team, other, relation);
        SetFriendlyFire(is_on: bool) => set_friendly_fire(is_on);
        AnswerCondition(id: FighterId, name: Id, holds: bool) => answer_condition(id, &name, holds);
        TakeMove(target: FighterId, move_id: Id, attacker: Option<FighterId>)
            => take_move(target, &move_id, attacker);
        SetData(id: FighterId, rules: RulesHandle) => set_data(id, &rules.0);
        Teleport(id: FighterId, position: Vec3) => teleport(id, position);
        SetHitOpen(id: FighterId, opens: bool) => set_hit_open(id, opens);
        SetLag(id: FighterId, lag: Micros) => set_lag(id, lag);
        DelayClock(id: FighterId, by: Micros) => delay_clock(id, by);
    }
}
