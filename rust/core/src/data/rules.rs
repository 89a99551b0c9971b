//! All the data of a game: files laid over one another, then checked.

use std::any::Any;
use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use once_cell::sync::Lazy;
use xxhash_rust::xxh64::xxh64;

use super::fault::{KindAndError, locate};
use super::schema::Section;
use super::syntax::{Node, without_layout};
use super::{
    Checker, DataError, Entry, EntryHashes, Header, Merge, OwnEntries, Pack, RulesId, Sections,
    Source, Table, decode_text, file,
};
use crate::base::Id;

/// What the core's data is made of. The battle implements it for [`Core`], so that this layer
/// holds the rules' sections by value without naming them.
pub(crate) trait Content {
    type Sections: Sections;
    const PACKS: &'static [Pack];
    /// Adds what follows from the files, once they are all read.
    fn complete(rules: &Rules);
}

pub(crate) struct Core;

type CoreSections = <Core as Content>::Sections;

static BUILT_IN: Lazy<Arc<Rules>> =
    Lazy::new(|| Rules::empty().with_packs((), Header::default().choose(Core::PACKS)));

/// The sections that another crate adds to the data.
#[derive(Clone, Copy)]
pub struct Extension<'a, S> {
    /// As all its packs make them.
    pub built_in: &'a S,
    /// Those packs.
    pub packs: &'a [Pack],
}

/// All the data of a game, checked: every id that it names exists.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) id: RulesId,
    /// The name of the file that lies over the built-in data, without its folders.
    pub(crate) file: Id,
    pub(crate) sections: CoreSections,
    /// The places of the stats that are pools. Finding them reads every move, so it is done once.
    pub(crate) pool_places: OnceLock<Vec<usize>>,
    /// The sections of another crate.
    extension: Arc<dyn Any + Send + Sync>,
    hash_extension: fn(&Self, &mut EntryHashes),
}

impl Rules {
    /// The data that ships with Riposte, parsed once.
    pub fn built_in() -> Arc<Self> {
        Arc::clone(&BUILT_IN)
    }

    /// The files of the built-in data.
    pub fn packs() -> &'static [Pack] {
        Core::PACKS
    }

    /// Reads a RON file over the built-in data. `name` is for messages.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Arc<Self>, DataError> {
        Self::load_with(Extension { built_in: &(), packs: &[] }, name, bytes)
    }

    /// As [`Rules::load`], for a file that may also have another crate's sections.
    pub fn load_with(
        extension: Extension<impl Sections>,
        name: &str,
        bytes: &[u8],
    ) -> Result<Arc<Self>, DataError> {
        let source = Source { name, text: &decode_text(name, bytes)? };
        Self::read(extension, source, 1).map_err(|mut faults| faults.swap_remove(0).1)
    }

    /// As [`Rules::load_with`], for a checker: every fault that one reading finds, with its kind.
    /// The kinds are "syntax", "duplicate", "missing", "cycle", "telegraph" and "invalid".
    pub fn inspect(
        extension: Extension<impl Sections>,
        name: &str,
        text: &str,
    ) -> Result<Arc<Self>, Vec<(&'static str, DataError)>> {
        Self::read(extension, Source { name, text }, usize::MAX)
    }

    /// These rules with a crate's own built-in files laid over them.
    ///
    /// # Panics
    /// If the files have a fault.
    pub fn with_packs<'a, S: Sections>(
        &self,
        mut extension: S,
        packs: impl IntoIterator<Item = &'a Pack>,
    ) -> Arc<Self> {
        let (mut rules, mut own) = (self.clone(), OwnEntries::new());
        let sources: Vec<_> = packs.into_iter().map(|it| it.source).collect();
        let laid = sources.iter().try_for_each(|&it| rules.lay(it, None, &mut extension, &mut own));
        let rules = laid.and_then(|()| rules.checked(extension, &own, &sources, 1));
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

    /// A hash of each entry, with which a peer can tell where its own data differs.
    pub(crate) fn entry_hashes(&self) -> EntryHashes {
        let mut hashes = Vec::new();
        self.sections.hash_entries(&mut hashes);
        (self.hash_extension)(self, &mut hashes);
        hashes
    }

    /// The description of each of the core's sections, for an editor.
    #[inline]
    pub fn schema() -> Vec<Section> {
        let mut sections = Vec::new();
        CoreSections::describe(&mut sections);
        sections
    }

    fn empty() -> Self {
        let (file, sections, extension) = (Id::default(), CoreSections::default(), Arc::new(()));
        let (pool_places, hash_extension) = (OnceLock::new(), |_: &_, _: &mut _| {});
        Self { id: RulesId(0), file, sections, pool_places, extension, hash_extension }
    }

    fn read<S: Sections>(
        Extension { built_in, packs }: Extension<S>,
        source: Source,
        most_faults: usize,
    ) -> Result<Arc<Self>, Vec<KindAndError>> {
        let keys = file::keys_of::<CoreSections, S>().into_iter();
        let replaceable: Vec<_> =
            keys.filter(|it| it.1 == Merge::Replaceable).map(|it| it.0).collect();
        let root = Node::parse(source.text).unwrap_or_default();
        let header = Header::of(&root, &replaceable);
        let all: Vec<_> = Core::PACKS.iter().chain(packs).collect();
        header.check(&all, &replaceable).map_err(|fault| locate(vec![fault], &[source]))?;

        let (mut rules, mut extension) = (Self::clone(&BUILT_IN), built_in.clone());
        if header.packs.is_some() {
            (rules, extension) = (Self::empty(), S::default());
            for pack in header.choose(all) {
                rules.lay(pack.source, None, &mut extension, &mut OwnEntries::new())?;
            }
        }
        for section in &header.replaces {
            rules.sections.clear(section);
            extension.clear(section);
        }
        let mut own = OwnEntries::new();
        rules.lay(source, header.merges_fields.then_some(&root), &mut extension, &mut own)?;
        rules.checked(extension, &own, &[source], most_faults)
    }

    /// Lays a file over what there is.
    fn lay<S: Sections>(
        &mut self,
        source: Source,
        root: Option<&Node>,
        extension: &mut S,
        own: &mut OwnEntries,
    ) -> Result<(), Vec<KindAndError>> {
        let written = file::read(source, root, (&mut self.sections, extension))?;
        let merged = written.check().and_then(|()| self.sections.merge(own));
        merged
            .and_then(|()| extension.merge(own))
            .map_err(|fault| locate(vec![fault], &[source]))?;
        self.id = RulesId(xxh64(without_layout(source.text).as_bytes(), self.id.0));
        self.file = source.name.rsplit(['/', '\\']).next().unwrap_or_default().into();
        Ok(())
    }

    fn checked<S: Sections>(
        mut self,
        extension: S,
        own: &OwnEntries,
        sources: &[Source],
        most_faults: usize,
    ) -> Result<Arc<Self>, Vec<KindAndError>> {
        self.extension = Arc::new(extension);
        self.hash_extension = |it, out| _ = it.extension::<S>().map(|it| it.hash_entries(out));
        self.pool_places.take();
        Core::complete(&self);
        let checker = Checker::new(&self, own, most_faults);
        CoreSections::check(&checker);
        S::check(&checker);
        let faults = checker.into_faults();
        if faults.is_empty() { Ok(Arc::new(self)) } else { Err(locate(faults, sources)) }
    }
}
