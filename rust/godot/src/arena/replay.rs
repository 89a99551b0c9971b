//! Recording an arena's fight, and playing a replay on its nodes.

use godot::global::Error as Code;
use godot::prelude::*;
use riposte_core::{Battle, Event, FighterId, Micros, Playback, Presence};

use super::snapshot::{Jump, Refused, RewindResult, match_by_path};
use crate::engine::call::CallSite;
use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::{ActiveReplay, Host, SharedHost, Wings};
use crate::places;
use crate::values::record;

impl Host {
    pub(super) fn start_recording(&mut self) -> RewindResult {
        self.check_idle()?;
        self.read_bodies();
        let named = self.name_fighters();
        self.battle.set_names(named);
        self.battle.start_recording();
        self.uncast = self.actors.keys().collect();
        self.record_cast();
        Ok(Signals::default())
    }

    pub(super) fn describe_replay(&self) -> Option<VarDictionary> {
        let playback = &self.replay.as_ref()?.playback;
        Some(
            record! { "seconds": playback.length().seconds(), "played": playback.played().seconds() },
        )
    }

    pub(super) fn open_replay(&mut self, bytes: &[u8]) -> Result<Playback, Refused> {
        self.check_idle()?;
        if self.sync.server().is_some_and(|it| it.peers().next().is_some()) {
            return Err(Refused(Code::ERR_BUSY, "other peers are in this fight".into()));
        }
        if self.battle.is_recording() {
            return Err(Refused(
                Code::ERR_BUSY,
                "it is recording; call stop_recording first".into(),
            ));
        }
        Ok(Playback::open(bytes, self.battle.known_rules())?)
    }

    pub(super) fn start_replay(&mut self, playback: Playback, wings: Wings) -> RewindResult {
        self.check_idle()?;
        let named = self.name_fighters();
        let mut matches = match_by_path(&named, playback.battle());
        for ((id, matched), (_, path)) in matches.iter_mut().zip(&named) {
            let actor = &self.actors[*id];
            let is_cast = wings.cast.iter().any(|it| it.1 == actor.named_node());
            if actor.presence == Presence::Absent || is_cast {
                *matched = None;
            } else if matched.is_none() && actor.fighter.id().is_some() {
                let cause = format!("the replay was made with other fighters: {path} is not in it");
                return Err(Refused(Code::ERR_INVALID_DATA, cause));
            }
        }
        places::store_places(self);
        self.read_bodies();
        self.battle.set_names(named);
        let (aside, positions) = (SharedHost::default(), self.local_positions());
        aside.give_to_main_thread();
        aside.change_quietly(|other| {
            for (id, _) in matches.extract_if(.., |(_, matched)| matched.is_none()) {
                self.hand_over(id, other, &aside, id);
            }
            other.battle = self.show_battle_of(&playback);
        });
        let handles =
            matches.iter().filter_map(|&(live, shown)| Some((shown?, Some(live)))).collect();
        let (stand_ins, remainder) = (self.stand_ins.clone(), self.remainder);
        let replay = ActiveReplay {
            playback,
            aside,
            handles,
            stand_ins,
            positions,
            remainder,
            diverged: false,
            wings,
        };
        self.replay = Some(Box::new(replay));
        self.renumber(&matches);
        self.call_cast();
        self.put_bodies(Jump::IntoReplay, &[]);
        Ok(self.show_anew())
    }

    /// Moves a fighter's nodes to another host, in whose battle it has a handle.
    pub(super) fn hand_over(
        &mut self,
        id: FighterId,
        to: &mut Self,
        shared: &SharedHost,
        handle: FighterId,
    ) {
        let Some(actor) = self.remove_actor(id) else { return };
        if let Some(mut fighter) = actor.fighter.get_as::<BattleFighter>() {
            fighter.bind_mut().set_host(shared.clone());
            fighter.bind_mut().set_id(handle);
        }
        to.add_actor(handle, actor);
    }

    /// Scripts read a copy, so that nothing they do can reach the playback. Returns the battle before.
    fn show_battle_of(&mut self, playback: &Playback) -> Battle {
        let before = std::mem::replace(&mut self.battle, playback.battle().clone());
        for rules in before.known_rules().iter() {
            self.battle.learn(rules);
        }
        before
    }

    /// The events of the next while of the replay, if one is playing.
    pub(super) fn step_replay(&mut self, time: Micros) -> Option<Vec<Event>> {
        self.release_cast();
        let mut replay = self.replay.take()?;
        let events = replay.playback.step(time).map(Vec::from_iter).unwrap_or_else(|fault| {
            self.arena
                .get()
                .into_iter()
                .for_each(|it| CallSite::on(&it, "play_replay").fail(&fault));
            replay.diverged = true;
            Vec::new()
        });
        self.show_battle_of(&replay.playback);
        self.replay = Some(replay);
        self.call_cast();
        self.put_bodies(Jump::None, &[]);
        Some(events)
    }

    pub(super) fn is_replay_over(&self) -> bool {
        self.replay.as_ref().is_some_and(|it| it.playback.is_over())
    }

    pub(super) fn end_replay(&mut self, shared: &SharedHost) -> Signals {
        let Some(replay) = self.replay.take() else { return Signals::default() };
        self.renumber(&replay.handles);
        replay.aside.change_quietly(|aside| {
            std::mem::swap(&mut self.battle, &mut aside.battle);
            for rules in aside.battle.known_rules().iter() {
                self.battle.learn(rules);
            }
            for id in aside.actors.keys().collect::<Vec<_>>() {
                aside.hand_over(id, self, shared, id);
            }
        });
        // A fighter that was set aside may have been freed on another thread.
        shared.note_lost_node();
        self.targets.forget();
        (self.stand_ins, self.remainder) = (replay.stand_ins, replay.remainder);
        self.sync_presence();
        places::move_sites(self);
        self.put_bodies(Jump::OutOfReplay, &replay.positions);

        // What the nodes were told meanwhile reached only the copy.
        let mut signals = super::cast::dismiss(replay.wings);
        signals.append(places::resume_places(self));
        let fighters: Vec<_> = self.actors.values().map(|it| it.fighter).collect();
        signals
            .then(|| fighters.into_iter().filter_map(Link::get_as).for_each(BattleFighter::rewire));
        crate::adventure::reapply_adventures(self, &mut signals);
        signals.append(self.show_anew());
        let completed = replay.playback.is_over() && !replay.diverged;
        signals.add(self.arena, "replay_ended", vslice![completed]);
        signals
    }
}
