//! Nothing is made or lost but by the data's own rules, whatever the order of calls.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;

const ITEMS: [&str; 12] = [
    "gold",
    "ore",
    "pelt",
    "pebble",
    "tongs",
    "hatchet",
    "keen_hatchet",
    "coat",
    "sling",
    "salve",
    "brew",
    "club",
];
const RECIPES: [&str; 4] = ["keen_hatchet", "coat", "salve", "pebble"];

#[derive(Clone, Debug)]
enum Act {
    PickUp { item: &'static str, count: u32, chest: Option<u8> },
    Craft(&'static str),
    Use(&'static str),
    Discard(&'static str, u32),
    Equip(&'static str),
    Resize(u32),
    Save,
    Load,
}

fn act() -> impl Strategy<Value = Act> {
    let item = || prop::sample::select(&ITEMS[..]);
    let pick_up = (item(), 1..9_u32, prop::option::of(0..6_u8));
    prop_oneof![
        8 => pick_up.prop_map(|(item, count, chest)| Act::PickUp { item, count, chest }),
        5 => prop::sample::select(&RECIPES[..]).prop_map(Act::Craft),
        3 => prop::sample::select(&ITEMS[8..]).prop_map(Act::Use),
        2 => (item(), 1..6_u32).prop_map(|(item, count)| Act::Discard(item, count)),
        1 => item().prop_map(Act::Equip),
        1 => (0..30_u32).prop_map(Act::Resize),
        2 => Just(Act::Save),
        1 => Just(Act::Load),
    ]
}

/// The count that a bookkeeper would keep, who knows nothing of slots.
#[derive(Clone, Default)]
struct Tally {
    owned: BTreeMap<Id, i64>,
    chests: BTreeSet<u8>,
}

impl Tally {
    fn add(&mut self, item: &str, count: i64) {
        *self.owned.entry(item.into()).or_default() += count;
    }
}

fn carry_out(act: &Act, field: &mut Field, tally: &mut Tally) {
    let it = &mut field.adventure;
    match *act {
        Act::PickUp { item, count, chest } => {
            let mut prize = Reward::default();
            prize.items.insert(item.into(), count);
            let is_new = chest.is_none_or(|chest| tally.chests.insert(chest));
            assert_eq!(it.give(&prize, chest.map(|it| it.to_string()).as_deref()), Ok(is_new));
            tally.add(item, if is_new { count.into() } else { 0 });
        }
        Act::Craft(id) => {
            if it.craft(id).is_ok() {
                let recipe = it.rules().recipe(id).unwrap();
                recipe.needs.iter().for_each(|(id, count)| tally.add(id, -i64::from(*count)));
                tally.add(&recipe.makes, recipe.count.into());
            }
        }
        Act::Use(item) => {
            field.yard.battle.set_pool(field.yard.player, Pool::Health, 1.0).unwrap();
            if field.use_item(item).is_ok() {
                field.pass(if item == "sling" { 800 } else { 0 });
                tally.add(if item == "sling" { "pebble" } else { item }, -1);
            }
        }
        Act::Discard(item, count) => {
            tally.add(item, it.discard(item, count).map_or(0, |()| -i64::from(count)));
        }
        Act::Equip(item) => _ = it.equip(item),
        Act::Resize(slots) => resize(it, slots, 3),
        Act::Save | Act::Load => {}
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn items_are_conserved(slots in 0..30_u32, acts in prop::collection::vec(act(), 0..70)) {
        let (mut field, mut tally) = (Field::new(carrying(&[])), Tally::default());
        resize(&mut field.adventure, slots, 3);
        field.adventure.give(&reward(r#"(recipes: ["coat"])"#), None).unwrap();
        field.adventure.set_station(Some("forge"));
        let mut saved = (save_of(&field.adventure), tally.clone());
        for act in &acts {
            let before = field.adventure.clone();
            carry_out(act, &mut field, &mut tally);
            let it = &mut field.adventure;
            match act {
                Act::Save => {
                    saved = (save_of(it), tally.clone());
                    prop_assert_eq!(&save_of(&reloaded(it)), &saved.0);
                }
                Act::Load => {
                    load_into(it, &saved.0);
                    tally = saved.1.clone();
                }
                _ => prop_assert!(it.used_slots() <= it.capacity().bag_slots.max(before.used_slots())),
            }
            let news = it.take_events();
            for item in ITEMS {
                let owned = i64::from(it.count(item) + it.count_waiting(item));
                prop_assert_eq!(owned, tally.owned.get(item).copied().unwrap_or(0), "{}", item);
                prop_assert!(it.count(item) > 0 || !it.is_equipped(item));
                let told = news.iter().map(|news| match news {
                    AdventureEvent::Gained(id, count) if id == item => i64::from(*count),
                    AdventureEvent::Lost(id, count) if id == item => -i64::from(*count),
                    _ => 0,
                });
                let change = i64::from(it.count(item)) - i64::from(before.count(item));
                prop_assert!(matches!(act, Act::Load) || told.sum::<i64>() == change, "{}", item);
            }
            prop_assert!(it.count("pebble") <= 10);
        }
    }
}
