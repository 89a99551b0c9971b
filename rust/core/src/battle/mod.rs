//! Snapshots of a battle, and recordings that play a fight again.

mod command;
mod content;
mod envelope;
mod playback;
mod recording;
mod snapshot;
mod tape;

pub(crate) use command::*;
pub(crate) use envelope::*;
pub use playback::*;
pub(crate) use recording::*;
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
