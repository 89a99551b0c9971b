//! Showing a cue on a rig, and sharing that rig with the game's own script.

use godot::classes::animation_mixer::AnimationCallbackModeProcess as ProcessMode;
use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use riposte_core::{Likeness, Micros, Phase, Vec2};

use super::rig::ClipInfo;
use super::{Animator, Cue};
use crate::engine::node::Link;

/// Seconds of clip time over which an AnimationPlayer fades from one clip to the next.
const BLEND: f64 = 0.06;
/// A clip that would go round is held this short of its end.
const SHORT_OF_END: f64 = 1e-3;

struct Clip {
    index: usize,
    info: ClipInfo,
    serial: u32,
    position: f64,
}

#[derive(Default)]
pub struct Playing {
    clip: Option<Clip>,
    /// The mixer that it has taken over, with the mode to give back.
    taken: Option<(Link<AnimationMixer>, ProcessMode)>,
    /// How the figure was flipped when it took over.
    was_mirrored: Option<bool>,
    mirrors: bool,
    /// A script has been seen to play clips on the rig.
    is_shared: bool,
    time: Option<Micros>,
    /// How far the clip has carried the body since the battle last asked.
    root_motion: Vec2,
}

impl Playing {
    fn give_mixer_back(&mut self) {
        if let Some((mut mixer, mode)) =
            self.taken.take().and_then(|(it, mode)| Some((it.get()?, mode)))
        {
            mixer.set_callback_mode_process(mode);
        }
    }

    pub fn change_rig(&mut self, is_same_node: bool) {
        self.clip = None;
        if !is_same_node {
            self.give_mixer_back();
            (self.is_shared, self.was_mirrored) = (false, None);
        }
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.give_mixer_back();
    }
}

impl Clip {
    /// Where a timed cue has it.
    fn position_for(&self, cue: &Cue) -> Option<f64> {
        let (progress, marks) = (cue.progress?, &self.info.marks);
        let (from, to, share) = match (cue.phase, marks.active) {
            (Some(Phase::Active), Some((from, to))) => (from, to, progress),
            (Some(Phase::Recovery), Some((_, from))) => (from, marks.length, progress),
            (Some(_), Some((to, _))) => (0.0, to, progress),
            (Some(_), None) => (0.0, marks.length, cue.whole),
            (None, _) => (0.0, marks.length, progress),
        };
        Some(f64::from(from + (to - from) * share))
    }
}

impl Animator {
    /// A script that animates a sprite, and leaves the moving to the fighter, does all the animating.
    fn is_wanted(&self, cue: &Cue) -> bool {
        let (settings, is_shared) = (&self.settings, self.playing.is_shared);
        let is_left_alone = is_shared && !settings.is_controlled && settings.model.id().is_none();
        let is_own = |likeness| !cue.is_free && likeness != Likeness::StandIn;
        cue.found.is_some_and(|it| {
            !is_left_alone && (is_own(it.likeness) || (settings.animates_walking && !is_shared))
        })
    }

    /// Whether a script has asked for another clip. Only a controller's script, or a sprite's, is
    /// looked out for: others may borrow a mixer between two clips.
    fn is_overridden(&mut self) -> bool {
        let Some((it, clip)) = self.repertoire.as_mut().zip(self.playing.clip.as_ref()) else {
            return false;
        };
        let is_watched = self.settings.is_controlled
            || !self.settings.animates_walking
            || self.playing.taken.is_none();
        let is_overridden = is_watched && it.rig.is_overridden(Some(clip.index));
        self.playing.is_shared |= is_overridden;
        is_overridden
    }

    /// Puts its clip back, if a script has changed that.
    pub(super) fn hold(&mut self) {
        if self.is_overridden()
            && self.is_wanted(&self.cue)
            && let Some((it, clip)) = self.repertoire.as_mut().zip(self.playing.clip.as_ref())
        {
            it.rig.start(clip.index, clip.position, 0.0);
        }
    }

    pub fn play(&mut self) {
        self.show(self.cue);
    }

    pub fn show(&mut self, cue: Cue) {
        let elapsed = (cue.time - self.playing.time.unwrap_or(cue.time)).seconds().max(0.0);
        (self.cue, self.playing.time) = (cue, Some(cue.time));
        if self
            .repertoire
            .as_ref()
            .and_then(|it| it.rig.node().get())
            .is_none_or(|it| !it.is_inside_tree())
        {
            return;
        }
        let goes_on =
            !cue.is_free && self.playing.clip.as_ref().is_some_and(|it| it.serial == cue.serial);
        let is_watched = self.settings.is_controlled || !self.settings.animates_walking;
        if !(goes_on && is_watched && self.repertoire.as_mut().is_some_and(|it| it.rig.insist())) {
            self.hold();
        }
        if !self.is_wanted(&cue) {
            return self.let_go();
        }
        self.change_clip(&cue);
        self.advance(&cue, elapsed);
    }

    fn let_go(&mut self) {
        let Some(it) = &mut self.repertoire else { return };
        if self.playing.clip.take().is_some() {
            it.rig.hand_back();
            // What a script has flipped since is its own.
            let flips_itself = self.playing.is_shared || !self.settings.animates_walking;
            self.playing
                .was_mirrored
                .take()
                .filter(|_| flips_itself)
                .and_then(|was| it.put_back(was));
        }
        self.playing.give_mixer_back();
    }

    /// A fighter that only turns goes on from the same place in its other clip.
    fn change_clip(&mut self, cue: &Cue) -> Option<()> {
        let (it, found, playing) = (self.repertoire.as_mut()?, cue.found?, &mut self.playing);
        let mirrors = found.is_mirrored != self.settings.is_reversed;
        // A clip that is drawn for this way may flip the sprite by a key of its own.
        let has_mirrored = std::mem::replace(&mut playing.mirrors, mirrors);
        let is_ours = mirrors || has_mirrored || it.names.directions() <= 2;
        let was_mirrored = is_ours.then(|| it.mirror(mirrors)).flatten();
        let before = playing.clip.as_mut();
        let is_same_action = before.as_ref().is_some_and(|it| it.serial == cue.serial);
        match before {
            Some(clip)
                if clip.index == found.index && (is_same_action || cue.progress.is_none()) =>
            {
                clip.serial = cue.serial;
                return Some(());
            }
            Some(_) => {}
            None => {
                it.rig.is_overridden(None);
                playing.was_mirrored = was_mirrored.filter(|_| !cue.is_free);
            }
        }
        if let (None, Some(mut mixer)) = (&playing.taken, it.rig.node().get_as::<AnimationMixer>())
        {
            playing.taken = Some((Link::to(&mixer), mixer.get_callback_mode_process()));
            mixer.set_callback_mode_process(ProcessMode::MANUAL);
        }
        let turned = playing
            .clip
            .as_ref()
            .filter(|clip| is_same_action && it.names.are_turns_of_one([clip.index, found.index]));
        let (position, info) =
            (turned.map_or(0.0, |it| it.position), it.rig.info(found.index, &self.fighter.get()?)?);
        // A fading clip's keys would show the wrong frames of a sprite.
        let is_tree = it.rig.node().get_as::<AnimationTree>().is_some();
        let fades = if is_tree { cue.progress.is_none() } else { it.names.directions() == 1 };
        playing.clip = Some(Clip { index: found.index, info, serial: cue.serial, position });
        playing.root_motion = Vec2::ZERO;
        it.rig.start(found.index, position, if fades { BLEND } else { 0.0 });
        Some(())
    }

    fn advance(&mut self, cue: &Cue, elapsed: f64) -> Option<()> {
        let (it, clip) = (self.repertoire.as_mut()?, self.playing.clip.as_mut()?);
        let (length, speed) = (f64::from(clip.info.marks.length), it.rig.speed().abs());
        let is_tree = it.rig.node().get_as::<AnimationTree>().is_some();
        if cue.repeats && !clip.info.loops && clip.position >= length - clip.info.fades_early {
            clip.position = 0.0;
            it.rig.start(clip.index, 0.0, 0.0);
        }
        let timed = clip.position_for(cue);
        let may_loop = timed.is_none() && !cue.is_final;
        let last = match () {
            _ if may_loop && (clip.info.loops || cue.repeats) => f64::MAX,
            _ if timed.is_none() && is_tree => length - clip.info.fades_early - SHORT_OF_END,
            _ if clip.info.loops => length - SHORT_OF_END,
            _ => f64::MAX,
        };
        let to = timed.unwrap_or(clip.position + elapsed * speed).min(last).max(clip.position);
        let by = to - std::mem::replace(&mut clip.position, to);
        it.rig.advance(
            clip.index,
            if timed.is_some() { by } else { by / speed.max(1e-3) },
            to,
            timed.is_some(),
        );
        if self.settings.uses_root_motion && clip.info.moves_root {
            self.playing.root_motion += root_step(&it.rig.mixer_of(clip.index)?)?;
        }
        Some(())
    }

    /// `None` unless its clip moves its root.
    pub fn take_root_motion(&mut self) -> Option<Vec2> {
        self.playing.clip.as_ref().filter(|it| it.info.moves_root)?;
        Some(std::mem::take(&mut self.playing.root_motion))
    }
}

/// How far the root moved in the last advance, on the ground.
fn root_step(mixer: &Gd<AnimationMixer>) -> Option<Vec2> {
    let track = mixer.get_root_motion_track();
    let node = mixer
        .get_node_or_null(&mixer.get_root_node())?
        .get_node_or_null(&track.get_concatenated_names().to_string())?;
    // A bone moves in its skeleton's space, and a node in its parent's.
    let space = if track.get_subname_count() > 0 { node } else { node.get_parent()? };
    let step =
        space.try_cast::<Node3D>().ok()?.get_global_basis() * mixer.get_root_motion_position();
    Some(Vec2::new(step.x, step.z))
}
