//! Bringing a designer's own table up to date with a catalog.

use std::collections::HashMap;

use riposte_core::{Combo, Rules};

use super::sheet::{self, Row, Sheet};
use super::{Column, cells, export, import_table};
use crate::{Finding, Severity};

/// What came of [`update_table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UpdatedTable {
    /// The table, with plain newlines.
    pub text: String,
    /// The ids of its combos that the catalog lacks.
    pub lacking: Vec<String>,
}

/// Rewrites the cells of a table that differ in the catalog, and adds its other combos after the
/// last. Titles, other columns and the order stay, and so do the combos that the catalog lacks,
/// unless `prune` is set. A table that can't be imported is refused, with its errors.
pub fn update_table(
    name: &str,
    text: &str,
    rules: &Rules,
    prune: bool,
) -> Result<UpdatedTable, Vec<Finding>> {
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    let import = import_table(name, text.as_bytes());
    let Some(Sheet { separator, header, rows }) = import.ron.and_then(|_| sheet::find(&text))
    else {
        return Err(import
            .findings
            .into_iter()
            .filter(|it| it.severity == Severity::Error)
            .collect());
    };
    let table = Table::new(rules, separator, &header);
    let rows: Vec<_> = rows.iter().filter(|row| table.holds_a_combo(row)).collect();
    let (pairs, added) = table.pair(&rows);
    let lacking = rows.iter().zip(&pairs).filter(|(_, combo)| combo.is_none());
    let lacking = lacking.map(|(row, _)| table.id(row)).collect();

    // From the end, so that the places before stay true.
    let added = added.iter().map(|combo| format!("\n{}", table.line(&table.fill(&[], combo))));
    text.insert_str(rows.last().unwrap_or(&&header).span.end, &added.collect::<String>());
    for (row, combo) in rows.iter().zip(pairs).rev() {
        if let Some(combo) = combo {
            let cells = table.fill(&row.cells, combo);
            if cells != table.widened(&row.cells) {
                text.replace_range(row.span.clone(), &table.line(&cells));
            }
        } else if prune {
            text.replace_range(row.span.start - 1..row.span.end, "");
        }
    }
    let new_columns = table.columns[header.cells.len()..].iter().flatten();
    let headings: String = new_columns.map(|it| format!("{separator}{}", it.heading())).collect();
    text.insert_str(header.span.end, &headings);
    Ok(UpdatedTable { text, lacking })
}

struct Table<'a> {
    rules: &'a Rules,
    separator: char,
    columns: Vec<Option<Column>>,
}

impl<'a> Table<'a> {
    /// An optional column is added only if a combo needs it.
    fn new(rules: &'a Rules, separator: char, header: &Row) -> Self {
        let mut columns = header.headings();
        let has_own_id = rules.combos().iter().any(|it| it.id != cells::snake_case(&it.name));
        let has_clip = rules.combos().iter().any(|it| it.clip.is_some());
        for (column, is_needed) in [(Column::Id, has_own_id), (Column::Clip, has_clip)] {
            if is_needed && !columns.contains(&Some(column)) {
                columns.push(Some(column));
            }
        }
        Self { rules, separator, columns }
    }

    fn read(&self, row: &Row, column: Column) -> Option<String> {
        let index = self.columns.iter().position(|it| *it == Some(column))?;
        meaning(column, row.cells.get(index)?)
    }

    /// In a table that imports, any other row is a heading, a remark or a total.
    fn holds_a_combo(&self, row: &Row) -> bool {
        [Column::Keys, Column::Level].into_iter().all(|column| self.read(row, column).is_some())
    }

    fn id(&self, row: &Row) -> String {
        let name = self.read(row, Column::Combo).unwrap_or_default();
        self.read(row, Column::Id).unwrap_or_else(|| cells::snake_case(&name))
    }

    /// The combo of each row, and the combos that have no row. A row with no id goes by its style
    /// and name.
    fn pair(&self, rows: &[&Row]) -> (Vec<Option<&'a Combo>>, Vec<&'a Combo>) {
        let combos = self.rules.combos();
        let mut by_id: HashMap<_, _> = combos.iter().map(|it| (it.id.as_str(), it)).collect();
        let title = |it: &Combo| (it.style.to_string(), it.name.to_lowercase());
        let by_title: HashMap<_, _> = combos.iter().map(|it| (title(it), &it.id)).collect();
        let mut pairs: Vec<_> =
            rows.iter().map(|row| by_id.remove(self.id(row).as_str())).collect();
        for (row, combo) in rows.iter().zip(&mut pairs) {
            if combo.is_none() && self.read(row, Column::Id).is_none() {
                let [style, name] =
                    [Column::Style, Column::Combo].map(|it| self.read(row, it).unwrap_or_default());
                let id = by_title.get(&(style, name.to_lowercase()));
                *combo = id.and_then(|id| by_id.remove(id.as_str()));
            }
        }
        (pairs, combos.iter().filter(|it| by_id.contains_key(it.id.as_str())).collect())
    }

    fn widened(&self, cells: &[String]) -> Vec<String> {
        let mut cells = cells.to_vec();
        cells.resize(self.columns.len(), String::new());
        cells
    }

    /// A cell that already means the right thing keeps its spelling.
    fn fill(&self, cells: &[String], combo: &Combo) -> Vec<String> {
        let mut cells = self.widened(cells);
        for (cell, column) in cells.iter_mut().zip(&self.columns) {
            let Some(column) = *column else { continue };
            let mut fresh = export::cell(self.rules, combo, column);
            // A spreadsheet that splits at semicolons may take 1.5 for a date.
            if column == Column::Power && self.separator == ';' {
                fresh = fresh.replace('.', ",");
            }
            if meaning(column, cell) != meaning(column, &fresh) {
                *cell = fresh;
            }
        }
        cells
    }

    fn line(&self, cells: &[String]) -> String {
        let mut builder = csv::WriterBuilder::new();
        let mut writer = builder.delimiter(self.separator as u8).from_writer(Vec::new());
        writer.write_record(cells).expect(export::IN_MEMORY);
        let line = writer.into_inner().expect(export::IN_MEMORY);
        String::from_utf8_lossy(&line).trim_end_matches('\n').to_owned()
    }
}

/// What importing makes of a cell, in one spelling.
fn meaning(column: Column, cell: &str) -> Option<String> {
    if cell.is_empty() || column.may_be_empty() && cells::is_nothing(cell) {
        return None;
    }
    let read = match column {
        Column::Style | Column::Tier | Column::Finisher | Column::Effect => cells::id(cell),
        Column::Combo | Column::Clip => cells::text(cell),
        Column::Id => cells::own_id(cell),
        Column::Level => cells::level(cell).map(|it| it.to_string()),
        Column::Keys => cells::keys(cell).map(|it| it.to_string()),
        Column::Power => cells::power(cell).map(|it| it.to_string()),
    };
    read.ok()
}
