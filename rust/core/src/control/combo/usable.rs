//! An index of the combos that a player can use now, for fast matching.

use std::cmp::Reverse;
use std::collections::HashSet;

use smallvec::SmallVec;

use super::{Combo, Key, Keys, Step};

/// The combos that take part in matching, arranged so that a match costs the same with any number
/// of them. It follows from the catalog and the progress, and is never saved.
#[derive(Debug, Default)]
pub(crate) struct Usable {
    /// In the catalog, rising.
    pub places: Vec<usize>,
    /// A trie, read from the newest key back. The first is its root.
    tails: Vec<Tail>,
    /// Each start of a pattern whose last step is more than a key.
    demanding: Vec<Keys>,
}

/// What a string that ends in certain keys may be. Each list has the best first.
#[derive(Debug, Default)]
struct Tail {
    /// By the key before these.
    longer: SmallVec<[(Key, u32); 2]>,
    finishes: SmallVec<[Candidate; 2]>,
    begins: SmallVec<[Candidate; 2]>,
}

/// So many steps of the pattern of the combo at a place.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    place: u16,
    count: u8,
}

impl Candidate {
    fn keys(self, catalog: &[Combo]) -> Keys {
        catalog[usize::from(self.place)].keys.first(self.count.into())
    }
}

impl Tail {
    fn before(&self, step: Step) -> Option<usize> {
        self.longer.iter().find(|it| it.0 == step.key).map(|it| it.1 as usize)
    }
}

impl Usable {
    pub fn new(catalog: &[Combo], places: Vec<usize>) -> Self {
        let mut order = places.clone();
        let mut usable = Self { places, tails: vec![Tail::default()], demanding: Vec::new() };
        let mut seen = HashSet::new();
        for &place in &order {
            let keys = catalog[place].keys;
            let ends = keys.iter().enumerate().filter(|(_, step)| !step.is_plain());
            let starts = ends.map(|(last, _)| keys.first(last + 1));
            usable.demanding.extend(starts.filter(|it| seen.insert(*it)));
        }
        order.sort_by_key(|&place| (catalog[place].keys.len(), place));
        for &place in &order {
            for keys in (1..catalog[place].keys.len()).map(|count| catalog[place].keys.first(count))
            {
                add(&mut usable.tail_for(keys).begins, catalog, keys, place);
            }
        }
        order.sort_by_cached_key(|&place| {
            let keys = catalog[place].keys;
            let demands: SmallVec<[_; Keys::CAPACITY]> =
                keys.iter().rev().map(Step::demands).collect();
            (Reverse((demands, keys.star_count())), place)
        });
        for place in order {
            add(
                &mut usable.tail_for(catalog[place].keys).finishes,
                catalog,
                catalog[place].keys,
                place,
            );
        }
        usable
    }

    fn tail_for(&mut self, keys: Keys) -> &mut Tail {
        let mut at = 0;
        for step in keys.iter().rev() {
            at = self.tails[at].before(step).unwrap_or_else(|| {
                let new = self.tails.len();
                self.tails[at].longer.push((step.key, new as u32));
                self.tails.push(Tail::default());
                new
            });
        }
        &mut self.tails[at]
    }

    /// The steps that are more than a key, and would carry some combo on from this string.
    pub fn demanded_after(&self, string: Keys) -> impl Iterator<Item = Step> + Clone {
        self.demanding.iter().filter_map(move |it| string.next_in(it))
    }

    /// The places of the longest combo that the string finishes, and of the one that it is then
    /// held for: the furthest along of those begun by at least as many keys.
    ///
    /// A motion, a hold or two keys together are not made by chance. So a combo that ends in one
    /// gives way only to another that does, and none waits for a combo that asks less of that step.
    pub fn find(&self, catalog: &[Combo], string: Keys) -> Option<(usize, Option<usize>)> {
        let last = |it: &Candidate| it.keys(catalog).last().unwrap_or_default();
        let (mut tail, mut finished, mut begun) = (self.tails.first()?, None::<&Candidate>, None);
        for step in string.iter().rev() {
            let Some(longer) = tail.before(step) else { break };
            tail = &self.tails[longer];
            let is_meant = finished.is_some_and(|it| last(it).is_deliberate());
            let mut finishes =
                tail.finishes.iter().filter(|it| !is_meant || last(it).is_deliberate());
            if let Some(better) = finishes.find(|it| string.ends_with(&it.keys(catalog))) {
                (finished, begun) = (Some(better), None);
            }
            if let Some(least) = finished.map(|it| last(it).demands()) {
                let mut begins = tail.begins.iter().filter(|it| last(it).demands() >= least);
                begun = begins.find(|it| string.ends_with(&it.keys(catalog))).or(begun);
            }
        }
        Some((finished?.place as usize, begun.map(|it| it.place as usize)))
    }
}

/// A later entry with the same steps could never win.
fn add(entries: &mut SmallVec<[Candidate; 2]>, catalog: &[Combo], keys: Keys, place: usize) {
    if entries.iter().all(|it| it.keys(catalog) != keys) {
        entries.push(Candidate { place: place as u16, count: keys.len() as u8 });
    }
}
