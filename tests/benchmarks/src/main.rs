//! Prints the core's figures for `cargo xtask bench`, which names the rows that it wants.

mod checking;
mod rewinding;

use std::error::Error;
use std::time::Instant;

use riposte_benchmarks::{Activity, Field, Layout, memory};

const SIZES: [usize; 2] = [1_000, 10_000];
const WARM_UP: usize = 300;
const ROUNDS: usize = 11;
/// A whole number of the brains' own rounds.
const STEPS: usize = 24;

fn main() -> Result<(), Box<dyn Error>> {
    for row in std::env::args().skip(1) {
        match row.as_str() {
            "scale" => scale("melee", Layout::Melee)?,
            "siege" => scale("siege", Layout::Siege)?,
            "snapshot" => [2, 10].into_iter().try_for_each(rewinding::measure)?,
            "check" => checking::measure()?,
            "memory" => {
                let memory = memory::of_a_crowd()?;
                println!("sample bytes {}", memory.bytes_each);
                println!("sample allocations {}", memory.allocations);
            }
            _ => return Err(format!("{row} is not scale, siege, snapshot, check or memory").into()),
        }
    }
    Ok(())
}

/// The sizes take turns, so that a noisy moment falls on both.
fn scale(name: &str, layout: Layout) -> Result<(), Box<dyn Error>> {
    let mut fields = Vec::new();
    for size in SIZES {
        let mut field = Field::new(size, layout)?;
        field.run(WARM_UP)?;
        fields.push((size, field));
    }
    for _ in 0..ROUNDS {
        for (size, field) in &mut fields {
            // The other crowd has had the caches.
            field.run(2)?;
            let began = Instant::now();
            field.run(STEPS)?;
            let each = began.elapsed().as_nanos() as f64 / (STEPS * *size) as f64;
            println!("sample {name}_{size} {each}");
        }
    }
    for (size, field) in &fields {
        let activity = Activity::of(field)?;
        println!("note {name} of {size} in the core: {activity}");
        if !activity.is_lively(layout) {
            return Err(format!("the {name} of {size} is too quiet to measure").into());
        }
    }
    Ok(())
}
