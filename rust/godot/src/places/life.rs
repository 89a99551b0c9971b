//! A place's life in the tree. It is frozen while it doesn't process or is out of the tree, and leaves
//! its arena only when it is freed or enters another.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::Presence;

use super::{Place, Post, keeping, refresh};
use crate::node::{in_editor, is_processing, unbound};
use crate::stage::Stage;

/// What every place does on a notification. It joins once its whole scene is in the tree.
pub(super) fn follow<T: Place>(node: &mut T, what: NodeNotification) {
    use NodeNotification as Note;
    let Post { is_on_map, is_pinned, .. } = *node.post();
    match what {
        _ if in_editor() => {}
        Note::POST_ENTER_TREE if !is_on_map => unbound(node, enter_tree),
        Note::PAUSED | Note::UNPAUSED if is_on_map => unbound(node, follow_process_mode),
        Note::EXIT_TREE if is_on_map => unbound(node, exit_tree),
        Note::PREDELETE if is_pinned => unbound(node, depart),
        _ => {}
    }
}

fn enter_tree<T: Place>(mut this: Gd<T>) {
    let node = this.clone().upcast::<Node>();
    let stage = Stage::of(&node);
    stage.end_replay().emit();
    let mut was_done = false;
    if this.bind().post().stage != stage {
        was_done = this.bind().post().is_pinned && depart(this.clone());
        *this.bind_mut().post_mut() = Post::on(stage.clone(), true);
    }
    this.bind_mut().post_mut().is_on_map = true;
    let id = this.bind().post().id;
    stage.change_quietly(|floor| super::map::pin::<T>(floor, id, &this, presence(&node)));
    keeping::recall_soon(&stage);
    refresh(&mut *this.bind_mut(), "enter_tree");
    if was_done {
        stage.edit(|floor| super::map::mark_done(floor, id));
    }
}

fn presence(node: &Node) -> Presence {
    if is_processing(node) { Presence::Active } else { Presence::Frozen }
}

fn follow_process_mode<T: Place>(this: Gd<T>) {
    let (stage, id) = (this.bind().post().stage.clone(), this.bind().post().id);
    stage.edit(|floor| super::map::set_place_presence(floor, id, presence(&this.upcast::<Node>())));
}

fn exit_tree<T: Place>(mut this: Gd<T>) {
    let stage = this.bind().post().stage.clone();
    stage.end_replay().emit();
    let id = this.bind().post().id;
    this.bind_mut().post_mut().is_on_map = false;
    stage.edit(|floor| {
        super::keeping::keep_places(floor);
        super::map::set_place_presence(floor, id, Presence::Absent);
    });
}

/// Says whether it has paid its reward.
fn depart<T: Place>(mut this: Gd<T>) -> bool {
    if this.bind().post().is_on_map {
        exit_tree(this.clone());
    }
    T::tidy_up(this.clone());
    let Post { stage, id, .. } = std::mem::take(this.bind_mut().post_mut());
    if !stage.is_on_right_thread() {
        stage.note_lost_node();
        return false;
    }
    // A replay's places are not the fight's.
    stage.end_replay().emit();
    let Some((has_paid, signals)) = stage.change(|floor| super::map::unpin(floor, id)) else {
        return false;
    };
    signals.emit();
    has_paid
}
