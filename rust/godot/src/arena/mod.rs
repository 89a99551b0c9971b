//! BattleArena, which puts all other nodes together: it steps them, sends their signals and takes
//! snapshots of them. This file has its properties, signals and clock.

mod bodies;
mod cast;
mod events;
mod hooks;
mod lookup;
mod process_modes;
mod queries;
mod regions;
mod replay;
mod requests;
mod rewinding;
mod snapshot;
mod step;
mod sync;
mod wiring;
mod world_settings;

use std::sync::{Mutex, PoisonError};

use godot::classes::Engine;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
pub use lookup::all;
use riposte_core::{Error, Relation, Settings};
#[cfg(feature = "editor")]
pub use world_settings::declare_settings;

use crate::engine::call::CallSite;
use crate::engine::connection::Connection;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor, unbound};
use crate::engine::ticker::BattleTicker;
use crate::fighter::{BattleFighter, BattleHit};
use crate::host::{DEFAULT_PIXELS_PER_METER, SharedHost};
use crate::values::warnings;

/// Automatic stepping passes at most this much at once, so that a hitch doesn't lose the fight.
const LONGEST_FRAME: f64 = 0.25;
const LONGEST_ADVANCE: f64 = 86_400.0;

static DEFAULT_ARENA: Mutex<Option<Link<BattleArena>>> = Mutex::new(None);

/// One battle and its clock.
///
/// Every Riposte node belongs to its nearest [BattleArena] ancestor. Nodes with none share a
/// default arena, so add one only to change its settings, to step it yourself, or to keep two
/// fights apart.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct BattleArena {
    /// Whether it steps with each physics frame, or only when [method advance] is called.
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
    /// Whether attacks hit the attacker's own team and its allies. They never hit the attacker.
    #[export]
    #[var(get, set)]
    friendly_fire: PhantomVar<bool>,

    /// Slows or hurries automatic stepping. [method advance] ignores it.
    #[export_group(name = "Clock")]
    #[export(range = (0.0, 2.0, 0.05, or_greater))]
    #[var(set)]
    time_scale: f64,
    /// The length of a round, in which an attacker earns morale once. At 0, only
    /// [method next_round] starts another.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "s"))]
    #[var(get, set)]
    round_time: PhantomVar<f64>,
    /// Stops automatic stepping. [method advance] still works.
    #[export]
    paused: bool,
    /// How the fight is seen. Side-on, everyone keeps to the X axis, and in 2D up the screen is up in
    /// the air. The default arena takes this and [member pixels_per_meter] from Project Settings.
    #[export_group(name = "World")]
    #[export(enum = (TopDown = 0, SideOn = 1))]
    #[var(set)]
    view: i64,
    /// How many pixels make a metre, for 2D bodies.
    #[export(range = (1.0, 256.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    pixels_per_meter: f64,
    /// The physics layers, 2D or 3D, whose static bodies block blows, projectiles and senses.
    #[export(flags_3d_physics)]
    #[var(set)]
    wall_mask: i64,
    /// While it is on, the fight emits no signals. Turn it on while a rollback library runs time
    /// again that has been shown already. Scripts still have their say in hits. As it is turned off,
    /// `died` comes for each who died only in that time.
    #[var(get, set)]
    silent: PhantomVar<bool>,
    shared: SharedHost,
    ticker: Link<BattleTicker>,
    hears_of_nodes: Option<Connection>,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleArena {
    fn init(base: Base<Node>) -> Self {
        let (shared, settings) = (SharedHost::default(), Settings::default());
        shared.edit(|host| host.arena = Link::to(&base.to_init_gd()).cast());
        Self {
            update_mode: Self::UPDATE_PHYSICS,
            random_seed: 0,
            telegraph_scale: settings.telegraph_scale,
            max_attackers: settings.max_attackers.into(),
            time_scale: 1.0,
            round_time: PhantomVar::default(),
            friendly_fire: PhantomVar::default(),
            paused: false,
            silent: PhantomVar::default(),
            pixels_per_meter: DEFAULT_PIXELS_PER_METER.into(),
            wall_mask: u32::MAX.into(),
            shared,
            ticker: Link::default(),
            view: Self::VIEW_TOP_DOWN,
            hears_of_nodes: None,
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
                this.shared.give_to_main_thread();
                let known = this.ticker;
                let ticker = BattleTicker::keep_under(&mut this.base_mut(), known, Self::tick);
                this.ticker = ticker;
                let shared = this.shared();
                this.hears_of_nodes = this.base().get_tree_or_null().map(|tree| {
                    Connection::new(&tree, "node_added", false, move |args| {
                        args.iter()
                            .filter_map(|it| it.try_to().ok())
                            .for_each(|it| shared.notice_node(&it));
                    })
                });
            }
            NodeNotification::EXIT_TREE => {
                let shared = this.shared();
                this.hears_of_nodes = None;
                unbound(this, |_| shared.end_replay().emit());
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
    /// Steps only when [method advance] is called.
    #[constant]
    const UPDATE_MANUAL: i64 = 1;

    /// The fight is seen from above.
    #[constant]
    const VIEW_TOP_DOWN: i64 = 0;
    /// The fight is seen from the side, as in a platformer.
    #[constant]
    const VIEW_SIDE_ON: i64 = 1;

    /// The two teams seek each other out. This is the default.
    #[constant]
    const RELATION_HOSTILE: i64 = Relation::Hostile as i64;
    /// They leave each other alone. They can still be hit, and an enemy that is hit fights back.
    #[constant]
    const RELATION_NEUTRAL: i64 = Relation::Neutral as i64;
    /// They are as one team.
    #[constant]
    const RELATION_ALLIED: i64 = Relation::Allied as i64;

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
    /// A hit is about to land on any fighter, and can still be changed. Put a damage formula of
    /// your own here.
    #[signal]
    fn hit_pending(hit: Gd<BattleHit>);
    /// A hit reached a fighter, whatever the answer.
    #[signal]
    fn hit_resolved(hit: Gd<BattleHit>);
    /// A projectile or a zone appeared. `projectile` is as in [method get_projectiles].
    #[signal]
    fn projectile_launched(projectile: VarDictionary);
    /// A parry sent a projectile back.
    #[signal]
    fn projectile_turned(projectile: VarDictionary);
    /// A projectile or a zone is gone. Its `end` is `hit`, `wall` or `spent`.
    #[signal]
    fn projectile_ended(projectile: VarDictionary);

    /// The battle has jumped to another moment: by [method restore], or as a replay began or ended.
    #[signal]
    fn restored();
    /// A replay is over. It is completed if it ran to its end, with the events that were recorded.
    #[signal]
    fn replay_ended(completed: bool);

    /// Passes exactly this much combat time, paused or not, unless the clock stops for a choice. A
    /// client of a [BattleSync] ignores it.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, seconds: f64) {
        let (call, shared) = (CallSite::on(&this, "advance"), this.bind().shared.clone());
        if call.check(Error::check_range("seconds", seconds, 0.0..=LONGEST_ADVANCE)).is_some() {
            shared.advance(call, seconds);
        }
    }

    /// Starts the next round now, as a game with turns does.
    #[func(gd_self)]
    fn next_round(this: Gd<Self>) {
        let shared = this.bind().shared();
        shared.edit(|host| host.battle.next_round());
    }

    /// Sets how two teams stand to each other, both ways: [constant RELATION_HOSTILE],
    /// [constant RELATION_NEUTRAL] or [constant RELATION_ALLIED].
    #[func(gd_self)]
    fn set_relation(this: Gd<Self>, team: i64, other: i64, relation: i64) {
        let (call, shared) = (CallSite::on(&this, "set_relation"), this.bind().shared());
        let known = usize::try_from(relation).ok().and_then(Relation::from_repr);
        let relation =
            call.check(known.ok_or(format!("{relation} is none of the RELATION constants")));
        if let (Some(relation), Some([team, other])) = (relation, teams(call, [team, other])) {
            shared.call(call, |host| host.battle.set_relation(team, other, relation));
        }
    }

    /// How two teams stand to each other. A team is its own ally.
    #[func]
    fn get_relation(&self, team: i64, other: i64) -> i64 {
        let teams = teams(CallSite::of(self, "get_relation"), [team, other]);
        let relation =
            teams.and_then(|[team, other]| self.shared.read(|it| it.battle.relation(team, other)));
        relation.map_or(Self::RELATION_HOSTILE, |it| it as i64)
    }

    #[func]
    fn get_silent(&self) -> bool {
        self.shared.read(|host| host.is_silent).unwrap_or_default()
    }

    #[func]
    fn set_silent(&mut self, is_on: bool) {
        let shared = self.shared();
        unbound(self, |_| {
            shared.change_quietly(|host| host.set_silent(is_on)).unwrap_or_default().emit()
        });
    }

    #[func]
    fn get_friendly_fire(&self) -> bool {
        self.shared.read(|host| host.battle.has_friendly_fire()).unwrap_or_default()
    }

    #[func]
    fn set_friendly_fire(&mut self, is_on: bool) {
        self.shared.change_quietly(|host| host.battle.set_friendly_fire(is_on));
    }

    /// The arena of the nodes that have no [BattleArena] above them.
    #[func]
    fn get_default() -> Gd<Self> {
        let mut known = DEFAULT_ARENA.lock().unwrap_or_else(PoisonError::into_inner);
        let living = known
            .and_then(Link::get)
            .filter(|it| !crate::engine::lifetime::is_freed_but_held(it.instance_id()));
        living.unwrap_or_else(|| {
            let mut arena = Self::new_alloc();
            arena.set_name("DefaultBattleArena");
            // Its nodes are anywhere in the tree, and each follows its own process mode.
            arena.set_process_mode(ProcessMode::ALWAYS);
            arena.bind().shared.change_quietly(|host| host.is_default = true);
            arena.bind().shared.give_to_main_thread();
            world_settings::apply_to(&mut arena);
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
            _ => CallSite::of(self, "update_mode")
                .fail(format!("{mode} is neither UPDATE_PHYSICS nor UPDATE_MANUAL")),
        }
    }

    #[func]
    fn set_random_seed(&mut self, seed: i64) {
        if self.shared.change_quietly(|host| host.battle.reseed(seed as u64)).is_some() {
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
        if CallSite::of(self, "max_attackers").accepts(count as f64, 0.0..=u16::MAX.into())
            && self
                .change_settings("max_attackers", |settings| settings.max_attackers = count as u16)
        {
            self.max_attackers = count;
        }
    }

    #[func]
    fn get_round_time(&self) -> f64 {
        self.shared.read(|host| host.battle.settings().round_length.seconds()).unwrap_or_default()
    }

    #[func]
    fn set_round_time(&mut self, seconds: f64) {
        if let Some(length) = CallSite::of(self, "round_time").time(seconds, 0.0..=3600.0) {
            self.change_settings("round_time", |settings| settings.round_length = length);
        }
    }

    #[func]
    fn set_time_scale(&mut self, scale: f64) {
        if CallSite::of(self, "time_scale").accepts(scale, 0.0..=100.0) {
            self.time_scale = scale;
        }
    }

    #[func]
    fn set_pixels_per_meter(&mut self, pixels: f64) {
        if CallSite::of(self, "pixels_per_meter").accepts(pixels, 0.01..=100_000.0)
            && self
                .shared
                .change_quietly(|host| host.scale.pixels_per_meter = pixels as f32)
                .is_some()
        {
            self.pixels_per_meter = pixels;
            self.measure_bodies();
        }
    }

    #[func]
    fn set_view(&mut self, view: i64) {
        let side_on = view == Self::VIEW_SIDE_ON;
        if !side_on && view != Self::VIEW_TOP_DOWN {
            CallSite::of(self, "view")
                .fail(format!("{view} is neither VIEW_TOP_DOWN nor VIEW_SIDE_ON"));
        } else if self.change_settings("view", |settings| settings.side_on = side_on) {
            self.shared.change_quietly(|host| host.scale.side_on = side_on);
            self.view = view;
            self.measure_bodies();
        }
    }

    #[func]
    fn set_wall_mask(&mut self, mask: i64) {
        if CallSite::of(self, "wall_mask").accepts(mask as f64, 0.0..=u32::MAX.into())
            && self.shared.change_quietly(|host| host.wall_mask = mask as u32).is_some()
        {
            self.wall_mask = mask;
        }
    }
}

impl BattleArena {
    pub fn shared(&self) -> SharedHost {
        self.shared.clone()
    }

    fn tick(this: Gd<Node>, frame: f64) {
        let Ok(this) = this.try_cast::<Self>() else { return };
        let (shared, arena) = (this.bind().shared(), this.bind());
        if shared.read(|host| host.is_client()) == Some(true) {
            drop(arena);
            return shared.advance_client();
        }
        let is_idle = || {
            this.get_tree_or_null().is_some_and(|it| it.is_paused())
                && shared.read(|it| it.is_default && !it.has_anything_active()) == Some(true)
        };
        let is_automatic = arena.update_mode == Self::UPDATE_PHYSICS;
        let rate = if arena.paused { 0.0 } else { arena.time_scale as f32 };
        shared.change_quietly(|host| host.clock_rate = if is_automatic { rate } else { 1.0 });
        if is_automatic && !arena.paused && !is_idle() {
            let seconds = frame.clamp(0.0, LONGEST_FRAME) * arena.time_scale;
            drop(arena);
            shared.advance(CallSite::on(&this, "advance"), seconds);
        }
    }

    fn measure_bodies(&mut self) {
        let fighters =
            self.shared.read(|host| Vec::from_iter(host.fighter_nodes())).unwrap_or_default();
        if !fighters.is_empty() {
            unbound(self, |_| {
                fighters.into_iter().filter_map(Link::get_as).for_each(BattleFighter::rewire)
            });
        }
    }

    fn change_settings(&self, property: &'static str, change: impl FnOnce(&mut Settings)) -> bool {
        let changed = self.shared.call(CallSite::of(self, property), |host| {
            let mut settings = host.battle.settings();
            change(&mut settings);
            host.battle.set_settings(settings)
        });
        changed.is_some()
    }
}

fn teams(call: CallSite, teams: [i64; 2]) -> Option<[i32; 2]> {
    let are_teams = teams.iter().all(|&team| call.accepts(team as f64, 0.0..=i32::MAX.into()));
    are_teams.then(|| teams.map(|team| team as i32))
}
