//! Every call that changes a battle, as plain data.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Id, Micros};
use crate::control::brain::BrainSetup;
use crate::control::combo::{Book, Key};
use crate::control::lock_on::LockSetup;
use crate::data::{Library, Rules};
use crate::fight::{Battle, DetachedFighter, Event, Pool, Presence, Settings, Setup, Site, World};
use crate::rules::armor::ElementalArmor;
use crate::rules::encounters::{EncounterSetup, SwarmSetup};
use crate::rules::hazards::HazardSetup;
use crate::rules::places::{PlaceId, PlacesProgress};
use crate::rules::props::PropSetup;
use crate::rules::respawn::{RespawnSetup, ShrineSetup};
use crate::rules::rolls::RollSetup;

/// Rules that a call was given.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Data(#[serde(with = "crate::data::rules_by_handle")] Arc<Rules>);

impl From<&Arc<Rules>> for Data {
    fn from(rules: &Arc<Rules>) -> Self {
        Self(Arc::clone(rules))
    }
}

/// Each line is what is kept of a call, and how it is made again.
macro_rules! calls {
    ($($call:ident($($name:ident: $kept:ty),*) => $method:ident($($argument:expr),*);)*) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub(crate) enum Command {
            Step(Micros),
            /// The digest of every event so far.
            Checksum(u32),
            Learn(Library),
            $($call($($kept),*),)*
        }

        impl Command {
            /// A call that was refused is refused again, so its result is of no interest.
            pub(crate) fn make(self, battle: &mut Battle, world: &mut dyn World, out: &mut Vec<Event>) {
                match self {
                    Self::Step(time) => out.extend(battle.step(time, world)),
                    Self::Checksum(_) => {}
                    Self::Learn(data) => data.all().iter().for_each(|rules| battle.learn(rules)),
                    $(Self::$call($($name),*) => _ = battle.$method($($argument),*),)*
                }
            }
        }
    };
}

calls! {
    Restore(snapshot: Vec<u8>) => restore(&snapshot);
    SetNames(names: Vec<(FighterId, Id)>) => set_names(names);
    Press(id: FighterId, key: Key) => press(id, key);
    Release(id: FighterId, key: Key) => release(id, key);
    UseSpecial(id: FighterId, slot: usize) => use_special(id, slot);
    UseMove(id: FighterId, move_id: Id) => use_move(id, &move_id);
    SetBook(id: FighterId, book: Box<Book>, makes_combos: bool) => set_book(id, &book, makes_combos);
    SetWeapon(id: FighterId, weapon: Id) => set_weapon(id, &weapon);
    PressString(id: FighterId, key: Key, on_beat: bool) => press_string(id, key, on_beat);
    BreakString(id: FighterId) => break_string(id);
    TakeHit(target: FighterId, damage: f64, attacker: Option<FighterId>) => take_hit(target, damage, attacker);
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
    SetProjectilePresence(id: u32, presence: Presence) => set_projectile_presence(id, presence);
    RemoveProjectile(id: u32) => remove_projectile(id);
    PauseBrain(id: FighterId, paused: bool) => pause_brain(id, paused);
    SetPlacePresence(id: PlaceId, presence: Presence) => set_place_presence(id, presence);
    MarkDone(id: PlaceId) => mark_done(id);
    ReplaceEnemy(id: FighterId) => replace_enemy(id);
    SetSetup(id: FighterId, setup: Box<Setup>) => set_setup(id, *setup);
    Place(id: FighterId, position: Vec3) => place(id, position);
    Face(id: FighterId, direction: Vec2) => face(id, direction);
    Steer(id: FighterId, heading: Vec2) => steer(id, heading);
    ApplyEffect(rules: Option<Data>, effect: Id, attacker: Option<FighterId>, target: FighterId, hit_damage: f64) => apply_effect(rules.as_ref().map(|it| &it.0), &effect, attacker, target, hit_damage);
    RemoveEffect(effect: Id, target: FighterId) => remove_effect(&effect, target);
    SetPassives(id: FighterId, source: Id, rules: Option<Data>, effects: Vec<Id>) => set_passives(id, &source, rules.as_ref().map(|it| &it.0), &effects);
    SetBrain(id: FighterId, rules: Data, setup: Box<BrainSetup>) => set_brain(id, &rules.0, *setup);
    RemoveBrain(id: FighterId) => remove_brain(id);
    PinTarget(id: FighterId, target: Option<FighterId>) => pin_target(id, target);
    ChooseTarget(id: FighterId, target: Option<FighterId>) => choose_target(id, target);
    ChooseAttack(id: FighterId, attack: Option<Id>) => choose_attack(id, attack.as_deref());
    OrderAttack(id: FighterId, attack: Id) => order_attack(id, &attack);
    SetEncounter(id: PlaceId, site: Site, setup: EncounterSetup) => set_encounter(id, site, setup);
    SetSwarm(id: PlaceId, site: Site, rules: Data, setup: SwarmSetup) => set_swarm(id, site, &rules.0, setup);
    StartEncounter(id: PlaceId) => start_encounter(id);
    ResetEncounter(id: PlaceId) => reset_encounter(id);
    SupplyEnemy(id: PlaceId, ticket: u32, enemy: FighterId) => supply_enemy(id, ticket, enemy);
    AskForEnemiesAgain(id: PlaceId) => ask_for_enemies_again(id);
    AddEnemy(id: PlaceId, enemy: FighterId) => add_enemy(id, enemy);
    AttemptEscape(id: PlaceId, fighter: FighterId) => attempt_escape(id, fighter);
    SetHazard(id: PlaceId, site: Site, rules: Data, setup: HazardSetup) => set_hazard(id, site, &rules.0, setup);
    TriggerHazard(id: PlaceId) => trigger_hazard(id);
    SetShrine(id: PlaceId, site: Site, setup: ShrineSetup) => set_shrine(id, site, setup);
    SetRespawnGroup(id: PlaceId, site: Site, setup: RespawnSetup) => set_respawn_group(id, site, setup);
    UnlockShrines(group: PlaceId, locks: BTreeSet<Id>) => unlock_shrines(group, locks);
    GiveUpShrine(group: PlaceId, reason: Id) => give_up_shrine(group, &reason);
    ChooseShrine(group: PlaceId, shrine: Option<PlaceId>) => choose_shrine(group, shrine);
    RestorePlaces(save: PlacesProgress) => restore_places(&save);
    RestoreNewPlaces(save: PlacesProgress) => restore_new_places(&save);
    NewPlace() => new_place();
    MovePlace(id: PlaceId, origin: Vec3, direction: Vec2) => move_place(id, origin, direction);
    RemovePlace(id: PlaceId) => remove_place(id);
    SetProp(id: PlaceId, site: Site, setup: PropSetup) => set_prop(id, site, setup);
    SwitchProp(id: PlaceId, on: bool) => switch_prop(id, on);
    Interact(id: FighterId) => interact(id);
    SetElementalArmor(id: FighterId, armor: Option<ElementalArmor>) => set_elemental_armor(id, armor);
    SetArmorLeft(id: FighterId, amount: f64) => set_armor_left(id, amount);
    SetBuild(id: FighterId, build: Option<Id>) => set_build(id, build.as_deref());
    SetLockOn(id: FighterId, setup: Option<LockSetup>) => set_lock_on(id, setup);
    Lock(id: FighterId, foe: Option<FighterId>) => lock(id, foe);
    SendTo(id: FighterId, goal: Option<Vec3>) => send_to(id, goal);
    NextRound() => next_round();
    SetMorale(id: FighterId, amount: f64) => set_morale(id, amount);
    UseAction(id: FighterId, action: Id, target: Option<FighterId>) => use_action(id, &action, target);
    SetOverdrive(id: FighterId, amount: f64) => set_overdrive(id, amount);
    ChooseDefence(id: FighterId, defence: Id, prompt: Option<u32>) => choose_defence(id, &defence, prompt);
    SetRolls(id: FighterId, setup: Option<RollSetup>) => set_rolls(id, setup);
    RollAgainst(id: FighterId, defence: Id, attack: Id, attacker: Option<FighterId>) => roll_against(id, &defence, &attack, attacker);
    ForgetStreaks(id: FighterId) => forget_streaks(id);
}

impl Command {
    pub(crate) fn time(&self) -> Option<Micros> {
        match self {
            Self::Step(time) => Some(Micros::ZERO.max(*time)),
            _ => None,
        }
    }

    pub(crate) fn checksum(&self) -> Option<u32> {
        match self {
            Self::Checksum(digest) => Some(*digest),
            _ => None,
        }
    }
}
