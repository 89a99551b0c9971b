//! Changes to what lies beneath a file: its packs, and the sections that it replaces.

use riposte_core::data::Header;

use super::quoted;
use crate::{Document, Refusal, splice};

fn list<T: AsRef<str>>(ids: &[T]) -> String {
    format!("[{}]", ids.iter().map(|it| quoted(it.as_ref())).collect::<Vec<_>>().join(", "))
}

impl Document {
    /// Names the packs that lie beneath the file. Those that they need come too.
    pub fn set_packs(&mut self, packs: &[String]) -> Result<(), Refusal> {
        self.whole_or_not_at_all(|draft| draft.put_first("packs", &list(packs)))
    }

    /// Adds a pack with those that it needs, or takes one away with those that need it.
    pub fn set_pack(&mut self, id: &str, is_in: bool) -> Result<(), Refusal> {
        let brings_it = |pack: &str| {
            let mut alone = Header::default();
            alone.packs = Some(vec![pack.to_owned()]);
            alone.choose(riposte_adventure::packs()).iter().any(|it| it.id == id)
        };
        let stays = |&(pack, was_in): &(&str, bool)| {
            if is_in { was_in || pack == id } else { was_in && !brings_it(pack) }
        };
        let packs: Vec<_> =
            self.packs().into_iter().filter(stays).map(|it| it.0.to_owned()).collect();
        self.set_packs(&packs)
    }

    pub(crate) fn set_replaced(&mut self, sections: &[String]) -> Result<(), Refusal> {
        if sections.is_empty() { Ok(()) } else { self.put_first("replaces", &list(sections)) }
    }

    /// Sets a top-level key. A new one goes at the top, after `format`.
    pub(crate) fn put_first(&mut self, key: &str, ron: &str) -> Result<(), Refusal> {
        let (root, item) = (self.root()?, format!("{key}: {ron}"));
        match (root.position(key), root.position("format"), root.items.first()) {
            (None, after @ Some(_), _) => self.insert(&[""; 0], after, &item, true),
            (None, None, Some(_)) => self.accept(splice::prepend(self.text(), root, &item)),
            _ => self.put(&[key], ron),
        }
    }
}
