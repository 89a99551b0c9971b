//! Nodes that keep a section of their own in a ComboBook's save.

use godot::prelude::*;
use riposte_core::Book;

use super::ComboBook;
use crate::node::Link;
use crate::signals::Signals;
use crate::stage::{Hooks, Nodes};

#[derive(Clone, Copy)]
pub struct Keeper {
    pub node: Link<Node>,
    /// Runs before every save. It must not emit, nor change the ComboBook.
    pub store: fn(Gd<Node>, &mut Book),
    /// Runs after every load or reset, before anything is emitted.
    pub restore: fn(Gd<Node>, &Book) -> Signals,
}

impl ComboBook {
    pub fn add_keeper(this: &mut Gd<Self>, keeper: Keeper) {
        let mut book = this.bind_mut();
        book.drop_keepers(|node| node == keeper.node);
        book.keepers.push(keeper);
    }

    pub fn drop_keepers(&mut self, goes: impl Fn(Link<Node>) -> bool) {
        self.keepers.retain(|it| it.node.get().is_some() && !goes(it.node));
    }

    pub fn has_keeper(&self, node: Link<Node>) -> bool {
        self.keepers.iter().any(|it| it.node == node)
    }

    /// Takes in what the keepers hold now, so that it outlives them.
    pub fn gather(this: &Gd<Self>) {
        let book = Self::gathered(this);
        this.clone().bind_mut().book = book;
    }

    /// For a keeper that is bound, and so can't be asked.
    pub fn keep(&mut self, store: impl FnOnce(&mut Book)) {
        store(&mut self.book);
    }

    /// The book as a save should hold it.
    pub(super) fn gathered(this: &Gd<Self>) -> Book {
        let (mut book, keepers) = (this.bind().book.clone(), this.bind().keepers.clone());
        for keeper in keepers {
            keeper.node.get().into_iter().for_each(|node| (keeper.store)(node, &mut book));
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
        let readers = this.bind().readers.clone();
        let mut signals = Signals::default();
        for seat in readers.into_iter().filter_map(Nodes::seat_of) {
            signals.append(seat.stage.end_replay());
        }
        signals.append(written);
        let (book, keepers) = (this.bind().book.clone(), this.bind().keepers.clone());
        for keeper in keepers {
            keeper
                .node
                .get()
                .into_iter()
                .for_each(|it| signals.append((keeper.restore)(it, &book)));
        }
        Ok(signals)
    }
}
