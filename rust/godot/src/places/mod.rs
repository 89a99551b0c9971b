//! Nodes that make their parent, the site, a place in the battle. This is what they share.

mod burst;
mod encounter;
mod fights;
mod ground;
mod hazard;
mod homes;
mod interaction;
mod keeping;
mod life;
mod map;
mod marks;
mod originals;
mod prop;
mod respawn;
mod rewinding;
mod scene_waves;
mod shrine;
mod swarm;

use godot::obj::WithBaseField;
use godot::prelude::*;
pub use keeping::{forget, keep_places};
use life::follow;
pub use map::{
    Map, drop_lost_places, forward_place, move_sites, read_sites, tell_housing,
    tell_presence_of_places, tend,
};
pub use rewinding::{place_paths, recast_places, resume_places};
use riposte_core::{Battle, Error, FighterId, Id, PlaceEvent, PlaceId, Site};

use crate::call::Call;
use crate::fighter::BattleFighter;
use crate::node::{Link, in_editor, unbound};
use crate::signals::Signals;
use crate::stage::{Floor, Stage};

/// A node's place on a stage. Until it first enters the tree it has a stage to itself.
pub struct Post {
    stage: Stage,
    id: PlaceId,
    /// Whether it is in the tree.
    is_on_map: bool,
    /// Whether the stage is an arena's, where it stays, frozen, while it is out of the tree.
    is_pinned: bool,
    /// Whether the battle took the node's properties when it was last given them.
    is_sound: bool,
}

impl Default for Post {
    fn default() -> Self {
        Self::on(Stage::default(), false)
    }
}

impl Post {
    fn on(stage: Stage, is_on_map: bool) -> Self {
        let id = stage.change(|floor| floor.battle.new_place()).map(|(id, _)| id);
        Self { stage, id: id.unwrap_or_default(), is_on_map, is_pinned: is_on_map, is_sound: false }
    }

    /// A node whose properties were refused is no place, and answers with defaults.
    fn look<T: Default>(&self, look: impl FnOnce(&Floor, PlaceId) -> Result<T, Error>) -> T {
        self.stage.read(|floor| look(floor, self.id).ok()).flatten().unwrap_or_default()
    }

    /// A fighter that a script passed, which must be in the same arena.
    fn fighter(&self, call: Call, fighter: &Variant) -> Option<FighterId> {
        call.is_on_right_thread().then_some(())?;
        let seat = BattleFighter::seat_of(call, "fighter", fighter)?;
        let apart = "the fighter and this node must be in the tree, in the same arena";
        call.check((seat.stage == self.stage).then_some(seat.id).ok_or(apart))
    }
}

/// One of the core's events, with the nodes that it speaks of.
pub struct News {
    what: PlaceEvent,
    fighter: Link<BattleFighter>,
    body: Link<Node>,
    earners: Vec<Link<BattleFighter>>,
    pixels_per_meter: f32,
}

/// `place_api` implements it.
trait Posted: WithBaseField + GodotClass<Base = Node> + Inherits<Node> {
    fn post(&self) -> &Post;
    fn post_mut(&mut self) -> &mut Post;
}

trait Place: Posted {
    /// Whether the battle moves its site.
    const ROAMS: bool = false;

    /// Tells the battle what it is. `site` has only its position and its turn.
    fn describe(&self, floor: &mut Floor, id: PlaceId, site: Site) -> Result<(), Error>;
    /// The signals for an event. Nothing is borrowed.
    fn hear(this: Gd<Self>, news: News, out: &mut Signals);
    /// Gives its reward to the adventure, and reports its `save_id`, when it is first done.
    fn pay(_this: Gd<Self>) -> Signals {
        Signals::default()
    }
    /// Brings its own nodes into line with a battle that has jumped. Nothing is borrowed.
    fn rewound(_this: Gd<Self>) {}
    /// Takes away what it has added to the scene, as it leaves its arena for good.
    fn tidy_up(_this: Gd<Self>) {}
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
                    let call = crate::call::Call::of(self, "data_path");
                    if !call.is_on_right_thread() {
                        return;
                    }
                    self.$data.load(path, call);
                    if crate::node::in_editor() {
                        self.base_mut().notify_property_list_changed();
                    }
                    super::refresh(self, "data_path");
                }
            )?
        }

        impl super::Posted for $class {
            fn post(&self) -> &Post {
                &self.post
            }

            fn post_mut(&mut self) -> &mut Post {
                &mut self.post
            }
        }
    };
}
use place_api;

/// A value that the battle refuses is put back. An unknown id waits for `data_path` outside the
/// tree, and is a configuration warning in the editor.
fn change<T: Place, V>(node: &mut T, member: &'static str, field: fn(&mut T) -> &mut V, value: V) {
    if !Call::of(node, member).is_on_right_thread() {
        return;
    }
    let (old, was_sound) = (std::mem::replace(field(node), value), node.post().is_sound);
    let (refusal, signals) = describe(node);
    match refusal {
        Some(Error::UnknownId { .. }) if !node.post().is_on_map => {}
        Some(fault) => {
            Call::of(node, member).fail(&fault);
            if was_sound || !matches!(fault, Error::UnknownId { .. }) {
                (*field(node), node.post_mut().is_sound) = (old, was_sound);
            }
        }
        None => {}
    }
    finish(node, signals);
}

/// For a change that can't be put back, such as new data.
fn refresh<T: Place>(node: &mut T, member: &'static str) {
    let (refusal, signals) = describe(node);
    if let Some(fault) = refusal.filter(|_| node.post().is_on_map) {
        let is_unknown = matches!(fault, Error::UnknownId { .. });
        let hint = if is_unknown { " (an id of your own needs its file as data_path)" } else { "" };
        Call::of(node, member).fail(format!("{fault}{hint}"));
    }
    finish(node, signals);
}

fn finish<T: Place>(node: &mut T, signals: Signals) {
    unbound(node, |this| match in_editor() {
        true => {
            crate::inspector::index(this.clone().upcast());
            this.upcast::<Node>().update_configuration_warnings();
        }
        false => signals.emit(),
    });
}

fn describe<T: Place>(node: &mut T) -> (Option<Error>, Signals) {
    // Out of the tree it has no position to tell its arena, so its properties are only checked.
    let aside = (node.post().is_pinned && !node.post().is_on_map).then(Post::default);
    let Post { stage, id, .. } = aside.as_ref().unwrap_or(node.post());
    let described = stage.change(|floor| {
        floor.map.note_change(!node.save_id().is_empty());
        let site = map::site_of(floor, *id);
        let refusal = node.describe(floor, *id, site).err();
        map::tell_presence_of_place(floor, *id);
        refusal
    });
    let (refusal, signals) = described.unwrap_or_default();
    node.post_mut().is_sound = refusal.is_none();
    (refusal, signals)
}

/// Runs a script's command.
fn command<T: Place, R>(
    this: &Gd<T>,
    member: &'static str,
    work: impl FnOnce(&mut Battle, PlaceId) -> Result<R, Error>,
) -> Option<R> {
    command_floor(this, member, |floor, id| work(&mut floor.battle, id))
}

/// As `command`, for work that needs more than the battle.
fn command_floor<T: Place, R>(
    this: &Gd<T>,
    member: &'static str,
    work: impl FnOnce(&mut Floor, PlaceId) -> Result<R, Error>,
) -> Option<R> {
    let (call, node) = (Call::on(this, member), this.bind());
    let (stage, id, is_on_map) = (node.post().stage.clone(), node.post().id, node.post().is_on_map);
    drop(node);
    call.check(is_on_map.then_some(()).ok_or("it must be in the tree"))?;
    stage.call(call, |floor| work(floor, id))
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
