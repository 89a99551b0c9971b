//! How a rule declares the sections that it adds to a data file.

use std::collections::HashSet;
use std::fmt::Debug;

use serde::de::MapAccess;

use super::schema::Section;
use super::{Checker, Fault, Rules};
use crate::base::Id;

/// How a file's section combines with the one beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    /// An entry is added, or changes the one with its id.
    ById,
    /// The same, unless the file `replaces` the whole list.
    Replaceable,
    /// The section is one record, and the file changes the fields that it names.
    ByField,
}

/// The section and the id of each entry in the files that are being loaded.
pub type OwnEntries = HashSet<(&'static str, Id)>;

/// The section, the id and a hash of each entry. A field of the tuning counts as an entry.
pub type EntryHashes = Vec<(Id, Id, u32)>;

/// One section, or a group of them. [`sections!`](crate::sections) implements it.
pub trait Sections: Clone + Debug + Default + Send + Sync + 'static {
    /// Adds the top-level keys that it reads, each with how it merges.
    fn keys(_keys: &mut Vec<(&'static str, Merge)>) {}

    /// Drops every entry of a section.
    fn clear(&mut self, _section: &str) {}

    /// An entry as one line of RON.
    fn spell(&self, _section: &str, _id: &str) -> Option<String> {
        None
    }

    /// Reads the value of a key, if that is one of its own, and holds it until [`Sections::merge`].
    fn read<'de, A: MapAccess<'de>>(&mut self, _key: &str, _file: &mut A) -> Result<(), A::Error> {
        Ok(())
    }

    /// Lays what it has read over what it had.
    fn merge(&mut self, _own: &mut OwnEntries) -> Result<(), Fault> {
        Ok(())
    }

    /// Reports what a battle could not rely on.
    fn check(_checker: &Checker) {}

    /// An entry, for a tool to print.
    fn entry(&self, _section: &str, _id: &str) -> Option<&dyn Debug> {
        None
    }

    /// Adds a hash of each entry.
    fn hash_entries(&self, _hashes: &mut EntryHashes) {}

    /// Adds the description of each section.
    fn describe(_sections: &mut Vec<Section>) {}
}

pub(crate) fn hash_of(text: &str) -> u32 {
    xxhash_rust::xxh64::xxh64(text.as_bytes(), 0) as u32
}

/// No sections.
impl Sections for () {}

/// Sections that have a fixed place in [`Rules`], so that finding them costs nothing.
pub trait InRules: Sections {
    /// The sections, in these rules.
    fn of(rules: &Rules) -> &Self;
}

/// Declares a struct whose fields are [`Sections`], and makes it one too.
#[doc(hidden)]
#[macro_export]
macro_rules! section_group {
    ($(#[$doc:meta])* $vis:vis $group:ident { $($field:ident: $ty:ty,)* } $($check:path)?) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        $vis struct $group {
            $($field: $ty,)*
        }

        // A group may have only checks.
        #[allow(unused_variables, clippy::ptr_arg)]
        impl $crate::data::Sections for $group {
            fn keys(keys: &mut Vec<(&'static str, $crate::data::Merge)>) {
                $(<$ty>::keys(keys);)*
            }

            fn clear(&mut self, section: &str) {
                $(self.$field.clear(section);)*
            }

            fn spell(&self, section: &str, id: &str) -> Option<String> {
                None$(.or_else(|| self.$field.spell(section, id)))*
            }

            fn read<'de, A: serde::de::MapAccess<'de>>(
                &mut self,
                key: &str,
                file: &mut A,
            ) -> Result<(), A::Error> {
                $(self.$field.read(key, file)?;)*
                Ok(())
            }

            fn merge(&mut self, own: &mut $crate::data::OwnEntries) -> Result<(), $crate::data::Fault> {
                $(self.$field.merge(own)?;)*
                Ok(())
            }

            fn check(checker: &$crate::data::Checker) {
                $(<$ty as $crate::data::Sections>::check(checker);)*
                $($check(checker);)?
            }

            fn entry(&self, section: &str, id: &str) -> Option<&dyn std::fmt::Debug> {
                None$(.or_else(|| self.$field.entry(section, id)))*
            }

            fn hash_entries(&self, hashes: &mut $crate::data::EntryHashes) {
                $(self.$field.hash_entries(hashes);)*
            }

            #[inline]
            fn describe(sections: &mut Vec<$crate::data::schema::Section>) {
                $(<$ty>::describe(sections);)*
            }
        }
    };
}

/// Declares a rule's sections and the function that checks them. Each line gives a section's key,
/// the type of its entries, what messages call one, the method that finds one by id, and its
/// [`Merge`]. The key is also the method that lists them.
///
/// The methods are put on [`Rules`]. Another crate names a trait to hold them, with `lookups`.
#[macro_export]
macro_rules! sections {
    (
        $(#[$doc:meta])* $vis:vis struct $group:ident, checked by $check:path $(, lookups $lookups:ident)? {
            $($key:ident: $entry:ty, $noun:literal, $find:ident, $merge:expr;)*
        }
    ) => {
        $crate::section_group! {
            $(#[$doc])* $vis $group { $($key: $crate::data::Table<$entry>,)* } $check
        }

        $(impl $crate::data::Entry for $entry {
            const NOUN: &'static str = $noun;
            const SECTION: &'static str = stringify!($key);
            const MERGE: $crate::data::Merge = {
                use $crate::data::Merge::*;
                $merge
            };

            fn id(&self) -> &$crate::data::Id {
                &self.id
            }

            #[inline]
            fn table(rules: &$crate::data::Rules) -> &$crate::data::Table<Self> {
                &<$group as $crate::data::InRules>::of(rules).$key
            }
        })*

        $crate::sections!(@lookups [$($lookups)?] $($key $find $noun $entry;)*);
    };
    (@lookups [] $($key:ident $find:ident $noun:literal $entry:ty;)*) => {
        impl $crate::data::Rules {$(
            #[doc = concat!("Every ", $noun, ", in the data's order.")]
            pub fn $key(&self) -> &[$entry] {
                self.table().all()
            }

            #[doc = concat!("The ", $noun, " with this id.")]
            pub fn $find(&self, id: &str) -> Result<&$entry, $crate::data::Error> {
                self.table().get(id)
            }
        )*}
    };
    (@lookups [$lookups:ident] $($key:ident $find:ident $noun:literal $entry:ty;)*) => {
        /// Finds this crate's entries in the rules.
        pub trait $lookups {$(
            #[doc = concat!("Every ", $noun, ", in the data's order.")]
            fn $key(&self) -> &[$entry];

            #[doc = concat!("The ", $noun, " with this id.")]
            fn $find(&self, id: &str) -> Result<&$entry, $crate::data::Error>;
        )*}

        impl $lookups for $crate::data::Rules {$(
            fn $key(&self) -> &[$entry] {
                self.table().all()
            }

            fn $find(&self, id: &str) -> Result<&$entry, $crate::data::Error> {
                self.table().get(id)
            }
        )*}
    };
}
