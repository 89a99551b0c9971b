//! A client's frames are one deflate stream. A state is much like the last that was sent of the same
//! thing, so it costs little more than what has changed.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress};

/// No frame unpacks to more.
const MOST_UNPACKED: usize = 16 << 20;

#[derive(Debug)]
pub(super) struct Packer(Compress);

#[derive(Debug)]
pub(super) struct Unpacker(Decompress);

impl Default for Packer {
    fn default() -> Self {
        Self(Compress::new(Compression::new(8), false))
    }
}

impl Default for Unpacker {
    fn default() -> Self {
        Self(Decompress::new(false))
    }
}

impl Packer {
    pub fn pack(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut packed = Vec::with_capacity(bytes.len() + bytes.len() / 8 + 64);
        self.0.compress_vec(bytes, &mut packed, FlushCompress::Sync).expect("there is room for it");
        packed
    }
}

impl Unpacker {
    pub fn unpack(&mut self, packed: &[u8], length: usize) -> Option<Vec<u8>> {
        // With room to spare, it reads the mark at the end too.
        let mut bytes = Vec::with_capacity(Some(length).filter(|&it| it <= MOST_UNPACKED)? + 1);
        self.0.decompress_vec(packed, &mut bytes, FlushDecompress::Sync).ok()?;
        (bytes.len() == length).then_some(bytes)
    }
}
