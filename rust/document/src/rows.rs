//! An entry as a flat list of rows, with the fields that the file leaves out at their defaults.

use riposte_core::data::syntax::Node;

use crate::schema::{Field, Kind};

/// What a row holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An optional field that is not set, or a value of the wrong kind.
    Nothing,
    /// Text, an id, a pattern, the name of a choice, or the id or name of a record.
    Text(String),
    /// A number, or the length of a list.
    Number(f64),
    /// On or off.
    Flag(bool),
    /// Red, green and blue.
    Color([u8; 3]),
}

/// One value of an entry.
#[derive(Clone, Debug)]
pub struct Row {
    /// Fields and positions from the entry down, as in `patterns/0/rest/1`.
    pub path: String,
    /// The field's name, or a list item's number.
    pub label: String,
    /// What it means.
    pub help: &'static str,
    /// The heading that starts here, if any.
    pub group: &'static str,
    /// How it is edited.
    pub kind: &'static Kind,
    /// Its value, written or not.
    pub value: Value,
    /// Whether the text spells it out.
    pub written: bool,
    /// Whether it is an item of a list.
    pub is_item: bool,
    pub(crate) field: Option<&'static Field>,
    /// What it is when left out, if it may be.
    pub(crate) default: Option<&'static Node>,
    pub(crate) node: Option<Node>,
}

impl Row {
    /// Whether the file may leave it out.
    pub fn has_default(&self) -> bool {
        self.default.is_some()
    }

    /// Whether it may have no value at all.
    pub fn is_optional(&self) -> bool {
        self.field.and_then(|it| it.default.as_ref()).is_some_and(|it| it.word == "None")
    }
}

/// `beneath` is the built-in data that fields are inherited from, the topmost last.
pub(crate) fn of(kind: &'static Kind, entry: &Node, beneath: &[&'static Node]) -> Vec<Row> {
    let mut rows = Vec::new();
    for child in children(kind, entry, beneath) {
        add(&mut rows, child);
    }
    rows
}

fn add(rows: &mut Vec<Row>, row: Row) {
    let inner = row.node.as_ref().map_or_else(Vec::new, |node| children(row.kind, node, &[]));
    let (path, written) = (row.path.clone(), row.written);
    rows.push(row);
    for child in inner {
        let path = format!("{path}/{}", child.path);
        add(rows, Row { path, written: written && child.written, ..child });
    }
}

fn children(kind: &'static Kind, node: &Node, beneath: &[&'static Node]) -> Vec<Row> {
    let fields: &'static [Field] = match kind {
        Kind::Record(fields) => fields,
        Kind::Choice(variants) => {
            variants.iter().find(|it| it.name == node.word).map_or(&[], |it| &it.fields)
        }
        Kind::List(of) | Kind::Map(of) => {
            let items = node.items.iter().enumerate().map(|(index, item)| Row {
                label: (index + 1).to_string(),
                is_item: true,
                ..row(index.to_string(), of, Some(&item.value), None)
            });
            return items.collect();
        }
        _ => &[],
    };
    let rows = fields.iter().map(|field| {
        let inherited = beneath.iter().rev().find_map(|it| it.child(field.name));
        let default = inherited.or(field.default.as_ref());
        Row {
            label: field.label.to_owned(),
            help: &field.help,
            group: field.group,
            field: Some(field),
            ..row(field.name.to_owned(), &field.kind, node.child(field.name), default)
        }
    });
    rows.collect()
}

fn row(
    path: String,
    kind: &'static Kind,
    written: Option<&Node>,
    default: Option<&'static Node>,
) -> Row {
    let node = written.or(default).filter(|node| node.word != "None");
    Row {
        path,
        label: String::new(),
        help: "",
        group: "",
        kind,
        value: node.and_then(|node| read(kind, node)).unwrap_or(Value::Nothing),
        written: written.is_some(),
        is_item: false,
        field: None,
        default,
        node: node.cloned(),
    }
}

fn read(kind: &Kind, node: &Node) -> Option<Value> {
    Some(match kind {
        Kind::Text | Kind::Keys => Value::Text(node.text()?),
        Kind::Id(_) => Value::Text(node.id_or_word()?),
        Kind::Any => Value::Text(node.raw.clone()),
        Kind::Flag => Value::Flag(node.word.parse().ok()?),
        Kind::Number { .. } => Value::Number(node.number()?),
        Kind::Color => Value::Color(ron::from_str::<(u8, u8, u8)>(&node.raw).ok()?.into()),
        Kind::List(_) | Kind::Map(_) => Value::Number(node.items.len() as f64),
        Kind::Choice(_) => Value::Text(node.word.clone()),
        Kind::Record(_) => {
            let title = ["id", "name"].into_iter().find_map(|field| node.child(field)?.text());
            Value::Text(title.unwrap_or_default())
        }
    })
}
