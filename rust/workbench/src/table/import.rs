use std::collections::HashMap;

use riposte_core::data::FORMAT;
use riposte_core::decode_text;
use serde::Serialize;

use super::Column;
use super::cells::{self, Read};
use super::sheet::{self, Row, SEPARATORS, Sheet};
use crate::{Finding, Severity};

/// What came of reading a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Import {
    /// The catalog, unless a finding is an error.
    pub ron: Option<String>,
    /// Every bad cell, and every row that was passed over.
    pub findings: Vec<Finding>,
    /// The fields of a combo that the table has no column for, other than the id.
    pub unknown_fields: Vec<&'static str>,
    /// The ids that were made from names, since their rows give none.
    pub made_up_ids: Vec<String>,
}

/// Reads a table as spreadsheets save it. `name` is for the findings: the catalog depends on the
/// rows alone, so whether its ids exist is left to [`check`](crate::check).
pub fn import_table(name: &str, bytes: &[u8]) -> Import {
    let refused =
        |findings| Import { ron: None, findings, unknown_fields: vec![], made_up_ids: vec![] };
    let whole =
        |it: &str| refused(vec![Finding::new(Severity::Error, "table", name, (1, 1), it.into())]);
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return whole("this is a workbook: save the sheet as CSV UTF-8, and import that");
    }
    let text = match decode_text(name, bytes) {
        Ok(text) => text,
        Err(error) => return refused(vec![Finding::refusal("encoding", error)]),
    };
    let Some(Sheet { header, rows, .. }) = sheet::find(&text) else {
        return whole(
            "no row has the headings Style, Combo, Tier, Level, Keys, Finisher, Power and Effect",
        );
    };
    let mut reader = Reader {
        name,
        columns: header.headings(),
        ids: HashMap::new(),
        made_up_ids: Vec::new(),
        findings: Vec::new(),
    };
    reader.check_header(&header);
    if !reader.findings.is_empty() {
        return refused(reader.findings);
    }
    let entries: String = rows.iter().filter_map(|row| reader.entry(row)).collect();
    if rows.is_empty() {
        let what = "no rows follow the header, so the catalog is empty";
        reader.report(Severity::Warning, "table", &header, 0, what);
    }
    let sound = reader.findings.iter().all(|it| it.severity != Severity::Error);
    let ron = sound.then(|| format!("(\n    format: {FORMAT},\n    replaces: [\"combos\"],\n    combos: [\n{entries}    ],\n)\n"));
    reader.findings.sort_by_key(|it| (it.line, it.column));
    let unknown_fields = Vec::from_iter(reader.index_of(Column::Clip).is_none().then_some("clip"));
    Import { ron, findings: reader.findings, unknown_fields, made_up_ids: reader.made_up_ids }
}

struct Reader<'a> {
    name: &'a str,
    columns: Vec<Option<Column>>,
    /// The row that has each id.
    ids: HashMap<String, usize>,
    made_up_ids: Vec<String>,
    findings: Vec<Finding>,
}

impl Reader<'_> {
    fn report(
        &mut self,
        severity: Severity,
        code: &'static str,
        row: &Row,
        index: usize,
        what: &str,
    ) {
        let heading = self.columns.get(index).copied().flatten();
        let heading = heading.map(|it| format!(" ({})", it.heading())).unwrap_or_default();
        let message =
            format!("row {}, column {}{heading}: {what}", row.number, sheet::letters(index));
        self.findings.push(Finding::new(severity, code, self.name, (row.line, index + 1), message));
    }

    fn index_of(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|it| *it == Some(column))
    }

    fn check_header(&mut self, header: &Row) {
        for column in Column::ALL {
            let last = self.columns.iter().rposition(|it| *it == Some(column));
            match self.index_of(column).zip(last) {
                Some((first, last)) if first != last => {
                    let what = format!("column {} has this heading too", sheet::letters(first));
                    self.report(Severity::Error, "table", header, last, &what);
                }
                None if !column.is_optional() => {
                    let message = format!("row {} has no heading \"{column:?}\"", header.number);
                    let place = (header.line, 1);
                    self.findings.push(Finding::new(
                        Severity::Error,
                        "table",
                        self.name,
                        place,
                        message,
                    ));
                }
                _ => {}
            }
        }
    }

    /// `None` for a bad cell, which is reported, and for an empty one.
    fn cell<T>(&mut self, row: &Row, column: Column, read: fn(&str) -> Read<T>) -> Option<T> {
        let index = self.index_of(column)?;
        let cell = row.cells.get(index).map_or("", String::as_str);
        let read = match cell {
            _ if column.may_be_empty() && cells::is_nothing(cell) => return None,
            _ if cell.contains('\n') && cell.matches(SEPARATORS).count() > 2 => {
                Err("runs into the rows below; is a closing quote missing?".to_owned())
            }
            "" => Err("is empty".to_owned()),
            _ => read(cell),
        };
        let shown: String = cell.chars().take(40).collect();
        let subject = if cell.is_empty() { "the cell".to_owned() } else { format!("{shown:?}") };
        let report =
            |cause| self.report(Severity::Error, "cell", row, index, &format!("{subject} {cause}"));
        read.map_err(report).ok()
    }

    /// Whether a row is meant as a combo, and not as a heading or a remark.
    fn holds_a_combo(&mut self, row: &Row) -> bool {
        let filled: Vec<_> = row.cells.iter().enumerate().filter(|it| !it.1.is_empty()).collect();
        if row.headings() == self.columns {
            return false;
        }
        if let [(index, only)] = filled[..]
            && only.matches(SEPARATORS).count() < 5
        {
            let what = "passed over, since this is the row's only cell";
            self.report(Severity::Warning, "skipped", row, index, what);
            return false;
        }
        let sums_up =
            |cell| ["total", "sum", "average"].contains(&cells::snake_case(cell).as_str());
        let keys = self.index_of(Column::Keys).and_then(|index| row.cells.get(index));
        if sums_up(filled[0].1) && keys.is_none_or(|it| cells::keys(it).is_err()) {
            self.report(Severity::Warning, "skipped", row, filled[0].0, "passed over as a total");
            return false;
        }
        if let Some(&(index, _)) = filled.last().filter(|it| it.0 >= self.columns.len()) {
            let what =
                "the row has more cells than the header; put quotes round a cell with a comma";
            self.report(Severity::Error, "cell", row, index, what);
            return false;
        }
        true
    }

    fn entry(&mut self, row: &Row) -> Option<String> {
        if !self.holds_a_combo(row) {
            return None;
        }
        let style = self.cell(row, Column::Style, cells::id);
        let name = self.cell(row, Column::Combo, cells::text);
        let tier = self.cell(row, Column::Tier, cells::id);
        let level = self.cell(row, Column::Level, cells::level);
        let keys = self.cell(row, Column::Keys, cells::keys);
        let finisher = self.cell(row, Column::Finisher, cells::id);
        let power = self.cell(row, Column::Power, cells::power);
        let effect =
            self.cell(row, Column::Effect, cells::id).map(|it| format!(", effect: {it:?}"));
        let clip = self.cell(row, Column::Clip, cells::text).map(|it| format!(", clip: {it:?}"));
        let id = self.id(row, name.as_deref()?)?;
        Some(format!(
            "        (id: {id:?}, name: {:?}, style: {:?}, tier: {:?}, level: {}, keys: \"{}\", \
             finisher: {:?}, power: {:?}{}{}),\n",
            name?,
            style?,
            tier?,
            level?,
            keys?,
            finisher?,
            power?,
            effect.unwrap_or_default(),
            clip.unwrap_or_default()
        ))
    }

    fn id(&mut self, row: &Row, name: &str) -> Option<String> {
        let own = self.cell(row, Column::Id, cells::own_id);
        let index = self.index_of(if own.is_some() { Column::Id } else { Column::Combo })?;
        let id = own.clone().unwrap_or_else(|| cells::snake_case(name));
        self.made_up_ids.extend(own.is_none().then(|| id.clone()));
        let first = *self.ids.entry(id.clone()).or_insert(row.number);
        let (code, what) = if id.is_empty() || id.contains(char::is_whitespace) {
            ("cell", "no id can be made of this".to_owned())
        } else if first != row.number {
            ("duplicate", format!("row {first} has the id \"{id}\" too"))
        } else {
            return Some(id);
        };
        self.report(
            Severity::Error,
            code,
            row,
            index,
            &format!("{what}; give it one in an Id column"),
        );
        None
    }
}
