//! Describes the data to an editor: each field's control, range, unit, default and help.
//!
//! `#[derive(Describe)]` takes the fields and defaults from a type's serde shape, and the help
//! from its doc comments. Each option of `#[edit(..)]` calls the method of [`Field`] of that name.
//!
//! ```
//! use riposte_core::data::schema::{Describe, Kind};
//!
//! #[derive(serde::Deserialize, Describe)]
//! struct Trap {
//!     /// How near a foe must come.
//!     #[edit(kind = METRES, start = 2)]
//!     reach: f32,
//!     /// What it sets off.
//!     #[edit(id = "effects")]
//!     effect: Option<riposte_core::Id>,
//! }
//!
//! let Kind::Record(fields) = Trap::kind() else { unreachable!() };
//! assert!(matches!(fields[0].kind, Kind::Number { unit: "m", .. }));
//! assert_eq!(fields[1].help, "What it sets off.");
//! ```

use std::collections::BTreeMap;

pub use riposte_derive::Describe;
use serde::Serialize;

use super::Merge;
use super::parse::ron_options;
use super::syntax::Node;
use crate::base::{Id, Micros};

/// A type that data can hold.
pub trait Describe {
    /// Whether a field of this type may always be left out.
    const IS_OPTIONAL: bool = false;

    /// How it is edited.
    fn kind() -> Kind;
}

/// A top-level key of a data file.
#[derive(Debug)]
pub struct Section {
    /// The key.
    pub name: &'static str,
    /// What one entry is called.
    pub noun: &'static str,
    /// One entry.
    pub kind: Kind,
    /// How a file's section combines with the built-in one.
    pub merge: Merge,
}

impl Section {
    /// Whether it is a list of entries, and not one record.
    pub fn is_list(&self) -> bool {
        self.merge != Merge::ByField
    }

    /// Whether a file may leave out all its built-in entries.
    pub fn is_replaceable(&self) -> bool {
        self.merge == Merge::Replaceable
    }
}

/// What a value is, and so how it is edited.
#[derive(Debug)]
pub enum Kind {
    /// Any text.
    Text,
    /// Any value, written as RON.
    Any,
    /// A pattern of button presses.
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
        unit: &'static str,
    },
    /// The id of an entry in this section, or in this list of the same entry.
    Id(&'static str),
    /// Any number of one kind.
    List(Box<Kind>),
    /// Any number of one pair, written as a map.
    Map(Box<Kind>),
    /// Fields. Those of a tuple are named by position.
    Record(Vec<Field>),
    /// One of several.
    Choice(Vec<Variant>),
}

macro_rules! numbers {
    ($($name:ident: $min:literal to $max:literal by $step:literal $unit:literal;)*) => {$(
        #[doc = concat!("From ", $min, " to ", $max, " ", $unit)]
        pub const $name: Kind = Kind::Number { min: $min, max: $max, step: $step, unit: $unit };
    )*};
}

numbers! {
    SECONDS: 0.0 to 3600.0 by 0.001 "s";
    AMOUNT: 0.0 to 1e6 by 0.01 "";
    SIGNED: -1e6 to 1e6 by 0.01 "";
    FACTOR: 0.0 to 1000.0 by 0.01 "×";
    SHARE: 0.0 to 1.0 by 0.01 "";
    OFFSET: -1.0 to 1.0 by 0.01 "";
    METRES: 0.0 to 1e4 by 0.01 "m";
    ADVANCE: -1000.0 to 1000.0 by 0.01 "m";
    SPEED: 0.0 to 1e4 by 0.01 "m/s";
    GRAVITY: 1.0 to 1000.0 by 0.01 "m/s²";
    PULL: 0.0 to 1000.0 by 0.01 "m/s²";
    DEGREES: 0.0 to 360.0 by 0.1 "°";
    PITCH: -90.0 to 90.0 by 0.1 "°";
    TURN_SPEED: 0.0 to 1e5 by 0.1 "°/s";
    COUNT: 1.0 to 100.0 by 1.0 "";
    FEW: 0.0 to 255.0 by 1.0 "";
    POINTS: 0.0 to 1e9 by 1.0 "";
    QUANTITY: 1.0 to 1e9 by 1.0 "";
}

/// A tuple of two, or an entry of a map. Make each half with [`half`].
pub fn pair(first: Field, second: Field) -> Kind {
    Kind::Record(vec![Field { name: "0", ..first }, Field { name: "1", ..second }])
}

/// One half of a [`pair`].
pub fn half(label: &'static str, kind: Kind) -> Field {
    Field { label, kind, ..Field::new::<Id>("", "") }
}

/// One of a choice.
#[derive(Debug)]
pub struct Variant {
    /// As the file spells it.
    pub name: &'static str,
    /// What it means.
    pub help: String,
    /// What it holds.
    pub fields: Vec<Field>,
}

impl Variant {
    /// A variant that wraps one struct is written with that struct's fields.
    pub fn new(name: &'static str, doc: &str, mut fields: Vec<Field>) -> Self {
        if let [Field { name: "0", kind: Kind::Record(wrapped), .. }] = &mut fields[..] {
            fields = std::mem::take(wrapped);
        }
        Self { name, help: help_from(doc), fields }
    }
}

/// A field of a record or a variant.
#[derive(Debug)]
pub struct Field {
    /// As the file spells it, or its position.
    pub name: &'static str,
    /// How it is edited.
    pub kind: Kind,
    /// What the panel calls it.
    pub label: &'static str,
    /// What it means.
    pub help: String,
    /// The heading that starts at this field.
    pub group: &'static str,
    /// What leaving it out means. Without one, it must be written.
    pub default: Option<Node>,
    /// What is first written for it.
    pub start: Option<Node>,
}

impl Field {
    /// A field of this type, with the type's usual control.
    pub fn new<T: Describe>(name: &'static str, doc: &str) -> Self {
        let default = Node::parse("None").filter(|_| T::IS_OPTIONAL);
        let (kind, help) = (T::kind(), help_from(doc));
        Self { name, kind, label: name, help, group: "", default, start: None }
    }

    /// Whether it is a field of a tuple.
    pub fn is_positional(&self) -> bool {
        self.name.starts_with(|symbol: char| symbol.is_ascii_digit())
    }

    /// Sets what leaving it out means. An id is never left out.
    pub fn default<T: Serialize>(self, value: &T) -> Self {
        let mut default = spell(value).filter(|_| self.name != "id");
        if let (Kind::Record(fields), Some(node)) = (&self.kind, &default) {
            let raw = |node: Option<&Node>| node.map(|it| it.raw.clone());
            if node.items.iter().all(|item| item.field.is_some())
                && fields.iter().all(|it| raw(it.default.as_ref()) == raw(node.child(it.name)))
                && node.inside.is_some()
            {
                default = Node::parse("()");
            }
        }
        Self { default, ..self }
    }

    /// Makes the panel always write it, though a file may leave it out.
    pub fn required(self) -> Self {
        Self { default: None, ..self }
    }

    /// Sets the control of its value, or of each item if it is a list or a map.
    pub fn kind(mut self, kind: Kind) -> Self {
        match &mut self.kind {
            Kind::List(item) | Kind::Map(item) => **item = kind,
            whole => *whole = kind,
        }
        self
    }

    /// Makes it a drop-down of the ids in a section.
    pub fn id(self, section: &'static str) -> Self {
        self.kind(Kind::Id(section))
    }

    /// Names a field of a tuple.
    pub fn label(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// Starts a heading at this field.
    pub fn group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    /// Sets what is first written for it.
    pub fn start(self, value: impl Serialize) -> Self {
        Self { start: spell(&value), ..self }
    }

    /// As [`Field::start`], in RON.
    pub fn start_ron(self, ron: &str) -> Self {
        Self { start: Node::parse(ron), ..self }
    }
}

fn spell(value: &impl Serialize) -> Option<Node> {
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    Node::parse(&ron_options().to_string_pretty(value, one_line).ok()?)
}

fn help_from(doc: &str) -> String {
    doc.trim().replace(['`', '[', ']'], "")
}

macro_rules! describe {
    ($($($ty:ty),* => $kind:expr;)*) => {$($(
        impl Describe for $ty {
            fn kind() -> Kind {
                $kind
            }
        }
    )*)*};
}

describe! {
    String, Id => Kind::Text;
    ron::Value => Kind::Any;
    bool => Kind::Flag;
    f32, f64 => AMOUNT;
    u8, u16 => FEW;
    u32 => POINTS;
    Micros => SECONDS;
    (u8, u8, u8), [u8; 3] => Kind::Color;
}

impl<T: Describe> Describe for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn kind() -> Kind {
        T::kind()
    }
}

impl<T: Describe> Describe for Vec<T> {
    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }
}

impl<A: Describe, B: Describe> Describe for (A, B) {
    fn kind() -> Kind {
        pair(half("first", A::kind()), half("second", B::kind()))
    }
}

impl<K: Describe, V: Describe> Describe for BTreeMap<K, V> {
    fn kind() -> Kind {
        Kind::Map(Box::new(<(K, V)>::kind()))
    }
}
