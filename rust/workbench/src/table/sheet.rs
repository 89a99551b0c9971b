//! Finds the table in what a spreadsheet saved: its separator, its header and its rows.

use std::ops::Range;

use super::{Column, cells};

pub(super) const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// A row with fewer headings is a title that happens to hold such a word.
const LEAST_HEADINGS: usize = 3;

pub(super) struct Sheet {
    pub separator: char,
    pub header: Row,
    /// The rows below the header that aren't empty.
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    /// As the spreadsheet numbers it.
    pub number: usize,
    /// In the file, where a cell may take several.
    pub line: usize,
    /// In the text, without its line ending.
    pub span: Range<usize>,
    pub cells: Vec<String>,
}

impl Row {
    pub fn headings(&self) -> Vec<Option<Column>> {
        self.cells.iter().map(|cell| Column::headed(cell)).collect()
    }

    fn heading_count(&self) -> usize {
        let headings = self.headings();
        Column::ALL.iter().filter(|&&column| headings.contains(&Some(column))).count()
    }
}

pub(super) fn find(text: &str) -> Option<Sheet> {
    let tables = SEPARATORS.into_iter().rev().filter_map(|separator| {
        let mut rows = rows(text, separator);
        let counts = rows.iter().map(Row::heading_count).enumerate();
        let (at, count) = counts.rev().max_by_key(|(_, count)| *count)?;
        let body = rows.split_off(at + 1);
        Some((count, Sheet { separator, header: rows.pop()?, rows: body }))
    });
    let (count, sheet) = tables.max_by_key(|table| table.0)?;
    (count >= LEAST_HEADINGS).then_some(sheet)
}

fn rows(text: &str, separator: char) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true);
    let (mut rows, mut inner_lines) = (Vec::new(), 0);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    // Uneven rows are allowed and the text is UTF-8, so no record is an error.
    while let Ok(true) = reader.read_record(&mut record) {
        let (start, line) = record.position().map_or((0, 1), |it| (it.byte(), it.line()));
        // The reader counts a record from the empty lines that it skipped.
        let empty = text.as_bytes()[start as usize..].iter().take_while(|&&it| it == b'\n').count();
        let line = line as usize + empty;
        let cells: Vec<_> = record.iter().map(|cell| cells::trim(cell).to_owned()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            let end = text[..reader.position().byte() as usize].trim_end_matches('\n').len();
            let span = start as usize + empty..end;
            rows.push(Row { number: line - inner_lines, line, span, cells });
        }
        inner_lines += record.as_slice().matches('\n').count();
    }
    rows
}

/// A column as a spreadsheet names it: A, B, and after Z, AA.
pub(super) fn letters(index: usize) -> String {
    let before = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}
