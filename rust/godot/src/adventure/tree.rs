//! An adventure's life in the tree: which fighter and book it works with, and its part in saves.

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::init::is_main_thread;
use godot::prelude::*;
use riposte_adventure::Resume;
use riposte_core::{Book, Pool, Reward};

use super::{BattleAdventure, Listener, listeners, pickup, rewards};
use crate::combo::{ComboBook, SaveHook};
use crate::engine::call::CallSite;
use crate::engine::node::{
    Link, ancestors, in_editor, is_processing, later, outermost_scene, unbound,
};
use crate::engine::signals::Signals;
use crate::engine::ticker::BattleTicker;
use crate::fighter::BattleFighter;
use crate::host::{DEFAULT_PIXELS_PER_METER, SharedHost};
use crate::space::is_spatial;
use crate::wiring::Siblings;

/// The name under which the starting items are given once.
const STARTING_ITEMS: &str = "starting_items";

#[derive(Default)]
pub struct TreeState {
    pub chosen_fighter: Link<BattleFighter>,
    pub chosen_book: Link<ComboBook>,
    pub player: Link<BattleFighter>,
    pub book: Link<ComboBook>,
    /// Where the last load said to go on.
    pub loaded_resume: Option<Resume>,
    /// Whether a load has yet to reach the player's body, which until then tells nothing true.
    pub arriving: bool,
    /// Whether `loaded` is still to be emitted.
    pub unannounced: bool,
    /// Whether its whole scene is in the tree.
    pub is_settled: bool,
    is_listening: bool,
    /// The scene that it entered with. A scene that is being freed no longer says whose it is.
    first_scene: String,
    /// Whether its scene has only just been reloaded, which starts it over.
    pub is_restart: bool,
    /// The frame in which it entered the tree.
    entered_in: u64,
    /// Where the player stood when a new game began. That belongs to the old game.
    old_position: Option<Vec<f32>>,
    ticker: Link<BattleTicker>,
}

impl BattleAdventure {
    pub(super) fn follow_tree(&mut self, what: NodeNotification) {
        use NodeNotification as Note;
        match what {
            _ if in_editor() => crate::host::follow_siblings(self, what),
            Note::ENTER_TREE => {
                self.tree.is_listening = true;
                self.tree.entered_in = Engine::singleton().get_process_frames();
                unbound(self, |this| {
                    // Another adventure may have had the book meanwhile.
                    let book = this.bind().tree.book.get();
                    if book.is_some_and(|it| !it.bind().has_save_hook(Link::to(&this).cast())) {
                        this.clone().bind_mut().tree.book = Link::default();
                    }
                    Self::find_links(&this);
                });
                self.listen();
                self.give_starting_items();
                let known = self.tree.ticker;
                let ticker =
                    BattleTicker::keep_under(&mut self.base_mut(), known, pickup::take_touched);
                self.tree.ticker = ticker;
            }
            Note::POST_ENTER_TREE => {
                self.tree.is_settled = true;
                self.tree.first_scene = self.scene_file();
                unbound(self, |this| {
                    Self::find_links(&this);
                    let mut signals = Self::follow_up(&this);
                    signals.then(|| pickup::refresh_all(false));
                    signals.emit();
                });
            }
            Note::EXIT_TREE => {
                self.tree.is_settled = false;
                self.leave_with_book();
                if let Some(mut book) = self.tree.book.get() {
                    book.bind_mut().adventure_left_in =
                        Some(Engine::singleton().get_process_frames());
                }
                self.tree.is_listening = false;
                listeners::remove(Link::to(&self.to_gd()));
                // Its pick-ups may have another adventure to wait for.
                if let Some(other) = Self::all().first() {
                    later(other, |_| pickup::refresh_all(false));
                }
                for it in Self::all().iter() {
                    later(it, Self::take_back_book);
                }
            }
            Note::PAUSED | Note::UNPAUSED => {
                for it in Self::all().iter() {
                    later(it, Self::take_back_book);
                }
            }
            // It is out of the tree, and has left its progress with its book.
            _ if !is_main_thread() => {}
            Note::UNPARENTED => self.change_player(Link::default()),
            Note::PREDELETE => self.leave_with_book(),
            _ => {}
        }
    }

    /// Adventures may share a book, as an overworld's and a dungeon's do. One that plays on takes
    /// the book, with its progress, from one that has stopped.
    fn take_back_book(mut this: Gd<Self>) {
        let Some(book) = this.bind().tree.book.get() else { return };
        let has_it =
            |it: &Gd<Self>| is_processing(it) && book.bind().has_save_hook(Link::to(it).cast());
        if is_processing(&this) && !Self::all().iter().any(has_it) {
            this.bind_mut().tree.book = Link::default();
            Self::rewire(this);
        }
    }

    /// For `wiring`, after a fighter or a book has come or gone.
    pub fn rewire_all() {
        let is_settled = |it: &Gd<Self>| it.is_instance_valid() && it.bind().tree.is_settled;
        Self::all().into_iter().filter(is_settled).for_each(Self::rewire);
    }

    pub(super) fn rewire(this: Gd<Self>) {
        if !in_editor() && Self::find_links(&this) && this.bind().tree.is_settled {
            // A fighter that is joining its arena has still to take its own settings.
            let me = Link::to(&this);
            let finish = move |_: &[&Variant]| Self::follow(me, |_| true).emit();
            let is_joining = this.bind().tree.player.get().is_some_and(|it| !it.is_node_ready());
            match is_joining {
                true => Callable::from_fn("outfit", finish).call_deferred(&[]),
                false => Self::follow(me, |_| true).emit(),
            }
        }
    }

    /// Says whether the fighter or the book is another.
    pub(super) fn find_links(this: &Gd<Self>) -> bool {
        let mut node = this.clone();
        let siblings = this.get_parent().map(Siblings::under);
        let (player, book) = {
            let tree = &this.bind().tree;
            let player = tree.chosen_fighter.get().or_else(|| siblings.as_ref()?.first());
            let book = tree.chosen_book.get().or_else(|| siblings.as_ref()?.first());
            (Link::maybe(player.as_ref()), book.or_else(|| player?.bind().handle().book().get_as()))
        };
        let (old_player, old_book) = (this.bind().tree.player, this.bind().tree.book);
        node.bind_mut().change_player(player);
        let is_new_book = Link::maybe(book.as_ref()) != old_book;
        if is_new_book {
            Self::change_book(&mut node, book);
        }
        player != old_player || is_new_book
    }

    fn change_player(&mut self, player: Link<BattleFighter>) {
        let before = std::mem::replace(&mut self.tree.player, player);
        if before == player {
            return;
        }
        self.core.reapply();
        self.listen();
        let Some(handle) = before.get().map(|it| it.bind().handle()) else { return };
        let dismissed =
            handle.shared.change(|host| self.core.remove_from(&mut host.battle, handle.id));
        if let Some((_, signals)) = dismissed {
            unbound(self, |_| signals.emit());
        }
    }

    fn change_book(this: &mut Gd<Self>, book: Option<Gd<ComboBook>>) {
        let me = Link::to(this).cast();
        this.bind_mut().leave_with_book();
        let before = std::mem::replace(&mut this.bind_mut().tree.book, Link::maybe(book.as_ref()));
        before
            .get()
            .into_iter()
            .for_each(|mut it| it.bind_mut().drop_save_hooks(|node| node == me));
        let Some(mut book) = book else { return };
        // The adventure of the scene before may still be there, and hands over.
        ComboBook::gather(&book);
        book.bind_mut().drop_save_hooks(|node| node.cast::<Self>().get().is_some());
        ComboBook::add_save_hook(&mut book, SaveHook { node: me, store, restore });
        let mut node = this.bind_mut();
        let mut saved = node.core.clone();
        if saved.restore_from(book.bind().core()) {
            node.core = saved;
            node.note_load();
            let left_in = book.bind().adventure_left_in;
            let now = Engine::singleton().get_process_frames();
            node.tree.is_restart = left_in.is_some_and(|it| it + 2 >= now);
        }
    }

    fn leave_with_book(&mut self) {
        let me = Link::to(&self.to_gd()).cast();
        if let Some(mut book) = self.tree.book.get().filter(|it| it.bind().has_save_hook(me)) {
            book.bind_mut().keep(|book| self.store_in(book));
        }
    }

    pub(super) fn listen(&self) {
        if self.tree.is_listening {
            let arena = SharedHost::of(&self.to_gd()).read(|host| host.arena);
            let (node, player) = (Link::to(&self.to_gd()), self.tree.player);
            listeners::put(Listener {
                node,
                player,
                party: self.party,
                arena: arena.unwrap_or_default(),
            });
        }
    }

    /// After the core's state has been replaced.
    pub(super) fn note_load(&mut self) {
        (self.tree.old_position, self.tree.is_restart) = (None, false);
        self.tree.loaded_resume = self.core.resume().cloned();
        (self.tree.arriving, self.tree.unannounced) = (self.core.resume().is_some(), true);
        self.give_starting_items();
    }

    /// After a reset in mid-game. One as the scene starts finds the player where a new game begins.
    pub(super) fn note_new_game(&mut self) {
        let has_played = self.tree.entered_in < Engine::singleton().get_process_frames();
        self.tree.old_position = self.body().filter(|_| has_played).map(position_of);
    }

    /// Whether the player has yet to walk away from where the old game left them.
    fn is_at_old_position(&self, body: &Gd<Node>) -> bool {
        let now = position_of(body.clone());
        let near = if now.len() == 2 { 2.0 * DEFAULT_PIXELS_PER_METER } else { 2.0 };
        let old = self.tree.old_position.as_ref();
        old.is_some_and(|old| old.iter().zip(&now).all(|(old, now)| (old - now).abs() < near))
    }

    fn give_starting_items(&mut self) {
        if !self.tree.is_listening || self.core.was_given(STARTING_ITEMS) {
            return;
        }
        let items = rewards::check_items(&self.starting_items, self.core.rules());
        // In the order written, since the first for each slot is the one that is equipped.
        for (id, count) in CallSite::of(self, STARTING_ITEMS).check(items).unwrap_or_default() {
            _ = self.core.add_item(&id, count);
            _ = self.core.give(&Reward::default(), Some(STARTING_ITEMS));
        }
        self.core.take_events();
    }

    /// The fighter, unless it is acting in a replay, where it can't be given or take anything.
    pub(super) fn live_player(&self) -> Option<Gd<BattleFighter>> {
        let player = self.tree.player.get()?;
        let is_shown = player.bind().handle().shared.read(|host| host.is_replaying())?;
        (!is_shown).then_some(player)
    }

    /// The fighter's parent, or with no fighter its own.
    pub(super) fn body(&self) -> Option<Gd<Node>> {
        let parent = match self.tree.player.get() {
            Some(_) => self.live_player()?.get_parent(),
            None => self.base().get_parent(),
        };
        parent.filter(|it| it.is_inside_tree() && is_spatial(it))
    }

    pub(super) fn place_name(&self) -> String {
        if !self.place.is_empty() {
            self.place.to_string()
        } else if self.tree.is_settled || self.tree.first_scene.is_empty() {
            self.scene_file()
        } else {
            self.tree.first_scene.clone()
        }
    }

    /// The file of the scene that the player is in, or that a script has spawned them into.
    fn scene_file(&self) -> String {
        let Some(body) = self.body() else { return String::new() };
        let has_file = |it: &Gd<Node>| !it.get_scene_file_path().is_empty();
        let scene = outermost_scene(&body).or_else(|| {
            let around = ancestors(&body).find(has_file);
            around.map(|it| outermost_scene(&it).unwrap_or(it))
        });
        let current = || body.get_tree_or_null()?.get_current_scene().filter(has_file);
        scene.or_else(current).unwrap_or(body.clone()).get_scene_file_path().to_string()
    }

    pub(super) fn player_health(&self) -> Option<f64> {
        self.tree.player.get()?.bind().handle().view(|it, _| it.amount(Pool::Health))
    }

    fn store_in(&mut self, book: &mut Book) {
        let body = self.body().filter(|it| !self.tree.arriving && !self.is_at_old_position(it));
        if let Some(body) = body {
            self.tree.old_position = None;
            let health = self.player_health();
            let resume = match self.core.resume() {
                // A dead player resumes with full health, where the save before was made.
                before if health == Some(0.0) => before
                    .map_or_else(Resume::default, |it| Resume::new(&it.place, &it.position, None)),
                _ => Resume::new(&self.place_name(), &position_of(body), health),
            };
            self.core.set_resume(resume);
        }
        self.core.store_in(book);
    }
}

fn store(node: Gd<Node>, book: &mut Book) {
    node.cast::<BattleAdventure>().bind_mut().store_in(book);
}

fn restore(node: Gd<Node>, book: &Book) -> Signals {
    let (mut this, mut signals) = (node.cast::<BattleAdventure>(), Signals::default());
    let me = Link::to(&this);
    let mut node = this.bind_mut();
    let is_saved = node.core.restore_from(book);
    node.note_load();
    if !is_saved {
        node.note_new_game();
    }
    signals.then(move || BattleAdventure::follow(me, |_| true).emit());
    signals
}

fn position_of(body: Gd<Node>) -> Vec<f32> {
    match body.try_cast::<Node2D>() {
        Ok(flat) => flat.get_global_position().to_array().into(),
        Err(solid) => solid.cast::<Node3D>().get_global_position().to_array().into(),
    }
}
