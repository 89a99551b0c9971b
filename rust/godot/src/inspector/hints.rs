//! Drop-downs of ids.

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use riposte_adventure::AdventureRules;
use riposte_core::{Id, Rules};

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
    suggest_keys(property, rules.items().iter().map(|it| &it.id), VariantType::INT);
}

/// The same, for any Dictionary of ids and numbers.
pub fn suggest_keys<'a>(
    property: &mut PropertyInfo,
    ids: impl Iterator<Item = &'a Id>,
    value: VariantType,
) {
    let key = element(VariantType::STRING_NAME, ids);
    hint(property, PropertyHint::TYPE_STRING, &format!("{key};{}:", value.ord()));
}

/// The same, for a Dictionary of ids and other ids.
pub fn suggest_pairs<'a>(
    property: &mut PropertyInfo,
    keys: impl Iterator<Item = &'a Id>,
    values: impl Iterator<Item = &'a Id>,
) {
    let [key, value] =
        [element(VariantType::STRING_NAME, keys), element(VariantType::STRING_NAME, values)];
    hint(property, PropertyHint::TYPE_STRING, &format!("{key};{value}"));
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
