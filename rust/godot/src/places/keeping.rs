//! An arena keeps its places in the saves of its fighters' books.

use godot::prelude::*;
use riposte_core::{Book, PlaceEvent, PlacesSave, ShrineChange};

use crate::arena::BattleArena;
use crate::combo::{ComboBook, Keeper};
use crate::node::Link;
use crate::signals::Signals;
use crate::stage::{Floor, Stage};

/// Recalls once the scene is ready, so that its scripts have connected, and before it is drawn.
pub fn recall_soon(stage: &Stage) {
    let arena = stage.read(|floor| floor.arena).unwrap_or_default();
    let later = Callable::from_fn("recall places", move |_| {
        arena.get().map(|arena| arena.bind().stage()).into_iter().for_each(|stage| recall(&stage));
    });
    later.call_deferred(&[]);
}

/// Gives the places that have come since the last time what the save has of them.
pub fn recall(stage: &Stage) {
    let is_due = |floor: &Floor| {
        let map = &floor.map;
        map.wants_books && (map.has_newcomers || map.fighters_searched != floor.actors.len())
    };
    if stage.read(is_due) != Some(true) {
        return;
    }
    let books = find_books(stage);
    if books.is_empty() || stage.read(|floor| floor.map.has_newcomers) != Some(true) {
        return;
    }
    let save = books.iter().find_map(|book| book.bind().core().section::<PlacesSave>());
    stage.edit(|floor| {
        floor.map.has_newcomers = false;
        floor.battle.recall_places(&save.unwrap_or_default());
    });
}

fn find_books(stage: &Stage) -> Vec<Gd<ComboBook>> {
    let (mut arena, mut new, mut all) = (Link::default(), Vec::new(), Vec::new());
    stage.edit(|floor| {
        let chosen =
            floor.map.households.iter().filter_map(|it| it.get()).map(|it| it.bind().chosen_book());
        let found: Vec<_> = chosen.chain(floor.actors.values().map(|actor| actor.book)).collect();
        floor.map.books.retain(|book| book.get().is_some());
        for book in found {
            if !floor.map.books.contains(&book) && book.get().is_some() {
                floor.map.books.push(book);
                new.push(book);
            }
        }
        floor.map.fighters_searched = floor.actors.len();
        (arena, all) = (floor.arena, floor.map.books.clone());
    });
    for mut book in new.into_iter().filter_map(Link::get) {
        ComboBook::add_keeper(&mut book, Keeper { node: arena.recast(), store, restore });
    }
    all.into_iter().filter_map(Link::get).collect()
}

impl Floor {
    /// Has the books take note now, since a place or the whole fight is about to go.
    pub fn keep_places(&self) {
        for mut book in self.map.books.iter().filter_map(|book| book.get()) {
            book.bind_mut().keep(|book| write(self, book));
        }
    }
}

/// A new adventure finds every place as new, or a quest could ask for a fight that is over.
pub fn forget(adventure: &Node, book: Link<ComboBook>) -> Signals {
    let stage = adventure.is_inside_tree().then(|| BattleArena::stage_above(adventure));
    let restored = stage.and_then(|it| {
        it.change(|floor| {
            floor.battle.restore_places(&PlacesSave::default());
            floor.map.books.clone()
        })
    });
    let (books, signals) = restored.unwrap_or_default();
    for mut book in books.into_iter().chain([book]).filter_map(Link::get) {
        book.bind_mut().keep(|book| book.set_section::<PlacesSave>(None));
    }
    signals
}

fn stage_of(arena: Gd<Node>) -> Option<Stage> {
    Some(arena.try_cast::<BattleArena>().ok()?.bind().stage())
}

fn store(arena: Gd<Node>, book: &mut Book) {
    stage_of(arena).and_then(|stage| stage.read(|floor| write(floor, book)));
}

/// A replay's places are not the player's progress.
fn write(floor: &Floor, book: &mut Book) {
    if floor.is_replaying() {
        return;
    }
    let mut save = book.section::<PlacesSave>().unwrap_or_default();
    floor.battle.store_places(&mut save);
    book.set_section(Some(&save).filter(|save| **save != PlacesSave::default()));
}

fn restore(arena: Gd<Node>, book: &Book) -> Signals {
    let save = book.section::<PlacesSave>().unwrap_or_default();
    let restored =
        stage_of(arena).and_then(|it| it.change(|floor| floor.battle.restore_places(&save)));
    restored.map(|((), signals)| signals).unwrap_or_default()
}

/// Whether a game that saves by itself should do so now. Time running down is not such a change.
pub fn changes_progress(what: &PlaceEvent) -> bool {
    use PlaceEvent::*;
    match what {
        ShrineChanged(.., why) => *why != ShrineChange::Loaded,
        what => matches!(what, Rewarded(_) | Switched(_) | HomeGained(_) | RentEnded(_)),
    }
}

pub fn announce(floor: &Floor, out: &mut Signals) {
    floor.map.books.iter().for_each(|&book| out.add(book, "progress_changed", &[]));
}
