//! Signals are gathered while the battle is borrowed, and emitted afterwards.

mod postponed;

use std::cell::Cell;

use godot::prelude::*;
pub use postponed::{deliver_postponed, drop_postponed, postponing};

use crate::engine::call::CallSite;
use crate::engine::lifetime::{Hold, is_freed_but_held};
use crate::engine::names;
use crate::engine::node::{Link, is_freed};
use crate::engine::raw::{living, methods};

/// How many calls may be nested, each made by a handler of the one before.
const LONGEST_CHAIN: u32 = 64;

methods! {
    HAS_CONNECTIONS: "Object", "has_connections", 2619796661;
}

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// Stays set until the whole chain has unwound, or one that branches would never end.
    static CUT: Cell<bool> = const { Cell::new(false) };
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a call that could emit may go ahead. If not, it must change nothing.
pub fn may_emit(call: CallSite) -> bool {
    if DEPTH.get() >= LONGEST_CHAIN && !CUT.replace(true) {
        call.fail(format!(
            "signal handlers have called each other {LONGEST_CHAIN} deep, so this call and the \
             rest of the chain are refused; do two fighters strike back at every hit?"
        ));
    }
    !CUT.get() && call.is_on_right_thread()
}

/// Whether the script that is running is a handler of one of Riposte's signals.
pub fn is_emitting() -> bool {
    DEPTH.get() > 0
}

pub fn is_connected(object: InstanceId, signal: &str) -> bool {
    names::with_name(signal, |signal| {
        let mut is_connected = false;
        let answer = (&raw mut is_connected).cast();
        // SAFETY: it takes a StringName, and returns a bool.
        unsafe { HAS_CONNECTIONS.call(living(object), signal.string_sys(), answer) };
        is_connected
    })
}

enum Pending {
    Signal(InstanceId, &'static str, Vec<Variant>),
    Lazy(InstanceId, &'static str, Box<dyn FnOnce() -> Vec<Variant>>),
    Work(Box<dyn FnOnce()>),
    Progress(Box<dyn FnOnce() -> Signals>),
}

#[derive(Default)]
#[must_use]
pub struct Signals(Vec<Pending>);

impl Signals {
    pub fn with_capacity(count: usize) -> Self {
        Self(Vec::with_capacity(count))
    }

    pub fn add<T: GodotClass>(&mut self, from: Link<T>, name: &'static str, args: &[Variant]) {
        self.0.extend(from.id().map(|from| Pending::Signal(from, name, args.to_vec())));
    }

    /// The same for a signal that a crowd sends all the time. Its arguments are made only if it is
    /// connected when its time comes.
    pub fn add_with<T: GodotClass, const N: usize>(
        &mut self,
        from: Link<T>,
        name: &'static str,
        args: impl FnOnce() -> [Variant; N] + 'static,
    ) {
        self.0.extend(from.id().map(|from| Pending::Lazy(from, name, Box::new(|| args().into()))));
    }

    /// Queues signals that share one argument, which is costly, and is made only if one of them
    /// is connected when its time comes.
    pub fn add_if_heard<const N: usize>(
        &mut self,
        signals: [(Option<InstanceId>, &'static str); N],
        describe: impl Fn() -> Variant + 'static,
    ) {
        self.then(move || {
            let mut argument = None;
            for (from, name) in signals {
                if let Some(from) = from.filter(|&it| is_heard(it, name)) {
                    emit(from, name, std::slice::from_mut(argument.get_or_insert_with(&describe)));
                }
            }
        });
    }

    /// Queues something else that must not run under a borrow.
    pub fn then(&mut self, work: impl FnOnce() + 'static) {
        self.0.push(Pending::Work(Box::new(work)));
    }

    /// Queues work that records the player's progress. It runs before every signal, since a handler
    /// may change the scene. The signals that it returns keep their place in the queue.
    pub fn progress(&mut self, work: impl FnOnce() -> Self + 'static) {
        self.0.push(Pending::Progress(Box::new(work)));
    }

    fn record_progress(self) -> Self {
        if !self.0.iter().any(|it| matches!(it, Pending::Progress(_))) {
            return self;
        }
        let mut rest = Self::default();
        for pending in self.0 {
            match pending {
                Pending::Progress(work) => rest.append(work().record_progress()),
                other => rest.0.push(other),
            }
        }
        rest
    }

    pub fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    pub fn without(mut self, signal: &str) -> Self {
        self.0.retain(|it| !matches!(it, Pending::Signal(_, name, _) | Pending::Lazy(_, name, _) if *name == signal));
        self
    }

    /// Does the same work, and drops every signal that comes of it.
    pub fn muted(self) -> Self {
        let mut muted = Self::default();
        muted.then(|| {
            let before = IS_MUTED.replace(true);
            self.emit();
            IS_MUTED.set(before);
        });
        muted
    }

    pub fn emit(self) {
        DEPTH.set(DEPTH.get() + 1);
        for pending in self.record_progress().0 {
            match pending {
                Pending::Lazy(from, name, args) => {
                    if is_heard(from, name) {
                        emit(from, name, &mut args());
                    }
                }
                Pending::Work(work) => work(),
                Pending::Progress(work) => work().emit(),
                Pending::Signal(from, name, mut args) => {
                    if is_heard(from, name) {
                        emit(from, name, &mut args);
                    }
                }
            }
        }
        DEPTH.set(DEPTH.get() - 1);
        CUT.set(CUT.get() && DEPTH.get() > 0);
    }
}

/// A handler of an earlier signal may still connect this one.
fn is_heard(from: InstanceId, name: &str) -> bool {
    if IS_MUTED.get() {
        return false;
    }
    deliver_postponed();
    is_connected(from, name)
}

fn emit(from: InstanceId, name: &'static str, args: &mut [Variant]) {
    if postponed::is_postponing() {
        return postponed::postpone(from, name, args);
    }
    emit_now(from, name, args);
}

fn emit_now(from: InstanceId, name: &str, args: &mut [Variant]) {
    let Ok(mut node) = Gd::<Object>::try_from_instance_id(from) else { return };
    if is_freed_but_held(from) {
        return;
    }
    let _held = Hold::on(from);
    for it in args.iter_mut() {
        forget_freed(it);
    }
    node.emit_signal(&names::name(name), args);
}

/// An earlier handler may have freed a node that a later signal names.
fn forget_freed(value: &mut Variant) {
    if is_freed(value) {
        *value = Variant::nil();
    } else if value.get_type() == VariantType::DICTIONARY {
        let (mut record, key) = (value.to::<VarDictionary>(), names::key("attacker"));
        if record.get(&key).is_some_and(|node| is_freed(&node)) {
            record.set(&key, &Variant::nil());
        }
    }
}
