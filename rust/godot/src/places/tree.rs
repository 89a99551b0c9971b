//! An encounter, hazard, prop or shrine in the scene tree. It is frozen while it doesn't process or
//! is out of the tree, and leaves its arena only when it is freed or enters another.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::Presence;

use super::{Place, PlaceHandle, refresh, saving};
use crate::engine::node::{in_editor, is_processing, unbound};
use crate::host::SharedHost;

/// What every place does on a notification. It joins once its whole scene is in the tree.
pub(super) fn follow<T: Place>(node: &mut T, what: NodeNotification) {
    use NodeNotification as Note;
    let PlaceHandle { is_in_tree, is_in_arena, .. } = *node.handle();
    match what {
        _ if in_editor() => {}
        Note::POST_ENTER_TREE if !is_in_tree => unbound(node, enter_tree),
        Note::PAUSED | Note::UNPAUSED if is_in_tree => unbound(node, follow_process_mode),
        Note::EXIT_TREE if is_in_tree => unbound(node, exit_tree),
        Note::PREDELETE if is_in_arena => unbound(node, depart),
        _ => {}
    }
}

fn enter_tree<T: Place>(mut this: Gd<T>) {
    let node = this.clone().upcast::<Node>();
    let shared = SharedHost::of(&node);
    shared.end_replay().emit();
    let mut was_done = false;
    if this.bind().handle().shared != shared {
        was_done = this.bind().handle().is_in_arena && depart(this.clone());
        *this.bind_mut().handle_mut() = PlaceHandle::on(shared.clone(), true);
    }
    this.bind_mut().handle_mut().is_in_tree = true;
    let id = this.bind().handle().id;
    shared.change_quietly(|host| super::registry::register::<T>(host, id, &this, presence(&node)));
    saving::load_new_places_soon(&shared);
    refresh(&mut *this.bind_mut(), "enter_tree");
    if was_done {
        shared.edit(|host| super::registry::mark_done(host, id));
    }
}

fn presence(node: &Node) -> Presence {
    if is_processing(node) { Presence::Active } else { Presence::Frozen }
}

fn follow_process_mode<T: Place>(this: Gd<T>) {
    let (shared, id) = (this.bind().handle().shared.clone(), this.bind().handle().id);
    shared.edit(|host| {
        super::registry::set_place_presence(host, id, presence(&this.upcast::<Node>()))
    });
}

fn exit_tree<T: Place>(mut this: Gd<T>) {
    let shared = this.bind().handle().shared.clone();
    shared.end_replay().emit();
    let id = this.bind().handle().id;
    this.bind_mut().handle_mut().is_in_tree = false;
    shared.edit(|host| {
        super::saving::store_places(host);
        super::registry::set_place_presence(host, id, Presence::Absent);
    });
}

/// Says whether it has paid its reward.
fn depart<T: Place>(mut this: Gd<T>) -> bool {
    if this.bind().handle().is_in_tree {
        exit_tree(this.clone());
    }
    T::clean_up(this.clone());
    let PlaceHandle { shared, id, .. } = std::mem::take(this.bind_mut().handle_mut());
    if !shared.is_on_right_thread() {
        shared.note_lost_node();
        return false;
    }
    // A replay's places are not the fight's.
    shared.end_replay().emit();
    let Some((has_paid, signals)) = shared.change(|host| super::registry::unregister(host, id))
    else {
        return false;
    };
    signals.emit();
    has_paid
}
