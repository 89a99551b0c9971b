//! The fields of each kind of entry, from `schema.ron`. Tests hold it against the core.

use std::collections::HashMap;
use std::sync::LazyLock;

use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::{Deserialize, Deserializer};

use crate::Refusal;
use riposte_core::syntax::Node;

#[derive(Deserialize)]
pub(crate) struct Schema {
    pub sections: Vec<Section>,
    kinds: HashMap<String, Kind>,
}

#[derive(Deserialize)]
pub(crate) struct Section {
    pub name: String,
    pub kind: String,
    /// Whether a file's list replaces the built-in one, instead of adding to it.
    #[serde(default)]
    pub replaces: bool,
}

/// What a value is, and so how it is edited.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Kind {
    /// Any text.
    Text,
    /// A combo's pattern.
    Keys,
    /// On or off.
    Flag,
    /// Red, green and blue.
    Color,
    /// A number. With a step of 1 or more, a whole one.
    Number {
        /// The least.
        min: f64,
        /// The most.
        max: f64,
        /// What dragging changes it by.
        step: f64,
        /// Shown after it.
        #[serde(default)]
        unit: String,
    },
    /// The id of an entry in this section, or in this list of the same entry.
    Id(String),
    /// Any number of the named kind.
    List(String),
    /// Any number of the named pair, written as a map.
    Map(String),
    /// Fields. Those of a tuple are named by position.
    Record(Vec<Field>),
    /// One of several.
    Choice(Vec<Variant>),
}

/// One of a choice.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    /// As the file spells it.
    pub name: String,
    /// What it means.
    #[serde(default)]
    pub help: String,
    #[serde(default)]
    pub(crate) fields: Vec<Field>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub(crate) name: String,
    pub(crate) kind: String,
    #[serde(default)]
    pub(crate) label: String,
    #[serde(default)]
    pub(crate) help: String,
    /// The heading that starts at this field.
    #[serde(default)]
    pub(crate) group: String,
    /// What leaving it out means. Without one, it must be written.
    #[serde(default, deserialize_with = "node")]
    pub(crate) default: Option<Node>,
    /// What is first written for it.
    #[serde(default, deserialize_with = "node")]
    pub(crate) start: Option<Node>,
}

fn node<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Node>, D::Error> {
    Box::<RawValue>::deserialize(deserializer).map(|raw| Node::parse(raw.get_ron()))
}

pub(crate) fn schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(include_str!("../schema.ron")).expect("schema.ron is sound")
    });
    &SCHEMA
}

/// The name of each section that is a list, with the kind of its entries.
pub fn lists() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lists = schema().sections.iter().filter(|section| section.is_list());
    lists.map(|section| (section.name.as_str(), section.kind.as_str()))
}

pub(crate) fn kind(name: &str) -> &'static Kind {
    schema().kinds.get(name).unwrap_or_else(|| panic!("schema.ron has no kind {name}"))
}

pub(crate) fn section(name: &str) -> Result<&'static Section, Refusal> {
    let found = schema().sections.iter().find(|section| section.name == name);
    found.ok_or_else(|| Refusal::Missing(name.to_owned()))
}

impl Section {
    /// The tuning is one record. Every other section is a list of entries.
    pub fn is_list(&self) -> bool {
        self.name != "tuning"
    }
}

impl Field {
    pub(crate) fn is_positional(&self) -> bool {
        self.name.starts_with(|symbol: char| symbol.is_ascii_digit())
    }
}
