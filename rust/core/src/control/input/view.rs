//! What a game can ask about a fighter that takes presses.

use crate::base::Micros;
use crate::control::combo::{Book, ComboString, Key, Weapon};
use crate::fight::FighterView;

/// The coming or present beat, counted from now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BeatView {
    /// Zero or less once it is open.
    pub opens_in: Micros,
    /// Never less than zero.
    pub closes_in: Micros,
}

impl<'a> FighterView<'a> {
    /// Its book, once it has been given one or has taken a press.
    pub fn book(&self) -> Option<&'a Book> {
        self.fighter.attached.input.as_ref().map(|input| &input.book)
    }

    /// The book that its first press would give it.
    pub fn new_book(&self) -> Book {
        Book::new(self.data.rules(self.fighter.rules).clone())
    }

    /// Whether [`Battle::set_book`](crate::Battle::set_book) would change nothing.
    pub fn has_book(&self, book: &Book, makes_combos: bool) -> bool {
        let input = self.fighter.attached.input.as_ref();
        input.is_some_and(|it| it.makes_combos == makes_combos && it.book.plays_like(book))
            && (self.fighter.attached.brain.is_some() || self.fighter.rules == book.rules().id())
    }

    /// Its string, under the same condition.
    pub fn string(&self) -> Option<&'a ComboString> {
        self.fighter.attached.input.as_ref().map(|input| &input.string)
    }

    /// Its weapon, under the same condition.
    pub fn weapon(&self) -> Option<&'a Weapon> {
        self.fighter.attached.input.as_ref().map(|input| self.data.get(input.weapon))
    }

    /// Whether a key has been pressed, and not yet released.
    pub fn is_key_down(&self, key: Key) -> bool {
        self.fighter.attached.input.as_ref().is_some_and(|input| input.is_down(key))
    }

    /// Whether a press is waiting for its move to start.
    pub fn has_buffered_press(&self) -> bool {
        self.fighter.attached.input.as_ref().is_some_and(|input| input.buffered.is_some())
    }

    /// The length of its recovery from a wrong answer to a form, and what is left, while it lasts.
    pub fn recovery(&self) -> Option<(Micros, Micros)> {
        let (from, until) = self.fighter.attached.input.as_ref()?.recovery;
        (self.fighter.cursor < until).then(|| (until - from, until - self.fighter.cursor))
    }

    /// How many hits it has landed in a row.
    pub fn hit_count(&self) -> u32 {
        self.fighter.attached.input.as_ref().map_or(0, |input| input.hit_count)
    }

    /// The beat, until it has closed.
    pub fn beat(&self) -> Option<BeatView> {
        let (opens, closes) = self.fighter.attached.input.as_ref()?.beat(self.setup())?;
        let now = self.fighter.cursor;
        (now <= closes).then_some(BeatView { opens_in: opens - now, closes_in: closes - now })
    }
}
