//! The RON for new values.

use riposte_core::data::syntax::Node;
use riposte_core::{Keys, Rules, Stat, max_of, taken_from};

use crate::schema::{self, Field, Kind, Variant};
use crate::{Document, Refusal, Row, Value};

pub(crate) fn quoted(text: &str) -> String {
    let mut ron = String::from('"');
    for symbol in text.chars() {
        if symbol.is_control() || matches!(symbol, '"' | '\\') {
            ron.extend(symbol.escape_default());
        } else {
            ron.push(symbol);
        }
    }
    ron + "\""
}

pub(super) fn free_id(wanted: &str, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{wanted}_{number}"));
    let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
    candidates.find(|id| !taken.contains(id)).unwrap_or_default()
}

impl Document {
    /// The ids that a [`Kind::Id`] may name, in the entry that has these rows.
    pub fn choices(&self, list: &str, rows: &[Row]) -> Vec<String> {
        if list == "stats" {
            return self.stat_ids();
        }
        if schema::section(list).is_ok() {
            return self.ids(list);
        }
        let in_list = |row: &&Row| row.path.rsplit_once('/').is_some_and(|(it, _)| it == list);
        let titles = rows.iter().filter(in_list).filter_map(|row| match &row.value {
            Value::Text(id) => Some(id.clone()),
            _ => None,
        });
        titles.collect()
    }

    /// The file needn't load, so this can't ask its rules.
    fn stat_ids(&self) -> Vec<String> {
        let mut ids = self.ids("stats");
        let has_max =
            |id: &&String| self.entry("stats", id).is_ok_and(|it| it.child("max").is_some());
        let limits: Vec<_> = ids.iter().filter(has_max).map(|id| max_of(id)).collect();
        let built_in = Rules::built_in().stat_ids().into_iter();
        let built_in = built_in.filter(|it| !it.ends_with("_taken") || it.parse::<Stat>().is_ok());
        let elements = self.ids("elements").into_iter().map(|id| taken_from(&id));
        for id in limits.into_iter().chain(built_in).chain(elements) {
            if !ids.iter().any(|it| *it == id) {
                ids.push(id.into());
            }
        }
        ids
    }

    pub(super) fn spell(&self, row: &Row, value: &Value, rows: &[Row]) -> Result<String, Refusal> {
        let bad = |cause: String| Refusal::BadValue(format!("{}: {cause}.", row.label));
        match (row.kind, value) {
            (Kind::Text | Kind::Id(_), Value::Text(text)) => Ok(quoted(text)),
            // What isn't a number, a flag, a string or a list of such is taken for text.
            (Kind::Any, Value::Text(text)) => Ok(match ron::from_str(text) {
                Ok(ron::Value::Unit) | Err(_) => quoted(text),
                Ok(_) => Node::parse(text).map_or_else(|| quoted(text), |it| it.raw),
            }),
            (Kind::Keys, Value::Text(text)) => {
                let keys =
                    text.parse::<Keys>().map_err(|why| Refusal::BadValue(why.to_string()))?;
                Ok(quoted(&keys.to_string()))
            }
            (Kind::Flag, Value::Flag(flag)) => Ok(flag.to_string()),
            (Kind::Color, Value::Color([red, green, blue])) => {
                Ok(format!("({red}, {green}, {blue})"))
            }
            (Kind::Number { min, max, step, .. }, Value::Number(number)) => {
                if !(min..=max).contains(&number) {
                    return Err(bad(format!("it must be from {min} to {max}")));
                }
                // Sliders leave dust such as 0.30000000000000004, and adding 0 turns -0 into 0.
                let precision = if *step >= 1.0 { 1.0 } else { 1e6 };
                Ok(((number * precision).round() / precision + 0.0).to_string())
            }
            (Kind::Choice(variants), Value::Text(name)) => {
                let variant = variants.iter().find(|variant| variant.name == *name);
                let variant = variant.ok_or_else(|| bad(format!("there is no {name}")))?;
                Ok(self.start_variant(variant, row.node.as_ref(), rows))
            }
            _ => Err(bad("it can't hold such a value".to_owned())),
        }
    }

    pub(super) fn new_item(&self, list: &Row, kind: &Kind, rows: &[Row]) -> String {
        if let (Kind::Map(_), Kind::Record(pair)) = (list.kind, kind) {
            let mut halves = self.start_fields(pair, None, rows);
            // A map has each key once.
            let items = list.node.iter().flat_map(|map| &map.items);
            let taken: Vec<_> = items.filter_map(|it| it.value.child("0")?.text()).collect();
            if let Kind::Id(of) = &pair[0].kind {
                let free = self.choices(of, rows).into_iter().find(|id| !taken.contains(id));
                halves[0] = free.map_or(halves[0].clone(), |id| quoted(&id));
            } else {
                halves[0] = quoted(&free_id("key", &taken));
            }
            return halves.join(": ");
        }
        let mut item = Self::plain(self.start(kind, rows));
        if let Some(id) = item.root().ok().map(Node::id).filter(|id| !id.is_empty()) {
            // The item was just spelled with an id, so there is one to replace.
            drop(item.put(&["id"], &quoted(&free_id(&id, &self.choices(&list.path, rows)))));
        }
        item.text().to_owned()
    }

    /// A first value of a kind.
    pub(super) fn start(&self, kind: &Kind, rows: &[Row]) -> String {
        match kind {
            Kind::Text | Kind::Any => quoted(""),
            Kind::Keys => quoted("L H"),
            Kind::Flag => "true".to_owned(),
            Kind::Color => "(255, 255, 255)".to_owned(),
            Kind::Number { min, max, .. } => 1_f64.clamp(*min, *max).to_string(),
            Kind::Id(list) => quoted(self.choices(list, rows).first().map_or("", String::as_str)),
            Kind::List(of) => format!("[{}]", self.start(of, rows)),
            Kind::Map(_) => "{}".to_owned(),
            Kind::Record(fields) => {
                format!("({})", self.start_fields(fields, None, rows).join(", "))
            }
            Kind::Choice(variants) => self.start_variant(&variants[0], None, rows),
        }
    }

    fn start_variant(&self, variant: &Variant, old: Option<&Node>, rows: &[Row]) -> String {
        if variant.fields.is_empty() {
            return variant.name.to_owned();
        }
        format!("{}({})", variant.name, self.start_fields(&variant.fields, old, rows).join(", "))
    }

    /// The fields that must be written. One that `old` has too keeps its value, as an arc that
    /// becomes a lane keeps its reach.
    fn start_fields(&self, fields: &[Field], old: Option<&Node>, rows: &[Row]) -> Vec<String> {
        let spelled = fields.iter().filter_map(|field| {
            let kept = old.filter(|_| !field.is_positional()).and_then(|it| it.child(field.name));
            let optional = field.default.as_ref().is_some_and(|default| default.word == "None");
            let ron = match kept.or(field.start.as_ref().filter(|_| !optional)) {
                Some(node) => node.raw.clone(),
                None if field.default.is_some() => return None,
                None => self.start(&field.kind, rows),
            };
            Some(if field.is_positional() { ron } else { format!("{}: {ron}", field.name) })
        });
        spelled.collect()
    }
}
