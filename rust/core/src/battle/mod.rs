//! Puts the layers together: the list that attaches them, stepping, snapshots and replays.

mod command;
mod content;
mod envelope;
mod layers;
mod playback;
mod recording;
mod saved_places;
mod snapshot;
mod step;
mod tape;

pub use command::*;
pub(crate) use envelope::*;
pub use layers::*;
pub use playback::*;
pub(crate) use recording::*;
pub use saved_places::*;
pub(crate) use tape::*;

use crate::base::{Id, Micros};

/// Why a snapshot or a replay was refused. The battle has not changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The bytes are something else altogether.
    #[error("this is not a Riposte {0}")]
    Foreign(&'static str),
    /// The bytes were cut short or changed.
    #[error("the {0} is cut short or damaged")]
    Damaged(&'static str),
    /// Another Riposte wrote it.
    #[error("the {what} has format {format}, and this Riposte reads format {reads}")]
    OtherFormat {
        /// "snapshot" or "replay".
        what: &'static str,
        /// Its format.
        format: u16,
        /// The format that this version reads.
        reads: u16,
    },
    /// It refers to data that isn't at hand.
    #[error("the {0} was made with other data: a data file is missing or has changed since")]
    OtherData(&'static str),
    /// A replay refers to these data files, and none of their versions is at hand.
    #[error("the replay was made with other data: missing or changed since: {}", .0.join(", "))]
    LacksFiles(Vec<Id>),
    /// Playing it gave other events than were recorded.
    #[error("the replay went another way than its recording at {:.3} s", .0.seconds())]
    Diverged(Micros),
}
