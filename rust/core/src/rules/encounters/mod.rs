//! Encounters: fights in a place, whose enemies come in waves or from a swarm's spawn points.

mod commands;
mod data;
mod event;
mod freezing;
mod members;
mod reward;
mod swarm;
mod view;
mod walls;

pub use commands::*;
pub(crate) use data::*;
pub use event::*;
pub(crate) use freezing::*;
pub(crate) use members::*;
pub use reward::*;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
pub use swarm::*;
pub use view::*;
pub(crate) use walls::*;

use crate::base::{FighterId, Micros};
use crate::fight::{Fight, Layers, Placed, Stages};

/// What a designer sets on an encounter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterSetup {
    /// How many enemies each wave has.
    pub waves: Vec<u16>,
    /// Whether the first wave appears only at the start, instead of standing there before it.
    pub ambush: bool,
    /// Whether only [`Battle::start_encounter`](crate::Battle::start_encounter) starts it.
    pub waits_for_call: bool,
    /// The lull before each later wave.
    pub wave_delay: Micros,
    /// The lull begins when no more than so many enemies stand.
    pub next_wave_at: u16,
    /// The share of their health that its enemies gain for each character after the first.
    pub health_for_each_ally: f64,
    /// Whether it holds its members in, and shuts everyone else out.
    pub seals: bool,
    /// How long after the first character others may join one that seals.
    pub join_time: Micros,
    /// How long after it is cleared it is whole again. Zero is never.
    pub returns_after: Micros,
    /// Given the first time that it is cleared.
    pub reward: Reward,
}

/// How an encounter stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum EncounterState {
    /// It has not begun. A swarm roams.
    #[default]
    Waiting,
    /// It has begun, and is yet to be sealed.
    Joining,
    /// It has begun, and never seals.
    Fighting,
    /// Nobody outside can affect it.
    Sealed,
    /// Its last enemy is dead.
    Cleared,
}

impl EncounterState {
    /// The state in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Whether it has begun and not ended.
    pub fn is_running(self) -> bool {
        !matches!(self, Self::Waiting | Self::Cleared)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Member {
    id: FighterId,
    attempt_ends: Option<Micros>,
    failed_attempts: u8,
    /// Since when it has been outside an open encounter, with no enemy after it.
    away_since: Option<Micros>,
}

/// All that a reset forgets.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Attempt {
    /// When the first character joined.
    joined_at: Option<Micros>,
    members: Vec<Member>,
    /// Members who died in it.
    fallen: Vec<FighterId>,
    /// Those who may not come back.
    barred: Vec<FighterId>,
    /// Who last walked into its wall, and when.
    bumps: Vec<(FighterId, Micros)>,
    /// The living, each with its nexus if it came from one.
    enemies: Vec<(FighterId, Option<u8>)>,
    /// The tickets of enemies that the game has yet to supply, likewise.
    owed: Vec<(u32, Option<u8>)>,
    /// What each ticket was for, and who answered it.
    asked: Vec<(u32, Wanted, Option<FighterId>)>,
    slain: u32,
    waves_called: u16,
    next_wave_due: Option<Micros>,
    /// For each nexus: how many it has made, and when the next is due.
    nexuses: Vec<(u16, Micros)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Encounter {
    setup: EncounterSetup,
    swarm: Option<Roaming>,
    pub state: EncounterState,
    /// When it came into that state.
    since: Micros,
    seal: u32,
    attempt: Attempt,
    /// What earlier attempts asked for and got. Their bodies may still lie about.
    asked_before: Vec<(u32, Wanted, Option<FighterId>)>,
    /// Those being thrown clear, and until when at most.
    thrown: Vec<(FighterId, Micros)>,
    /// Whether it has ever been cleared, and so has given its reward.
    pub won: bool,
}

type PlacedEncounter = Placed<Encounter>;

impl Encounter {
    fn has_member(&self, id: FighterId) -> bool {
        self.attempt.members.iter().any(|member| member.id == id)
    }

    fn has_enemy(&self, id: FighterId) -> bool {
        self.attempt.enemies.iter().any(|&(enemy, _)| enemy == id)
    }

    fn standing(&self) -> usize {
        self.attempt.enemies.len() + self.attempt.owed.len()
    }

    fn yet_to_come(&self, data: &crate::data::Library) -> u32 {
        let waves = self.setup.waves.iter().skip(self.attempt.waves_called.into());
        let wraiths = self.nexuses(data).map(|(nexus, made)| nexus.total().saturating_sub(made));
        waves.copied().chain(wraiths).map(u32::from).sum()
    }

    /// Enemies that wait behind a seal can't be picked off from outside.
    fn seal_now(&self) -> u32 {
        if self.setup.seals && self.state != EncounterState::Joining { self.seal } else { 0 }
    }
}

pub(crate) fn run_encounters(fight: &mut Fight) {
    for index in 0..fight.attached.encounters.len() {
        at_encounter(fight, index, run_encounter);
    }
}

/// Lends one encounter out. The others stay in sight.
pub(crate) fn at_encounter<T>(
    fight: &mut Fight,
    index: usize,
    work: impl FnOnce(&mut Fight, &mut PlacedEncounter) -> T,
) -> T {
    let mut it = std::mem::take(&mut fight.attached.encounters[index]);
    let result = work(fight, &mut it);
    fight.attached.encounters[index] = it;
    result
}

fn run_encounter(fight: &mut Fight, it: &mut PlacedEncounter) {
    if !it.is_active() {
        return skip_encounter(fight, it);
    }
    let attempt = &mut it.run.attempt;
    let before = attempt.enemies.len();
    attempt.enemies.retain(|&(id, _)| fight.is_living(id));
    attempt.slain = attempt.slain.saturating_add((before - attempt.enemies.len()) as u32);
    let_thrown_go(fight, it);
    let returns_after = it.run.setup.returns_after;
    match it.run.state {
        EncounterState::Waiting | EncounterState::Cleared if !it.site.enabled => {}
        EncounterState::Waiting => wait(fight, it),
        EncounterState::Cleared => {
            if returns_after > Micros::ZERO && fight.now >= it.run.since + returns_after {
                reset_attempt(fight, it, EncounterEvent::Reset);
            }
        }
        _ => fight_on(fight, it),
    }
}

fn wait(fight: &mut Fight, it: &mut PlacedEncounter) {
    roam(fight, it);
    if !it.run.setup.ambush && it.run.attempt.waves_called == 0 {
        call_wave(fight, it);
    }
    if !it.run.setup.waits_for_call && !newcomers(fight, it).is_empty() {
        begin(fight, it);
        admit(fight, it);
    }
}

fn begin(fight: &mut Fight, it: &mut PlacedEncounter) {
    let seals = it.run.setup.seals;
    turn_to(fight, it, if seals { EncounterState::Joining } else { EncounterState::Fighting });
    fight.tell(it.id, EncounterEvent::Started);
    if !it.run.setup.waves.is_empty() {
        fight.tell(it.id, EncounterEvent::WaveStarted(0));
    }
    if it.run.attempt.waves_called == 0 {
        call_wave(fight, it);
    }
}

/// A win is looked for before a loss, so a hit that ends both sides is a win.
fn fight_on(fight: &mut Fight, it: &mut PlacedEncounter) {
    count_members(fight, it);
    if it.run.standing() == 0 && it.run.yet_to_come(fight.data) == 0 {
        return clear(fight, it);
    }
    admit(fight, it);
    settle_escapes(fight, it);
    if it.run.attempt.joined_at.is_some() && it.run.attempt.members.is_empty() {
        return reset_attempt(fight, it, EncounterEvent::Failed);
    }
    send_waves(fight, it);
    make_wraiths(fight, it);
    aggro_enemies(fight, it);
}

fn send_waves(fight: &mut Fight, it: &mut PlacedEncounter) {
    let (setup, called) = (&it.run.setup, it.run.attempt.waves_called);
    if usize::from(called) >= setup.waves.len() || it.run.standing() > setup.next_wave_at.into() {
        return;
    }
    if fight.now >= *it.run.attempt.next_wave_due.get_or_insert(fight.now + setup.wave_delay) {
        fight.tell(it.id, EncounterEvent::WaveStarted(called));
        call_wave(fight, it);
    }
}

fn call_wave(fight: &mut Fight, it: &mut PlacedEncounter) {
    let wave = it.run.attempt.waves_called;
    let Some(&size) = it.run.setup.waves.get(usize::from(wave)) else { return };
    (it.run.attempt.waves_called, it.run.attempt.next_wave_due) = (wave + 1, None);
    for number in 0..size {
        want(fight, it, None, Wanted::Placed(wave, number));
    }
}

fn want(fight: &mut Fight, it: &mut PlacedEncounter, nexus: Option<u8>, call: Wanted) {
    let ticket = fight.next_serial();
    it.run.attempt.owed.push((ticket, nexus));
    it.run.attempt.asked.push((ticket, call.clone(), None));
    fight.tell(it.id, EncounterEvent::EnemyWanted(ticket, call));
}

fn turn_to(fight: &mut Fight, it: &mut PlacedEncounter, state: EncounterState) {
    (it.run.state, it.run.since) = (state, fight.now);
    update_seal(fight, it);
}

fn clear(fight: &mut Fight, it: &mut PlacedEncounter) {
    let attempt = &it.run.attempt;
    let members = attempt.members.iter().map(|member| member.id);
    let present = attempt.fallen.iter().copied().filter(|&id| fight.fighters.contains_key(id));
    let earners: Vec<_> = members.chain(present).collect();
    // An encounter that had no enemies opens its gates, but is no victory.
    let was_fought = attempt.slain > 0;
    close(fight, it);
    let is_first = was_fought && !std::mem::replace(&mut it.run.won, true);
    if is_first {
        fight.tell(it.id, EncounterEvent::RewardDue);
        Layers::place_won(fight, &earners, it.run.setup.reward.experience);
    }
    fight.tell(it.id, EncounterEvent::Cleared);
    if is_first {
        fight.tell(it.id, EncounterEvent::Rewarded(earners));
    }
}

/// Leaves it cleared, with nothing more to come.
fn close(fight: &mut Fight, it: &mut PlacedEncounter) {
    let slain = it.run.attempt.slain;
    disband(fight, it);
    it.run.attempt.slain = slain;
    turn_to(fight, it, EncounterState::Cleared);
}

fn reset_attempt(fight: &mut Fight, it: &mut PlacedEncounter, news: EncounterEvent) {
    disband(fight, it);
    turn_to(fight, it, EncounterState::Waiting);
    it.run.rest_from(fight.now, fight.data);
    fight.tell(it.id, news);
}

/// Brings it into line with a save that has it as won, or not.
pub(crate) fn load_encounter(fight: &mut Fight, it: &mut PlacedEncounter, won: bool) {
    it.run.won = won;
    if won && it.run.setup.returns_after == Micros::ZERO {
        close(fight, it);
    } else if it.run.state != EncounterState::Waiting {
        reset_attempt(fight, it, EncounterEvent::Reset);
    }
    if won {
        fight.tell(it.id, EncounterEvent::Restored);
    }
}
