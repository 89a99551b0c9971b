//! Rewards as scripts and the inspector write them.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use riposte_adventure::AdventureRules;
use riposte_core::{Error, Id, Reward, Rules};

const MOST: f64 = 1e9;

pub fn count_from(count: i64) -> Result<u32, Error> {
    Error::check_range("a count", count as f64, 0.0..=MOST).map(|count| count as u32)
}

/// JSON and sliders give whole numbers as floats.
fn whole(what: &str, value: &Variant) -> Result<u32, String> {
    let number = value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|it| it as f64));
    let number = number.ok().filter(|it| it.fract() == 0.0 && (0.0..=MOST).contains(it));
    let quoted = || godot::global::var_to_str(value);
    let fault = || format!("{what} must be a whole number from 0 to {MOST}, not {}", quoted());
    number.map(|it| it as u32).ok_or_else(fault)
}

fn id_from(value: &Variant) -> Result<Id, String> {
    let is_text = matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME);
    let id = Some(value.to_string()).filter(|id| is_text && !id.is_empty());
    id.map(Id::from).ok_or_else(|| format!("an id must be some text, not \"{value}\""))
}

fn ids_from(key: &str, value: &Variant) -> Result<Vec<Id>, String> {
    if let Ok(packed) = value.try_to::<PackedStringArray>() {
        return packed.as_slice().iter().map(|id| id_from(&id.to_variant())).collect();
    }
    let list = value.try_to::<AnyArray>().map_err(|_| format!("{key} must be an Array of ids"))?;
    list.iter_shared().map(|id| id_from(&id)).collect()
}

fn counted(id: &Variant, count: &Variant) -> Result<(Id, u32), String> {
    let id = id_from(id)?;
    whole(&format!("the count of \"{id}\""), count).map(|count| (id, count))
}

fn counts_from(items: &AnyDictionary) -> Result<Vec<(Id, u32)>, String> {
    items.iter_shared().map(|(id, count)| counted(&id, &count)).collect()
}

/// Ids with counts, in the order written.
pub fn check_items(items: &AnyDictionary, rules: &Rules) -> Result<Vec<(Id, u32)>, String> {
    let counts = counts_from(items)?;
    counts.iter().try_for_each(|(id, _)| rules.item(id).map(drop)).map_err(|it| it.to_string())?;
    Ok(counts)
}

pub fn reward_from(items: &AnyDictionary, experience: i64) -> Result<Reward, String> {
    let mut reward = Reward::default();
    reward.items = counts_from(items)?.into_iter().collect();
    reward.experience = whole("experience", &experience.to_variant())?;
    Ok(reward)
}

/// `items` may also be the list that an adventure's own records hold.
pub fn read_reward(written: &AnyDictionary) -> Result<Reward, String> {
    const ITEMS: &str = "items must be a Dictionary of ids, each with a count";
    let listed = |record: Variant| {
        let record = record.try_to::<AnyDictionary>().map_err(|_| ITEMS)?;
        counted(&record.get("id").ok_or(ITEMS)?, &record.get("count").ok_or(ITEMS)?)
    };
    let mut reward = Reward::default();
    for (key, value) in written.iter_shared() {
        match key.to_string().as_str() {
            "items" => {
                let counts = match value.try_to::<AnyArray>() {
                    Ok(list) => list.iter_shared().map(listed).collect(),
                    Err(_) => counts_from(&value.try_to().map_err(|_| ITEMS)?),
                };
                for (id, count) in counts? {
                    let total = reward.items.entry(id).or_default();
                    *total = total.saturating_add(count);
                }
            }
            "experience" => reward.experience = whole("experience", &value)?,
            "recipes" => reward.recipes = ids_from("recipes", &value)?,
            "passives" => reward.passives = ids_from("passives", &value)?,
            "flags" => reward.flags = ids_from("flags", &value)?,
            other => {
                let keys = "items, experience, recipes, passives and flags";
                return Err(format!("a reward has no \"{other}\"; its keys are {keys}"));
            }
        }
    }
    Ok(reward)
}
