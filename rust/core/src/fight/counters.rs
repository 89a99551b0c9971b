//! Counter tables: entries that beat each other in a ring, as rock, paper and scissors do.

use crate::base::Id;
use crate::data::{Checker, Entry, Fault, Rules};

/// A member of a counter table.
pub trait Counter: Entry {
    /// The member that it beats.
    fn beats(&self) -> &Id;

    /// Why it does, in one line.
    fn reason(&self) -> &str;

    /// How it fares against another member.
    fn against(&self, other: &Self) -> Matchup {
        if self.beats() == other.id() {
            Matchup::Beats
        } else if self.id() == other.id() {
            Matchup::Same
        } else if other.beats() == self.id() {
            Matchup::Loses
        } else {
            Matchup::Neutral
        }
    }
}

/// How one member of a counter table fares against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matchup {
    /// It is the other's counter.
    Beats,
    /// They are the same member.
    Same,
    /// The other is its counter.
    Loses,
    /// Neither beats the other.
    Neutral,
}

impl Rules {
    /// The member of a counter table that beats this one.
    pub fn counter_to<T: Counter>(&self, id: &str) -> Option<&T> {
        self.table::<T>().all().iter().find(|counter| counter.beats() == id)
    }
}

/// Requires a table to make one ring through all its members.
pub(crate) fn check_ring<T: Counter>(checker: &Checker) {
    let members = checker.rules.table::<T>().all();
    if let Err((index, cause)) = find_ring(members) {
        let fault = match members.get(index) {
            Some(member) => Fault::in_entry(member, "beats", cause),
            None => Fault::in_section(T::SECTION, "", cause),
        };
        checker.report(fault.of_kind("cycle"));
    }
}

/// A fault is a member's index and a cause.
fn find_ring<T: Counter>(members: &[T]) -> Result<(), (usize, String)> {
    if members.len() < 3 {
        return Err((0, format!("a cycle needs at least 3 members, not {}", members.len())));
    }
    let mut next = Vec::with_capacity(members.len());
    for (index, member) in members.iter().enumerate() {
        let fault = |cause: String| Err((index, cause));
        let Some(beaten) = members.iter().position(|other| other.id() == member.beats()) else {
            let advice = crate::base::advice(
                member.beats(),
                members.iter().map(|other| other.id().as_str()),
            );
            return fault(format!(
                "it beats \"{}\", which is not in the cycle{advice}",
                member.beats()
            ));
        };
        if beaten == index {
            return fault("it beats itself".to_owned());
        }
        if let Some(rival) = next.iter().position(|&taken| taken == beaten) {
            return fault(format!(
                "\"{}\" already beats \"{}\"",
                members[rival].id(),
                member.beats()
            ));
        }
        if member.reason().trim().is_empty() || member.reason().contains('\n') {
            return fault(format!(
                "it needs a one-line reason why it beats \"{}\"",
                member.beats()
            ));
        }
        next.push(beaten);
    }
    let ring = std::iter::successors(Some(0), |&at| Some(next[at]).filter(|&to| to != 0));
    let ring: Vec<&str> = ring.map(|at| members[at].id().as_str()).collect();
    if ring.len() == members.len() {
        return Ok(());
    }
    let (steps, all) = (ring.len(), members.len());
    Err((0, format!("the cycle closes after {steps} of its {all} members ({})", ring.join(", "))))
}
