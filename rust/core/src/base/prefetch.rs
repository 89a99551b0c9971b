//! Asking the processor for memory before it is needed. Nothing is read, so any address will do,
//! and no result can depend on it.

const CACHE_LINE: usize = 64;

/// Asks for so many bytes from an address.
#[inline(always)]
pub(crate) fn bytes<T>(from: *const T, count: usize) {
    const NEAREST_CACHE: i32 = 0;
    let ask =
        |at| branches::prefetch_read_data::<u8, NEAREST_CACHE>(from.cast::<u8>().wrapping_add(at));
    (0..count).step_by(CACHE_LINE).for_each(ask);
    ask(count - 1);
}

/// Asks for all of a value.
#[inline(always)]
pub(crate) fn whole<T>(value: *const T) {
    bytes(value, size_of::<T>());
}
