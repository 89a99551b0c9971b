//! All the data of a game: files laid over one another, then checked.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use once_cell::sync::Lazy;
use xxhash_rust::xxh64::xxh64;

use super::fault::{KindAndError, locate};
use super::schema::Section;
use super::{Checker, DataError, Entry, OwnEntries, RulesId, Sections, Source, Table};
use super::{decode_text, file};
use crate::base::Id;

/// What the core's data is made of. The battle implements it for [`Core`], so that this layer
/// holds the rules' sections by value without naming them.
pub(crate) trait Content {
    type Sections: Sections;
    const PACKS: &'static [Source<'static>];
}

pub(crate) struct Core;

type CoreSections = <Core as Content>::Sections;

static BUILT_IN: Lazy<Arc<Rules>> = Lazy::new(|| {
    let (file, sections, extension) = (Id::default(), CoreSections::default(), Arc::new(()));
    Rules { id: RulesId(0), file, sections, extension }.with_packs((), Core::PACKS)
});

/// All the data of a game, checked: every id that it names exists.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) id: RulesId,
    /// The name of the file that lies over the built-in data, without its folders.
    pub(crate) file: Id,
    pub(crate) sections: CoreSections,
    /// The sections of another crate.
    extension: Arc<dyn Any + Send + Sync>,
}

impl Rules {
    /// The data that ships with Riposte, parsed once.
    pub fn built_in() -> Arc<Self> {
        Arc::clone(&BUILT_IN)
    }

    /// The files of the built-in data.
    pub fn packs() -> &'static [Source<'static>] {
        Core::PACKS
    }

    /// Reads a RON file over the built-in data. `name` is for messages.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Arc<Self>, DataError> {
        Self::load_with((), name, bytes)
    }

    /// As [`Rules::load`], for a file that may also have another crate's sections. Those are laid
    /// over `extension`.
    pub fn load_with(
        extension: impl Sections,
        name: &str,
        bytes: &[u8],
    ) -> Result<Arc<Self>, DataError> {
        let source = Source { name, text: &decode_text(name, bytes)? };
        BUILT_IN.layered(extension, &[source], 1).map_err(|mut faults| faults.swap_remove(0).1)
    }

    /// As [`Rules::load_with`], for a checker: every fault that one reading finds, with its kind.
    /// The kinds are "syntax", "duplicate", "missing", "cycle", "telegraph" and "invalid".
    pub fn inspect(
        extension: impl Sections,
        name: &str,
        text: &str,
    ) -> Result<Arc<Self>, Vec<(&'static str, DataError)>> {
        BUILT_IN.layered(extension, &[Source { name, text }], usize::MAX)
    }

    /// These rules with a crate's own built-in files laid over them.
    ///
    /// # Panics
    /// If the files have a fault.
    pub fn with_packs(&self, extension: impl Sections, packs: &[Source]) -> Arc<Self> {
        let rules = self.layered(extension, packs, 1);
        rules.unwrap_or_else(|faults| panic!("the built-in data is faulty: {}", faults[0].1))
    }

    /// The sections of another crate, if these rules were loaded with them.
    pub fn extension<S: Sections>(&self) -> Option<&S> {
        self.extension.downcast_ref()
    }

    /// The list of one kind of entry.
    #[inline]
    pub fn table<T: Entry>(&self) -> &Table<T> {
        T::table(self)
    }

    /// An entry by its id. Unlike [`Table::get`], a miss costs no search for the nearest id.
    pub fn find<T: Entry>(&self, id: &str) -> Option<&T> {
        self.table().find(id)
    }

    /// An entry of any of the core's sections, for a tool to print.
    pub fn entry(&self, section: &str, id: &str) -> Option<&dyn Debug> {
        self.sections.entry(section, id)
    }

    /// The description of each of the core's sections, for an editor.
    #[inline]
    pub fn schema() -> Vec<Section> {
        let mut sections = Vec::new();
        CoreSections::describe(&mut sections);
        sections
    }

    fn layered<S: Sections>(
        &self,
        mut extension: S,
        sources: &[Source],
        most_faults: usize,
    ) -> Result<Arc<Self>, Vec<KindAndError>> {
        let (mut rules, mut own) = (self.clone(), OwnEntries::new());
        for &source in sources {
            file::read(source, (&mut rules.sections, &mut extension))?;
            let merged = rules.sections.merge(&mut own).and_then(|()| extension.merge(&mut own));
            merged.map_err(|fault| locate(vec![fault], &[source]))?;
            // Line by line, so that a checkout's line endings don't matter.
            let hash = source.text.lines().fold(rules.id.0, |id, line| xxh64(line.as_bytes(), id));
            rules.id = RulesId(hash);
            rules.file = source.name.rsplit(['/', '\\']).next().unwrap_or_default().into();
        }
        rules.extension = Arc::new(extension);
        let checker = Checker::new(&rules, &own, most_faults);
        CoreSections::check(&checker);
        S::check(&checker);
        let faults = checker.into_faults();
        if faults.is_empty() { Ok(Arc::new(rules)) } else { Err(locate(faults, sources)) }
    }
}
