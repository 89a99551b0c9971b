//! What is kept while a replay plays, in order to give the live fight back afterwards.

use godot::prelude::*;
use riposte_core::{FighterId, Playback};

use super::SharedHost;
use crate::engine::node::Link;

pub struct ActiveReplay {
    pub playback: Playback,
    /// Holds the fight that was set aside, and those of its fighters that are not shown.
    pub aside: SharedHost,
    /// Each fighter's handle in the replay, and in that fight.
    pub handles: Vec<(FighterId, Option<FighterId>)>,
    pub stand_ins: Vec<(Link<Node>, FighterId)>,
    pub positions: Vec<(FighterId, crate::body::LocalPosition)>,
    pub remainder: f64,
    pub diverged: bool,
}
