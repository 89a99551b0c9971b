//! What encounters, hazards, props and shrines share. Each is a place in the battle, and stands
//! where its parent node does. That parent is called its site.

mod burst;
mod encounter;
mod fights;
mod ground;
mod hazard;
mod homes;
mod interaction;
mod marks;
mod mirroring;
mod originals;
mod prop;
mod registry;
pub mod respawn;
mod rewinding;
mod saving;
mod scene_waves;
mod shrine;
mod swarm;
mod tree;

use godot::obj::WithBaseField;
use godot::prelude::*;
pub use mirroring::{clear_places, dismiss_enemy, make_enemies, show_places_anew};
pub use registry::{
    Registry, drop_lost_places, forward_housing, forward_housing_events, forward_place, move_sites,
    read_sites, run_deferred, sync_places_presence,
};
pub use rewinding::{match_places, place_paths, resume_places};
use riposte_core::{Battle, Error, FighterId, Id, PlaceEvent, PlaceId, Site};
pub use saving::{forget, load_own_places, store_places};
use tree::follow;

use crate::engine::call::CallSite;
use crate::engine::node::{Link, in_editor, unbound};
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::{Host, SharedHost};
use crate::space::Scale;

/// A node's place on a host. Until it first enters the tree it has a host to itself.
pub struct PlaceHandle {
    shared: SharedHost,
    id: PlaceId,
    /// Whether it is in the tree.
    is_in_tree: bool,
    /// Whether the host is an arena's, where it stays, frozen, while it is out of the tree.
    is_in_arena: bool,
    /// Whether the battle took the node's properties when it was last given them.
    is_valid: bool,
}

impl Default for PlaceHandle {
    fn default() -> Self {
        Self::on(SharedHost::default(), false)
    }
}

impl PlaceHandle {
    fn on(shared: SharedHost, is_in_tree: bool) -> Self {
        let id = shared.change(|host| host.battle.new_place()).map(|(id, _)| id);
        Self {
            shared,
            id: id.unwrap_or_default(),
            is_in_tree,
            is_in_arena: is_in_tree,
            is_valid: false,
        }
    }

    /// A node whose properties were refused is no place, and answers with defaults.
    fn look<T: Default>(&self, look: impl FnOnce(&Host, PlaceId) -> Result<T, Error>) -> T {
        self.shared.read(|host| look(host, self.id).ok()).flatten().unwrap_or_default()
    }

    /// A fighter that a script passed, which must be in the same arena.
    fn fighter(&self, call: CallSite, fighter: &Variant) -> Option<FighterId> {
        call.is_on_right_thread().then_some(())?;
        let handle = BattleFighter::handle_of(call, "fighter", fighter)?;
        let apart = "the fighter and this node must be in the tree, in the same arena";
        call.check((handle.shared == self.shared).then_some(handle.id).ok_or(apart))
    }
}

/// One of the core's events, with the nodes that it speaks of.
pub struct PlaceNotice {
    what: PlaceEvent,
    fighter: Link<BattleFighter>,
    body: Link<Node>,
    earners: Vec<Link<BattleFighter>>,
    scale: Scale,
}

/// `place_api` implements it.
trait HasHandle: WithBaseField + GodotClass<Base = Node> + Inherits<Node> {
    fn handle(&self) -> &PlaceHandle;
    fn handle_mut(&mut self) -> &mut PlaceHandle;
}

trait Place: HasHandle {
    /// Whether the battle moves its site.
    const ROAMS: bool = false;

    /// Tells the battle what it is. `site` has only its position and its turn.
    fn describe(&self, host: &mut Host, id: PlaceId, site: Site) -> Result<(), Error>;
    /// The signals for an event. Nothing is borrowed.
    fn on_event(this: Gd<Self>, notice: PlaceNotice, out: &mut Signals);
    /// Gives its reward to the adventure, and reports its `save_id`, when it is first done.
    fn pay(_this: Gd<Self>) -> Signals {
        Signals::default()
    }
    /// Brings its own nodes into line with a battle that has jumped. Nothing is borrowed.
    fn rewound(_this: Gd<Self>) {}
    /// Adds the body of an enemy that a server's or a replay's battle has, and returns that.
    fn add_body(_this: Gd<Self>, _ticket: u32, _wanted: &riposte_core::Wanted) -> Link<Node> {
        Link::default()
    }
    /// Takes away what it has added to the scene, as it leaves its arena for good.
    fn clean_up(_this: Gd<Self>) {}
    /// What a save knows it by.
    fn save_id(&self) -> Id {
        Id::default()
    }
}

/// A place's API: `members`, a setter for each plain field that hands the node's properties to the
/// battle, and the accessors of its `DataFile` if it has one. gdext looks for a setter only in the
/// block that has the signals.
macro_rules! place_api {
    (
        $class:ident $(reads $data:ident)?
        [$($setter:ident: $field:ident: $kind:ty,)*]
        { $($members:tt)* }
    ) => {
        #[godot_api]
        impl $class {
            $($members)*
            $(
                #[func]
                fn $setter(&mut self, value: $kind) {
                    super::change(self, stringify!($field), |it| &mut it.$field, value);
                }
            )*
            $(
                /// Why its data file could not be read. Empty if it could.
                #[func]
                fn get_errors(&self) -> PackedStringArray {
                    warnings(&self.$data.fault)
                }

                #[func]
                fn get_data_path(&self) -> GString {
                    self.$data.path.clone()
                }

                #[func]
                fn set_data_path(&mut self, path: GString) {
                    let call = crate::engine::call::CallSite::of(self, "data_path");
                    if !call.is_on_right_thread() {
                        return;
                    }
                    self.$data.load(path, call);
                    if crate::engine::node::in_editor() {
                        self.base_mut().notify_property_list_changed();
                    }
                    super::refresh(self, "data_path");
                }
            )?
        }

        impl super::HasHandle for $class {
            fn handle(&self) -> &PlaceHandle {
                &self.handle
            }

            fn handle_mut(&mut self) -> &mut PlaceHandle {
                &mut self.handle
            }
        }
    };
}
use place_api;

/// A value that the battle refuses is put back. An unknown id waits for `data_path` outside the
/// tree, and is a configuration warning in the editor.
fn change<T: Place, V>(node: &mut T, member: &'static str, field: fn(&mut T) -> &mut V, value: V) {
    if !CallSite::of(node, member).is_on_right_thread() {
        return;
    }
    let (old, was_valid) = (std::mem::replace(field(node), value), node.handle().is_valid);
    let (refusal, signals) = describe(node);
    match refusal {
        Some(Error::UnknownId { .. }) if !node.handle().is_in_tree => {}
        Some(fault) => {
            CallSite::of(node, member).fail(&fault);
            if was_valid || !matches!(fault, Error::UnknownId { .. }) {
                (*field(node), node.handle_mut().is_valid) = (old, was_valid);
            }
        }
        None => {}
    }
    finish(node, signals);
}

/// For a change that can't be put back, such as new data.
fn refresh<T: Place>(node: &mut T, member: &'static str) {
    let (refusal, signals) = describe(node);
    if let Some(fault) = refusal.filter(|_| node.handle().is_in_tree) {
        let is_unknown = matches!(fault, Error::UnknownId { .. });
        let hint = if is_unknown { " (an id of your own needs its file as data_path)" } else { "" };
        CallSite::of(node, member).fail(format!("{fault}{hint}"));
    }
    finish(node, signals);
}

fn finish<T: Place>(node: &mut T, signals: Signals) {
    unbound(node, |this| match in_editor() {
        true => {
            crate::engine::index::index(this.clone().upcast());
            this.upcast::<Node>().update_configuration_warnings();
        }
        false => signals.emit(),
    });
}

fn describe<T: Place>(node: &mut T) -> (Option<Error>, Signals) {
    // Out of the tree it has no position to tell its arena, so its properties are only checked.
    let aside = (node.handle().is_in_arena && !node.handle().is_in_tree).then(PlaceHandle::default);
    let PlaceHandle { shared, id, .. } = aside.as_ref().unwrap_or(node.handle());
    let described = shared.change(|host| {
        host.places.note_change(!node.save_id().is_empty());
        let site = registry::site_of(host, *id);
        let refusal = node.describe(host, *id, site).err();
        registry::sync_place_presence(host, *id);
        refusal
    });
    let (refusal, signals) = described.unwrap_or_default();
    node.handle_mut().is_valid = refusal.is_none();
    (refusal, signals)
}

/// Runs a script's command.
fn command<T: Place, R>(
    this: &Gd<T>,
    member: &'static str,
    work: impl FnOnce(&mut Battle, PlaceId) -> Result<R, Error>,
) -> Option<R> {
    command_host(this, member, |host, id| work(&mut host.battle, id))
}

/// As `command`, for work that needs more than the battle.
fn command_host<T: Place, R>(
    this: &Gd<T>,
    member: &'static str,
    work: impl FnOnce(&mut Host, PlaceId) -> Result<R, Error>,
) -> Option<R> {
    let (call, node) = (CallSite::on(this, member), this.bind());
    let (shared, id, is_in_tree) =
        (node.handle().shared.clone(), node.handle().id, node.handle().is_in_tree);
    drop(node);
    call.check(is_in_tree.then_some(()).ok_or("it must be in the tree"))?;
    shared.call(call, |host| work(host, id))
}

fn whole<T: TryFrom<i64> + Default>(
    what: &'static str,
    value: i64,
    least: i64,
    most: i64,
) -> Result<T, Error> {
    Error::check_range(what, value as f64, least as f64..=most as f64)?;
    Ok(T::try_from(value).unwrap_or_default())
}

fn team_from(team: i64) -> Result<i32, Error> {
    whole("team", team, i32::MIN.into(), i32::MAX.into())
}

fn id_fault(found: Result<(), Error>, what: &str) -> Option<String> {
    let mend = format!("Pick a {what} from the list, or set Data Path to a file that has it.");
    found.err().map(|fault| format!("{fault}\n{mend}"))
}
