use std::collections::HashSet;

use serde::Deserialize;

use super::fault::{Fault, locate};
use super::sections::DataFile;
use super::table::{Entry, Table};
use super::{DataError, parse_ron};
use crate::Id;

const FORMAT: u32 = 1;
const MOST_ENTRIES: usize = 10_000;

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// The entries that the files being loaded hold, by section and id.
pub(super) type Own = HashSet<(&'static str, Id)>;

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
        return Err(locate(vec![Fault::in_section("format", "", cause)], &[*source]).remove(0).1);
    }
    file
}

pub(super) fn merge<T: Entry>(
    table: &mut Table<T>,
    entries: Vec<T>,
    own: &mut Own,
) -> Result<(), Fault> {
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
        own.insert((T::SECTION, id.clone()));
        table.put(entry);
    }
    Ok(())
}
