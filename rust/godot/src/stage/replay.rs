//! Recording a stage, and showing a replay on it.

use godot::global::Error as Code;
use godot::prelude::*;
use riposte_core::{Event, Micros, Playback};

use super::snapshot::{Refused, Unwound, parts_for};
use super::{Floor, Stage};
use crate::call::Call;
use crate::signals::Signals;
use crate::values::record;

pub(super) struct Showing {
    playback: Playback,
    /// A snapshot of the fight that was set aside.
    live: Vec<u8>,
    diverged: bool,
}

impl Stage {
    pub fn stop_replay(&self) {
        self.change_quietly(Floor::end_replay).into_iter().for_each(Signals::emit);
    }
}

impl Floor {
    pub fn start_recording(&mut self) -> Unwound {
        self.check_idle()?;
        self.read_bodies();
        self.battle.set_names(self.cast());
        self.battle.start_recording();
        Ok(Signals::default())
    }

    pub fn is_replaying(&self) -> bool {
        self.showing.is_some()
    }

    pub fn describe_replay(&self) -> Option<VarDictionary> {
        let playback = &self.showing.as_ref()?.playback;
        Some(
            record! { "seconds": playback.length().seconds(), "played": playback.played().seconds() },
        )
    }

    pub fn start_replay(&mut self, bytes: &[u8]) -> Unwound {
        self.check_idle()?;
        if self.battle.is_recording() {
            return Err(Refused(
                Code::ERR_BUSY,
                "it is recording; call stop_recording first".into(),
            ));
        }
        let playback = Playback::open(bytes, self.battle.known_rules())?;
        let cast = self.cast();
        let parts = parts_for(&cast, playback.battle());
        let is_fighter = |id| self.actors[id].fighter.id().is_some();
        let extra = parts.iter().position(|&(id, part)| part.is_none() && is_fighter(id));
        if let Some((_, path)) = extra.map(|place| &cast[place]) {
            let cause = format!("the replay was made with other fighters: {path} is not in it");
            return Err(Refused(Code::ERR_INVALID_DATA, cause));
        }
        self.keep_places();
        let live = self.snapshot();
        self.show_battle_of(&playback);
        self.showing = Some(Box::new(Showing { playback, live, diverged: false }));
        self.give_parts(&parts);
        Ok(self.show_anew())
    }

    /// Scripts read a copy, so that nothing they do can reach the playback.
    fn show_battle_of(&mut self, playback: &Playback) {
        let shown = std::mem::replace(&mut self.battle, playback.battle().clone());
        shown.known_rules().iter().for_each(|rules| self.battle.learn(rules));
    }

    /// The events of the next while of the replay, if one is playing.
    pub(super) fn step_replay(&mut self, time: Micros) -> Option<Vec<Event>> {
        let mut showing = self.showing.take()?;
        let events = showing.playback.step(time).map(Vec::from_iter).unwrap_or_else(|fault| {
            self.arena.get().into_iter().for_each(|it| Call::on(&it, "play_replay").fail(&fault));
            showing.diverged = true;
            Vec::new()
        });
        self.show_battle_of(&showing.playback);
        self.showing = Some(showing);
        self.put_bodies(false);
        Some(events)
    }

    pub(super) fn is_replay_over(&self) -> bool {
        self.showing.as_ref().is_some_and(|it| it.playback.is_over())
    }

    pub(super) fn end_replay_if_over(&mut self) -> Signals {
        if self.is_replay_over() { self.end_replay() } else { Signals::default() }
    }

    fn end_replay(&mut self) -> Signals {
        let Some(showing) = self.showing.take() else { return Signals::default() };
        let mut signals = self.restore_now(&showing.live).unwrap_or_default();
        let completed = showing.playback.is_over() && !showing.diverged;
        signals.add(self.arena, "replay_ended", vslice![completed]);
        signals
    }
}
