//! What plays a fighter's clips, and finding it under the body.

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use riposte_core::{ClipMarks, ClipNames, Rules, WantedClip};

use super::AnimationSettings;
use super::player::{PlayerRig, clip_names};
use super::sprite::SpriteRig;
use super::tree::{SPARE, TreeRig};
use crate::engine::node::{Link, ancestors, descendants};

pub const CLASSES: [&str; 4] =
    ["AnimationTree", "AnimationPlayer", "AnimatedSprite2D", "AnimatedSprite3D"];

pub struct ClipInfo {
    pub marks: ClipMarks,
    pub loops: bool,
    pub moves_root: bool,
    /// How long before its end it starts to fade by itself.
    pub fades_early: f64,
}

/// Clips are known by their places in `names`.
pub trait Rig {
    fn node(&self) -> Link<Node>;
    fn names(&self) -> &[String];
    fn info(&self, clip: usize, fighter: &Gd<Node>) -> Option<ClipInfo>;
    /// Starts a clip `at` so many seconds in.
    fn start(&mut self, clip: usize, at: f64, blend: f64);
    /// Goes on `by` so many seconds, which for a timed clip are the clip's own, and so gets `to` there.
    fn advance(&mut self, clip: usize, by: f64, to: f64, is_timed: bool);
    /// The designer's factor on the speed of clips that aren't timed.
    fn speed(&self) -> f64;
    /// Whether a script has asked for something else than this clip. That is noted, to go back to.
    fn is_overridden(&mut self, clip: Option<usize>) -> bool;
    fn hand_back(&mut self);

    /// Keeps a script from changing the clip, and says whether it can.
    fn insist(&mut self) -> bool {
        false
    }

    fn mixer_of(&self, _clip: usize) -> Option<Gd<AnimationMixer>> {
        self.node().get_as()
    }
}

/// A rig, and which of its clips is which.
pub struct Repertoire {
    pub rig: Box<dyn Rig>,
    pub names: ClipNames,
    /// What is flipped to face left.
    pub figure: Link<Node>,
}

/// The mixers and sprites of a body or its model, and none of another fighter's below it.
pub fn candidates(body: &Gd<Node>, settings: &AnimationSettings) -> Vec<Gd<Node>> {
    if let Some(chosen) = settings.animator.get() {
        return vec![chosen.upcast()];
    }
    let model = settings.model.get();
    let is_own = |it: &Gd<Node>| {
        let mut line = std::iter::once(it.clone()).chain(ancestors(it)).take_while(|it| it != body);
        it.get_name() != SPARE && !line.any(|it| it.is_queued_for_deletion() || is_a_body(&it))
    };
    let all = CLASSES
        .into_iter()
        .flat_map(|class| Vec::from_iter(descendants(body, class).iter_shared()));
    let mut all: Vec<_> = all.filter(is_own).collect();
    all.sort_by_key(|it| {
        !model.as_ref().is_some_and(|model| model == it || model.is_ancestor_of(it))
    });
    all
}

fn is_a_body(node: &Gd<Node>) -> bool {
    node.get_children()
        .iter_shared()
        .any(|it| it.is_class("BattleFighter") || it.is_class("EnemyBrain"))
}

pub fn is_inactive(node: &Gd<Node>) -> bool {
    node.clone()
        .try_cast::<AnimationTree>()
        .is_ok_and(|it| !it.is_active() || it.get_tree_root().is_none())
}

impl Repertoire {
    /// The first that has any clip that it knows. A tree comes before the player that it drives.
    pub fn find(body: &Gd<Node>, settings: &AnimationSettings, rules: &Rules) -> Option<Self> {
        let all = candidates(body, settings).into_iter().filter(|it| !is_inactive(it));
        let mut first = None;
        for it in all.filter_map(|it| Self::of(&it, body, settings, rules)) {
            if it.knows_any(rules) {
                return Some(it);
            }
            first = first.or(it.rig.mixer_of(0).is_some().then_some(it));
        }
        first
    }

    fn of(
        node: &Gd<Node>,
        body: &Gd<Node>,
        settings: &AnimationSettings,
        rules: &Rules,
    ) -> Option<Self> {
        let rig: Box<dyn Rig> = match node.clone().try_cast::<AnimationTree>() {
            Ok(tree) => Box::new(TreeRig::of(&tree)),
            Err(other) => match other.try_cast::<AnimationMixer>() {
                Ok(it) => Box::new(PlayerRig {
                    player: Link::to(&it).cast(),
                    names: clip_names(&it),
                    theirs: None,
                }),
                Err(sprite) => Box::new(SpriteRig::of(&sprite, &settings.active_frames)?),
            },
        };
        let is_sprite = !node.is_class("AnimationMixer");
        let sprite = || {
            ["Sprite2D", "AnimatedSprite2D", "SpriteBase3D"]
                .into_iter()
                .find_map(|it| descendants(body, it).front())
        };
        let model =
            settings.model.get().filter(|it| it.is_class("Node2D") || it.is_class("SpriteBase3D"));
        let weapons = rules.weapons().iter().map(|it| it.id.clone()).collect();
        let mirrors = is_sprite || model.is_some() || (settings.side_on && body.is_class("Node2D"));
        let names = ClipNames::new(
            rig.names(),
            settings.directions,
            mirrors,
            settings.clips.clone(),
            weapons,
        );
        let figure = model.or_else(|| if is_sprite { Some(node.clone()) } else { sprite() });
        Some(Self {
            rig,
            figure: Link::maybe(figure.as_ref().filter(|_| names.directions() > 1)),
            names,
        })
    }

    pub fn knows_any(&self, rules: &Rules) -> bool {
        let has = |clip, used| {
            let found = self.names.find(&WantedClip { clip, used, weapon: "", way: [1, 0] });
            // A new SpriteFrames has one of these, whatever it is for.
            found.is_some_and(|it| self.names.name(it) != "default")
        };
        let mut names = self.rig.names().iter().map(|it| it.rsplit('/').next().unwrap_or(it));
        ClipNames::states().any(|it| has(it, None))
            || rules.moves().first().is_some_and(|it| has(it.clip(), Some(it)))
            || names.any(|name| rules.moves().iter().any(|it| it.clip() == name))
    }

    /// Undoes `mirror`. A script that mirrors by scale may have done so since.
    pub fn put_back(&self, was: bool) -> Option<bool> {
        let mut figure = self.figure.get()?;
        if figure.get("flip_h").is_nil() {
            return self.mirror(was);
        }
        figure.set("flip_h", &was.to_variant());
        Some(was)
    }

    /// Says whether it was flipped before. A script's own mirroring by scale is allowed for.
    pub fn mirror(&self, is_mirrored: bool) -> Option<bool> {
        let mut figure = self.figure.get().filter(|it| it.is_inside_tree())?;
        let flat = figure.clone().try_cast::<Node2D>().ok();
        let is_reflected =
            flat.as_ref().is_some_and(|it| it.get_global_transform().determinant() < 0.0);
        match (figure.get("flip_h").try_to::<bool>(), flat) {
            (Ok(was), _) => {
                figure.set("flip_h", &(is_mirrored != is_reflected).to_variant());
                Some(was)
            }
            (_, Some(mut it)) if is_mirrored != is_reflected => {
                let scale = it.get_scale();
                it.set_scale(Vector2::new(-scale.x, scale.y));
                Some(is_reflected)
            }
            _ => Some(is_reflected),
        }
    }
}
