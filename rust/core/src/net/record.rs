//! The state of each [`Subject`] as bytes. It is the battle's own, so that every question about it
//! has the same answer on a client, and a rule's new field needs no word here.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::wire::encode;
use super::{Peer, Subject, Terms};
use crate::base::{FighterId, Micros};
use crate::fight::{
    Action, Battle, Delivery, Fighter, Layers, Phase, PlaceId, Pool, Settings, Stages, Teams,
};
use crate::rules::morale::Rounds;
use crate::rules::rolls::Choosers;

#[derive(Serialize, Deserialize)]
pub(super) struct WorldRecord {
    pub terms: Terms,
    pub settings: Settings,
    pub teams: Teams,
    pub rounds: Rounds,
    pub choosers: Choosers,
    pub extra: Vec<u8>,
}

/// A fighter as those who only watch it need it. Its motion is sent apart.
#[derive(Serialize, Deserialize)]
pub(super) struct WatchedRecord {
    pub fighter: Fighter,
    pub owner: Peer,
}

/// A fighter as its own client needs it.
#[derive(Serialize, Deserialize)]
pub(super) struct OwnRecord {
    pub fighter: Fighter,
    /// How many of the client's orders it has had.
    pub applied: u32,
    /// How far its clock is behind the server's.
    pub lag: Micros,
    pub teleports: u8,
    /// The serial of the last book that came for it.
    pub book: u8,
}

pub(super) fn watched(fighter: &Fighter, owner: Peer) -> Vec<u8> {
    let mut fighter = fighter.clone();
    (fighter.position, fighter.height, fighter.cursor) = (Vec3::ZERO, 0.0, Micros::ZERO);
    (fighter.facing, fighter.coasting) = (Vec2::X, None);
    [fighter.motion, fighter.velocity, fighter.heading, fighter.steered] = [Vec2::ZERO; 4];
    fighter.attached.brain.iter_mut().for_each(|it| it.forget_thoughts());
    if let Some(input) = &mut fighter.attached.input {
        (input.stick, input.running_since) = Default::default();
    }
    encode(&WatchedRecord { fighter, owner })
}

pub(super) fn of_place(battle: &Battle, id: PlaceId) -> Option<Vec<u8>> {
    let mut lists = Layers::places(&battle.attached).into_iter().zip(0_u8..);
    lists.find_map(|(list, kind)| Some([vec![kind], list.encode(id)?].concat()))
}

pub(super) fn install_place(battle: &mut Battle, id: PlaceId, bytes: &[u8]) -> Option<()> {
    let (&kind, bytes) = bytes.split_first()?;
    // A client's node may be of another class than the server's.
    let list = Layers::places_mut(&mut battle.attached).into_iter().nth(kind.into())?;
    list.find(id).is_some().then(|| list.decode(id, bytes))?
}

/// Changes when a subject must be sent at once, though it has had no event. The rest of it is
/// looked at after the time that comes with this.
pub(super) fn glance(battle: &Battle, subject: Subject) -> ([u64; 4], Micros) {
    let (mut marks, mut millis) = ([0; 4], 250);
    match subject {
        Subject::World | Subject::Place(_) => {}
        Subject::Fighter(id) => return battle.fighters.get(id).map(glance_at).unwrap_or_default(),
        Subject::Projectile(id) => {
            if let Some(it) = battle.projectiles.iter().find(|it| it.id == id) {
                marks = [it.launched_at.0 as u64, it.pulses.into(), 0, 0];
                let used = battle.data.get(it.move_use.used);
                let bends =
                    matches!(&used.delivery, Delivery::Shot(it) if it.turns > 0.0 || it.grounded);
                millis = if bends { 100 } else { 1000 };
            }
        }
    }
    (marks, Micros::from_millis(millis))
}

fn glance_at(fighter: &Fighter) -> ([u64; 4], Micros) {
    let phase = fighter.active_move().map(|it| it.phase);
    let is_thrown = matches!(fighter.action, Action::Hitstun(_)) && fighter.flight.is_some();
    let doing = [
        phase.map_or(0, |it| it as u8 + 1),
        fighter.presence as u8,
        u8::from(fighter.flight.is_some()) + u8::from(is_thrown),
        fighter.team as u8,
        fighter.seal as u8,
        fighter.action_count as u8,
        fighter.effects.len() as u8,
        fighter.stats[Pool::SpecialPoints].now as u8,
    ];
    // Health that only regenerates is not news at every step.
    let health = fighter.stats[Pool::Health];
    let marks = [
        u64::from_le_bytes(doing),
        fighter.clock.held_in_all().0 as u64,
        health.now as u64,
        health.most as u64,
    ];
    // A telegraph follows its target.
    let is_aiming = phase == Some(Phase::Windup);
    (marks, Micros::from_millis(if is_aiming { 120 } else { 1000 }))
}

pub(super) fn all_subjects(battle: &Battle) -> impl Iterator<Item = Subject> {
    let places = Layers::places(&battle.attached).into_iter().flat_map(|it| it.ids());
    let fighters = battle.fighters.iter().filter(|it| !it.1.setup.stand_in).map(|it| it.0);
    let projectiles = battle.projectiles.iter().map(|it| Subject::Projectile(it.id));
    let subjects = places.map(Subject::Place).chain(fighters.map(Subject::Fighter));
    [Subject::World].into_iter().chain(subjects).chain(projectiles)
}

pub(super) fn as_fighter(subject: Subject) -> Option<FighterId> {
    if let Subject::Fighter(id) = subject { Some(id) } else { None }
}
