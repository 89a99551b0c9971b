//! The `elements` section: kinds of damage, such as fire, of which a fighter can take more or less.

use serde::{Deserialize, Serialize};

use super::{Counter, Effect, Move, Part, check_ring};
use crate::base::Id;
use crate::data::Checker;
use crate::data::schema::Describe;

crate::sections! {
    pub(crate) struct ElementData, checked by check {
        elements: Element, "element", element, Replaceable;
    }
}

/// A kind of damage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Element {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// What the player reads.
    #[serde(default)]
    #[edit(start = "New Element")]
    pub name: String,
    /// The element whose armour it wears down fastest. Those that have one make a ring.
    #[serde(default)]
    #[edit(id = "elements")]
    pub beats: Option<Id>,
    /// Why it does, in one line.
    #[serde(default)]
    pub reason: String,
    /// Red, green and blue, in sRGB.
    #[serde(default = "white")]
    pub color: (u8, u8, u8),
}

fn white() -> (u8, u8, u8) {
    (255, 255, 255)
}

impl Counter for Element {
    fn beats(&self) -> Option<&Id> {
        self.beats.as_ref()
    }

    fn reason(&self) -> &str {
        &self.reason
    }
}

fn check(checker: &Checker) {
    check_ring::<Element>(checker);
    checker.each_own::<Move>(|it| it.all::<Element>(&it.entry.element));
    checker.each_own::<Effect>(|it| {
        for part in &it.entry.parts {
            if let Part::Imbue(element) | Part::Damage { element: Some(element), .. } = part {
                it.names::<Element>(element);
            }
        }
    });
}
