//! A catalog as a spreadsheet's table, and back.

mod cells;
mod export;
mod import;
mod sheet;
mod update;

pub use cells::safe_cell;
pub use export::export_table;
pub use import::{Import, import_table};
pub use update::{UpdatedTable, update_table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Style,
    Combo,
    Tier,
    Level,
    Keys,
    Finisher,
    Power,
    Effect,
    Id,
    Clip,
}

impl Column {
    const ALL: [Self; 10] = {
        use Column::*;
        [Style, Combo, Tier, Level, Keys, Finisher, Power, Effect, Id, Clip]
    };

    fn heading(self) -> String {
        format!("{self:?}")
    }

    fn is_optional(self) -> bool {
        matches!(self, Self::Id | Self::Clip)
    }

    fn may_be_empty(self) -> bool {
        self.is_optional() || self == Self::Effect
    }

    fn headed(cell: &str) -> Option<Self> {
        let cell = cell.trim_matches(|symbol: char| !symbol.is_alphanumeric());
        Self::ALL.into_iter().find(|it| it.heading().eq_ignore_ascii_case(cell))
    }
}
