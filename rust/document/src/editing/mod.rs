//! Changes to one value of an entry.

mod catalog;
mod entries;
mod header;
mod spelling;

pub use catalog::Catalog;
use riposte_core::data::syntax::Node;
pub(crate) use spelling::quoted;

use crate::schema::Kind;
use crate::{Document, Refusal, Row, Value, splice};

/// A change to one row.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Gives it a value. Setting an id renames what refers to it in this file.
    Set(Value),
    /// Leaves a field to its default, or takes an item out of its list.
    Clear,
    /// Adds an item to a list, or gives an optional field a first value.
    Add,
    /// Swaps an item with the one before it.
    Raise,
}

impl Document {
    /// Changes the row at `path`. A built-in entry gets an entry in the file, with that change.
    pub fn edit(
        &mut self,
        section: &str,
        id: &str,
        path: &str,
        edit: &Edit,
    ) -> Result<(), Refusal> {
        let rows = self.rows(section, id)?;
        let row = rows.iter().find(|row| row.path == path);
        let row = row.ok_or_else(|| Refusal::Missing(path.to_owned()))?;
        let changes_nothing = match edit {
            Edit::Set(value) => *value == row.value,
            Edit::Clear => !row.written && !row.is_item && !path.contains('/'),
            Edit::Add | Edit::Raise => false,
        };
        if changes_nothing {
            return Ok(());
        }
        if let (Edit::Set(Value::Text(new)), "id") = (edit, path) {
            self.check_new_id(section, new)?;
        }
        self.whole_or_not_at_all(|draft| {
            let entry = draft.take_over(section, id)?;
            if path == "id" {
                draft.write_out_inherited(&entry, section, id)?;
            }
            let steps =
                |path: &str| [entry.clone(), path.split('/').map(Into::into).collect()].concat();
            // A default has no text to change until it is written out.
            for outer in rows.iter().filter(|it| path.starts_with(&format!("{}/", it.path))) {
                draft.write_out(&steps(&outer.path), outer)?;
            }
            draft.apply(&steps(path), row, edit, &rows)?;
            match (edit, &row.value) {
                (Edit::Set(Value::Text(new)), Value::Text(old)) if row.label == "id" => {
                    match path.split_once('/') {
                        Some((list, _)) => draft.repoint((section, id), list, old, new),
                        None => draft.follow_rename(section, old, new),
                    }
                }
                _ => Ok(()),
            }
        })
    }

    fn apply(
        &mut self,
        steps: &[String],
        row: &Row,
        edit: &Edit,
        rows: &[Row],
    ) -> Result<(), Refusal> {
        match (edit, row.kind) {
            // Only an inherited value needs a `None` to hide it.
            (Edit::Set(Value::Nothing), _) if row.default.is_some_and(|it| it.word == "None") => {
                self.take_out(steps)
            }
            (Edit::Set(Value::Nothing), _) if row.is_optional() => self.put(steps, "None"),
            (Edit::Set(value), _) => self.put(steps, &self.spell(row, value, rows)?),
            (Edit::Add, Kind::List(of) | Kind::Map(of)) => {
                self.write_out(steps, row)?;
                let item = self.new_item(row, of, rows);
                self.insert(steps, None, &item, false)
            }
            (Edit::Add, _) if !row.is_optional() => {
                Err(Refusal::BadValue(format!("{} is no list.", row.label)))
            }
            (Edit::Add, kind) => {
                let start = row.field.and_then(|field| field.start.as_ref());
                self.put(steps, &start.map_or_else(|| self.start(kind, rows), |it| it.raw.clone()))
            }
            (Edit::Clear, _) if row.is_item || row.has_default() => self.take_out(steps),
            (Edit::Clear, _) => Err(Refusal::BadValue(format!("{} needs a value.", row.label))),
            (Edit::Raise, _) => match self.holder(steps)? {
                (list, Some(index @ 1..)) if row.is_item => self.accept(splice::swap(
                    self.text(),
                    &list.items[index - 1],
                    &list.items[index],
                )),
                _ => Err(Refusal::BadValue("Nothing comes before it.".into())),
            },
        }
    }

    fn whole_or_not_at_all<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut draft = self.current().clone();
        let outcome = change(&mut draft)?;
        // A file that nothing is done to keeps its format.
        if draft.text() != self.current().text() {
            *self = draft;
        }
        Ok(outcome)
    }

    fn accept(&mut self, text: String) -> Result<(), Refusal> {
        *self = Self::plain(text);
        self.root().map(drop)
    }

    /// What holds the value at `steps`, and the value's place in it if it is written.
    fn holder(&self, steps: &[impl AsRef<str>]) -> Result<(&Node, Option<usize>), Refusal> {
        let (last, outer) = steps.split_last().ok_or(Refusal::Unreadable)?;
        let holder = self.root()?.find(outer).ok_or(Refusal::Unreadable)?;
        Ok((holder, holder.position(last.as_ref())))
    }

    fn write_out(&mut self, steps: &[String], row: &Row) -> Result<(), Refusal> {
        match (self.root()?.find(steps), row.default) {
            (None, Some(default)) => self.put(steps, &default.raw),
            _ => Ok(()),
        }
    }

    fn put(&mut self, steps: &[impl AsRef<str>], ron: &str) -> Result<(), Refusal> {
        if let (holder, Some(index)) = self.holder(steps)? {
            let ron = splice::with_newlines(ron, splice::newline(self.text()));
            let span = holder.items[index].value.span.clone();
            return self.accept(splice::replace(self.text(), span, &ron));
        }
        let (last, outer) = steps.split_last().ok_or(Refusal::Unreadable)?;
        let item = match last.as_ref() {
            position if position.parse::<usize>().is_ok() => ron.to_owned(),
            field => format!("{field}: {ron}"),
        };
        self.insert(outer, None, &item, outer.len() < 2)
    }

    fn insert(
        &mut self,
        steps: &[impl AsRef<str>],
        after: Option<usize>,
        item: &str,
        own_line: bool,
    ) -> Result<(), Refusal> {
        let holder = self.root()?.find(steps).ok_or(Refusal::Unreadable)?;
        let text = splice::insert(self.text(), holder, after, &[item], own_line);
        self.accept(text.ok_or(Refusal::Unreadable)?)
    }

    pub(crate) fn take_out(&mut self, steps: &[impl AsRef<str>]) -> Result<(), Refusal> {
        match self.holder(steps)? {
            (holder, Some(index)) => self.accept(splice::remove(self.text(), holder, index)),
            (_, None) => Ok(()),
        }
    }
}
