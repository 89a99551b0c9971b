//! What a crowd asks of the allocator.

use allocation_counter::measure;
use riposte_core::{Error, Rules};

use crate::{Activity, Field, Layout};

/// With their opponents they all but fill the battle's lists, which grow by doubling. Spare room in
/// a list is reserved but never touched, and so is not counted.
const ENEMIES: usize = 975;
/// Long enough for every enemy to have bled, since its first effect makes its list of them.
const WARM_UP: usize = 1200;
const STEADY: usize = 600;

#[derive(Debug)]
pub struct Memory {
    /// All that the battle holds on the heap, shared among its fighters.
    pub bytes_each: f64,
    /// In ten seconds of steps, presses and effects.
    pub allocations: u64,
    pub activity: Activity,
}

pub fn of_a_crowd() -> Result<Memory, Error> {
    // The data is shared by every battle, and is read on first use.
    Rules::built_in();
    let mut field = Err(Error::NoSuchFighter);
    let held = measure(|| {
        field = Field::new(ENEMIES, Layout::Melee)
            .and_then(|mut field| field.run(WARM_UP).map(|()| field));
    });
    let (mut field, mut ran) = (field?, Ok(()));
    field.blows = 0;
    let steady = measure(|| ran = field.run(STEADY));
    ran?;
    Ok(Memory {
        bytes_each: held.bytes_current as f64 / field.battle.fighters().count() as f64,
        allocations: steady.count_total,
        activity: Activity::of(&field)?,
    })
}
