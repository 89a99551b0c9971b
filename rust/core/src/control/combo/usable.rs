//! An index of the combos that a player can use now, for fast matching.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Combo, Key, Keys};

/// The combos that take part in matching, arranged so that a match costs the same with any number
/// of them. It follows from the catalog and the progress, and is never saved.
#[derive(Debug, Default)]
pub(crate) struct Usable {
    /// In the catalog, rising.
    pub places: Vec<usize>,
    /// A trie, read from the newest key back. The first is its root.
    tails: Vec<Tail>,
}

/// What a string that ends in certain keys may be. Each list has the best first.
#[derive(Debug, Default)]
struct Tail {
    /// By the key before these. Zero is none.
    longer: [u32; Key::ALL.len()],
    finishes: SmallVec<[Candidate; 1]>,
    begins: SmallVec<[Candidate; 1]>,
}

/// So much of the pattern of the combo at a place.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    keys: Keys,
    place: u32,
}

impl Usable {
    pub fn new(catalog: &[Combo], places: Vec<usize>) -> Self {
        let mut order = places.clone();
        let mut usable = Self { places, tails: vec![Tail::default()] };
        order.sort_by_key(|&place| (catalog[place].keys.len(), place));
        for &place in &order {
            for keys in (1..catalog[place].keys.len()).map(|count| catalog[place].keys.first(count))
            {
                add(&mut usable.tail_for(keys).begins, keys, place);
            }
        }
        order.sort_by_key(|&place| (Reverse(catalog[place].keys.star_count()), place));
        for place in order {
            add(&mut usable.tail_for(catalog[place].keys).finishes, catalog[place].keys, place);
        }
        usable
    }

    fn tail_for(&mut self, keys: Keys) -> &mut Tail {
        let mut at = 0;
        for (key, _) in keys.iter().rev() {
            if self.tails[at].longer[key as usize] == 0 {
                self.tails[at].longer[key as usize] = self.tails.len() as u32;
                self.tails.push(Tail::default());
            }
            at = self.tails[at].longer[key as usize] as usize;
        }
        &mut self.tails[at]
    }

    /// The places of the longest combo that the string finishes, and of the one that it is then
    /// held for: the furthest along of those begun by at least as many keys.
    pub fn find(&self, string: Keys) -> Option<(usize, Option<usize>)> {
        let first = |entries: &[Candidate]| {
            entries.iter().find(|it| string.ends_with(it.keys)).map(|it| it.place as usize)
        };
        let (mut tail, mut finished, mut begun) = (self.tails.first()?, None, None);
        for (key, _) in string.iter().rev() {
            match tail.longer[key as usize] {
                0 => break,
                longer => tail = &self.tails[longer as usize],
            }
            if let Some(place) = first(&tail.finishes) {
                (finished, begun) = (Some(place), None);
            }
            if finished.is_some() {
                begun = first(&tail.begins).or(begun);
            }
        }
        Some((finished?, begun))
    }
}

/// A later entry with the same stars could never win.
fn add(entries: &mut SmallVec<[Candidate; 1]>, keys: Keys, place: usize) {
    if entries.iter().all(|it| it.keys != keys) {
        entries.push(Candidate { keys, place: place as u32 });
    }
}
