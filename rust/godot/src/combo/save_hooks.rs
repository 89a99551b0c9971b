//! Nodes that keep a section of their own in a ComboBook's save.

use godot::prelude::*;
use riposte_core::Book;

use super::ComboBook;
use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::host::{Hooks, Nodes};

#[derive(Clone, Copy)]
pub struct SaveHook {
    pub node: Link<Node>,
    /// Runs before every save. It must not emit, nor change the ComboBook.
    pub store: fn(Gd<Node>, &mut Book),
    /// Runs after every load or reset, before anything is emitted.
    pub restore: fn(Gd<Node>, &Book) -> Signals,
}

impl ComboBook {
    pub fn add_save_hook(this: &mut Gd<Self>, hook: SaveHook) {
        let mut book = this.bind_mut();
        book.drop_save_hooks(|node| node == hook.node);
        book.save_hooks.push(hook);
    }

    pub fn drop_save_hooks(&mut self, goes: impl Fn(Link<Node>) -> bool) {
        self.save_hooks.retain(|it| it.node.get().is_some() && !goes(it.node));
    }

    pub fn has_save_hook(&self, node: Link<Node>) -> bool {
        self.save_hooks.iter().any(|it| it.node == node)
    }

    /// Takes in what the hooks hold now, so that it outlives them.
    pub fn gather(this: &Gd<Self>) {
        let book = Self::gathered(this);
        this.clone().bind_mut().book = book;
    }

    /// For a hook that is bound, and so can't be asked.
    pub fn keep(&mut self, store: impl FnOnce(&mut Book)) {
        store(&mut self.book);
    }

    /// The book as a save should hold it.
    pub(super) fn gathered(this: &Gd<Self>) -> Book {
        let (mut book, save_hooks) = (this.bind().book.clone(), this.bind().save_hooks.clone());
        for hook in save_hooks {
            if let Some(node) = hook.node.get() {
                (hook.store)(node, &mut book);
            }
        }
        book
    }

    /// As `write`, for a change that replaces all the progress.
    pub(super) fn replace<E>(
        this: Gd<Self>,
        replace: impl FnOnce(&mut Book) -> Result<(), E>,
    ) -> Result<Signals, E> {
        let written = Self::write(this.clone(), |book| replace(book).map(|()| Vec::new()))?;
        this.clone().bind_mut().adventure_left_in = None;
        this.clone().bind_mut().set_aside = None;
        let readers = this.bind().readers.clone();
        let mut signals = Signals::default();
        for handle in readers.into_iter().filter_map(Nodes::handle_of) {
            signals.append(handle.shared.end_replay());
        }
        signals.append(written);
        let (book, save_hooks) = (this.bind().book.clone(), this.bind().save_hooks.clone());
        for hook in save_hooks {
            if let Some(it) = hook.node.get() {
                signals.append((hook.restore)(it, &book));
            }
        }
        Ok(signals)
    }
}
