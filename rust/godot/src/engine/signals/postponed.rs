//! Signals that a change of the tree causes. Godot is then walking the tree, and crashes if a handler
//! frees a part of it. So they wait for the end of the frame, or for the next signal or step.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::classes::object::ConnectFlags;
use godot::obj::EngineBitfield;
use godot::prelude::*;

use crate::engine::lifetime;

struct Postponed {
    from: InstanceId,
    name: &'static str,
    args: Vec<Variant>,
    /// Those that were connected at the time. Whoever connects later has missed it.
    handlers: Vec<Callable>,
}

thread_local! {
    static IS_POSTPONING: Cell<bool> = const { Cell::new(false) };
    static QUEUE: RefCell<VecDeque<Postponed>> = const { RefCell::new(VecDeque::new()) };
    /// How many signals are being delivered inside one another.
    static DELIVERING: Cell<u32> = const { Cell::new(0) };
}

/// Postpones every signal that `work` causes.
pub fn postponing(work: impl FnOnce()) {
    struct Before(bool);
    impl Drop for Before {
        fn drop(&mut self) {
            IS_POSTPONING.set(self.0);
        }
    }
    let _before = Before(IS_POSTPONING.replace(godot::init::is_main_thread()));
    work();
}

pub(super) fn is_postponing() -> bool {
    IS_POSTPONING.get()
}

fn connections(from: &Gd<Object>, name: &str) -> impl Iterator<Item = (Callable, u64)> + use<> {
    let all: Vec<VarDictionary> = from.get_signal_connection_list(name).iter_shared().collect();
    all.into_iter().filter_map(|it| {
        Some((it.get("callable")?.try_to().ok()?, it.get("flags")?.try_to::<u32>().ok()?.into()))
    })
}

pub(super) fn postpone(from: InstanceId, name: &'static str, args: &[Variant]) {
    let Ok(node) = Gd::try_from_instance_id(from) else { return };
    let handlers: Vec<Callable> = connections(&node, name).map(|(handler, _)| handler).collect();
    if handlers.is_empty() {
        return;
    }
    let nodes = args.iter().filter(|it| it.get_type() == VariantType::OBJECT);
    nodes.filter_map(Variant::object_id_unchecked).for_each(lifetime::await_node);
    QUEUE.with_borrow_mut(|queue| {
        if queue.is_empty() {
            Callable::from_fn("postponed signals", |_| deliver_postponed()).call_deferred(&[]);
        }
        queue.push_back(Postponed { from, name, args: args.to_vec(), handlers });
    });
}

pub fn deliver_postponed() {
    if is_postponing() || QUEUE.with_borrow(VecDeque::is_empty) {
        return;
    }
    DELIVERING.set(DELIVERING.get() + 1);
    while let Some(signal) = QUEUE.with_borrow_mut(VecDeque::pop_front) {
        deliver(signal);
    }
    DELIVERING.set(DELIVERING.get() - 1);
    if DELIVERING.get() == 0 {
        lifetime::release_awaited();
    }
}

fn deliver(Postponed { from, name, mut args, handlers }: Postponed) {
    let Ok(mut node) = Gd::<Object>::try_from_instance_id(from) else { return };
    let late: Vec<_> = connections(&node, name).filter(|it| !handlers.contains(&it.0)).collect();
    for (handler, _) in &late {
        node.disconnect(name, handler);
    }
    super::emit_now(from, name, &mut args);
    for (handler, flags) in late {
        if node.is_instance_valid() && handler.is_valid() && !node.is_connected(name, &handler) {
            node.connect_flags(name, &handler, ConnectFlags::from_ord(flags));
        }
    }
}

/// The engine must have its values back before it goes.
pub fn drop_postponed() {
    drop(QUEUE.take());
    lifetime::release_awaited();
}
