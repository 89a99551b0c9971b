//! An AnimatedSprite, 2D or 3D, as a rig. The two share their methods' names and no class.

use std::collections::BTreeMap;

use godot::classes::SpriteFrames;
use godot::prelude::*;
use riposte_core::{ClipMarks, Id};

use super::rig::{ClipInfo, Rig};
use crate::engine::node::Link;

pub struct SpriteRig {
    sprite: Link<Node>,
    names: Vec<String>,
    /// The first and the last active frame, by a clip's name or the start of it.
    active_frames: BTreeMap<Id, [i32; 2]>,
    /// When each frame of the clip that is showing ends.
    ends: Vec<f32>,
    loops: bool,
    theirs: Option<Variant>,
}

impl SpriteRig {
    pub fn of(sprite: &Gd<Node>, active_frames: &BTreeMap<Id, [i32; 2]>) -> Option<Self> {
        let (sprite, active_frames) = (Link::to(sprite), active_frames.clone());
        let mut rig = Self {
            sprite,
            names: Vec::new(),
            active_frames,
            ends: Vec::new(),
            loops: false,
            theirs: None,
        };
        let frames = rig.frames()?;
        let all = frames.get_animation_names();
        let names = all.as_slice().iter().map(GString::to_string);
        rig.names = names.filter(|it| frames.get_frame_count(it) > 0).collect();
        Some(rig)
    }

    fn frames(&self) -> Option<Gd<SpriteFrames>> {
        self.sprite.get()?.get("sprite_frames").try_to().ok()
    }

    fn ends_of(&self, clip: usize) -> Option<(Vec<f32>, bool)> {
        let name = self.names[clip].as_str();
        let frames = self.frames().filter(|it| it.has_animation(name))?;
        let (rate, mut time) = ((frames.get_animation_speed(name) as f32).abs().max(0.01), 0.0);
        let ends = (0..frames.get_frame_count(name)).map(|frame| {
            time += frames.get_frame_duration(name, frame) / rate;
            time
        });
        Some((ends.collect(), frames.get_animation_loop(name)))
    }

    fn show(&self, at: f64) {
        let (Some(mut sprite), Some(&length)) = (self.sprite.get(), self.ends.last()) else {
            return;
        };
        // A frame shows from its very first moment, whatever the rounding.
        let at = if self.loops { at as f32 % length } else { at as f32 } + 1e-4;
        let frame = self.ends.partition_point(|&end| end <= at).min(self.ends.len() - 1) as i32;
        sprite.call("pause", &[]);
        if sprite.get("frame") != frame.to_variant() {
            sprite.set("frame", &frame.to_variant());
        }
    }
}

impl Rig for SpriteRig {
    fn node(&self) -> Link<Node> {
        self.sprite
    }

    fn names(&self) -> &[String] {
        &self.names
    }

    fn info(&self, clip: usize, _: &Gd<Node>) -> Option<ClipInfo> {
        let ((ends, loops), name) = (self.ends_of(clip)?, &self.names[clip]);
        let is_for = |key: &str| {
            name.strip_prefix(key).is_some_and(|it| !it.starts_with(char::is_alphanumeric))
        };
        let frames = self.active_frames.iter().rfind(|(key, _)| is_for(key)).map(|it| it.1);
        let end_of =
            |frame: i32| usize::try_from(frame).map_or(0.0, |it| ends[it.min(ends.len() - 1)]);
        let length = *ends.last()?;
        let marks = ClipMarks::new(
            length,
            frames.map(|&[first, last]| (end_of(first - 1), end_of(last))),
            &[],
        );
        Some(ClipInfo { marks, loops, moves_root: false, fades_early: 0.0 })
    }

    fn start(&mut self, clip: usize, at: f64, _: f64) {
        if let Some((found, mut sprite)) = self.ends_of(clip).zip(self.sprite.get()) {
            (self.ends, self.loops) = found;
            sprite.set("animation", &self.names[clip].to_variant());
            self.show(at);
        }
    }

    fn advance(&mut self, _: usize, _: f64, to: f64, _: bool) {
        self.show(to);
    }

    fn speed(&self) -> f64 {
        self.sprite.get().and_then(|it| it.get("speed_scale").try_to().ok()).unwrap_or(1.0)
    }

    fn is_overridden(&mut self, clip: Option<usize>) -> bool {
        let playing = self.sprite.get().map(|it| it.get("animation")).unwrap_or_default();
        let is_other = clip.is_none_or(|it| playing.stringify() != self.names[it].as_str());
        if is_other {
            self.theirs = Some(playing);
        }
        is_other
    }

    fn hand_back(&mut self) {
        let is_known = |it: &Variant| self.names.contains(&it.stringify().to_string());
        if let Some((mut sprite, clip)) = self.sprite.get().zip(self.theirs.take().filter(is_known))
        {
            sprite.call("play", &[clip]);
        }
    }
}
