//! What has changed in the battle since the last look. It is worked out once, for all the clients.

use std::collections::{BTreeMap, BTreeSet};

use super::Scene;
use crate::base::{FighterId, Id, Micros};
use crate::battle::{Event, EventKind, PlaceEvent};
use crate::control::brain::BrainEvent;
use crate::control::input::InputEvent;
use crate::fight::{Battle, FightEvent};
use crate::net::record::{self, WorldRecord, all_subjects, as_fighter, glance};
use crate::net::wire::encode;
use crate::net::{Name, Peer, SERVER, Subject, Terms};
use crate::rules::encounters::EncounterEvent;

#[derive(Debug, Default)]
pub(super) struct Known {
    pub name: Option<Name>,
    pub bytes: Vec<u8>,
    marks: [u64; 4],
    unseen_for: Micros,
    /// The look at which it was last in the battle.
    look: u32,
}

#[derive(Debug, Default)]
pub(super) struct News {
    pub changed: Vec<Subject>,
    /// Those of them that have just come into the battle.
    pub new: BTreeSet<Subject>,
    pub events: Vec<Event>,
    pub told: Vec<Vec<u8>>,
    pub gone: Vec<Subject>,
}

#[derive(Debug, Default)]
pub(super) struct Watch {
    pub known: BTreeMap<Subject, Known>,
    pub told: Vec<Vec<u8>>,
    pub extra: Vec<u8>,
    events: Vec<Event>,
    urgent: BTreeSet<Subject>,
    owners: BTreeMap<FighterId, Peer>,
    gone: Vec<Subject>,
    look: u32,
}

/// The things whose state an event speaks of.
pub(super) fn subjects_of(event: &Event) -> impl Iterator<Item = Subject> {
    let other = match &event.what {
        EventKind::Place(id, _) => Some(Subject::Place(*id)),
        EventKind::Fight(FightEvent::ProjectileLaunched(it) | FightEvent::ProjectileTurned(it)) => {
            Some(Subject::Projectile(it.id))
        }
        EventKind::Fight(FightEvent::Struck(hit)) => hit.attacker.map(Subject::Fighter),
        _ => None,
    };
    [Subject::Fighter(event.fighter)].into_iter().chain(other)
}

/// Questions for the host are the server's to answer.
fn is_shown(event: &&Event) -> bool {
    !matches!(
        event.what,
        EventKind::Fight(FightEvent::HostAsked | FightEvent::ScriptCalled(..))
            | EventKind::Brain(BrainEvent::TargetWanted(_) | BrainEvent::AttackWanted)
            | EventKind::Progression(_)
            | EventKind::Place(_, PlaceEvent::Encounter(EncounterEvent::EnemyWanted(..)))
    )
}

impl Watch {
    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.known.keys().copied()
    }

    pub fn forget(&mut self) {
        if self.look != 0 {
            *self = Self { extra: std::mem::take(&mut self.extra), ..Self::default() };
        }
    }

    pub fn hear(&mut self, events: &[Event]) {
        let changes_state = |it: &&Event| {
            !matches!(
                it.what,
                EventKind::Input(InputEvent::BeatOpened | InputEvent::PressRefused(..))
            )
        };
        self.urgent.extend(events.iter().filter(changes_state).flat_map(subjects_of));
        self.events.extend(events.iter().filter(is_shown).cloned());
    }

    pub fn set_owners(&mut self, owners: &[(FighterId, Peer)]) {
        let before = std::mem::replace(&mut self.owners, owners.iter().copied().collect());
        let changed = owners.iter().filter(|(id, peer)| before.get(id) != Some(peer));
        self.urgent.extend(changed.map(|it| Subject::Fighter(it.0)));
    }

    pub fn look(
        &mut self,
        battle: &Battle,
        scene: &impl Scene,
        settings: &[(Id, Id)],
        elapsed: Micros,
    ) -> News {
        self.gone.drain(..).for_each(|it| _ = self.known.remove(&it));
        self.look = self.look.wrapping_add(1).max(1);
        let mut news = News::default();
        for subject in all_subjects(battle) {
            let is_named = matches!(subject, Subject::Fighter(_) | Subject::Place(_));
            let is_leaving = is_named && !scene.has(subject);
            if !self.known.contains_key(&subject) {
                let name =
                    (is_named && !is_leaving).then(|| name_of(battle, scene, subject)).flatten();
                if is_named && name.is_none() {
                    continue;
                }
                // So that a crowd's looks are spread out.
                let unseen_for = Micros(self.known.len() as i64 * 17_000 % 250_000);
                self.known.insert(subject, Known { name, unseen_for, ..Known::default() });
                news.new.insert(subject);
            }
            let Some(known) = self.known.get_mut(&subject) else { continue };
            let (marks, refresh) = glance(battle, subject);
            known.look = if is_leaving { known.look } else { self.look };
            known.unseen_for += elapsed;
            let is_stale = known.unseen_for >= refresh;
            if is_stale
                || marks != known.marks
                || known.bytes.is_empty()
                || self.urgent.contains(&subject)
            {
                known.unseen_for = if is_stale { Micros::ZERO } else { known.unseen_for };
                known.marks = marks;
                let bytes = self.record(battle, subject, settings).unwrap_or_default();
                let known = self.known.entry(subject).or_default();
                if std::mem::replace(&mut known.bytes, bytes) != known.bytes {
                    news.changed.push(subject);
                }
            }
        }
        self.urgent.clear();
        self.gone.extend(self.known.iter().filter(|it| it.1.look != self.look).map(|it| *it.0));
        let (events, told) = (std::mem::take(&mut self.events), std::mem::take(&mut self.told));
        News { events, told, gone: self.gone.clone(), ..news }
    }

    fn record(&self, battle: &Battle, subject: Subject, settings: &[(Id, Id)]) -> Option<Vec<u8>> {
        match subject {
            Subject::World => Some(encode(&WorldRecord {
                terms: Terms::of(battle, settings),
                settings: battle.settings,
                teams: battle.teams.clone(),
                rounds: battle.attached.morale,
                choosers: battle.attached.rolls.clone(),
                extra: self.extra.clone(),
            })),
            Subject::Place(id) => record::of_place(battle, id),
            Subject::Fighter(id) => Some(record::watched(
                battle.fighters.get(id)?,
                *self.owners.get(&id).unwrap_or(&SERVER),
            )),
            Subject::Projectile(id) => battle.projectiles.iter().find(|it| it.id == id).map(encode),
        }
    }
}

fn name_of(battle: &Battle, scene: &impl Scene, subject: Subject) -> Option<Name> {
    let (name, supplied) =
        (scene.name(subject)?, as_fighter(subject).and_then(|it| battle.supplier_of(it)));
    Some(Name { is_spawned: name.is_spawned && supplied.is_none(), supplied, ..name })
}
