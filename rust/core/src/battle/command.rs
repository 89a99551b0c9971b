//! Commands in and events out: the two kinds of plain data that hosts exchange with a battle.

use serde::{Deserialize, Serialize};

use super::{EventKind, PlaceEvent};
use crate::base::FighterId;
use crate::data::reading_with;
use crate::fight::{Battle, PlaceId};

/// Something that happened to, or was done by, one fighter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Who. It may have left the battle since, and is a null handle if the event concerns nobody.
    pub fighter: FighterId,
    /// What.
    pub what: EventKind,
}

impl<T: Into<EventKind>> From<(FighterId, T)> for Event {
    fn from((fighter, what): (FighterId, T)) -> Self {
        Self { fighter, what: what.into() }
    }
}

/// Joins the layers' commands into one type.
macro_rules! all_commands {
    ($($layer:ident($commands:ty),)*) => {
        /// A call that changes a battle, by the layer that takes it. See [`Battle::apply`].
        #[derive(Clone, Debug, From, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[allow(missing_docs)]
        pub enum Command {
            $($layer($commands),)*
        }

        impl Battle {
            /// Makes the call that a command stands for. What comes of it is told by events.
            pub fn apply(&mut self, command: impl Into<Command>) -> Result<(), $crate::base::Error> {
                match command.into() {
                    $(Command::$layer(command) => command.apply(self),)*
                }
            }
        }
    };
}
pub(crate) use all_commands;

impl Battle {
    /// Runs a deserialiser with this battle's data at hand. A command that holds data, a book or a
    /// detached fighter names that data by its hash, and can only be read in here.
    pub fn with_data_at_hand<T>(&self, read: impl FnOnce() -> T) -> T {
        reading_with(&self.data, read).0
    }
}

impl<T: Into<PlaceEvent>> From<(PlaceId, T)> for EventKind {
    fn from((place, what): (PlaceId, T)) -> Self {
        Self::Place(place, what.into())
    }
}
