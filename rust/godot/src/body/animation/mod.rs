//! Plays the clip that the core names, stretched to the rules' timing.

mod player;
mod playing;
mod rig;
mod routes;
mod sprite;
mod survey;
mod tree;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::rc::{Rc, Weak};
use std::sync::{LazyLock, Mutex, PoisonError};

use godot::classes::AnimationMixer;
use godot::prelude::*;
use playing::Playing;
use rig::Repertoire;
use riposte_core::{
    FighterView, FoundClip, Id, Likeness, Micros, Phase, Pose, Rules, Vec2, WantedClip,
};
use rustc_hash::FxHashMap;
pub use survey::{Survey, clips_in};

use crate::engine::call::CallSite;
use crate::engine::connection::Connection;
use crate::engine::node::Link;

/// What a fighter says of its animation.
#[derive(Clone, Default, PartialEq)]
pub struct AnimationSettings {
    pub animator: Link<AnimationMixer>,
    pub model: Link<Node>,
    pub clips: BTreeMap<Id, Id>,
    pub active_frames: BTreeMap<Id, [i32; 2]>,
    pub directions: u8,
    pub animates_walking: bool,
    pub uses_root_motion: bool,
    /// Whether a sprite is drawn facing left.
    pub is_reversed: bool,
    pub is_controlled: bool,
    pub side_on: bool,
}

/// A pose, with its clip found.
#[derive(Clone, Copy, Default)]
pub struct Cue {
    found: Option<FoundClip>,
    serial: u32,
    is_free: bool,
    /// Whether it goes round, even if its clip wasn't made to.
    repeats: bool,
    /// Whether it stops at its end, even if its clip was made to go round.
    is_final: bool,
    phase: Option<Phase>,
    progress: Option<f32>,
    whole: f32,
    time: Micros,
}

pub struct Animator {
    me: Weak<RefCell<Self>>,
    fighter: Link<Node>,
    body: Link<Node>,
    settings: AnimationSettings,
    repertoire: Option<Repertoire>,
    /// Set when the rig or its clips may have changed.
    is_stale: Rc<Cell<bool>>,
    /// Trees that are not active, and would take over if they were.
    waiting: Vec<Link<Node>>,
    connections: Vec<Connection>,
    has_windows: Option<bool>,
    found: FxHashMap<(Id, Id, [i8; 2]), Option<FoundClip>>,
    way: [i8; 2],
    /// The weapon that its action began with. A change waits for the move in hand to end.
    weapon: (u32, Id),
    cue: Cue,
    playing: Playing,
}

impl Animator {
    /// `None` for a body that has nothing to play clips on.
    pub fn new(
        fighter: Link<Node>,
        body: &Gd<Node>,
        settings: AnimationSettings,
    ) -> Option<Rc<RefCell<Self>>> {
        (!rig::candidates(body, &settings).is_empty()).then_some(())?;
        Some(Rc::new_cyclic(|me| {
            RefCell::new(Self {
                me: me.clone(),
                fighter,
                body: Link::to(body),
                settings,
                repertoire: None,
                is_stale: Rc::new(Cell::new(true)),
                waiting: Vec::new(),
                connections: Vec::new(),
                has_windows: None,
                found: FxHashMap::default(),
                way: [0, 0],
                weapon: Default::default(),
                cue: Cue::default(),
                playing: Playing::default(),
            })
        }))
    }

    pub fn is_rig(node: &Gd<Node>) -> bool {
        rig::CLASSES.iter().any(|&class| node.is_class(class)) && node.get_name() != tree::SPARE
    }

    pub fn configure(&mut self, settings: AnimationSettings) {
        if self.settings != settings {
            self.settings = settings;
            self.look_again();
        }
    }

    pub fn look_again(&self) {
        self.is_stale.set(true);
    }

    /// Whether its rig has gone, has other clips, or must give way to a tree.
    pub fn is_stale(&self) -> bool {
        let is_gone = |it: &Repertoire| {
            it.rig.node().get().is_none_or(|it| {
                !it.is_inside_tree() || it.is_queued_for_deletion() || rig::is_inactive(&it)
            })
        };
        self.is_stale.get()
            || self.repertoire.as_ref().is_some_and(is_gone)
            || self.waiting.iter().filter_map(|it| it.get()).any(|it| !rig::is_inactive(&it))
    }

    /// How many ways its figure faces, while it is playing a clip.
    pub fn directions(&self) -> Option<u8> {
        self.repertoire
            .as_ref()
            .filter(|_| self.cue.found.is_some())
            .map(|it| it.names.directions())
    }

    fn refresh(&mut self, rules: &Rules) {
        let Some(body) = self.body.get().filter(|_| self.is_stale.take()) else { return };
        let found = Repertoire::find(&body, &self.settings, rules);
        let node = |it: &Option<Repertoire>| it.as_ref().map(|it| it.rig.node());
        self.playing.change_rig(node(&found) == node(&self.repertoire));
        let all = rig::candidates(&body, &self.settings);
        self.waiting = all.iter().filter(|it| rig::is_inactive(it)).map(Link::to).collect();
        self.connections = all.iter().map(|node| self.watch(node)).collect();
        if let Some(sprite) =
            node(&found).and_then(Link::get).filter(|it| !it.is_class("AnimationMixer"))
        {
            // A sprite shows a script's clip at once, so ours is put back before the frame is drawn.
            let me = self.me.clone();
            self.connections.push(Connection::new(&sprite, "animation_changed", true, move |_| {
                me.upgrade()
                    .iter()
                    .filter_map(|it| it.try_borrow_mut().ok())
                    .for_each(|mut it| it.hold());
            }));
        }
        (self.repertoire, self.has_windows, self.cue) = (found, None, Cue::default());
        self.found.clear();
    }

    fn watch(&self, rig: &Gd<Node>) -> Connection {
        let signal = if rig.is_class("AnimationMixer") {
            "animation_list_changed"
        } else {
            "sprite_frames_changed"
        };
        let is_stale = Rc::clone(&self.is_stale);
        Connection::new(rig, signal, false, move |_| is_stale.set(true))
    }

    pub fn take_pose(&mut self, fighter: &FighterView) {
        self.cue = self.cue_for(fighter, &fighter.pose());
    }

    pub fn cue_for(&mut self, fighter: &FighterView, pose: &Pose) -> Cue {
        self.refresh(fighter.rules());
        let Some(it) = &self.repertoire else { return Cue::default() };
        if pose.phase.is_none() || self.weapon.0 != pose.serial {
            self.weapon =
                (pose.serial, fighter.weapon().map(|it| it.id.clone()).unwrap_or_default());
        }
        if it.names.directions() > 1 {
            self.way = it.names.way_for(self.on_screen(fighter.facing()), self.way);
        }
        let wanted =
            WantedClip { clip: pose.clip, used: pose.used, weapon: &self.weapon.1, way: self.way };
        let name = pose
            .used
            .filter(|it| it.clip() == pose.clip)
            .map_or(pose.clip.into(), |it| it.id.clone());
        let found =
            *self.found.entry((name, self.weapon.1.clone(), self.way)).or_insert_with(|| {
                let found = it.names.find(&wanted);
                report_lack(self.fighter, it, &wanted, found, fighter.rules());
                found
            });
        // Another state's clip plays at its own speed, unless a reaction borrows it.
        let is_borrowed = found.is_some_and(|it| it.likeness == Likeness::StandIn)
            && (pose.used.is_some()
                || matches!(pose.clip, "dodge" | "parry" | "guard" | "jump" | "fall"));
        let repeats = is_borrowed || matches!(pose.clip, "idle" | "run" | "walk" | "rest");
        let Pose { serial, is_free, phase, progress, whole, time, .. } = *pose;
        Cue {
            found,
            serial,
            is_free,
            repeats,
            is_final: pose.clip == "death",
            phase,
            progress: progress.filter(|_| !is_borrowed),
            whole,
            time,
        }
    }

    /// A sprite in 3D shows the side that the camera sees.
    fn on_screen(&self, facing: Vec2) -> Vec2 {
        let body = self.body.get().filter(|it| it.is_class("Node3D") && it.is_inside_tree());
        let is_sprite = self.repertoire.as_ref().is_some_and(|it| it.figure.id().is_some());
        let camera = body.filter(|_| is_sprite).and_then(|it| it.get_viewport()?.get_camera_3d());
        let right = camera
            .map(|it| it.get_global_basis().col_a())
            .and_then(|it| Vec2::new(it.x, it.z).try_normalize());
        right.map_or(facing, |it| Vec2::new(it.dot(facing), it.perp_dot(facing)))
    }
}

/// Once for each scene, however many fighters are made from it. A rig's own attack does for a
/// built-in move, but a clip that the designer has named must be there.
fn report_lack(
    fighter: Link<Node>,
    it: &Repertoire,
    wanted: &WantedClip,
    found: Option<FoundClip>,
    rules: &Rules,
) {
    static REPORTED: LazyLock<Mutex<HashSet<(String, String)>>> = LazyLock::new(Mutex::default);
    let is_named_by_designer = |used: &riposte_core::Move| {
        used.clip.is_some() && Rules::built_in().find_move(&used.id).is_err()
    };
    let lacked = it.names.lacking(wanted).or_else(|| {
        let used = wanted.used?;
        let lacks = match found.map(|it| it.likeness) {
            Some(Likeness::Named) => false,
            Some(Likeness::Usual) => is_named_by_designer(used),
            Some(Likeness::StandIn) | None => it.knows_any(rules),
        };
        lacks.then_some(used.clip().as_str())
    });
    let (Some(clip), Some(node), Some(rig)) = (lacked, fighter.id(), it.rig.node().get()) else {
        return;
    };
    let scene =
        rig.get_owner().map(|it| it.get_scene_file_path().to_string()).filter(|it| !it.is_empty());
    let key = (scene.unwrap_or_else(|| rig.instance_id().to_string()), clip.to_owned());
    if REPORTED.lock().unwrap_or_else(PoisonError::into_inner).insert(key) {
        let instead = found
            .map_or("nothing plays".into(), |found| format!("\"{}\" plays", it.names.name(found)));
        CallSite { node, member: "clips" }.warn(format!(
            "{} has no clip \"{clip}\", so {instead} for \"{}\". Add that clip, or give another in Clips",
            rig.get_name(),
            wanted.clip,
        ));
    }
}
