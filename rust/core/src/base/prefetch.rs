//! Asking the processor for memory before it is needed. Nothing is read, so any address will do,
//! and no result can depend on it.

const CACHE_LINE: usize = 64;

/// Asks for the cache line of an address.
#[inline(always)]
pub fn line<T>(at: *const T) {
    const NEAREST_CACHE: i32 = 0;
    branches::prefetch_read_data::<u8, NEAREST_CACHE>(at.cast());
}

/// Asks for so many bytes from an address.
#[inline(always)]
pub fn bytes<T>(from: *const T, count: usize) {
    let mut at = 0;
    while at < count {
        line(from.wrapping_byte_add(at));
        at += CACHE_LINE;
    }
    line(from.wrapping_byte_add(count - 1));
}

/// Asks for all of a value.
#[inline(always)]
pub fn whole<T>(value: *const T) {
    bytes(value, size_of::<T>());
}

/// Whether even what every step reads of a crowd is too much to stay in the caches. For a smaller one,
/// asking for that only costs.
#[inline(always)]
pub fn pays_for(fighters: usize) -> bool {
    fighters >= 1024
}
