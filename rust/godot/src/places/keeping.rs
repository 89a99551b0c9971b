//! An arena keeps its places in the saves of its fighters' books.

use godot::prelude::*;
use riposte_adventure::PlacesSave;
use riposte_core::{Book, EncounterEvent, PlaceEvent, PropEvent, RespawnEvent, ShrineChange};

use crate::combo::{ComboBook, Keeper};
use crate::node::{Link, later};
use crate::signals::Signals;
use crate::stage::{Floor, Stage};

/// Recalls once the scene is ready, so that its scripts have connected, and before it is drawn.
pub fn recall_soon(stage: &Stage) {
    let first = stage.change_quietly(|floor| {
        (!std::mem::replace(&mut floor.map.is_recall_due, true)).then(|| floor.arena.get())?
    });
    if let Some(arena) = first.flatten() {
        later(&arena, |arena| {
            let stage = Stage::of(&arena);
            stage.change_quietly(|floor| floor.map.is_recall_due = false);
            recall(&stage);
        });
    }
}

/// Gives the places that have come since the last time what the save has of them.
pub fn recall(stage: &Stage) {
    if stage.read(|floor| floor.map.wants_books && !floor.is_replaying()) != Some(true) {
        return;
    }
    find_books(stage);
    let books = stage.read(|floor| floor.map.has_newcomers.then(|| floor.map.books.clone()));
    let books: Vec<_> = books.flatten().into_iter().flatten().filter_map(Link::get).collect();
    if books.is_empty() {
        return;
    }
    let save = books.iter().find_map(|book| book.bind().core().section::<PlacesSave>());
    stage.edit(|floor| {
        floor.map.has_newcomers = false;
        floor.housing.restore_new(&mut floor.battle, &save.unwrap_or_default());
    });
}

fn find_books(stage: &Stage) {
    let (mut arena, mut new) = (Link::default(), Vec::new());
    stage.change_quietly(|floor| {
        if !std::mem::take(&mut floor.books_changed) {
            return;
        }
        let chosen =
            floor.map.households.iter().filter_map(|it| it.get()).map(|it| it.bind().chosen_book());
        let found: Vec<_> =
            chosen.chain(floor.actors.values().map(|actor| actor.book.recast())).collect();
        floor.map.books.retain(|book| book.get().is_some());
        for book in found {
            if !floor.map.books.contains(&book) && book.get().is_some() {
                floor.map.books.push(book);
                floor.map.is_kept = false;
                new.push(book);
            }
        }
        arena = floor.arena;
    });
    for mut book in new.into_iter().filter_map(Link::get) {
        ComboBook::add_keeper(&mut book, Keeper { node: arena, store, restore });
    }
}

/// Has the books take note now, since a place or the whole fight is about to go. A level's
/// places go together, and only the first has anything new to tell.
pub fn keep_places(floor: &mut Floor) {
    if !floor.map.wants_books || std::mem::replace(&mut floor.map.is_kept, true) {
        return;
    }
    for mut book in floor.map.books.iter().filter_map(|book| book.get()) {
        book.bind_mut().keep(|book| write(floor, book));
    }
}

/// A replay ends first, or the fight that it has set aside would know nothing of this.
fn load(stage: &Stage, save: &PlacesSave) -> Signals {
    let mut signals = stage.end_replay();
    let restored = stage.change(|floor| {
        floor.map.pins.values_mut().for_each(|pin| pin.has_paid = false);
        floor.map.is_kept = false;
        floor.housing.restore(&mut floor.battle, save);
    });
    signals.append(restored.map(|((), signals)| signals).unwrap_or_default());
    signals
}

/// A new adventure finds every place as new, or a quest could ask for a fight that is over.
pub fn forget(adventure: &Gd<Node>, book: Link<ComboBook>) -> Signals {
    let stage = adventure.is_inside_tree().then(|| Stage::of(adventure));
    let signals = stage.as_ref().map(|it| load(it, &PlacesSave::default())).unwrap_or_default();
    let books = stage.and_then(|it| it.read(|floor| floor.map.books.clone())).unwrap_or_default();
    for mut book in books.into_iter().chain([book]).filter_map(Link::get) {
        book.bind_mut().keep(|book| book.set_section::<PlacesSave>(None));
    }
    signals
}

fn store(arena: Gd<Node>, book: &mut Book) {
    Stage::of(&arena).read(|floor| write(floor, book));
}

/// A replay's places are not the player's progress.
fn write(floor: &Floor, book: &mut Book) {
    if floor.is_replaying() {
        return;
    }
    let mut save = book.section::<PlacesSave>().unwrap_or_default();
    floor.housing.store(&floor.battle, &mut save);
    book.set_section(Some(&save).filter(|save| **save != PlacesSave::default()));
}

fn restore(arena: Gd<Node>, book: &Book) -> Signals {
    let save = book.section::<PlacesSave>().unwrap_or_default();
    load(&Stage::of(&arena), &save)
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

pub fn announce(floor: &Floor, out: &mut Signals) {
    floor.map.books.iter().for_each(|&book| out.add(book, "progress_changed", &[]));
}
