//! What two peers must agree on, and saying where they don't.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::Id;
use crate::battle::FORMAT;
use crate::data::{EntryHashes, Rules};
use crate::fight::Battle;

/// So many differences are named.
const NAMED: usize = 5;

pub(super) fn version() -> Id {
    let built_in = Rules::built_in().id().0 as u16;
    format!("{} (format {FORMAT}, data {built_in:04x})", env!("CARGO_PKG_VERSION")).into()
}

/// A peer's data files, and the settings of its host that must match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The latest hash of each file.
    files: BTreeMap<Id, u64>,
    settings: BTreeMap<Id, Id>,
}

impl Terms {
    pub(super) fn of(battle: &Battle, settings: &[(Id, Id)]) -> Self {
        let files = battle.known_rules().iter().map(|it| (it.file.clone(), it.id().0));
        Self { files: files.collect(), settings: settings.iter().cloned().collect() }
    }

    pub(super) fn other_setting(&self, own: &[(Id, Id)]) -> Option<String> {
        let (name, own, theirs) = own.iter().find_map(|(name, own)| {
            Some((name, own, self.settings.get(name).filter(|it| *it != own)?))
        })?;
        Some(format!("{name} is {theirs} on the server and {own} on the client"))
    }

    /// The hash of a file that a battle has another version of, or else with `or_lacks` none of.
    pub(super) fn other_file(&self, battle: &Battle, or_lacks: bool) -> Option<u64> {
        let known = battle.known_rules();
        let lacking = || self.files.iter().filter(|it| known.iter().all(|own| own.id().0 != *it.1));
        let changed = lacking().find(|it| known.iter().any(|own| own.file == *it.0));
        changed.or(lacking().next().filter(|_| or_lacks)).map(|it| *it.1)
    }
}

/// Names the entries in which the server's file differs from a client's own: `own`, or else the one
/// of that name.
pub(super) fn difference(
    battle: &Battle,
    own: Option<&Arc<Rules>>,
    file: &Id,
    theirs: &EntryHashes,
) -> String {
    let known = battle.known_rules();
    let rules = own.or(known.iter().rfind(|it| it.file == *file));
    let fault = match rules {
        Some(it) if it.file == *file => format!("{file} is not the same on both"),
        Some(it) => format!("{} is not in use on the server", it.file),
        None => format!("{file} is not in use on the client"),
    };
    let own = rules.or(known.first()).map(|it| it.entry_hashes()).unwrap_or_default();
    // The built-in data lacks the sections that another crate adds to any file.
    let is_on_both =
        |section: &Id| [theirs, &own].iter().all(|it| it.iter().any(|it| it.0 == *section));
    let mut sides: BTreeMap<_, [Option<u32>; 2]> = BTreeMap::new();
    for (side, entries) in [theirs, &own].into_iter().enumerate() {
        for (section, id, hash) in entries {
            sides.entry((section, id)).or_default()[side] = Some(*hash);
        }
    }
    let mut found = Vec::new();
    for ((section, id), [theirs, own]) in
        sides.into_iter().filter(|it| it.1[0] != it.1[1] && is_on_both(it.0.0))
    {
        found.push(match (theirs, own) {
            (_, None) => format!("{section} \"{id}\" is only on the server"),
            (None, _) => format!("{section} \"{id}\" is only on the client"),
            _ => format!("{section} \"{id}\" differs"),
        });
    }
    let more = found.len().saturating_sub(NAMED);
    found.truncate(NAMED);
    found.extend((more > 0).then(|| format!("and {more} more")));
    found.extend(
        found.is_empty().then(|| "the same entries are written in another way or order".into()),
    );
    format!("{fault}: {}", found.join(", "))
}

/// A stranger's words, fit for a log or a label.
pub(super) fn printable(text: &str) -> String {
    text.chars().filter(|it| !it.is_control()).take(400).collect()
}
