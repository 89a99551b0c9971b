//! An arena's snapshots. Fighter ids change in a restore, so fighters are matched by node path.

use std::collections::{HashMap, HashSet};

use godot::global::Error as Code;
use riposte_adventure::Housing;
use riposte_core::{Battle, Book, FighterId, Id, PlaceId, ReplayError};
use serde::{Deserialize, Serialize};

use crate::body::LocalPosition;
use crate::combo::{ComboBook, ComboTracker};
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::Host;
use crate::places;

pub type RewindResult = Result<Signals, Refused>;

/// What a script is told, and what is logged.
pub struct Refused(pub Code, pub String);

impl From<ReplayError> for Refused {
    fn from(fault: ReplayError) -> Self {
        let code = match fault {
            ReplayError::Damaged(_) => Code::ERR_FILE_CORRUPT,
            ReplayError::OtherData(_) | ReplayError::LacksFiles(_) => Code::ERR_INVALID_DATA,
            _ => Code::ERR_FILE_UNRECOGNIZED,
        };
        Self(code, fault.to_string())
    }
}

/// What a host has beside its battle.
#[derive(Default, Serialize, Deserialize)]
struct Extra {
    remainder: f64,
    /// The hidden fighters of trackers that no fighter feeds.
    strings: Vec<(Id, Vec<u8>)>,
    places: Vec<(Id, PlaceId)>,
    housing: Housing,
    /// A global position doesn't survive a trip through a parent's transform exactly.
    local_positions: Vec<(FighterId, LocalPosition)>,
}

/// Why bodies are put where the battle has them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jump {
    /// A step of a replay.
    None,
    Restore,
    IntoReplay,
    OutOfReplay,
}

impl Host {
    pub(super) fn snapshot(&mut self) -> Vec<u8> {
        if !self.is_replaying() {
            self.read_bodies();
            let named = self.name_fighters();
            self.battle.set_names(named);
        }
        let strings = self.trackers.iter().filter_map(|tracker| {
            let string = tracker.get_as::<ComboTracker>()?.bind().snapshot()?;
            Some((self.path_to(tracker.cast()), string))
        });
        let extra = Extra {
            remainder: self.remainder,
            strings: strings.collect(),
            places: places::place_paths(self),
            housing: self.housing.clone(),
            local_positions: self.local_positions(),
        };
        self.battle.snapshot_with(&extra)
    }

    pub(super) fn local_positions(&self) -> Vec<(FighterId, LocalPosition)> {
        let bodies = self.actors.iter().filter(|(_, it)| it.fighter.id().is_some());
        bodies.filter_map(|(id, it)| Some((id, it.body.as_ref()?.local_position()))).collect()
    }

    pub(super) fn restore(&mut self, bytes: &[u8]) -> RewindResult {
        self.check_idle()?;
        let (named, before) = (self.name_fighters(), self.battle.clone());
        self.battle.restore(bytes)?;
        self.targets.forget();
        let matches = match_by_path(&named, &self.battle);
        let found: HashSet<_> = matches.iter().filter_map(|it| it.1).collect();
        let is_missing = |id| {
            !found.contains(&id) && self.battle.fighter(id).is_ok_and(|it| !it.setup().stand_in)
        };
        self.missing = self
            .battle
            .names()
            .iter()
            .filter(|it| is_missing(it.0))
            .map(|it| it.1.clone())
            .collect();
        if !self.battle.names().is_empty() && matches.iter().all(|(_, matched)| matched.is_none()) {
            self.battle = before;
            let cause = "the snapshot is of another battle: none of its fighters is in this arena";
            return Err(Refused(Code::ERR_INVALID_DATA, cause.to_owned()));
        }
        self.match_fighters(matches, before);
        self.restart_clients();
        let Extra { remainder, strings, places, housing, local_positions } =
            Battle::extra_of(bytes).unwrap_or_default();
        self.housing = housing;
        let mut signals = places::match_places(self, places);
        self.remainder = remainder;
        self.sync_presence();
        for (link, tracker) in
            self.trackers.iter().filter_map(|it| Some((it, it.get_as::<ComboTracker>()?)))
        {
            let saved = strings.iter().find(|(path, _)| *path == self.path_to(link.cast()));
            tracker.bind().restore(saved.map(|it| &it.1[..]));
        }
        for (id, actor) in &self.actors {
            let Ok(fighter) = self.battle.fighter(id) else { continue };
            if let Some(mut node) = actor.fighter.get_as::<BattleFighter>() {
                node.bind_mut().take_setup(fighter);
            }
            if let Some((node, book)) = actor.parts.book.get_as().zip(fighter.book()) {
                let take = |it: &mut Book| it.take_progress_of(book).then(Vec::new).ok_or(());
                signals.append(ComboBook::write(node, take).unwrap_or_default());
            }
        }
        crate::adventure::reapply_adventures(self, &mut signals);
        self.put_bodies(Jump::Restore, &local_positions);
        signals.append(self.show_anew());
        Ok(if self.is_silent { signals.muted() } else { signals })
    }

    pub(super) fn set_silent(&mut self, is_on: bool) -> Signals {
        let mut signals = Signals::default();
        if std::mem::replace(&mut self.is_silent, is_on) && !is_on {
            for (id, actor) in &mut self.actors {
                let is_dead = self.battle.fighter(id).is_ok_and(|it| !it.is_alive());
                if !std::mem::replace(&mut actor.parts.is_known_dead, is_dead) && is_dead {
                    signals.add(actor.fighter, "died", &[]);
                }
            }
            self.signal_all_stats(&mut signals);
        }
        signals
    }

    pub(super) fn check_idle(&self) -> Result<(), Refused> {
        let cause = match (self.stepping || self.is_asking, self.is_replaying()) {
            (true, _) => "the arena is in the middle of a step; use call_deferred",
            (_, true) => "a replay is playing; call stop_replay first",
            _ if self.is_client() => "the fight is the server's, and this peer is a client",
            _ => return Ok(()),
        };
        Err(Refused(Code::ERR_BUSY, cause.to_owned()))
    }

    /// Each fighter with the path of its body.
    pub(super) fn name_fighters(&mut self) -> Vec<(FighterId, Id)> {
        let names =
            self.names_for(self.actors.values().map(|it| (it.named_node(), &it.parts.name)));
        let named = self.actors.iter_mut().zip(names).map(|((id, actor), name)| {
            actor.parts.name = name.clone();
            (id, name)
        });
        named.collect()
    }

    /// Fits a restored battle to the nodes that there are. Its fighters that have none leave, and
    /// nodes that it lacks bring theirs from the battle `before`.
    fn match_fighters(
        &mut self,
        mut matches: Vec<(FighterId, Option<FighterId>)>,
        mut before: Battle,
    ) {
        let played: HashSet<_> = matches.iter().filter_map(|it| it.1).collect();
        let unmatched =
            self.battle.all_fighters().map(|it| it.id()).filter(|id| !played.contains(id));
        for id in unmatched.collect::<Vec<_>>() {
            _ = self.battle.remove_fighter(id);
        }
        for (old, matched) in matches.iter_mut().filter(|(_, matched)| matched.is_none()) {
            *matched = before.remove_fighter(*old).ok().map(|detached| self.battle.admit(detached));
        }
        self.battle.take_events();
        self.renumber(&matches);
    }

    /// Files each actor under its new handle. One with none is let go.
    pub(super) fn renumber(&mut self, matches: &[(FighterId, Option<FighterId>)]) {
        if matches.iter().all(|&(old, new)| Some(old) == new) {
            return;
        }
        let stand_ins: HashMap<_, _> =
            self.stand_ins.drain(..).map(|(node, id)| (id, node)).collect();
        let mut actors = std::mem::take(&mut self.actors);
        self.by_node.clear();
        self.renumberings += 1;
        for &(old, new) in matches {
            let Some((id, actor)) = new.zip(actors.remove(old)) else { continue };
            if let Some(mut node) = actor.fighter.get_as::<BattleFighter>() {
                node.bind_mut().set_id(id);
            }
            self.stand_ins.extend(stand_ins.get(&old).map(|&node| (node, id)));
            self.add_actor(id, actor);
        }
    }

    /// Shows a battle that has jumped, and says that it has.
    pub(super) fn show_anew(&mut self) -> Signals {
        let mut signals = self.show_poses();
        self.signal_all_stats(&mut signals);
        signals.add(self.arena, "restored", &[]);
        signals
    }

    /// A replay moves every body, even one that the game moves otherwise.
    pub(super) fn put_bodies(
        &mut self,
        jump: Jump,
        local_positions: &[(FighterId, LocalPosition)],
    ) {
        let local: slotmap::SecondaryMap<_, _> = local_positions.iter().copied().collect();
        for (id, actor) in &mut self.actors {
            let Some((body, fighter)) = actor.body.as_mut().zip(self.battle.fighter(id).ok())
            else {
                continue;
            };
            let setup = fighter.setup();
            if setup.moves_body
                || setup.controller.is_some()
                || (jump != Jump::Restore && !setup.stand_in)
            {
                body.put(&fighter, local.get(id).copied(), self.scale, jump != Jump::None);
            }
        }
    }
}

/// For each of the named, the fighter of the same path in a battle.
pub(super) fn match_by_path(
    named: &[(FighterId, Id)],
    battle: &Battle,
) -> Vec<(FighterId, Option<FighterId>)> {
    let present = battle.names().iter().filter(|(id, _)| battle.fighter(*id).is_ok());
    let mut by_path: HashMap<&Id, FighterId> = present.map(|(id, path)| (path, *id)).collect();
    named.iter().map(|(id, path)| (*id, by_path.remove(path))).collect()
}
