//! BattleFighter's properties. Its signals, its methods and its life in the tree are in the
//! modules below.

mod commands;
mod controller;
mod cues;
mod hit;
mod inspector;
mod looks;
mod members;
mod queries;
mod settings;
mod stats;
mod stick;
mod tree;
mod wiring;

use godot::classes::AnimationMixer;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::Setup;

pub use self::hit::BattleHit;
pub use self::wiring::BrainSettings;
use crate::combo::ComboTracker;
use crate::engine::node::{Link, in_editor};
use crate::host::FighterHandle;
use crate::values::LooseDictionary;

/// Makes its parent, a [Node2D] or a [Node3D], a fighter.
///
/// It has health and other pools, runs moves, deals and takes blows, and moves and animates its
/// parent. For a player, add a [BattleInput] beside it. Or call [method press] and [method release], and either set
/// [member move_direction] or pass your own controller's velocity through [method adjust_velocity].
/// For an enemy, add an [EnemyBrain] beside it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleFighter {
    /// Fighters of different teams are foes, unless [method BattleArena.set_relation] says otherwise.
    /// At -1 it is 0, or 1 beside an [EnemyBrain].
    #[export(range = (-1.0, 8.0, 1.0, or_greater))]
    #[var(get, set)]
    team: PhantomVar<i64>,
    /// Full health. At 0 it is the archetype's, or the data's default. In the inspector each maximum
    /// is a base. In play it is read and set with its modifiers counted in.
    #[export_group(name = "Pools")]
    #[export(range = (0.0, 1000.0, 0.1, or_greater))]
    #[var(get, set)]
    max_health: PhantomVar<f64>,
    /// Full stamina. At 0 it is the archetype's, or the data's default.
    #[export(range = (0.0, 500.0, 0.1, or_greater))]
    #[var(get, set)]
    max_stamina: PhantomVar<f64>,
    /// Full mana. At 0 it is the archetype's, or the data's default.
    #[export(range = (0.0, 500.0, 0.1, or_greater))]
    #[var(get, set)]
    max_mana: PhantomVar<f64>,
    /// The most special points. At 0 it is the archetype's, or the data's default.
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[var(get, set)]
    max_special_points: PhantomVar<f64>,
    /// The poise damage that staggers it. At 0 it is the archetype's, or the data's default.
    #[export(range = (0.0, 500.0, 0.1, or_greater))]
    #[var(get, set)]
    max_poise: PhantomVar<f64>,
    /// Whether its health stops at 1, as a training dummy's does.
    #[export]
    #[var(get, set)]
    immortal: PhantomVar<bool>,
    /// The ids of effects from its data that it wears for good, such as `bramble_heart`.
    #[export]
    #[var(set)]
    passives: PackedStringArray,
    /// The starting base of any stat, where it isn't its archetype's or the data's, as in
    /// `{"strength": 12}`. In play, use [method set_stat].
    #[export_group(name = "Stats")]
    #[export]
    #[var(get, set)]
    stats: LooseDictionary,
    /// Multiplies the damage that it takes from each element, as in `{"fire": 0.5}`. At 0 it is
    /// immune.
    #[export]
    #[var(get, set)]
    damage_taken: LooseDictionary,
    /// The tags and ids of effects that can't be applied to it, besides its archetype's.
    #[export]
    #[var(get, set)]
    immunities: PhantomVar<PackedStringArray>,

    /// The share of each blow that armour takes.
    #[export_group(name = "Defence")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    armor: PhantomVar<f64>,
    /// How long it is invulnerable after a move hits it. Half a second suits a player.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[var(get, set)]
    invulnerable_after_hit: PhantomVar<f64>,
    /// One reaction, such as `flinch`, to blows of every weight. Empty goes by the weight.
    #[export]
    #[var(get, set)]
    plain_reaction: PhantomVar<StringName>,
    /// Whether it can be launched, and how far it is pushed.
    #[export(enum = (Auto = 0, Light = 1, Heavy = 2, Boss = 3))]
    #[var(get, set)]
    weight: PhantomVar<i64>,
    /// The size of its body. At 0 it is the archetype's, or the data's default.
    #[export_group(name = "Body")]
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    radius: PhantomVar<f32>,
    /// How tall it is. At 0 it is the data's default, or with your own controller or side-on, its
    /// collider's.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    body_height: f32,
    /// Its full speed. At 0 it is the archetype's, or the data's default.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[var(get, set)]
    move_speed: PhantomVar<f32>,
    /// Whether it moves its parent. If not, move the parent yourself by [method get_velocity]. A call
    /// to [method adjust_velocity] hands the parent to your script, until this is set again.
    #[export]
    #[var(set)]
    #[init(val = true)]
    moves_body: bool,
    /// Whether it turns a 3D parent that it moves, or with your own controller the [member model]. A
    /// 2D parent is never rotated.
    #[export]
    #[var(set)]
    #[init(val = true)]
    turns_body: bool,
    /// Whether it attacks only up, down, left and right. A player also faces only so, though it
    /// walks and rolls any way. An enemy walks into line before it attacks.
    #[export]
    #[var(get, set)]
    four_way: PhantomVar<bool>,
    /// Whether it faces and attacks only left and right, as in a belt-scrolling brawler. Its swings
    /// reach only those who are nearly level with it on the screen.
    #[export]
    #[var(get, set)]
    two_way: PhantomVar<bool>,
    /// The figure to turn or mirror, and to look in first for a rig. Unset, it is found under the
    /// parent.
    #[export]
    #[var(get, set)]
    model: PhantomVar<Option<Gd<Node>>>,
    /// Which side of the figure is its face: forward is -Z, or for a sprite right. Auto goes by a
    /// skeleton's left and right, and by how your script turns it as it walks.
    #[export(enum = (Auto = 0, Forward = 1, Back = 2))]
    #[var(set)]
    front: i64,
    /// Whether it plays a clip for each move and state, stretched to fit.
    #[export_group(name = "Animation")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    drives_animation: bool,
    /// The [AnimationPlayer] or [AnimationTree] to drive. Unset, it is the first under the parent.
    #[export]
    #[var(get, set)]
    animator: PhantomVar<Option<Gd<AnimationMixer>>>,
    /// The rig's clip for any of ours that isn't found by its name, as in `{"light_one": "Punch"}`.
    /// A key such as `axe/idle` is for one weapon.
    #[export]
    #[var(get, set)]
    clips: LooseDictionary,
    /// How many ways a sprite faces. With 2 it is mirrored. With 4 or 8 its clips end in `_down`,
    /// `_up_left` and so on, and any that are missing are mirrored. Auto goes by the clips' names.
    #[export(enum = (Auto = 0, One = 1, Two = 2, Four = 4, Eight = 8))]
    #[var(set)]
    directions: i64,
    /// The first and the last frame in which an animated sprite's clip hits, from 0, as in
    /// `{"attack": Vector2i(2, 3)}`.
    #[export]
    #[var(get, set)]
    active_frames: LooseDictionary,
    /// Whether it plays the clips for standing, walking and jumping too. It stops by itself when
    /// your controller plays them.
    #[export]
    #[var(set)]
    #[init(val = true)]
    animates_walking: bool,
    /// Whether every move takes as long as its clip, rather than stretch that. A move can ask for
    /// this alone, with `timed_by_clip`.
    #[export]
    #[var(get, set)]
    uses_clip_timing: PhantomVar<bool>,
    /// Whether a clip that moves the mixer's root motion track moves the body, in place of a move's
    /// advance, a roll's distance or its walking speed.
    #[export]
    #[var(get, set)]
    uses_root_motion: PhantomVar<bool>,
    /// The tracker that it feeds. Unset, it is the sibling [ComboTracker].
    #[export_group(name = "Player")]
    #[export]
    #[var(get, set)]
    tracker: PhantomVar<Option<Gd<ComboTracker>>>,
    /// A build from its data, such as `warden`: a weapon, basic attacks, overdrive actions and
    /// rolled reactions, for a [BattleLockOn] and a [BattleReactions] beside it.
    #[export]
    #[var(set)]
    build: StringName,
    /// The most that an attack strays from [member aim_direction] to meet a foe. At 0 no attack turns
    /// by itself, aimed or not.
    #[export(range = (0.0, 90.0, 1.0, suffix = "°"))]
    #[var(get, set)]
    aim_assist: PhantomVar<f32>,
    /// Widens every beat about its middle, as an option for players.
    #[export(range = (0.5, 3.0, 0.05))]
    #[var(get, set)]
    beat_scale: PhantomVar<f64>,
    /// Presses are judged as if they came this much sooner, to make up for a slow screen.
    #[export(range = (-0.2, 0.2, 0.005, suffix = "s"))]
    #[var(get, set)]
    input_latency: PhantomVar<f64>,
    /// Internal. Keeps a duplicate from taking its original's automatic figures as its own.
    #[export(storage)]
    #[var(get, set)]
    automatic_figures: PhantomVar<i64>,
    /// Internal. Keeps a duplicate from taking its original's modified maximums as its bases.
    #[export(storage)]
    #[var(get, set)]
    base_maximums: PhantomVar<PackedFloat64Array>,
    /// Its health. Setting 0 kills it, and setting more revives it.
    #[var(get, set)]
    health: PhantomVar<f64>,
    /// Its stamina.
    #[var(get, set)]
    stamina: PhantomVar<f64>,
    /// Its mana.
    #[var(get, set)]
    mana: PhantomVar<f64>,
    /// Its special points. Hits and parries earn fractions of one.
    #[var(get, set)]
    special_points: PhantomVar<f64>,
    /// Its poise.
    #[var(get, set)]
    poise: PhantomVar<f64>,
    /// Its style, which is its book's if it has one.
    #[var(get, set)]
    style: PhantomVar<StringName>,
    /// Its weapon. Setting it takes up that weapon's style.
    #[var(get, set)]
    weapon: PhantomVar<StringName>,
    /// Where the player wants to walk, at most 1 long: x and y in 2D, x and z in 3D.
    #[var(get, set)]
    move_direction: PhantomVar<Vector2>,
    /// Where the player's stick points on the screen, with y down, for inputs such as `up+L` and
    /// `236L`. Until it is set, it follows [member move_direction].
    #[var(set)]
    stick_direction: Vector2,
    has_own_stick: bool,
    /// The way that it faces, on the same plane. It follows the parent when a script turns that.
    #[var(get, set)]
    facing: PhantomVar<Vector2>,
    /// Where attacks, shots and the guard point, on the same plane, whichever way it walks. Zero is no
    /// aim. Side-on it is on the screen, so a shot can go up.
    #[var(get, set)]
    aim_direction: Vector2,
    setup: Setup,
    chosen_model: Link<Node>,
    chosen_tracker: Link<ComboTracker>,
    chosen_animator: Link<AnimationMixer>,
    #[init(val = FighterHandle::alone())]
    handle: FighterHandle,
    tree: tree::TreeState,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleFighter {
    fn on_notification(&mut self, what: NodeNotification) {
        crate::engine::lifetime::notified(self, what, |this| this.follow_tree(what));
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if in_editor() {
            self.suggest(property);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.faults()
    }
}
