//! Adding, copying, renaming and removing whole entries.

use riposte_core::data::syntax::Node;
use riposte_core::{Key, Keys};

use super::spelling::{free_id, quoted};
use crate::schema::{self, Kind};
use crate::{Document, Edit, Origin, Refusal, Row, Value};

const KEYS: &str = "keys";

impl Document {
    /// Adds an entry at the end of a section, and returns the id that it was given.
    pub fn add(&mut self, section: &str, wanted_id: &str) -> Result<String, Refusal> {
        let entry = self.start(&schema::section(section)?.kind, &[]);
        self.add_text(section, None, &entry, wanted_id)
    }

    /// Adds a copy after an entry, and returns the copy's id.
    pub fn duplicate(&mut self, section: &str, id: &str) -> Result<String, Refusal> {
        let entry = self.current().whole_entry(section, id)?;
        self.add_text(section, Some(id), &entry, id)
    }

    /// Whether [`Self::remove`] would take an entry of this origin.
    pub fn can_remove(section: &str, origin: Origin) -> bool {
        origin != Origin::BuiltIn
            || schema::section(section).is_ok_and(|about| about.is_replaceable())
    }

    /// Takes an entry out of the file. To drop a built-in combo or lineage, the file takes over
    /// all the others.
    pub fn remove(&mut self, section: &str, id: &str) -> Result<(), Refusal> {
        self.entry(section, id)?;
        self.whole_or_not_at_all(|draft| {
            if draft.own_position(section, id).is_none()
                && schema::section(section)?.is_replaceable()
            {
                draft.take_over_all(section)?;
            }
            let index = draft.own_position(section, id).ok_or(Refusal::BuiltIn(id.to_owned()))?;
            draft.take_out(&[section, &index.to_string()])
        })
    }

    fn add_text(
        &mut self,
        section: &str,
        after: Option<&str>,
        entry: &str,
        wanted_id: &str,
    ) -> Result<String, Refusal> {
        let id = self.new_id(section, wanted_id)?;
        let mut entry = Self::plain(entry);
        entry.put(&["id"], &quoted(&id))?;
        self.whole_or_not_at_all(|draft| {
            draft.open_section(section)?;
            let after = after.and_then(|id| draft.own_position(section, id));
            draft.insert(&[section], after, entry.text(), true).map(|()| id)
        })
    }

    /// An entry whose id names an entry of another list takes the first that is still free.
    fn new_id(&self, section: &str, wanted: &str) -> Result<String, Refusal> {
        let taken = self.ids(section);
        if section == KEYS {
            let free = ('A'..='Z').map(String::from).find(|id| !taken.contains(id));
            return free.ok_or_else(|| Refusal::BadValue("Every letter is a key already.".into()));
        }
        let id_kind = match &schema::section(section)?.kind {
            Kind::Record(fields) => fields.first().map(|id| &id.kind),
            _ => None,
        };
        let Some(Kind::Id(list)) = id_kind else { return Ok(free_id(wanted, &taken)) };
        let free = self.ids(list).into_iter().find(|id| !taken.contains(id));
        free.ok_or_else(|| Refusal::BadValue(format!("Each of the {list} has its entry already.")))
    }

    pub(super) fn ids(&self, section: &str) -> Vec<String> {
        self.entries(section).into_iter().map(|entry| entry.id).collect()
    }

    /// Gives the file this section, without changing what is in play.
    fn open_section(&mut self, section: &str) -> Result<(), Refusal> {
        let empty = if schema::section(section)?.is_list() { "[]" } else { "()" };
        if self.own(section).is_some() { Ok(()) } else { self.put(&[section], empty) }
    }

    /// An entry's text, with the fields that it inherits.
    fn whole_entry(&self, section: &str, id: &str) -> Result<String, Refusal> {
        let mut whole = Self::plain(&self.entry(section, id)?.raw);
        whole.add_lacking_fields(&[], self.built_in_entry(section, id))?;
        Ok(whole.text().to_owned())
    }

    /// For an entry that is about to lose the built-in one beneath it.
    pub(super) fn write_out_inherited(
        &mut self,
        entry: &[String],
        section: &str,
        id: &str,
    ) -> Result<(), Refusal> {
        self.add_lacking_fields(entry, self.built_in_entry(section, id))
    }

    fn add_lacking_fields(&mut self, entry: &[String], from: Option<&Node>) -> Result<(), Refusal> {
        for item in from.iter().flat_map(|it| &it.items) {
            let steps = [entry, item.field.as_slice()].concat();
            if self.root()?.find(&steps).is_none() {
                self.put(&steps, &item.value.raw)?;
            }
        }
        Ok(())
    }

    fn take_over_all(&mut self, section: &str) -> Result<(), Refusal> {
        self.open_section(section)?;
        for entry in self.beneath(section) {
            match self.own_position(section, &entry.id()) {
                Some(index) => {
                    self.add_lacking_fields(&[section.into(), index.to_string()], Some(entry))?
                }
                None => self.insert(&[section], None, &entry.raw, true)?,
            }
        }
        self.set_replaced(&[&self.header().replaces[..], &[section.to_owned()]].concat())
    }

    /// Makes sure that the file has the entry, and returns the steps to it.
    pub(super) fn take_over(&mut self, section: &str, id: &str) -> Result<Vec<String>, Refusal> {
        self.open_section(section)?;
        if !schema::section(section)?.is_list() {
            return Ok(vec![section.to_owned()]);
        }
        if self.own_position(section, id).is_none() {
            self.insert(&[section], None, &format!("(id: {})", quoted(id)), true)?;
        }
        let index = self.own_position(section, id).ok_or(Refusal::Unreadable)?;
        Ok(vec![section.to_owned(), index.to_string()])
    }

    pub(super) fn check_new_id(&self, section: &str, id: &str) -> Result<(), Refusal> {
        if id.is_empty() || id.contains(|it: char| it.is_whitespace() || it.is_control()) {
            return Err(Refusal::BadValue("An id has no spaces, as in rising_strike.".into()));
        }
        if section == KEYS && Key::with_id(id).is_none() {
            return Err(Refusal::BadValue("A key's id is one capital letter, as in K.".into()));
        }
        self.entry(section, id).map_or(Ok(()), |_| Err(Refusal::IdTaken(id.to_owned())))
    }

    /// While a built-in entry still has the old id, what names it stays sound and is left alone.
    pub(super) fn follow_rename(&mut self, of: &str, old: &str, new: &str) -> Result<(), Refusal> {
        if self.entry(of, old).is_ok() {
            return Ok(());
        }
        for section in schema::sections() {
            for entry in self.entries(section.name) {
                if entry.origin != Origin::BuiltIn {
                    self.repoint((section.name, &entry.id), of, old, new)?;
                }
            }
        }
        Ok(())
    }

    /// Changes an entry's references to the id `old` of the list `of`.
    pub(super) fn repoint(
        &mut self,
        (section, id): (&str, &str),
        of: &str,
        old: &str,
        new: &str,
    ) -> Result<(), Refusal> {
        let renamed = |row: &Row| match (row.kind, &row.value) {
            (Kind::Id(list), Value::Text(it)) if *list == of && it == old => Some(new.to_owned()),
            (Kind::Keys, Value::Text(it)) if of == KEYS => {
                let (before, old, new) =
                    (it.parse::<Keys>().ok()?, Key::with_id(old)?, Key::with_id(new)?);
                let after: Keys = before.iter().map(|step| step.swapped(old, new)).collect();
                (after != before).then(|| after.to_string())
            }
            _ => None,
        };
        let changes: Vec<_> = self
            .rows(section, id)?
            .iter()
            .filter_map(|it| Some((it.path.clone(), renamed(it)?)))
            .collect();
        changes
            .into_iter()
            .try_for_each(|(path, it)| self.edit(section, id, &path, &Edit::Set(Value::Text(it))))
    }
}
