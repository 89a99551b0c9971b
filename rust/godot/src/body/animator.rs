//! Plays the clip that the core names, stretched to the rules' timing.

use godot::classes::AnimationMixer;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as ProcessMode;
use godot::prelude::*;
use riposte_core::{FighterView, Id, Micros, Phase};

use super::clip_player::ClipPlayer;
use crate::engine::node::{Link, descendants};
use crate::values::name;

/// Seconds of clip time over which an AnimationPlayer fades from one clip to the next.
const BLEND: f64 = 0.06;

#[derive(Clone, Default, PartialEq)]
struct TriggerEvent {
    clip: Id,
    fallback: Id,
    weapon: Id,
    serial: u32,
}

/// A clip that is playing.
struct Clip {
    name: StringName,
    /// Where its windup, active part and recovery start, and where it ends.
    marks: Option<[f64; 4]>,
    length: f64,
    position: f64,
}

pub struct Animator {
    mixer: Link<AnimationMixer>,
    /// What the designer had set, to give back.
    own_mode: ProcessMode,
    cue: TriggerEvent,
    cue_is_new: bool,
    /// Whether it has a clip for each way that it faces. Unknown until it first plays.
    directional: Option<bool>,
    direction: &'static str,
    has_turned: bool,
    clip: Option<Clip>,
    phase: Option<Phase>,
    progress: Option<f32>,
    /// How far through the whole move it is, for a clip with no markers.
    whole: f64,
    time: Option<Micros>,
    elapsed: f64,
}

impl Animator {
    /// An AnimationTree wins, since it drives the AnimationPlayer beside it.
    pub fn find_under(body: &Gd<Node>) -> Option<Gd<AnimationMixer>> {
        let first = |class| descendants(body, class).front();
        first("AnimationTree").or_else(|| first("AnimationPlayer"))?.try_cast().ok()
    }

    pub fn driving(mut mixer: Gd<AnimationMixer>) -> Self {
        let own_mode = mixer.get_callback_mode_process();
        mixer.set_callback_mode_process(ProcessMode::MANUAL);
        Self {
            mixer: Link::to(&mixer),
            own_mode,
            cue: TriggerEvent::default(),
            cue_is_new: false,
            directional: None,
            direction: "",
            has_turned: false,
            clip: None,
            phase: None,
            progress: None,
            whole: 0.0,
            time: None,
            elapsed: 0.0,
        }
    }

    pub fn drives(&self, mixer: &Gd<AnimationMixer>) -> bool {
        self.mixer == Link::to(mixer)
    }

    pub fn take_pose(&mut self, fighter: &FighterView) {
        let pose = fighter.pose();
        let weapon = fighter.weapon().map(|weapon| weapon.id.clone()).unwrap_or_default();
        let cue = TriggerEvent {
            clip: pose.clip.into(),
            fallback: pose.fallback.into(),
            weapon,
            serial: pose.serial,
        };
        // A change of weapon waits for the move in hand to end.
        let mid_move = pose.phase.is_some() && cue.serial == self.cue.serial;
        if cue != self.cue && !mid_move {
            (self.cue, self.cue_is_new) = (cue, true);
        }
        if self.directional != Some(false) {
            let direction = fighter.direction();
            self.has_turned |= std::mem::replace(&mut self.direction, direction) != direction;
        }
        (self.phase, self.progress) = (pose.phase, pose.progress);
        self.whole = fighter.timeline().map_or(0.0, |it| {
            it.elapsed.seconds() / (it.windup + it.active + it.recovery).seconds().max(1e-6)
        });
        self.elapsed =
            (pose.time - self.time.replace(pose.time).unwrap_or(pose.time)).seconds().max(0.0);
    }

    pub fn play(&mut self) {
        let Some(mut mixer) = self.mixer.get().filter(|mixer| mixer.is_inside_tree()) else {
            return;
        };
        let is_new = std::mem::take(&mut self.cue_is_new);
        if std::mem::take(&mut self.has_turned) || is_new {
            self.change_clip(&mixer, is_new);
        }
        let step = match (&mut self.clip, self.progress) {
            (Some(clip), Some(progress)) => {
                let (from, to, share) = match (self.phase, clip.marks) {
                    (Some(Phase::Active), Some([_, from, to, _]))
                    | (Some(Phase::Recovery), Some([_, _, from, to]))
                    | (Some(_), Some([from, to, _, _])) => (from, to, f64::from(progress)),
                    (Some(_), None) => (0.0, clip.length, self.whole),
                    (None, _) => (0.0, clip.length, f64::from(progress)),
                };
                let step = (from + (to - from) * share - clip.position).max(0.0);
                clip.position += step;
                step
            }
            (Some(clip), None) => {
                clip.position += self.elapsed;
                self.elapsed
            }
            (None, _) => self.elapsed,
        };
        if mixer.is_instance_valid() {
            mixer.advance(step);
        }
    }

    /// A fighter that only turns goes on from the same place in its other clip.
    fn change_clip(&mut self, mixer: &Gd<AnimationMixer>, is_new: bool) {
        let Some(mut clip_player) = ClipPlayer::of(mixer) else { return };
        let TriggerEvent { clip, fallback, weapon, .. } = &self.cue;
        let separator = clip_player.separator();
        let spellings = |it: &str| [name(&format!("{weapon}{separator}{it}")), name(it)];
        let has = |it: &str| spellings(it).iter().any(|name| clip_player.animation(name).is_some());
        let directional = *self.directional.get_or_insert_with(|| has("idle_down"));
        let mut names = [clip, fallback].into_iter().flat_map(|it| {
            let turned = directional.then(|| spellings(&format!("{it}_{}", self.direction)));
            turned.into_iter().flatten().chain(spellings(it))
        });
        let found = names.find_map(|name| Some((clip_player.animation(&name)?, name)));
        let Some((animation, name)) = found else { return self.clip = None };
        let goes_on = self.progress.is_none() || !is_new;
        if goes_on && self.clip.as_ref().is_some_and(|clip| clip.name == name) {
            return;
        }
        let length = f64::from(animation.get_length());
        let marker =
            |marker: &str| animation.has_marker(marker).then(|| animation.get_marker_time(marker));
        let marks = marker("active").zip(marker("recovery")).map(|(a, r)| [0.0, a, r, length]);
        let position = self.clip.as_ref().filter(|_| !is_new).map_or(0.0, |clip| clip.position);
        // A fading clip's keys would show the wrong frames of a sprite.
        clip_player.start(&name, if directional { 0.0 } else { BLEND });
        if position > 0.0 && mixer.is_instance_valid() {
            clip_player.skip(position);
        }
        self.clip = Some(Clip { name, marks, length, position });
    }
}

impl Drop for Animator {
    fn drop(&mut self) {
        if let Some(mut it) = self.mixer.get() {
            it.set_callback_mode_process(self.own_mode);
        }
    }
}
