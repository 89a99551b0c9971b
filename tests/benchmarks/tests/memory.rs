use riposte_benchmarks::{Layout, memory};

#[test]
fn a_fighter_takes_at_most_a_kilobyte_and_a_steady_step_allocates_nothing() {
    let memory = memory::of_a_crowd().unwrap();
    assert!(memory.activity.is_lively(Layout::Melee), "{}", memory.activity);
    assert!((100.0..=1024.0).contains(&memory.bytes_each), "{memory:?}");
    assert_eq!(memory.allocations, 0);
}
