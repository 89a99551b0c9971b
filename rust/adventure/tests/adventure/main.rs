//! The adventure's rules, on data of their own, so that tuning the built-in items breaks none.

mod bag;
mod conservation;
mod crafting;
mod fighting;
mod gear;
mod homes;
mod loading;
mod objectives;
mod releases;
mod saving;

// The core's own test battles, of which these tests need only a part.
#[allow(dead_code)]
#[path = "../../../core/tests/rules/places/land.rs"]
mod land;
#[allow(dead_code)]
#[path = "../../../core/tests/rules/yard.rs"]
mod yard;

use std::sync::{Arc, LazyLock};

use riposte_adventure::*;
use riposte_core::*;

use crate::yard::*;

const DATA: &str = include_str!("adventure.ron");

fn rules(text: &str) -> Arc<Rules> {
    load("test.ron", text.as_bytes()).unwrap()
}

fn data() -> Arc<Rules> {
    static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules(DATA));
    Arc::clone(&RULES)
}

fn carrying(items: &[(&str, u32)]) -> Adventure {
    let mut adventure = Adventure::new(data());
    items.iter().for_each(|(id, count)| adventure.add_item(id, *count).unwrap());
    adventure.take_events();
    adventure
}

fn resize(adventure: &mut Adventure, bag_slots: u32, artifact_slots: u32) {
    let mut capacity = Capacity::default();
    (capacity.bag_slots, capacity.artifact_slots) = (bag_slots, artifact_slots);
    adventure.set_capacity(capacity);
}

fn reward(text: &str) -> Reward {
    ron::from_str(text).unwrap()
}

fn in_slot<'a>(adventure: &'a Adventure, slot: &str) -> Vec<&'a str> {
    adventure.equipped(slot).map(|item| item.id.as_str()).collect()
}

fn save_of(adventure: &Adventure) -> String {
    let mut book = Book::default();
    adventure.store_in(&mut book);
    book.save_text()
}

fn load_into(adventure: &mut Adventure, save: &str) {
    let mut book = Book::default();
    book.load_save("save.ron", save.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{save}"));
    adventure.restore_from(&book);
}

/// As after quitting and going on.
fn reloaded(adventure: &Adventure) -> Adventure {
    let mut next = Adventure::new(Arc::clone(adventure.rules()));
    next.set_capacity(adventure.capacity());
    load_into(&mut next, &save_of(adventure));
    next
}

#[track_caller]
fn assert_denied(
    adventure: &mut Adventure,
    expected: Denial,
    act: impl FnOnce(&mut Adventure) -> Result<(), Denial>,
) {
    adventure.take_events();
    let before = save_of(adventure);
    assert_eq!(act(adventure), Err(expected));
    assert_eq!((save_of(adventure), adventure.take_events()), (before, Vec::new()));
}

/// An adventure and a battle, kept in step as a game keeps them.
struct Field {
    yard: Yard,
    adventure: Adventure,
}

impl Field {
    fn new(adventure: Adventure) -> Self {
        let mut field = Self { yard: Yard::with(&Book::new(data())), adventure };
        field.follow();
        field
    }

    fn hero(&self) -> FighterView<'_> {
        self.yard.view(self.yard.player)
    }

    fn follow(&mut self) {
        let events: Vec<_> = self.yard.battle.take_events().collect();
        self.adventure.observe(&self.yard.battle, self.yard.player, &events);
        self.adventure.apply_to(&mut self.yard.battle, self.yard.player).unwrap();
    }

    fn pass(&mut self, millis: i64) {
        for _ in 0..millis / 10 {
            let events: Vec<_> = self.yard.battle.step(ms(10), &mut OpenField).collect();
            self.adventure.observe(&self.yard.battle, self.yard.player, &events);
            self.adventure.pass_time(ms(10));
            self.follow();
        }
    }

    fn use_item(&mut self, item: &str) -> Result<(), Denial> {
        let used = self.adventure.use_item(item, Some((&mut self.yard.battle, self.yard.player)));
        self.follow();
        used
    }

    fn hit(&mut self, target: FighterId, damage: f64, by: Option<FighterId>) {
        self.yard.battle.take_hit(target, damage, by).unwrap();
        self.follow();
    }

    fn tap(&mut self, key: Key) {
        self.yard.battle.press(self.yard.player, key).unwrap();
        self.yard.battle.release(self.yard.player, key).unwrap();
        self.follow();
    }

    fn kill(&mut self, archetype: &str) {
        let foe = self.yard.puppet(archetype, 30.0, 0.0);
        self.hit(foe, 1e6, Some(self.yard.player));
    }
}
