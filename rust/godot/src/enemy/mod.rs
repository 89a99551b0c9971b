//! EnemyBrain's properties and signals. Its methods are in the modules below.

mod hooks;
mod patrol;
mod queries;

use std::sync::Arc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{BrainSetup, Id, Micros, Patrol, Rules};

use crate::data::DataFile;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor};
use crate::fighter::{BattleFighter, BrainSettings};
use crate::host::FighterHandle;
use crate::inspector::{parent_fault, suggest, twin_fault};
use crate::space::is_spatial;
use crate::values::{name, warnings};
use crate::wiring::{self, Siblings};

const DEFAULT_ARCHETYPE: &str = "bandit";

/// Makes its parent, a [Node2D] or a [Node3D], an enemy that can be read.
///
/// It notices foes, takes turns with other enemies, telegraphs, strikes and rests, as its archetype
/// says. It uses the [BattleFighter] beside it, or keeps one of its own. It finds its way by the
/// scene's navigation regions, and honours a [NavigationAgent2D] or [NavigationAgent3D] beside it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct EnemyBrain {
    /// A RON file with your own enemies, added to the built-in ones. If the file has a fault, the
    /// data before it stays in use and [method get_errors] has the cause.
    #[export(file = "*.ron")]
    #[var(get, set)]
    bestiary_path: PhantomVar<GString>,
    /// The kind of enemy. It sets the fighter's pools, unless you have set them.
    #[export]
    #[var(set)]
    #[init(val = name(DEFAULT_ARCHETYPE))]
    archetype: StringName,
    /// Whom to attack, seen or not: a [BattleFighter], or any [Node2D] or [Node3D]. Unset, it is the
    /// nearest foe in sight. To walk somewhere, use [method move_to] or [member patrol].
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node>>>,
    /// Decides a captain's or a boss's forms. Empty uses the body's path, so set it on enemies that
    /// a script spawns. `captain_1`, `captain_2` and so on differ in lineage.
    #[export]
    #[var(set)]
    identity: StringName,
    /// Whether it moves its parent. If not, move the parent yourself by [member desired_velocity].
    #[export_group(name = "Behaviour")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    moves_body: bool,
    /// Whether it picks attacks. If not, it still closes in, and waits for [method order_attack].
    #[export]
    #[var(set)]
    #[init(val = true)]
    attacks_by_itself: bool,
    /// How near a foe is noticed. At 0 it is the archetype's.
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m"))]
    #[var(set)]
    notice_range: f64,
    /// The whole angle ahead in which it notices a foe. At 0 it is the archetype's.
    #[export(range = (0.0, 360.0, 1.0, suffix = "°"))]
    #[var(set)]
    sight_degrees: f64,
    /// What it walks while it has nothing else to do: a [Path2D] or a [Path3D], or a node whose
    /// children are markers. It goes round markers and a closed path, and to and fro on an open one.
    /// The points are read once, when both are in the tree.
    #[export]
    #[var(get, set)]
    patrol: PhantomVar<Option<Gd<Node>>>,
    /// How long it waits at each marker, or at the ends of a path.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 1.0)]
    patrol_wait: f64,
    /// How it wants to move, attacks included: a [Vector2] in pixels a second, or a [Vector3] in
    /// metres a second.
    #[var(get, no_set, usage_flags = [NIL_IS_VARIANT])]
    desired_velocity: PhantomVar<Variant>,
    chosen_target: Link<Node>,
    chosen_patrol: Link<Node>,
    round: Option<Patrol>,
    data: DataFile,
    /// The archetype to go back to when the one that was set turns out not to exist.
    #[init(val = DEFAULT_ARCHETYPE.into())]
    last_archetype: Id,
    /// Taken from the path once, so that reparenting doesn't change its forms.
    found_identity: Option<Id>,
    fighter: Link<BattleFighter>,
    own_fighter: Link<BattleFighter>,
    base: Base<Node>,
}

#[godot_api]
impl INode for EnemyBrain {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            crate::host::follow_siblings(this, what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "archetype" {
            suggest(property, self.data.rules.enemies().iter().map(|enemy| &enemy.id));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let archetype = |rules: Arc<Rules>| {
            let mend =
                "Pick an Archetype from the list, or set Bestiary Path to a file that has it.";
            rules.enemy(&self.archetype.to_string()).map(drop).map_err(|e| format!("{e}\n{mend}"))
        };
        let faults = [
            self.data.fresh().and_then(archetype).err(),
            parent_fault(&self.base(), "body"),
            twin_fault(&self.base(), "A body has one brain."),
            (self.chosen_target.get().and_then(|target| check_target(&target).err()))
                .map(|fault| format!("{fault}\nPick another Target, or clear it.")),
            (self.chosen_target.get().filter(patrol::is_waypoint))
                .map(|_| "Its Target is a waypoint, and will be attacked. To walk there, set Patrol instead.".into()),
            (self.chosen_patrol.get().and_then(|it| patrol::check(&it, &self.base()).err()))
                .map(|fault| format!("{fault}\nPick another Patrol, or clear it.")),
        ];
        warnings(faults.into_iter().flatten())
    }
}

#[godot_api]
impl EnemyBrain {
    /// It is in another of the states that [method get_state] lists.
    #[signal]
    fn state_changed(state: StringName);
    /// A move's telegraph began, and takes this long at the present `telegraph_scale`.
    #[signal]
    fn telegraph_started(move_id: StringName, seconds: f64);
    /// The telegraph is over, and the move strikes.
    #[signal]
    fn attack_started(move_id: StringName);
    /// One of its blows landed on this body. With a health system of your own, hurt the body here.
    #[signal]
    fn attack_hit(body: Gd<Node>, damage: f64);
    /// A pattern, or an ordered attack, is over. It is not completed if it was interrupted or given up.
    #[signal]
    fn attack_finished(attack: StringName, completed: bool);
    /// Its health has brought it to a phase, counted from 0.
    #[signal]
    fn phase_changed(phase: i64);
    /// A phase calls for help. Spawning it is up to the scene.
    #[signal]
    fn allies_called(archetype: StringName, count: i64);
    /// A fighter guarded during a form's telegraph, in the lineage that beats it or in another.
    #[signal]
    fn form_answered(move_id: StringName, fighter: Gd<BattleFighter>, right: bool);
    /// It charged, or was knocked, into a wall.
    #[signal]
    fn hit_wall();
    /// It is after this body now.
    #[signal]
    fn target_found(body: Gd<Node>);
    /// It is after nobody any more, whatever the cause.
    #[signal]
    fn target_lost();
    /// It heard something at a [Vector2] or a [Vector3], and goes to look.
    #[signal]
    fn noise_heard(position: Variant);
    /// It has noticed a foe, and called to its allies.
    #[signal]
    fn alarm_raised();
    /// It has stopped chasing or searching, and turns for home.
    #[signal]
    fn gave_up();
    /// It is back where it started or on its patrol, or as near as it can get.
    #[signal]
    fn returned();
    /// A [method move_to] is over. It has not arrived if it found no way, died or got another order.
    #[signal]
    fn move_finished(arrived: bool);
    /// It got to this marker, or this point of its path, from 0.
    #[signal]
    fn patrol_point_reached(index: i64);

    /// Override it to say whether it sees a foe that is within its range, as for light and shadow. It
    /// takes the place of the cone and the walls, which [method has_sight_of] tests.
    #[func(virtual, gd_self)]
    fn can_see(this: Gd<Self>, foe: Gd<BattleFighter>) -> bool {
        Self::has_sight_of(this, foe.to_variant())
    }

    /// Override it to pick a target from the foes that it sees, nearest first, or to return any other
    /// node. It is asked a few times a second while `target` is unset. Null leaves the choice to the
    /// brain, and false is nobody.
    #[func(virtual, gd_self)]
    fn pick_target(_this: Gd<Self>, candidates: Array<Gd<BattleFighter>>) -> Variant {
        candidates.front().to_variant()
    }

    /// Override it to pick one of its patterns, or any move with a telegraph, when its turn comes.
    /// Empty leaves the choice to the archetype.
    #[func(virtual, gd_self)]
    fn pick_attack(_this: Gd<Self>, attacks: Array<StringName>) -> Variant {
        drop(attacks);
        Variant::nil()
    }

    #[func]
    fn get_bestiary_path(&self) -> GString {
        self.data.path.clone()
    }

    #[func]
    fn set_bestiary_path(&mut self, path: GString) {
        self.data.load(path, CallSite::of(self, "bestiary_path"));
        if in_editor() {
            self.base_mut().notify_property_list_changed();
        }
        wiring::rewire(self);
    }

    /// It is checked once the brain is in the tree, since [member bestiary_path] may yet be set.
    #[func]
    fn set_archetype(&mut self, archetype: StringName) {
        self.archetype = archetype;
        wiring::rewire(self);
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        self.chosen_target.get()
    }

    #[func(rename = _set_target)]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        let fault = target.as_ref().filter(|_| !in_editor()).and_then(|it| check_target(it).err());
        if let Some(fault) = fault {
            return CallSite::of(self, "target").fail(fault);
        }
        self.chosen_target = Link::maybe(target.as_ref());
        wiring::rewire(self);
    }

    #[func]
    fn set_identity(&mut self, identity: StringName) {
        self.identity = identity;
        wiring::rewire(self);
    }

    #[func]
    fn set_moves_body(&mut self, moves_body: bool) {
        self.moves_body = moves_body;
        wiring::rewire(self);
    }

    #[func]
    fn set_attacks_by_itself(&mut self, attacks: bool) {
        self.attacks_by_itself = attacks;
        wiring::rewire(self);
    }

    #[func]
    fn set_notice_range(&mut self, meters: f64) {
        if CallSite::of(self, "notice_range").accepts(meters, 0.0..=10_000.0) {
            self.notice_range = meters;
            wiring::rewire(self);
        }
    }

    #[func]
    fn set_sight_degrees(&mut self, degrees: f64) {
        if CallSite::of(self, "sight_degrees").accepts(degrees, 0.0..=360.0) {
            self.sight_degrees = degrees;
            wiring::rewire(self);
        }
    }

    #[func]
    fn get_patrol(&self) -> Option<Gd<Node>> {
        self.chosen_patrol.get()
    }

    #[func(rename = _set_patrol)]
    fn set_patrol(&mut self, patrol: Option<Gd<Node>>) {
        (self.chosen_patrol, self.round) = (Link::maybe(patrol.as_ref()), None);
        wiring::rewire(self);
    }

    #[func]
    fn set_patrol_wait(&mut self, seconds: f64) {
        if CallSite::of(self, "patrol_wait").accepts(seconds, 0.0..=3600.0) {
            self.patrol_wait = seconds;
            wiring::rewire(self);
        }
    }

    #[func]
    fn get_desired_velocity(&self) -> Variant {
        self.fighter
            .get()
            .map_or(Vector3::ZERO.to_variant(), |fighter| fighter.bind().get_velocity())
    }
}

fn check_target(target: &Gd<Node>) -> Result<(), String> {
    let class = target.get_class();
    let fits = is_spatial(target) || target.is_class("BattleFighter");
    fits.then_some(())
        .ok_or(format!("the target must be a BattleFighter, a Node2D or a Node3D, not a {class}"))
}

impl EnemyBrain {
    /// Makes a fighter of its own when there is none beside it, and drops it when there is.
    pub fn settle_fighter(mut this: Gd<Self>, siblings: &Siblings) -> Option<Gd<BattleFighter>> {
        let own = this.bind().own_fighter.get();
        match (siblings.first::<BattleFighter>(), own) {
            (None, None) => {
                let fighter = BattleFighter::for_lone_brain();
                this.bind_mut().own_fighter = Link::to(&fighter);
                this.add_child_ex(&fighter).internal(InternalMode::FRONT).done();
                Link::to(&fighter).get()
            }
            (None, own) => own,
            (Some(_), own) => {
                this.bind_mut().own_fighter = Link::default();
                let mut own = own?;
                own.queue_free();
                // This takes it out of the arena now, even in the middle of entering the tree.
                own.set_process_mode(ProcessMode::DISABLED);
                None
            }
        }
    }

    pub fn settings_for(&mut self, fighter: Link<BattleFighter>) -> BrainSettings {
        let call = CallSite::of(self, "archetype");
        self.fighter = fighter;
        let rules = self.data.rules.clone();
        let kind = call
            .check(rules.enemy(&self.archetype.to_string()))
            .or(rules.enemy(&self.last_archetype).ok());
        self.last_archetype = kind.map_or(DEFAULT_ARCHETYPE.into(), |kind| kind.id.clone());
        self.archetype = name(&self.last_archetype);

        let mut setup = BrainSetup::new(&self.last_archetype);
        if kind.is_some_and(|kind| kind.forms > 0) {
            setup.identity = self.stable_identity();
        }
        setup.notices = (self.notice_range > 0.0).then_some(self.notice_range as f32);
        setup.sight_degrees = (self.sight_degrees > 0.0).then_some(self.sight_degrees as f32);
        setup.patrol = self.round().unwrap_or_default();
        setup.patrol.waits = Micros::from_seconds(self.patrol_wait);
        setup.asks_for_sight = self.overrides("_can_see");
        setup.attacks_by_itself = self.attacks_by_itself;
        (setup.asks_for_target, setup.asks_for_attack) =
            (self.overrides("_pick_target"), self.overrides("_pick_attack"));
        BrainSettings {
            brain: Link::to(&self.to_gd().upcast()),
            rules,
            setup,
            target: self.chosen_target,
            moves_body: self.moves_body,
            call,
        }
    }

    fn overrides(&self, hook: &str) -> bool {
        self.base().get_script().is_some() && self.base().has_method(hook)
    }

    fn stable_identity(&mut self) -> Id {
        if !self.identity.is_empty() {
            return self.identity.to_string().into();
        }
        let body = self.base().get_parent().filter(|body| body.is_inside_tree());
        let path = body.map(|body| body.get_path().to_string().into());
        self.found_identity = self.found_identity.take().or(path);
        self.found_identity.clone().unwrap_or_default()
    }

    /// The handle of its fighter, if that is still its fighter.
    pub fn handle(&self) -> Option<FighterHandle> {
        let (handle, me) = (self.fighter.get()?.bind().handle(), Link::to(&self.to_gd()));
        handle
            .shared
            .read(|host| host.actors.get(handle.id).is_some_and(|it| it.brain == me.cast()))?
            .then_some(handle)
    }
}
