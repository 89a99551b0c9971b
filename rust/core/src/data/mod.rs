//! Reading, layering and checking RON data.

mod check;
mod cycle;
mod fault;
mod file;
mod library;
mod table;
mod text;
mod tuning;

use std::sync::Arc;

pub use fault::DataError;
use file::{DataFile, Source};
pub(crate) use library::{Library, Ref, RulesId};
use once_cell::sync::Lazy;
use table::Table;
pub use text::decode_text;
pub(crate) use text::parse_ron;
pub use tuning::Tuning;

use crate::dice::stable_hash;
use crate::{Archetype, Combo, Effect, Error, Lineage, Move, Reaction, Style, Weapon};

macro_rules! built_in_sources {
    ($($name:literal),*) => {
        [$(Source {
            name: concat!("built-in ", $name),
            text: include_str!(concat!("../../data/", $name)),
        }),*]
    };
}

const BUILT_IN_SOURCES: [Source; 7] = built_in_sources!(
    "tuning.ron",
    "styles.ron",
    "moves.ron",
    "effects.ron",
    "combos.ron",
    "bestiary.ron",
    "forms.ron"
);

static BUILT_IN: Lazy<Arc<Rules>> = Lazy::new(|| {
    let rules = Rules::default().with(&BUILT_IN_SOURCES);
    Arc::new(rules.unwrap_or_else(|error| panic!("the built-in data is faulty: {error}")))
});

/// For `#[serde(default = "one")]`.
pub(crate) fn one<T: From<u8>>() -> T {
    T::from(1)
}

/// All the data of a fight, checked: every id that it names exists.
#[derive(Clone, Debug)]
pub struct Rules {
    id: RulesId,
    tuning: Tuning,
    pub(crate) styles: Table<Style>,
    pub(crate) weapons: Table<Weapon>,
    pub(crate) moves: Table<Move>,
    pub(crate) reactions: Table<Reaction>,
    pub(crate) effects: Table<Effect>,
    pub(crate) combos: Table<Combo>,
    pub(crate) enemies: Table<Archetype>,
    pub(crate) lineages: Table<Lineage>,
}

macro_rules! lookups {
    ($($table:ident: $one:ident -> $entry:ty,)*) => {$(
        #[doc = concat!("Every [`", stringify!($entry), "`], in the data's order.")]
        pub fn $table(&self) -> &[$entry] {
            self.$table.all()
        }

        #[doc = concat!("The [`", stringify!($entry), "`] with this id.")]
        pub fn $one(&self, id: &str) -> Result<&$entry, Error> {
            self.$table.get(id)
        }
    )*};
}

impl Rules {
    /// The data that ships with Riposte, parsed once.
    pub fn built_in() -> Arc<Self> {
        Arc::clone(&BUILT_IN)
    }

    /// Reads a RON file over the built-in data. `name` is for messages.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Arc<Self>, DataError> {
        let text = decode_text(name, bytes)?;
        Self::clone(&BUILT_IN).with(&[Source { name, text: &text }]).map(Arc::new)
    }

    /// The numbers that belong to no single entry.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    lookups! {
        styles: style -> Style,
        weapons: weapon -> Weapon,
        moves: find_move -> Move,
        reactions: reaction -> Reaction,
        effects: effect -> Effect,
        combos: combo -> Combo,
        enemies: enemy -> Archetype,
        lineages: lineage -> Lineage,
    }

    /// The lineage that beats this one.
    pub fn counter_to(&self, lineage: &str) -> Option<&Lineage> {
        self.lineages().iter().find(|counter| counter.beats == lineage)
    }

    /// The moves that are forms of a lineage in the cycle, ultimates included.
    pub fn forms(&self) -> impl Iterator<Item = &Move> {
        let in_cycle = |lineage: &crate::Id| self.lineages.find(lineage).is_some();
        self.moves().iter().filter(move |form| form.lineage.as_ref().is_some_and(in_cycle))
    }

    /// Private, because empty rules break what checking promises.
    fn default() -> Self {
        Self {
            id: RulesId(0),
            tuning: Tuning::unset(),
            styles: Table::default(),
            weapons: Table::default(),
            moves: Table::default(),
            reactions: Table::default(),
            effects: Table::default(),
            combos: Table::default(),
            enemies: Table::default(),
            lineages: Table::default(),
        }
    }

    fn with(mut self, sources: &[Source]) -> Result<Self, DataError> {
        let mut own_moves = Vec::new();
        for source in sources {
            let file: DataFile = file::read(source)?;
            own_moves.extend(file.move_ids());
            file.lay_over(&mut self).map_err(|fault| fault.locate(&[*source]))?;
            self.id = RulesId(stable_hash(self.id.0, source.text));
        }
        check::check(&self, &own_moves).map_err(|fault| fault.locate(sources))?;
        Ok(self)
    }
}
