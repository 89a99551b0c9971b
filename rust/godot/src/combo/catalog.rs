//! What a ComboBook can be asked.

use godot::prelude::*;
use riposte_core::{Book, Error, Move};

use super::ComboBook;
use crate::engine::call::CallSite;
use crate::values::{form, name, name_or_empty, names, record, steps, text};

#[godot_api(secondary)]
impl ComboBook {
    /// The ids of all styles.
    #[func]
    fn get_styles(&self) -> Array<StringName> {
        names(self.book.rules().styles().iter().map(|style| &style.id))
    }

    /// What the player reads for a style.
    #[func]
    fn get_style_name(&self, style: StringName) -> GString {
        self.ask("get_style_name", &style, |book, id| Ok(text(&book.rules().style(id)?.name)))
    }

    /// The ids of a style's weapons.
    #[func]
    fn get_weapons(&self, style: StringName) -> Array<StringName> {
        self.ask("get_weapons", &style, |book, id| Ok(names(&book.rules().style(id)?.weapons)))
    }

    /// A style's level, from 1.
    #[func]
    fn get_level(&self, style: StringName) -> i64 {
        self.ask("get_level", &style, Book::level).into()
    }

    /// All the experience earned with a style.
    #[func]
    fn get_experience(&self, style: StringName) -> i64 {
        self.ask("get_experience", &style, Book::experience).into()
    }

    /// How far a style is toward its next level, from 0 to 1.
    #[func]
    fn get_level_progress(&self, style: StringName) -> f64 {
        self.ask("get_level_progress", &style, Book::level_progress)
    }

    /// The ids of a style's combos, known or not, in the catalog's order.
    #[func]
    fn get_combo_ids(&self, style: StringName) -> Array<StringName> {
        self.ask("get_combo_ids", &style, |book, id| {
            book.rules().style(id)?;
            let combos = book.rules().combos().iter().filter(|it| it.style == id);
            Ok(names(combos.filter(|it| book.rules().has_keys(it.keys)).map(|it| &it.id)))
        })
    }

    /// A combo's `id`, `name`, `style`, `tier`, `level`, `keys` (such as `"L L* H*"`), `steps` (as
    /// from [method get_steps]), `finisher`, `power`, `effect` and `needs_specialty`.
    #[func]
    fn get_combo(&self, id: StringName) -> VarDictionary {
        self.ask("get_combo", &id, |book, id| {
            let combo = book.rules().combo(id)?;
            Ok(record! {
                "id": name(&combo.id),
                "name": text(&combo.name),
                "style": name(&combo.style),
                "tier": name(&combo.tier),
                "level": combo.level,
                "keys": combo.keys.to_string(),
                "steps": steps(combo.keys),
                "finisher": name(&combo.finisher),
                "power": combo.power,
                "effect": name_or_empty(combo.effect.as_ref()),
                "needs_specialty": combo.needs_specialty(book.rules()),
            })
        })
    }

    /// Whether its style's level, and the specialty, allow a combo.
    #[func]
    fn knows(&self, id: StringName) -> bool {
        self.ask("knows", &id, |book, id| Ok(book.knows(book.rules().combo(id)?)))
    }

    /// The combo whose finisher a string such as `"L L* H*"` would start now, or empty.
    #[func]
    fn match_keys(&self, keys: GString) -> StringName {
        let string = self.read_keys("match_keys", &keys);
        name_or_empty(string.and_then(|it| self.book.finisher_for(it)).map(|combo| &combo.id))
    }

    /// A combo's mastery points.
    #[func]
    fn get_mastery(&self, id: StringName) -> i64 {
        self.ask("get_mastery", &id, Book::mastery).into()
    }

    /// A combo's rank, from 1.
    #[func]
    fn get_rank(&self, id: StringName) -> i64 {
        self.ask("get_rank", &id, Book::rank).into()
    }

    /// The rank at which a combo is mastered.
    #[func]
    fn get_max_rank(&self) -> i64 {
        self.book.rules().tuning().rank_mastery.len() as i64
    }

    /// How far a combo is toward its next rank, from 0 to 1.
    #[func]
    fn get_rank_progress(&self, id: StringName) -> f64 {
        self.ask("get_rank_progress", &id, Book::rank_progress)
    }

    /// A combo's power times its rank's bonus.
    #[func]
    fn get_power(&self, id: StringName) -> f64 {
        self.ask("get_power", &id, Book::power)
    }

    /// Every form of its data, as [method EnemyBrain.get_form] has them, with whether the player has
    /// `met` it, and how many times they have `countered` it at the first answer.
    #[func]
    fn get_forms(&self) -> Array<VarDictionary> {
        let rules = self.book.rules();
        let describe = |it: &Move| {
            let (mut record, countered) = (form(rules, it)?, self.book.times_countered(&it.id));
            record.set("met", countered.is_some());
            record.set("countered", countered.unwrap_or(0));
            Some(record)
        };
        rules.forms().filter_map(describe).collect()
    }

    /// What the player reads for an effect.
    #[func]
    fn get_effect_name(&self, effect: StringName) -> GString {
        self.ask("get_effect_name", &effect, |book, id| Ok(text(&book.rules().effect(id)?.name)))
    }
}

impl ComboBook {
    /// An unknown id is an error, and gives zero or nothing.
    pub(super) fn ask<T: Default>(
        &self,
        method: &'static str,
        id: &StringName,
        question: impl FnOnce(&Book, &str) -> Result<T, Error>,
    ) -> T {
        CallSite::of(self, method).check(question(&self.book, &id.to_string())).unwrap_or_default()
    }
}
