//! An AnimationPlayer as a rig, and what any mixer's clips say of themselves.

use godot::classes::animation::{LoopMode, TrackType};
use godot::classes::{Animation, AnimationMixer, AnimationPlayer};
use godot::prelude::*;
use riposte_core::ClipMarks;

use super::rig::{ClipInfo, Rig};
use crate::engine::node::Link;

pub struct PlayerRig {
    pub player: Link<AnimationPlayer>,
    pub names: Vec<String>,
    /// The clip that the game's script last asked for, to go back to.
    pub theirs: Option<StringName>,
}

pub fn clip_names(mixer: &Gd<AnimationMixer>) -> Vec<String> {
    let all = mixer.get_animation_list();
    all.as_slice().iter().map(GString::to_string).filter(|it| it != "RESET").collect()
}

/// The track on which a clip calls the fighter's methods.
fn call_track(mixer: &Gd<AnimationMixer>, clip: &Gd<Animation>, fighter: &Gd<Node>) -> Option<i32> {
    let root = mixer.get_node_or_null(&mixer.get_root_node())?;
    let is_call = |&track: &i32| {
        clip.track_get_type(track) == TrackType::METHOD
            && clip.track_is_enabled(track)
            && root.get_node_or_null(&clip.track_get_path(track)).as_ref() == Some(fighter)
    };
    // A track that was added in the editor comes after those that were imported.
    (0..clip.get_track_count()).rev().take(8).find(is_call)
}

pub fn clip_info(mixer: &Gd<AnimationMixer>, name: &str, fighter: &Gd<Node>) -> Option<ClipInfo> {
    let clip = mixer.has_animation(name).then(|| mixer.get_animation(name))??;
    let marker = |name: &str| clip.has_marker(name).then(|| clip.get_marker_time(name) as f32);
    let calls = call_track(mixer, &clip, fighter).into_iter().flat_map(|track| {
        let clip = &clip;
        (0..clip.track_get_key_count(track)).filter_map(move |key| {
            let method = clip.method_track_get_name(track, key);
            let opens = method == "open_hit";
            (opens || method == "close_hit")
                .then(|| (clip.track_get_key_time(track, key) as f32, opens))
        })
    });
    let marks = ClipMarks::new(
        clip.get_length(),
        marker("active").zip(marker("recovery")),
        &Vec::from_iter(calls),
    );
    let root = Some(mixer.get_root_motion_track()).filter(|it| !it.is_empty());
    let track = root.map(|it| clip.find_track(&it, TrackType::POSITION_3D));
    let moves_root =
        track.filter(|&it| it >= 0 && clip.track_get_key_count(it) > 1).is_some_and(|it| {
            let [first, last] =
                [0, clip.track_get_key_count(it) - 1].map(|key| clip.track_get_key_value(it, key));
            first
                .try_to::<Vector3>()
                .ok()
                .zip(last.try_to::<Vector3>().ok())
                .is_some_and(|(a, b)| a.distance_to(b) > 0.01)
        });
    Some(ClipInfo {
        marks,
        loops: clip.get_loop_mode() != LoopMode::NONE,
        moves_root,
        fades_early: 0.0,
    })
}

/// Starts a clip so far in.
pub fn start_clip(player: &mut Gd<AnimationPlayer>, name: &str, at: f64, blend: f64) {
    let again = player.get_assigned_animation() == name;
    player.play_ex().name(name).custom_blend(blend).done();
    if again && player.is_instance_valid() {
        player.seek(0.0);
    }
    // The first advance after a start only shows the first frame.
    if player.is_instance_valid() {
        player.advance(0.0);
    }
    // Seeking passes over method and audio keys, which have had their turn.
    if at > 0.0 && player.is_instance_valid() {
        player.seek_ex(at).update(true).update_only(true).done();
    }
}

/// A timed clip goes by exactly so much, whatever the player's own speed.
pub fn advance_clip(player: &mut Gd<AnimationPlayer>, by: f64, is_timed: bool) {
    let speed = player.get_speed_scale();
    if !is_timed || speed == 1.0 {
        return player.advance(by);
    }
    player.set_speed_scale(1.0);
    player.advance(by);
    if player.is_instance_valid() && player.get_speed_scale() == 1.0 {
        player.set_speed_scale(speed);
    }
}

impl Rig for PlayerRig {
    fn node(&self) -> Link<Node> {
        self.player.cast()
    }

    fn names(&self) -> &[String] {
        &self.names
    }

    fn info(&self, clip: usize, fighter: &Gd<Node>) -> Option<ClipInfo> {
        clip_info(&self.player.get()?.upcast(), &self.names[clip], fighter)
    }

    fn start(&mut self, clip: usize, at: f64, blend: f64) {
        if let Some(mut player) = self.player.get() {
            start_clip(&mut player, &self.names[clip], at, blend);
        }
    }

    fn advance(&mut self, _: usize, by: f64, _: f64, is_timed: bool) {
        self.player.get().into_iter().for_each(|mut it| advance_clip(&mut it, by, is_timed));
    }

    fn speed(&self) -> f64 {
        self.player.get().map_or(1.0, |it| it.get_speed_scale().into())
    }

    fn is_overridden(&mut self, clip: Option<usize>) -> bool {
        let Some(player) = self.player.get() else { return false };
        let playing = player.get_assigned_animation().to_string();
        let is_other = !playing.is_empty() && clip.is_none_or(|it| self.names[it] != playing);
        if is_other {
            self.theirs = Some(playing.as_str().into());
        }
        is_other
    }

    fn hand_back(&mut self) {
        if let Some(mut player) = self.player.get() {
            match self.theirs.take().filter(|it| player.has_animation(it)) {
                Some(clip) => player.play_ex().name(&clip).done(),
                None => player.stop(),
            }
        }
    }
}
