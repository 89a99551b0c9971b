//! The frame around a snapshot or a replay: four letters, a format, the contents, and a checksum.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::ReplayError;
use crate::data::{Lacked, Library, reading_with};

/// The contents are the battle's own fields in their order, so any change to those, or to the
/// order of the calls, needs the next number.
pub(crate) const FORMAT: u16 = 9;

#[derive(Clone, Copy)]
pub(crate) struct Envelope {
    what: &'static str,
    mark: &'static [u8; 4],
}

impl Envelope {
    /// The bytes before the contents.
    const HEAD: usize = 6;
    pub const SNAPSHOT: Self = Self { what: "snapshot", mark: b"RPSN" };
    pub const REPLAY: Self = Self { what: "replay", mark: b"RPRE" };

    pub fn seal(self, contents: &impl Serialize) -> Vec<u8> {
        let whole = (self.mark, FORMAT.to_le_bytes(), contents);
        let mut bytes = postcard::to_allocvec(&whole).expect("plain data serialises");
        bytes.extend(xxh64(&bytes, 0).to_le_bytes());
        bytes
    }

    /// The first field of the contents, unchecked.
    pub fn first_in<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
        postcard::from_bytes(bytes.get(Self::HEAD..)?).ok()
    }

    pub fn open<T: DeserializeOwned>(self, bytes: &[u8], data: &Library) -> Result<T, ReplayError> {
        let Self { what, mark } = self;
        let rest = bytes.strip_prefix(mark).ok_or(ReplayError::Foreign(what))?;
        let damaged = ReplayError::Damaged(what);
        let Some(((format, rest), (summed, sum))) =
            rest.split_first_chunk().zip(bytes.split_last_chunk())
        else {
            return Err(damaged);
        };
        let whole = xxh64(summed, 0) == u64::from_le_bytes(*sum);
        let (contents, _) =
            rest.split_last_chunk::<8>().filter(|_| whole).ok_or(damaged.clone())?;
        let format = u16::from_le_bytes(*format);
        if format != FORMAT {
            return Err(ReplayError::OtherFormat { what, format, reads: FORMAT });
        }
        match reading_with(data, || postcard::take_from_bytes(contents)) {
            (Ok((contents, [])), _) => Ok(contents),
            (_, Lacked(true)) => Err(ReplayError::OtherData(what)),
            _ => Err(damaged),
        }
    }
}
