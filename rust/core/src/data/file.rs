use std::collections::HashSet;

use serde::Deserialize;

use super::fault::Fault;
use super::table::{Entry, Table};
use super::tuning::TuningChanges;
use super::{DataError, parse_ron};
use crate::{Archetype, Combo, Effect, Id, Lineage, Move, Reaction, Rules, Style, Weapon};

const FORMAT: u32 = 1;
const MOST_ENTRIES: usize = 10_000;

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// Every data file has this shape, and every section is optional.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct DataFile {
    format: u32,
    tuning: Box<TuningChanges>,
    styles: Vec<Style>,
    weapons: Vec<Weapon>,
    moves: Vec<Move>,
    reactions: Vec<Reaction>,
    effects: Vec<Effect>,
    enemies: Vec<Archetype>,
    /// A catalog and a cycle are wholes: each replaces the built-in one.
    combos: Option<Vec<Combo>>,
    keep_built_in_combos: bool,
    lineages: Option<Vec<Lineage>>,
}

pub(super) fn read(source: &Source) -> Result<DataFile, DataError> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let file = parse_ron::<DataFile>(source.name, source.text);
    // A newer file may not parse at all, and its version is the better message.
    let format = match &file {
        Ok(file) => file.format,
        Err(_) => parse_ron::<Version>(source.name, source.text).map_or(0, |v| v.format),
    };
    if format > FORMAT {
        let cause = format!("the file has data format {format}; this Riposte reads up to {FORMAT}");
        return Err(Fault::in_section("format", "", cause).locate(&[*source]));
    }
    file
}

impl DataFile {
    pub fn move_ids(&self) -> impl Iterator<Item = Id> {
        self.moves.iter().map(|entry| entry.id.clone())
    }

    pub fn lay_over(self, rules: &mut Rules) -> Result<(), Fault> {
        self.tuning.apply_to(&mut rules.tuning);
        if self.combos.is_some() && !self.keep_built_in_combos {
            rules.combos = Table::default();
        }
        if self.lineages.is_some() {
            rules.lineages = Table::default();
        }
        merge(&mut rules.styles, self.styles)?;
        merge(&mut rules.weapons, self.weapons)?;
        merge(&mut rules.moves, self.moves)?;
        merge(&mut rules.reactions, self.reactions)?;
        merge(&mut rules.effects, self.effects)?;
        merge(&mut rules.enemies, self.enemies)?;
        merge(&mut rules.combos, self.combos.unwrap_or_default())?;
        merge(&mut rules.lineages, self.lineages.unwrap_or_default())
    }
}

fn merge<T: Entry>(table: &mut Table<T>, entries: Vec<T>) -> Result<(), Fault> {
    if entries.len() > MOST_ENTRIES {
        let cause = format!("{} has more entries than the limit of {MOST_ENTRIES}", T::SECTION);
        return Err(Fault::in_section(T::SECTION, "", cause));
    }
    let mut seen = HashSet::new();
    for entry in entries {
        let id = entry.id();
        if id.is_empty() || id.contains(|c: char| c.is_whitespace() || c.is_control()) {
            let cause = "it needs an id with no spaces, such as \"rising_strike\"";
            return Err(Fault::in_entry(&entry, "id", cause));
        }
        if !seen.insert(id.clone()) {
            let fault = Fault::in_entry(&entry, "id", "the file has this id twice");
            return Err(fault.of_kind("duplicate"));
        }
        table.put(entry);
    }
    Ok(())
}
