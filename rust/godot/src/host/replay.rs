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
    pub wings: Wings,
}

/// The nodes for fighters that come and go in the course of a replay.
#[derive(Default)]
pub struct Wings {
    /// Each such fighter, by its handle in the replay, and the body that is to show it.
    pub cast: Vec<(FighterId, Link<Node>)>,
    /// Bodies that are hidden while they show nobody.
    pub hidden: Vec<Link<Node>>,
    /// Nodes that were made for the replay, and go with it.
    pub made: Vec<Link<Node>>,
}
