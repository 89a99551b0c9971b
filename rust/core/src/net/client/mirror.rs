//! The server's things in a client's battle: which is which, and the last state of each.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::track::Track;
use crate::base::{FighterId, Micros, Translation};
use crate::data::reading_with;
use crate::fight::{Battle, Fighter, PlaceId, Projectile};
use crate::net::record::{WatchedRecord, WorldRecord, as_fighter, install_place};
use crate::net::wire::{Motion, decode};
use crate::net::{Name, Notice, Peer, Subject, Terms};

/// A client holds no more than this for a server, however much that sends.
const MOST_BYTES: usize = 64 << 20;
const MOST_NAMES: usize = 200_000;
const LONGEST_NAME: usize = 1024;
/// One that the host didn't find at first is asked for this often.
const RETRY: Micros = Micros::from_millis(250);
/// A place that moves less than this at a time glides there, in about so many seconds.
const GLIDE: (f32, f32) = (3.0, 0.25);

#[derive(Debug)]
struct Named {
    name: Name,
    since: Micros,
    /// An enemy that the client's own scripts have freed isn't made again.
    was_bound: bool,
    /// The host has been asked for its node.
    was_wanted: bool,
    owner: Option<Option<Peer>>,
}

#[derive(Debug, Default)]
pub(super) struct Mirror {
    pub ids: Translation,
    pub terms: Terms,
    /// Whether the battle may differ from the states, so that all must be read again.
    pub is_stale: bool,
    names: BTreeMap<Subject, Named>,
    unbound: BTreeSet<Subject>,
    since_retry: Micros,
    states: BTreeMap<Subject, (Micros, Vec<u8>)>,
    size: usize,
    changed: BTreeSet<Subject>,
    /// By the slots of the server's handles.
    tracks: BTreeMap<u32, (FighterId, Track)>,
    /// Where this battle's places are on their way to.
    gliding: BTreeMap<PlaceId, Vec3>,
}

impl Mirror {
    pub fn add_name(
        &mut self,
        subject: Subject,
        name: Name,
        at: Micros,
        motion: Option<Motion>,
    ) -> Option<()> {
        (self.names.len() < MOST_NAMES && name.path.len() <= LONGEST_NAME).then_some(())?;
        let named = Named { name, since: at, was_bound: false, was_wanted: false, owner: None };
        self.names.insert(subject, named);
        self.unbound.extend(self.own(subject).is_none().then_some(subject));
        self.tracks.extend(
            as_fighter(subject).zip(motion).map(|(id, it)| (id.slot(), (id, Track::new(at, it)))),
        );
        Some(())
    }

    pub fn add_motion(&mut self, at: Micros, motion: Motion) {
        self.tracks.entry(motion.slot).and_modify(|it| it.1.add(at, motion));
    }

    fn own(&self, subject: Subject) -> Option<Subject> {
        match subject {
            Subject::Fighter(id) => self.ids.fighters.get(&id).map(|&it| Subject::Fighter(it)),
            Subject::Place(id) => self.ids.places.get(&id.0).map(|&it| Subject::Place(PlaceId(it))),
            Subject::World | Subject::Projectile(_) => Some(subject),
        }
    }

    pub fn theirs(&self, own: FighterId) -> Option<FighterId> {
        self.ids.fighters.iter().find(|it| *it.1 == own).map(|it| *it.0)
    }

    pub fn is_awaited(&self, subject: Subject) -> bool {
        self.unbound.contains(&subject)
    }

    pub fn is_yet_to_be_wanted(&self, subject: Subject) -> bool {
        self.names.get(&subject).is_some_and(|it| !it.was_wanted)
    }

    pub fn is_spawned(&self, subject: Subject) -> bool {
        self.names.get(&subject).is_some_and(|it| it.name.is_spawned)
    }

    /// This battle's fighters that were made for the server's encounters.
    pub fn supplied(&self) -> impl Iterator<Item = FighterId> {
        let supplied = self.names.iter().filter(|it| it.1.name.supplied.is_some());
        supplied.filter_map(|it| as_fighter(self.own(*it.0)?))
    }

    pub fn wanted(&mut self, until: Micros, elapsed: Micros) -> Vec<(Subject, Name)> {
        self.since_retry += elapsed;
        let is_retry = self.since_retry >= RETRY;
        self.since_retry = if is_retry { Micros::ZERO } else { self.since_retry };
        let name_if_due = |&subject: &Subject| {
            let it = self.names.get_mut(&subject).filter(|it| it.since <= until)?;
            let is_first = !std::mem::replace(&mut it.was_wanted, true);
            (is_first || is_retry || until - it.since < RETRY).then_some(())?;
            let mut name = it.name.clone();
            if let Some((place, ..)) = &mut name.supplied {
                *place = PlaceId(*self.ids.places.get(&place.0).filter(|_| !it.was_bound)?);
            }
            Some((subject, name))
        };
        self.unbound.iter().filter_map(name_if_due).collect()
    }

    pub fn bind(&mut self, theirs: Subject, own: Subject) {
        match (theirs, own) {
            (Subject::Fighter(theirs), Subject::Fighter(own)) => {
                _ = self.ids.fighters.insert(theirs, own)
            }
            (Subject::Place(theirs), Subject::Place(own)) => {
                _ = self.ids.places.insert(theirs.0, own.0)
            }
            _ => return,
        }
        self.names.entry(theirs).and_modify(|it| (it.was_bound, it.owner) = (true, None));
        self.unbound.remove(&theirs);
        // Others may refer to it.
        self.is_stale = true;
    }

    pub fn unbind(&mut self, own: FighterId) {
        if let Some(theirs) = self.theirs(own) {
            self.ids.fighters.remove(&theirs);
            self.unbound.insert(Subject::Fighter(theirs));
        }
    }

    pub fn set_state(&mut self, subject: Subject, at: Micros, bytes: Vec<u8>) {
        if self.size + bytes.len() <= MOST_BYTES && self.states.len() < MOST_NAMES {
            self.size += bytes.len();
            self.size -= self.states.insert(subject, (at, bytes)).map_or(0, |it| it.1.len());
            self.changed.insert(subject);
        }
    }

    /// Returns an encounter's enemy, which the host must take away.
    pub fn remove(
        &mut self,
        subject: Subject,
        at: Micros,
        battle: &mut Battle,
    ) -> Option<FighterId> {
        if let Subject::Projectile(id) = subject {
            battle.projectiles.retain(|it| it.id != id);
        }
        if self.states.get(&subject).is_some_and(|it| it.0 <= at) {
            self.size -= self.states.remove(&subject).map_or(0, |it| it.1.len());
        }
        // It may be back already.
        self.names.get(&subject).filter(|it| it.since <= at)?;
        let is_supplied = self.names.remove(&subject)?.name.supplied.is_some();
        self.unbound.remove(&subject);
        match subject {
            Subject::Fighter(id) => {
                self.tracks.retain(|_, it| it.0 != id);
                self.ids.fighters.remove(&id).filter(|_| is_supplied)
            }
            Subject::Place(id) => self.ids.places.remove(&id.0).and(None),
            Subject::World | Subject::Projectile(_) => None,
        }
    }

    /// With no peer it is this client's own.
    pub fn note_owner(&mut self, theirs: FighterId, owner: Option<Peer>) -> Option<Notice> {
        let before = self.names.get_mut(&Subject::Fighter(theirs))?.owner.replace(owner);
        (before != Some(owner))
            .then_some(Notice::Controlled(*self.ids.fighters.get(&theirs)?, owner))
    }

    /// Reads some of the server's state, with this battle's handles and data.
    pub fn read<T>(&mut self, battle: &mut Battle, read: impl FnOnce(&mut Battle) -> T) -> T {
        let data = battle.data.clone();
        self.ids.reading(|| reading_with(&data, || read(battle)).0)
    }

    /// Puts the states that have changed into the battle, and says whether all could be read.
    pub fn install(
        &mut self,
        battle: &mut Battle,
        notices: &mut Vec<Notice>,
        is_own: impl Fn(FighterId) -> bool,
    ) -> bool {
        if std::mem::take(&mut self.is_stale) {
            self.changed.extend(self.states.keys());
            battle.projectiles.clear();
        }
        let (states, mut is_whole) = (std::mem::take(&mut self.states), true);
        for subject in std::mem::take(&mut self.changed) {
            let found = states.get(&subject).zip(self.own(subject));
            let Some(((at, bytes), own)) =
                found.filter(|_| !as_fighter(subject).is_some_and(&is_own))
            else {
                continue;
            };
            is_whole &= match (subject, own) {
                (Subject::Fighter(theirs), Subject::Fighter(id)) => self
                    .install_fighter(battle, id, *at, bytes)
                    .map(|owner| notices.extend(self.note_owner(theirs, Some(owner)))),
                (_, Subject::Place(id)) => self.install_place(battle, id, bytes),
                (Subject::Projectile(id), _) => {
                    // One whose owner has yet to bring its data is only not shown.
                    self.install_projectile(battle, id, bytes);
                    Some(())
                }
                _ => self.install_world(battle, bytes).map(|it| notices.push(it)),
            }
            .is_some();
        }
        self.states = states;
        is_whole
    }

    fn install_fighter(
        &mut self,
        battle: &mut Battle,
        id: FighterId,
        at: Micros,
        bytes: &[u8],
    ) -> Option<Peer> {
        let WatchedRecord { mut fighter, owner } = self.read(battle, |_| decode(bytes))?;
        fighter.cursor = fighter.clock.local(at);
        fighter.is_sound(at).then_some(())?;
        if let Some(shown) = battle.fighters.get_mut(id) {
            let Fighter { position, height, facing, heading, velocity, .. } = *shown;
            *shown = Fighter { position, height, facing, heading, velocity, ..fighter };
        }
        Some(owner)
    }

    fn install_place(&mut self, battle: &mut Battle, id: PlaceId, bytes: &[u8]) -> Option<()> {
        let Ok(shown) = battle.place_mut(id).map(|it| it.site.origin) else { return Some(()) };
        self.read(battle, |battle| install_place(battle, id, bytes))?;
        let origin = &mut battle.place_mut(id).ok()?.site.origin;
        self.gliding.remove(&id);
        if *origin != shown && origin.distance(shown) < GLIDE.0 {
            self.gliding.insert(id, std::mem::replace(origin, shown));
        }
        Some(())
    }

    fn install_projectile(&mut self, battle: &mut Battle, id: u32, bytes: &[u8]) {
        battle.projectiles.retain(|it| it.id != id);
        let read = self.read(battle, |_| decode::<Projectile>(bytes));
        battle.projectiles.extend(read.filter(|it| it.id == id));
    }

    fn install_world(&mut self, battle: &mut Battle, bytes: &[u8]) -> Option<Notice> {
        let WorldRecord { terms, mut settings, teams, rounds, choosers, extra } =
            self.read(battle, |_| decode(bytes))?;
        (settings.runs_scripts, settings.side_on) =
            (battle.settings.runs_scripts, battle.settings.side_on);
        settings.check().ok()?;
        (self.terms, battle.settings, battle.teams) = (terms, settings, teams);
        (battle.attached.morale, battle.attached.rolls) = (rounds, choosers);
        Some(Notice::Extra(extra))
    }

    /// Brings all that the client only watches up to the battle's time, after a step of this length.
    pub fn follow(
        &mut self,
        battle: &mut Battle,
        time: Micros,
        is_own: impl Fn(FighterId) -> bool,
    ) {
        let Battle { fighters, projectiles, data, now, .. } = battle;
        for (theirs, track) in self.tracks.values_mut() {
            let Some(fighter) = self.ids.fighters.get(theirs).and_then(|&id| fighters.get_mut(id))
            else {
                continue;
            };
            if is_own(*theirs) {
                track.rest_at(*now, fighter);
                continue;
            }
            track.show(*now, time, fighter);
            if !fighter.is_active() {
                fighter.clock.move_over(Micros::ZERO, time);
            }
            let (from, until) = (fighter.cursor, fighter.clock.local(*now).max(fighter.cursor));
            fighter.regenerate(data, from, until);
            fighter.cursor = until;
        }
        projectiles.iter_mut().for_each(|it| it.drift_to(data, *now));
        let share = (time.seconds_f32() / GLIDE.1).min(1.0);
        self.gliding.retain(|&id, goal| {
            battle.place_mut(id).is_ok_and(|it| {
                it.site.origin = if it.site.origin.distance(*goal) < 1e-3 {
                    *goal
                } else {
                    it.site.origin.lerp(*goal, share)
                };
                it.site.origin != *goal
            })
        });
    }
}
