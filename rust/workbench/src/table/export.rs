use riposte_core::{Combo, Rules};

use super::Column;
use super::cells::{self, spell};

pub(super) const IN_MEMORY: &str = "rows of text and of one length can be written to memory";

/// The catalog as CSV, which [`import_table`](crate::import_table) reads back with nothing lost.
pub fn export_table(rules: &Rules) -> String {
    let rows = rules.combos().iter().map(|it| Column::ALL.map(|column| cell(rules, it, column)));
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [Column::ALL.map(Column::heading)].into_iter().chain(rows) {
        writer.write_record(row).expect(IN_MEMORY);
    }
    let table = String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY);
    // Without the mark, Excel reads UTF-8 as the system's own code page.
    if table.is_ascii() { table } else { format!("\u{feff}{table}") }
}

pub(super) fn cell(rules: &Rules, combo: &Combo, column: Column) -> String {
    let filled =
        |cell: &str| !(cell.is_empty() || column.may_be_empty() && cells::is_nothing(cell));
    let text = |it: &str| spell(it, &[it], |cell| cells::text(cell).ok().filter(|_| filled(cell)));
    let id = |id: &str, usual: &str| {
        spell(id, &[usual, id], |cell| cells::id(cell).ok().filter(|_| filled(cell)))
    };
    let capitals = |it: &str| id(it, &it.to_uppercase());
    match column {
        Column::Style => id(&combo.style, rules.style(&combo.style).map_or("", |it| &it.name)),
        Column::Combo => text(&combo.name),
        Column::Tier => id(&combo.tier, rules.tier(&combo.tier).map_or("", |it| &it.name)),
        Column::Level => combo.level.to_string(),
        Column::Keys => combo.keys.to_string(),
        Column::Finisher => capitals(&combo.finisher),
        // A power of -0 is allowed, and would start with a sign.
        Column::Power => combo.power.abs().to_string(),
        Column::Effect => combo.effect.as_deref().map(capitals).unwrap_or_default(),
        Column::Id => id(&combo.id, &combo.id),
        Column::Clip => combo.clip.as_deref().map(text).unwrap_or_default(),
    }
}
