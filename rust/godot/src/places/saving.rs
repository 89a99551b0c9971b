//! Saving and loading the state of encounters, props and shrines, in the fighters' ComboBooks.

use godot::prelude::*;
use riposte_adventure::PlacesSave;
use riposte_core::{Book, EncounterEvent, PlaceEvent, PropEvent, RespawnEvent, ShrineChange};

use crate::combo::{ComboBook, SaveHook};
use crate::engine::node::{Link, later};
use crate::engine::signals::Signals;
use crate::host::{Host, SharedHost};

/// Recalls once the scene is ready, so that its scripts have connected, and before it is drawn.
pub fn load_new_places_soon(shared: &SharedHost) {
    let first = shared.change_quietly(|host| {
        (!std::mem::replace(&mut host.places.is_load_due, true)).then(|| host.arena.get())?
    });
    if let Some(arena) = first.flatten() {
        later(&arena, |arena| {
            let shared = SharedHost::of(&arena);
            shared.change_quietly(|host| host.places.is_load_due = false);
            load_new_places(&shared);
        });
    }
}

/// Gives the places that have come since the last time what the save has of them.
pub fn load_new_places(shared: &SharedHost) {
    if shared.read(|host| host.places.wants_books && !host.is_replaying() && !host.is_client())
        != Some(true)
    {
        return;
    }
    find_books(shared);
    let books = shared.read(|host| host.places.has_newcomers.then(|| host.places.books.clone()));
    let books: Vec<_> = books.flatten().into_iter().flatten().filter_map(Link::get).collect();
    if books.is_empty() {
        return;
    }
    let save = books.iter().find_map(|book| book.bind().core().section::<PlacesSave>());
    shared.edit(|host| {
        host.places.has_newcomers = false;
        host.housing.restore_new(&mut host.battle, &save.unwrap_or_default());
    });
}

fn find_books(shared: &SharedHost) {
    let (mut arena, mut new) = (Link::default(), Vec::new());
    shared.change_quietly(|host| {
        if !std::mem::take(&mut host.books_changed) {
            return;
        }
        let chosen = host
            .places
            .respawn_nodes
            .iter()
            .filter_map(|it| it.get())
            .map(|it| it.bind().chosen_book());
        let found: Vec<_> =
            chosen.chain(host.actors.values().map(|actor| actor.parts.book.cast())).collect();
        host.places.books.retain(|book| book.get().is_some());
        for book in found {
            if !host.places.books.contains(&book) && book.get().is_some() {
                host.places.books.push(book);
                host.places.is_stored = false;
                new.push(book);
            }
        }
        arena = host.arena;
    });
    for mut book in new.into_iter().filter_map(Link::get) {
        ComboBook::add_save_hook(&mut book, SaveHook { node: arena, store, restore });
    }
}

/// Has the books take note now, since a place or the whole fight is about to go. A level's
/// places go together, and only the first has anything new to tell.
pub fn store_places(host: &mut Host) {
    if !host.places.wants_books || std::mem::replace(&mut host.places.is_stored, true) {
        return;
    }
    for mut book in host.places.books.iter().filter_map(|book| book.get()) {
        book.bind_mut().keep(|book| write(host, book));
    }
}

/// A replay ends first, or the fight that it has set aside would know nothing of this.
fn load(shared: &SharedHost, save: &PlacesSave) -> Signals {
    let mut signals = shared.end_replay();
    if shared.read(Host::is_client) != Some(false) {
        return signals;
    }
    let restored = shared.change(|host| {
        host.places.entries.values_mut().for_each(|entry| entry.has_paid = false);
        host.places.is_stored = false;
        host.housing.restore(&mut host.battle, save);
    });
    signals.append(restored.map(|((), signals)| signals).unwrap_or_default());
    signals
}

/// A new adventure finds every place as new, or a quest could ask for a fight that is over.
pub fn forget(adventure: &Gd<Node>, book: Link<ComboBook>) -> Signals {
    let shared = adventure.is_inside_tree().then(|| SharedHost::of(adventure));
    let signals = shared.as_ref().map(|it| load(it, &PlacesSave::default())).unwrap_or_default();
    let books = shared.and_then(|it| it.read(|host| host.places.books.clone())).unwrap_or_default();
    for mut book in books.into_iter().chain([book]).filter_map(Link::get) {
        book.bind_mut().keep(|book| book.set_section::<PlacesSave>(None));
    }
    signals
}

fn store(arena: Gd<Node>, book: &mut Book) {
    SharedHost::of(&arena).read(|host| write(host, book));
}

/// Makes the places this player's own again, after a server has had them.
pub fn load_own_places(shared: &SharedHost) -> Signals {
    let books = shared.read(|host| host.places.wants_books.then(|| host.places.books.clone()));
    let Some(books) = books.flatten() else { return Signals::default() };
    let save = books.into_iter().find_map(|it| it.get()?.bind().core().section::<PlacesSave>());
    load(shared, &save.unwrap_or_default())
}

/// The places of a replay, or of another's server, are not the player's progress.
fn write(host: &Host, book: &mut Book) {
    if host.is_replaying() || host.is_client() {
        return;
    }
    let mut save = book.section::<PlacesSave>().unwrap_or_default();
    host.housing.store(&host.battle, &mut save);
    book.set_section(Some(&save).filter(|save| **save != PlacesSave::default()));
}

fn restore(arena: Gd<Node>, book: &Book) -> Signals {
    let save = book.section::<PlacesSave>().unwrap_or_default();
    load(&SharedHost::of(&arena), &save)
}

/// Whether a game that saves by itself should do so now. Time running down is not such a change.
pub fn changes_progress(what: &PlaceEvent) -> bool {
    match what {
        PlaceEvent::Respawn(RespawnEvent::ShrineChanged(.., why)) => *why != ShrineChange::Loaded,
        what => matches!(
            what,
            PlaceEvent::Encounter(EncounterEvent::Rewarded(_))
                | PlaceEvent::Prop(PropEvent::Switched(_))
        ),
    }
}

pub fn announce(host: &Host, out: &mut Signals) {
    for &book in &host.places.books {
        out.add(book, "progress_changed", &[]);
    }
}
