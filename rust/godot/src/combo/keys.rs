//! What a ComboBook can be asked about keys and inputs.

use std::sync::Arc;

use godot::prelude::*;
use riposte_core::{Button, Keys, Rules, WeaponInput};

use super::ComboBook;
use crate::engine::call::CallSite;
use crate::values::{name, name_or_empty, record, steps, text};

#[godot_api(secondary)]
impl ComboBook {
    /// The number for [method BattleFighter.press] of the key with this letter, such as `"K"`. For one
    /// that the data lacks it is -1, and an error.
    #[func]
    fn get_key(&self, id: StringName) -> i64 {
        self.ask("get_key", &id, |book, id| Ok(book.rules().key(id)?.key()))
            .map_or(-1, |it| it as i64)
    }

    /// Every key in the data: its `id`, its number as `key`, its `name`, its `action`, what it
    /// `acts_as` (`light`, `heavy`, `dodge`, `jump` or `guard`), and its own `move` or empty.
    #[func]
    fn get_keys(&self) -> Array<VarDictionary> {
        let describe = |it: &Button| {
            Some(record! {
                "id": name(&it.id),
                "key": it.key()? as i64,
                "name": text(if it.name.is_empty() { &it.id } else { &it.name }),
                "action": name(&it.action),
                "acts_as": name(it.acts_as.id()),
                "move": name_or_empty(it.r#move.as_ref()),
            })
        };
        self.book.rules().keys().iter().filter_map(describe).collect()
    }

    /// A weapon's own inputs: the `input` as text and as `steps`, `when` it applies (`any`, `ground`,
    /// `air`, `running`, `after_dodge` or `after_parry`), whether only `side_on`, and the `move` with
    /// its `name`.
    #[func]
    fn get_inputs(&self, weapon: StringName) -> Array<VarDictionary> {
        self.ask("get_inputs", &weapon, |book, id| {
            let describe = |it: &WeaponInput| {
                let used = book.rules().find_move(&it.r#move)?;
                Ok(record! {
                    "input": it.input.to_string(),
                    "steps": steps(it.input),
                    "when": name(it.when.id()),
                    "side_on": it.side_on,
                    "move": name(&used.id),
                    "name": if used.name.is_empty() { text(&used.id).capitalize() } else { text(&used.name) },
                })
            };
            let inputs = book.rules().weapon(id)?.inputs.iter();
            inputs.filter(|it| book.rules().has_keys(it.input)).map(describe).collect()
        })
    }

    /// A pattern or a string, such as `"L down+H*"`, step by step. Each has its `key`, a second key
    /// `with` it or -1, the held `directions`, the digits of its `motion` and whether that is
    /// `charged`, whether it is a `hold` or a `release`, whether it is `on_beat`, and its `text`.
    #[func]
    fn get_steps(&self, pattern: GString) -> Array<VarDictionary> {
        self.read_keys("get_steps", &pattern).map(steps).unwrap_or_default()
    }
}

impl ComboBook {
    pub fn rules(&self) -> Arc<Rules> {
        self.book.rules().clone()
    }

    pub(super) fn read_keys(&self, method: &'static str, text: &GString) -> Option<Keys> {
        let keys = Keys::parse_tail(&text.to_string());
        CallSite::of(self, method)
            .check(keys.and_then(|it| self.book.rules().check_keys(it).map(|()| it)))
    }
}
