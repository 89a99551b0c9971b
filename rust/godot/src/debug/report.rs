//! A fight as tables of text, which is what travels to the debugger and what the view draws.

use godot::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Muted,
    Good,
    Notable,
    Danger,
    Poise,
    Effect,
}

impl Tone {
    const ALL: [Self; 7] = {
        use Tone::*;
        [Plain, Muted, Good, Notable, Danger, Poise, Effect]
    };

    pub fn of(self, text: impl ToString) -> Cell {
        Cell { text: text.to_string(), tone: self, bar: None }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
    /// How full a bar behind the text is.
    pub bar: Option<f32>,
}

impl Cell {
    pub fn with_bar(self, share: f64) -> Self {
        // A pool whose size is 0 gives no number.
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        Self { bar: Some(share as f32), ..self }
    }

    fn pack(&self) -> Variant {
        varray![self.text.as_str(), self.tone as i64, self.bar.unwrap_or(-1.0)].to_variant()
    }

    fn unpack(packed: Variant) -> Option<Self> {
        let parts = packed.try_to::<VarArray>().ok()?;
        Some(Self {
            text: parts.get(0)?.try_to().ok()?,
            tone: *Tone::ALL.get(usize::from(parts.get(1)?.try_to::<u8>().ok()?))?,
            bar: Some(parts.get(2)?.try_to().ok()?).filter(|&share| share >= 0.0),
        })
    }
}

/// A row of one cell runs across all the columns.
pub type Row = Vec<Cell>;
/// Its first row is the headings. One with no rows isn't shown.
pub type Table = Vec<Row>;

pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Row>) -> Table {
    let headings = headings.iter().map(|heading| Tone::Muted.of(heading)).collect();
    std::iter::once(headings).chain(rows).collect()
}

#[derive(Clone, Default)]
pub struct Report(pub Vec<Table>);

impl Report {
    pub fn pack(&self) -> VarArray {
        let row = |row: &Row| row.iter().map(Cell::pack).collect::<VarArray>().to_variant();
        let table = |table: &Table| table.iter().map(row).collect::<VarArray>().to_variant();
        self.0.iter().map(table).collect()
    }

    /// The game may have been built with another version, so nothing is taken on trust.
    #[cfg_attr(not(feature = "editor"), expect(dead_code))]
    pub fn unpack(packed: &VarArray) -> Option<Self> {
        fn each<T>(list: Variant, item: impl Fn(Variant) -> Option<T>) -> Option<Vec<T>> {
            list.try_to::<VarArray>().ok()?.iter_shared().map(item).collect()
        }
        each(packed.to_variant(), |table| each(table, |row| each(row, Cell::unpack))).map(Self)
    }

    /// With tabs between the cells, as a spreadsheet takes it.
    pub fn text(&self) -> String {
        let line = |row: &Row| row.iter().map(|it| &*it.text).collect::<Vec<_>>().join("\t") + "\n";
        let tables = self.0.iter().filter(|table| !table.is_empty());
        tables.map(|table| table.iter().map(line).collect()).collect::<Vec<String>>().join("\n")
    }
}
