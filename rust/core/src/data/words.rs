//! Reads an id that format 1 wrote as a bare word, as in `stat: DamageDealt` or `tier: Expert`.

use heck::ToSnakeCase;
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, de};

use super::syntax::Node;
use crate::base::Id;

impl Node {
    /// Its value, if it is a quoted id or a bare word that stands for one.
    pub fn id_or_word(&self) -> Option<String> {
        let is_word = self.inside.is_none() && self.word.starts_with(char::is_uppercase);
        if is_word { Some(self.word.to_snake_case()) } else { self.text() }
    }
}

/// For `#[serde(deserialize_with)]`.
pub fn id_or_word<'de, D: Deserializer<'de>>(from: D) -> Result<Id, D::Error> {
    if !from.is_human_readable() {
        return Id::deserialize(from);
    }
    optional_id_or_word(from)?.ok_or_else(|| de::Error::custom("expected an id, not None"))
}

/// The same, for a field that may be `None`.
pub fn optional_id_or_word<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Id>, D::Error> {
    let node = Node::parse(Box::<RawValue>::deserialize(from)?.get_ron()).unwrap_or_default();
    if node.word == "None" {
        return Ok(None);
    }
    let id = node.id_or_word().map(|it| Some(it.into()));
    id.ok_or_else(|| de::Error::custom("expected an id in straight double quotes"))
}
