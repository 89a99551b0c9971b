//! Combos that a player who is always on the beat would never make.

use std::cmp::Reverse;

use super::{Book, Combo, Keys};

/// The combo that gets in another's way when every key is on the beat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rival<'a> {
    /// That combo.
    pub combo: &'a Combo,
    /// Whether the other is held for it. If not, it comes instead.
    pub holds: bool,
    /// The fewest keys to press off the beat, counted from 0. Empty if no timing helps.
    pub off_beat: Vec<usize>,
}

impl Book {
    /// What keeps a known combo from coming on the beat, with its style in hand.
    pub fn rival_of(&self, combo: &Combo) -> Option<Rival<'_>> {
        self.knows(combo).then_some(())?;
        let mut book = self.clone();
        book.set_style(&combo.style).ok()?;
        let (rival, holds) = book.obstacle(combo, 0)?;
        // Of equals, the latest keys, which leave the player the choice for longest.
        let best = (1..1u32 << combo.keys.len())
            .filter(|late| {
                combo.keys.iter().enumerate().all(|(n, key)| !key.on_beat || !has(*late, n))
            })
            .filter(|&late| book.obstacle(combo, late).is_none())
            .min_by_key(|&late| (late.count_ones(), Reverse(late)));
        let off_beat = (0..combo.keys.len()).filter(|&n| has(best.unwrap_or(0), n)).collect();
        Some(Rival { combo: self.rules().combo(&rival.id).ok()?, holds, off_beat })
    }

    /// Presses a combo's keys, off the beat where `late` has a bit.
    fn obstacle(&self, combo: &Combo, late: u32) -> Option<(&Combo, bool)> {
        let mut string = Keys::default();
        for (n, step) in combo.keys.iter().enumerate() {
            string = string.then(step.timed(!has(late, n)));
            let Some(found) = self.find_match(string) else { continue };
            let is_last = n + 1 == combo.keys.len();
            if found.combo.id != combo.id && (is_last || found.held_for.is_none()) {
                return Some((found.combo, false));
            }
            if is_last && !found.fires {
                return Some((found.held_for?, true));
            }
        }
        None
    }
}

fn has(bits: u32, place: usize) -> bool {
    bits >> place & 1 == 1
}
