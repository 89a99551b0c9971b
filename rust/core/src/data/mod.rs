//! Reading, layering and checking RON data.

mod check;
mod cycle;
mod each_once;
mod encoding;
mod fault;
mod file;
mod handles;
mod library;
mod locator;
mod parse;
mod sections;
pub mod syntax;
mod table;
mod tuning;

use std::sync::Arc;

pub(crate) use each_once::each_once;
pub use encoding::{Encoding, decode_text};
pub use fault::DataError;
use fault::KindAndError;
use file::{Own, Source};
pub(crate) use handles::{Lacked, at_hand, reading_with, resolve_rules, rules_by_handle};
pub(crate) use library::{Library, Ref, RulesId};
pub use locator::Locator;
use once_cell::sync::Lazy;
pub(crate) use parse::parse_ron;
use sections::Tables;
pub(crate) use table::Entry;
pub use tuning::Tuning;
use xxhash_rust::xxh64::xxh64;

use crate::{Lineage, Move};

macro_rules! built_in_sources {
    ($($name:literal,)*) => {
        &[$(Source {
            name: concat!("built-in ", $name),
            text: include_str!(concat!("../../packs/", $name)),
        }),*]
    };
}

const BUILT_IN_SOURCES: &[Source] = built_in_sources!(
    "tuning.ron",
    "styles.ron",
    "moves.ron",
    "effects.ron",
    "combos.ron",
    "bestiary.ron",
    "forms.ron",
    "perks.ron",
    "items.ron",
    "recipes.ron",
    "places.ron",
    "skills.ron",
    "tactics.ron",
);

static BUILT_IN: Lazy<Arc<Rules>> = Lazy::new(|| {
    let rules = Rules::default().with(BUILT_IN_SOURCES, 1);
    Arc::new(rules.unwrap_or_else(|faults| panic!("the built-in data is faulty: {}", faults[0].1)))
});

/// For `#[serde(default = "one")]`.
pub(crate) fn one<T: From<u8>>() -> T {
    T::from(1)
}

/// All the data of a fight, checked: every id that it names exists.
#[derive(Clone, Debug)]
pub struct Rules {
    id: RulesId,
    /// The name of the file that lies over the built-in data, without its folders.
    pub(crate) file: crate::Id,
    tuning: Tuning,
    pub(crate) tables: Tables,
}

impl Rules {
    /// The data that ships with Riposte, parsed once.
    pub fn built_in() -> Arc<Self> {
        Arc::clone(&BUILT_IN)
    }

    /// Reads a RON file over the built-in data. `name` is for messages.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Arc<Self>, DataError> {
        let text = decode_text(name, bytes)?;
        let rules = Self::clone(&BUILT_IN).with(&[Source { name, text: &text }], 1);
        rules.map(Arc::new).map_err(|mut faults| faults.swap_remove(0).1)
    }

    /// As [`Rules::load`], for a checker: every fault that one reading finds, each with its kind.
    /// The kinds are "syntax", "duplicate", "missing", "cycle", "telegraph" and "invalid".
    pub fn inspect(name: &str, text: &str) -> Result<Arc<Self>, Vec<(&'static str, DataError)>> {
        Self::clone(&BUILT_IN).with(&[Source { name, text }], usize::MAX).map(Arc::new)
    }

    /// The file name and the text of each part of the built-in data.
    pub fn built_in_sources() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN_SOURCES.iter().map(|it| (it.name.trim_start_matches("built-in "), it.text))
    }

    /// The numbers that belong to no single entry.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The lineage that beats this one.
    pub fn counter_to(&self, lineage: &str) -> Option<&Lineage> {
        self.lineages().iter().find(|counter| counter.beats == lineage)
    }

    /// The moves that are forms of a lineage in the cycle, ultimates included.
    pub fn forms(&self) -> impl Iterator<Item = &Move> {
        let in_cycle = |lineage: &crate::Id| self.tables.lineages.find(lineage).is_some();
        self.moves().iter().filter(move |form| form.lineage.as_ref().is_some_and(in_cycle))
    }

    /// Private, because empty rules break what checking promises.
    fn default() -> Self {
        let (file, tables) = Default::default();
        Self { id: RulesId(0), file, tuning: Tuning::unset(), tables }
    }

    fn with(mut self, sources: &[Source], most_faults: usize) -> Result<Self, Vec<KindAndError>> {
        let mut own = Own::new();
        for source in sources {
            let file = file::read(source).map_err(|error| vec![("syntax", error)])?;
            file.lay_over(&mut self, &mut own)
                .map_err(|fault| fault::locate(vec![fault], &[*source]))?;
            self.id =
                RulesId(source.text.lines().fold(self.id.0, |id, it| xxh64(it.as_bytes(), id)));
            self.file = source.name.rsplit(['/', '\\']).next().unwrap_or_default().into();
        }
        let faults = check::check(&self, &own, most_faults);
        if faults.is_empty() {
            return Ok(self);
        }
        Err(fault::locate(faults, sources))
    }
}
