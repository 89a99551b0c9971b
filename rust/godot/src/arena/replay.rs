//! Recording a stage, and showing a replay on it.

use godot::global::Error as Code;
use godot::prelude::*;
use riposte_core::{Battle, Event, FighterId, Micros, Playback, Presence};

use super::snapshot::{Jump, Refused, Unwound, parts_for};
use crate::call::Call;
use crate::fighter::BattleFighter;
use crate::node::Link;
use crate::places;
use crate::signals::Signals;
use crate::stage::{Floor, Showing, Stage};
use crate::values::record;

impl Floor {
    pub(super) fn start_recording(&mut self) -> Unwound {
        self.check_idle()?;
        self.read_bodies();
        let cast = self.cast();
        self.battle.set_names(cast);
        self.battle.start_recording();
        Ok(Signals::default())
    }

    pub(super) fn describe_replay(&self) -> Option<VarDictionary> {
        let playback = &self.showing.as_ref()?.playback;
        Some(
            record! { "seconds": playback.length().seconds(), "played": playback.played().seconds() },
        )
    }

    pub(super) fn start_replay(&mut self, bytes: &[u8]) -> Unwound {
        self.check_idle()?;
        if self.battle.is_recording() {
            return Err(Refused(
                Code::ERR_BUSY,
                "it is recording; call stop_recording first".into(),
            ));
        }
        let playback = Playback::open(bytes, self.battle.known_rules())?;
        let cast = self.cast();
        let mut parts = parts_for(&cast, playback.battle());
        for ((id, part), (_, path)) in parts.iter_mut().zip(&cast) {
            let actor = &self.actors[*id];
            if actor.presence == Presence::Absent {
                *part = None;
            } else if part.is_none() && actor.fighter.id().is_some() {
                let cause = format!("the replay was made with other fighters: {path} is not in it");
                return Err(Refused(Code::ERR_INVALID_DATA, cause));
            }
        }
        places::keep_places(self);
        self.read_bodies();
        self.battle.set_names(cast);
        let (aside, positions) = (Stage::default(), self.local_positions());
        aside.give_to_main_thread();
        aside.change_quietly(|other| {
            for (id, _) in parts.extract_if(.., |(_, part)| part.is_none()) {
                self.hand_over(id, other, &aside);
            }
            other.battle = self.show_battle_of(&playback);
        });
        let handles =
            parts.iter().filter_map(|&(live, shown)| Some((shown?, Some(live)))).collect();
        let (stand_ins, remainder) = (self.stand_ins.clone(), self.remainder);
        let showing =
            Showing { playback, aside, handles, stand_ins, positions, remainder, diverged: false };
        self.showing = Some(Box::new(showing));
        self.give_parts(&parts);
        self.put_bodies(Jump::IntoReplay, &[]);
        Ok(self.show_anew())
    }

    /// Moves a fighter's nodes to another stage, which is to have its battle.
    fn hand_over(&mut self, id: FighterId, to: &mut Self, stage: &Stage) {
        let Some(actor) = self.discharge(id) else { return };
        if let Some(mut fighter) = actor.fighter.get_as::<BattleFighter>() {
            fighter.bind_mut().restage(stage.clone());
        }
        to.enlist(id, actor);
    }

    /// Scripts read a copy, so that nothing they do can reach the playback. Returns the battle before.
    fn show_battle_of(&mut self, playback: &Playback) -> Battle {
        let before = std::mem::replace(&mut self.battle, playback.battle().clone());
        before.known_rules().iter().for_each(|rules| self.battle.learn(rules));
        before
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
        self.put_bodies(Jump::None, &[]);
        Some(events)
    }

    pub(super) fn is_replay_over(&self) -> bool {
        self.showing.as_ref().is_some_and(|it| it.playback.is_over())
    }

    pub(super) fn end_replay(&mut self, stage: &Stage) -> Signals {
        let Some(showing) = self.showing.take() else { return Signals::default() };
        self.give_parts(&showing.handles);
        showing.aside.change_quietly(|aside| {
            std::mem::swap(&mut self.battle, &mut aside.battle);
            aside.battle.known_rules().iter().for_each(|rules| self.battle.learn(rules));
            for id in aside.actors.keys().collect::<Vec<_>>() {
                aside.hand_over(id, self, stage);
            }
        });
        // A fighter that was set aside may have been freed on another thread.
        stage.note_lost_node();
        (self.stand_ins, self.remainder) = (showing.stand_ins, showing.remainder);
        self.tell_presence_again();
        places::move_sites(self);
        self.put_bodies(Jump::OutOfReplay, &showing.positions);

        // What the nodes were told meanwhile reached only the copy.
        let mut signals = places::resume_places(self);
        let fighters: Vec<_> = self.actors.values().map(|it| it.fighter).collect();
        signals
            .then(|| fighters.into_iter().filter_map(Link::get_as).for_each(BattleFighter::rewire));
        crate::adventure::refit_adventures(self, &mut signals);
        signals.append(self.show_anew());
        let completed = showing.playback.is_over() && !showing.diverged;
        signals.add(self.arena, "replay_ended", vslice![completed]);
        signals
    }
}
