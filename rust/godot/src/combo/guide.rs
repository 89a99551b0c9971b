//! What a ComboBook can tell a player about effects, ranks and timing.

use godot::classes::TranslationServer;
use godot::prelude::*;
use riposte_core::Wording;

use super::ComboBook;
use crate::engine::call::CallSite;
use crate::values::{name, record, text};

#[godot_api(secondary)]
impl ComboBook {
    /// What an effect does, already translated: its `text` in the data, or else sentences made from
    /// its parts.
    #[func]
    fn get_effect_text(&self, effect: StringName) -> GString {
        self.ask("get_effect_text", &effect, |book, id| {
            Ok(text(&book.rules().effect(id)?.summary(book.rules(), Wording(&translate))))
        })
    }

    /// A rank's power and the perks that begin at it, already translated.
    #[func]
    fn get_rank_text(&self, rank: i64) -> GString {
        let summary = self.book.rules().rank_summary(rank, Wording(&translate));
        text(&CallSite::of(self, "get_rank_text").check(summary).unwrap_or_default())
    }

    /// What keeps a known combo from coming when every key is on the beat, or empty: the other
    /// `combo`, whether that one `holds` it or comes instead, and `off_beat`, the steps to press off
    /// the beat, from 0. There are none if no timing helps.
    #[func]
    fn get_rival(&self, id: StringName) -> VarDictionary {
        self.ask("get_rival", &id, |book, id| {
            let rival = book.rival_of(book.rules().combo(id)?).map(|it| {
                let steps: Array<i64> = it.off_beat.iter().map(|&step| step as i64).collect();
                record! { "combo": name(&it.combo.id), "holds": it.holds, "off_beat": steps }
            });
            Ok(rival.unwrap_or_default())
        })
    }

    /// What the player reads for a tier.
    #[func]
    fn get_tier_name(&self, tier: StringName) -> GString {
        self.ask("get_tier_name", &tier, |book, id| {
            let label = &book.rules().tier(id)?.name;
            Ok(if label.is_empty() { text(id).capitalize() } else { text(label) })
        })
    }
}

fn translate(english: &str) -> String {
    TranslationServer::singleton().translate(english).to_string()
}
