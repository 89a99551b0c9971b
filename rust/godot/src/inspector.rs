//! What the editor's drop-downs and warnings share: the hints, and which data a node will meet.

use std::sync::Arc;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use riposte_core::{Id, Rules};

use crate::combo::{ComboBook, ComboTracker};
use crate::data_file::load_rules;
use crate::enemy::EnemyBrain;
use crate::node::{child_of_class, descendants};
use crate::values::text;

/// Makes an id's property a drop-down of what the data has, which still takes typing.
pub fn suggest<'a>(property: &mut PropertyInfo, ids: impl Iterator<Item = &'a Id>) {
    hint(property, PropertyHint::ENUM_SUGGESTION, &listed(ids));
}

/// The same, for each element of an array.
pub fn suggest_each<'a>(property: &mut PropertyInfo, ids: impl Iterator<Item = &'a Id>) {
    let is_packed = property.variant_type == VariantType::PACKED_STRING_ARRAY;
    let kind = if is_packed { VariantType::STRING } else { VariantType::STRING_NAME };
    hint(property, PropertyHint::TYPE_STRING, &element(kind, ids));
}

/// The same, for a Dictionary of items and counts. It stays untyped, so that a script may assign any.
pub fn suggest_items(property: &mut PropertyInfo, rules: &Rules) {
    let key = element(VariantType::STRING_NAME, rules.items().iter().map(|it| &it.id));
    hint(property, PropertyHint::TYPE_STRING, &format!("{key};{}:", VariantType::INT.ord()));
}

fn hint(property: &mut PropertyInfo, hint: PropertyHint, details: &str) {
    (property.hint_info.hint, property.hint_info.hint_string) = (hint, text(details));
}

fn element<'a>(kind: VariantType, ids: impl Iterator<Item = &'a Id>) -> String {
    format!("{}/{}:{}", kind.ord(), PropertyHint::ENUM_SUGGESTION.ord(), listed(ids))
}

/// Each id once, without any that would break the hint's own syntax.
fn listed<'a>(ids: impl Iterator<Item = &'a Id>) -> String {
    let mut seen = std::collections::HashSet::new();
    let ids = ids.map(Id::as_str).filter(|id| !id.contains([',', ';', ':']) && seen.insert(*id));
    ids.collect::<Vec<_>>().join(",")
}

pub fn book_of(body: &Gd<Node>) -> Option<Gd<ComboBook>> {
    let tracked = child_of_class::<ComboTracker>(body).and_then(|it| it.bind().resolved_book());
    tracked.or_else(|| child_of_class(body))
}

/// The data that a body's brain or book names. Nothing while that file has a fault.
pub fn rules_of(body: &Gd<Node>) -> Option<Arc<Rules>> {
    let bestiary = child_of_class::<EnemyBrain>(body).map(|brain| brain.get("bestiary_path"));
    let path = bestiary.or_else(|| Some(book_of(body)?.get("catalog_path")));
    load_rules(&path.map(|path| path.stringify()).unwrap_or_default()).ok()
}

/// That of a node's parent, or else the built-in data.
pub fn rules_beside(node: &Node) -> Arc<Rules> {
    node.get_parent().and_then(|body| rules_of(&body)).unwrap_or_else(Rules::built_in)
}

/// The data of the first node of a class in a node's scene. With none, that node may be in a scene
/// that holds this one, and nothing says which data it has.
pub fn rules_in_scene(node: &Node, class: &str) -> Option<Arc<Rules>> {
    let holder = descendants(&node.get_owner()?, class).front()?;
    load_rules(&holder.get("data_path").stringify()).ok()
}
