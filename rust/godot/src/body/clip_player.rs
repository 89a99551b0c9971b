//! The two ways that Godot picks a clip: an AnimationPlayer, and an AnimationTree's states.

use godot::classes::{
    Animation, AnimationMixer, AnimationNodeAnimation, AnimationNodeBlendTree,
    AnimationNodeStateMachine, AnimationNodeStateMachinePlayback, AnimationPlayer, AnimationTree,
};
use godot::prelude::*;

pub enum ClipPlayer {
    Player(Gd<AnimationPlayer>),
    States(Gd<AnimationTree>, Gd<AnimationNodeStateMachine>, Gd<AnimationNodeStateMachinePlayback>),
}

impl ClipPlayer {
    /// A tree needs a state machine, as its root or directly inside a root blend tree.
    pub fn of(mixer: &Gd<AnimationMixer>) -> Option<Self> {
        let Ok(tree) = mixer.clone().try_cast::<AnimationTree>() else {
            return mixer.clone().try_cast().ok().map(Self::Player);
        };
        let (machine, path) = match tree.get_tree_root()?.try_cast() {
            Ok(machine) => (machine, String::new()),
            Err(root) => {
                let blend = root.try_cast::<AnimationNodeBlendTree>().ok()?;
                let machine = |node: StringName| {
                    Some((blend.get_node(&node)?.try_cast().ok()?, format!("{node}/")))
                };
                blend.get_node_list().iter_shared().find_map(machine)?
            }
        };
        let playback = tree.get(&format!("parameters/{path}playback")).try_to().ok()?;
        Some(Self::States(tree, machine, playback))
    }

    /// A state's name can't hold a slash.
    pub fn separator(&self) -> char {
        if matches!(self, Self::Player(_)) { '/' } else { '_' }
    }

    pub fn animation(&self, name: &StringName) -> Option<Gd<Animation>> {
        match self {
            Self::Player(player) => {
                player.has_animation(name).then(|| player.get_animation(name))?
            }
            Self::States(tree, machine, _) => {
                let state = machine.has_node(name).then(|| machine.get_node(name))??;
                match state.try_cast::<AnimationNodeAnimation>().map(|state| state.get_animation())
                {
                    Ok(clip) => tree.has_animation(&clip).then(|| tree.get_animation(&clip))?,
                    // A blend space has no one length, and counts as a clip of a second.
                    Err(_) => Some(Animation::new_gd()),
                }
            }
        }
    }

    pub fn skip(&mut self, seconds: f64) {
        match self {
            // Seeking passes over method and audio keys, which have had their turn.
            Self::Player(player) => player.seek_ex(seconds).update(true).update_only(true).done(),
            Self::States(tree, ..) => tree.advance(seconds),
        }
    }

    pub fn start(&mut self, name: &StringName, blend: f64) {
        match self {
            Self::Player(player) => {
                let again = player.get_assigned_animation().to_string() == name.to_string();
                player.play_ex().name(name).custom_blend(blend).done();
                if again && player.is_instance_valid() {
                    player.seek(0.0);
                }
                // The first advance after a start only shows the first frame.
                if player.is_instance_valid() {
                    player.advance(0.0);
                }
            }
            Self::States(tree, machine, playback) => {
                match machine.has_transition(&playback.get_current_node(), name) {
                    true => playback.travel(name),
                    false => playback.start(name),
                }
                tree.advance(0.0);
            }
        }
    }
}

/// What keeps a mixer from being driven, for a configuration warning.
pub fn mixer_fault(mixer: &Gd<AnimationMixer>) -> Option<&'static str> {
    ClipPlayer::of(mixer).is_none().then_some(
        "The AnimationTree has no state machine to drive. Give it one with a state for each clip, \
         or turn Drives Animation off.",
    )
}
