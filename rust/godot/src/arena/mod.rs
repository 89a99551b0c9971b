//! BattleArena, which puts all other nodes together: it steps them, sends their signals and takes
//! snapshots of them. This file has its properties, signals and clock.

mod events;
mod hooks;
mod lookup;
mod process_modes;
mod queries;
mod regions;
mod replay;
mod rewinding;
mod snapshot;
mod step;
mod wiring;

use std::sync::{Mutex, PoisonError};

use godot::classes::Engine;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
pub use lookup::all;
use riposte_core::{Error, Settings};

use crate::call::Call;
use crate::fighter::BattleFighter;
use crate::lifetime::notified;
use crate::node::{Link, in_editor, unbound};
use crate::stage::{DEFAULT_PIXELS_PER_METER, Stage};
use crate::ticker::BattleTicker;
use crate::values::warnings;

/// Automatic stepping passes at most this much at once, so that a hitch doesn't lose the fight.
const LONGEST_FRAME: f64 = 0.25;
const LONGEST_ADVANCE: f64 = 86_400.0;

static DEFAULT_ARENA: Mutex<Option<Link<BattleArena>>> = Mutex::new(None);

/// One battle and its clock.
///
/// Every Riposte node belongs to its nearest `BattleArena` ancestor. Nodes with none share a
/// default arena, so add one only to change its settings, to step it yourself, or to keep two
/// fights apart.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct BattleArena {
    /// Whether it steps with each physics frame, or only when `advance` is called.
    #[export(enum = (Physics = 0, Manual = 1))]
    #[var(set)]
    update_mode: i64,
    /// Seeds the enemies' choices. Setting it starts the dice afresh.
    #[export]
    #[var(set)]
    random_seed: i64,
    /// Multiplies the time that every telegraph gives for reading. This is the difficulty, and it
    /// can change in mid-telegraph.
    #[export(range = (0.25, 4.0, 0.05, or_greater))]
    #[var(set)]
    telegraph_scale: f64,
    /// How many enemies may attack one target at a time.
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    max_attackers: i64,
    /// Slows or hurries automatic stepping. `advance` ignores it.
    #[export_group(name = "Clock")]
    #[export(range = (0.0, 2.0, 0.05, or_greater))]
    #[var(set)]
    time_scale: f64,
    /// The length of a round, in which an attacker earns morale once. At 0, only `next_round`
    /// starts another.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "s"))]
    #[var(get, set)]
    round_time: PhantomVar<f64>,
    /// Stops automatic stepping. `advance` still works.
    #[export]
    paused: bool,
    /// How many pixels make a metre, for 2D bodies.
    #[export_group(name = "World")]
    #[export(range = (1.0, 256.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    pixels_per_meter: f64,
    /// The physics layers, 2D or 3D, whose static bodies block blows and projectiles.
    #[export(flags_3d_physics)]
    #[var(set)]
    wall_mask: i64,
    stage: Stage,
    ticker: Link<BattleTicker>,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleArena {
    fn init(base: Base<Node>) -> Self {
        let (stage, settings) = (Stage::default(), Settings::default());
        stage.edit(|floor| floor.arena = Link::to(&base.to_init_gd()).recast());
        Self {
            update_mode: Self::UPDATE_PHYSICS,
            random_seed: 0,
            telegraph_scale: settings.telegraph_scale,
            max_attackers: settings.max_attackers.into(),
            time_scale: 1.0,
            round_time: PhantomVar::default(),
            paused: false,
            pixels_per_meter: DEFAULT_PIXELS_PER_METER.into(),
            wall_mask: u32::MAX.into(),
            stage,
            ticker: Link::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| match what {
            NodeNotification::CHILD_ORDER_CHANGED if in_editor() => {
                this.base_mut().call_deferred("update_configuration_warnings", &[]);
            }
            NodeNotification::ENTER_TREE if !in_editor() => {
                lookup::register(Link::to(&this.to_gd()));
                this.stage.give_to_main_thread();
                let known = this.ticker;
                let ticker = BattleTicker::keep_under(&mut this.base_mut(), known, Self::tick);
                this.ticker = ticker;
            }
            NodeNotification::EXIT_TREE => {
                let stage = this.stage();
                unbound(this, |_| stage.end_replay().emit());
            }
            _ => {}
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let empty = "An arena holds only the nodes below it. Move the fighters, or what spawns them, under it.";
        warnings((self.base().get_child_count() == 0).then_some(empty))
    }
}

#[godot_api]
impl BattleArena {
    /// Steps once in each physics frame.
    #[constant]
    const UPDATE_PHYSICS: i64 = 0;
    /// Steps only when `advance` is called.
    #[constant]
    const UPDATE_MANUAL: i64 = 1;

    /// Time has passed, and everything that it caused has been signalled.
    #[signal]
    fn stepped(seconds: f64);
    /// A fighter has entered the tree or was enabled. Like every signal that a change of the tree
    /// causes, it comes by the end of the frame.
    #[signal]
    fn fighter_added(fighter: Gd<BattleFighter>);
    /// A fighter has left the tree or was disabled.
    #[signal]
    fn fighter_removed(fighter: Gd<BattleFighter>);
    /// A blow reached a fighter, whatever the answer. `hit` is as in `BattleFighter.hit_taken`.
    #[signal]
    fn hit_resolved(hit: VarDictionary);
    /// A projectile or a zone appeared. `projectile` is as in `get_projectiles`.
    #[signal]
    fn projectile_launched(projectile: VarDictionary);
    /// A parry sent a projectile back.
    #[signal]
    fn projectile_turned(projectile: VarDictionary);
    /// A projectile or a zone is gone. Its `end` is `hit`, `wall` or `spent`.
    #[signal]
    fn projectile_ended(projectile: VarDictionary);

    /// The battle has jumped to another moment: by `restore`, or as a replay began or ended.
    #[signal]
    fn restored();
    /// A replay is over. It is completed if it ran to its end, with the events that were recorded.
    #[signal]
    fn replay_ended(completed: bool);

    /// Passes exactly this much combat time, paused or not, unless the clock stops for a choice.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, seconds: f64) {
        let (call, stage) = (Call::on(&this, "advance"), this.bind().stage.clone());
        if call.check(Error::check_range("seconds", seconds, 0.0..=LONGEST_ADVANCE)).is_some() {
            stage.advance(call, seconds);
        }
    }

    /// Starts the next round now, as a game with turns does.
    #[func(gd_self)]
    fn next_round(this: Gd<Self>) {
        let stage = this.bind().stage();
        stage.edit(|floor| floor.battle.next_round());
    }

    /// The arena of the nodes that have no `BattleArena` above them.
    #[func]
    fn get_default() -> Gd<Self> {
        let mut known = DEFAULT_ARENA.lock().unwrap_or_else(PoisonError::into_inner);
        let living =
            known.and_then(Link::get).filter(|it| !crate::lifetime::is_spared(it.instance_id()));
        living.unwrap_or_else(|| {
            let mut arena = Self::new_alloc();
            arena.set_name("DefaultBattleArena");
            // Its nodes are anywhere in the tree, and each follows its own process mode.
            arena.set_process_mode(ProcessMode::ALWAYS);
            arena.bind().stage.change_quietly(|floor| floor.is_default = true);
            arena.bind().stage.give_to_main_thread();
            *known = Some(Link::to(&arena));
            let tree =
                Engine::singleton().get_main_loop().and_then(|it| it.try_cast::<SceneTree>().ok());
            // The root is busy while a scene enters it.
            if let Some(mut root) = tree.and_then(|tree| tree.get_root()) {
                root.call_deferred("add_child", vslice![arena, false, InternalMode::FRONT]);
            }
            arena
        })
    }

    #[func]
    fn set_update_mode(&mut self, mode: i64) {
        match mode {
            Self::UPDATE_PHYSICS | Self::UPDATE_MANUAL => self.update_mode = mode,
            _ => Call::of(self, "update_mode")
                .fail(format!("{mode} is neither UPDATE_PHYSICS nor UPDATE_MANUAL")),
        }
    }

    #[func]
    fn set_random_seed(&mut self, seed: i64) {
        if self.stage.change_quietly(|floor| floor.battle.reseed(seed as u64)).is_some() {
            self.random_seed = seed;
        }
    }

    #[func]
    fn set_telegraph_scale(&mut self, scale: f64) {
        if self.change_settings("telegraph_scale", |settings| settings.telegraph_scale = scale) {
            self.telegraph_scale = scale;
        }
    }

    #[func]
    fn set_max_attackers(&mut self, count: i64) {
        if Call::of(self, "max_attackers").accepts(count as f64, 0.0..=u16::MAX.into())
            && self
                .change_settings("max_attackers", |settings| settings.max_attackers = count as u16)
        {
            self.max_attackers = count;
        }
    }

    #[func]
    fn get_round_time(&self) -> f64 {
        self.stage.read(|floor| floor.battle.settings().round_length.seconds()).unwrap_or_default()
    }

    #[func]
    fn set_round_time(&mut self, seconds: f64) {
        if let Some(length) = Call::of(self, "round_time").time(seconds, 0.0..=3600.0) {
            self.change_settings("round_time", |settings| settings.round_length = length);
        }
    }

    #[func]
    fn set_time_scale(&mut self, scale: f64) {
        if Call::of(self, "time_scale").accepts(scale, 0.0..=100.0) {
            self.time_scale = scale;
        }
    }

    #[func]
    fn set_pixels_per_meter(&mut self, pixels: f64) {
        if Call::of(self, "pixels_per_meter").accepts(pixels, 0.01..=100_000.0)
            && self.stage.change_quietly(|floor| floor.pixels_per_meter = pixels as f32).is_some()
        {
            self.pixels_per_meter = pixels;
        }
    }

    #[func]
    fn set_wall_mask(&mut self, mask: i64) {
        if Call::of(self, "wall_mask").accepts(mask as f64, 0.0..=u32::MAX.into())
            && self.stage.change_quietly(|floor| floor.wall_mask = mask as u32).is_some()
        {
            self.wall_mask = mask;
        }
    }
}

impl BattleArena {
    pub fn stage(&self) -> Stage {
        self.stage.clone()
    }

    fn tick(this: Gd<Node>, frame: f64) {
        let Ok(this) = this.try_cast::<Self>() else { return };
        let (stage, arena) = (this.bind().stage(), this.bind());
        let is_idle = || {
            this.get_tree_or_null().is_some_and(|it| it.is_paused())
                && stage.read(|it| it.is_default && !it.has_anything_active()) == Some(true)
        };
        if arena.update_mode == Self::UPDATE_PHYSICS && !arena.paused && !is_idle() {
            let seconds = frame.clamp(0.0, LONGEST_FRAME) * arena.time_scale;
            drop(arena);
            stage.advance(Call::on(&this, "advance"), seconds);
        }
    }

    fn change_settings(&self, property: &'static str, change: impl FnOnce(&mut Settings)) -> bool {
        let changed = self.stage.call(Call::of(self, property), |floor| {
            let mut settings = floor.battle.settings();
            change(&mut settings);
            floor.battle.set_settings(settings)
        });
        changed.is_some()
    }
}
