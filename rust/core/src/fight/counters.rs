//! Counter tables: entries that beat each other in a ring, as rock, paper and scissors do.

use crate::base::Id;
use crate::data::{Checker, Entry, Fault, Rules};

/// A member of a counter table.
pub trait Counter: Entry {
    /// The member that it beats. One that beats none is outside the ring.
    fn beats(&self) -> Option<&Id>;

    /// Why it does, in one line.
    fn reason(&self) -> &str;

    /// How it fares against another member.
    fn against(&self, other: &Self) -> Matchup {
        if self.beats() == Some(other.id()) {
            Matchup::Beats
        } else if self.id() == other.id() {
            Matchup::Same
        } else if other.beats() == Some(self.id()) {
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
        self.table::<T>().all().iter().find(|counter| counter.beats().is_some_and(|it| it == id))
    }
}

/// Requires those that beat another to make one ring.
pub(crate) fn check_ring<T: Counter>(checker: &Checker) {
    let all = checker.rules.table::<T>().all().iter();
    let (members, beats): (Vec<_>, Vec<_>) = all.filter_map(|it| Some((it, it.beats()?))).unzip();
    if let Err((index, cause)) = find_ring(&members, &beats) {
        checker.report(Fault::in_entry(members[index], "beats", cause).of_kind("cycle"));
    }
}

/// A fault is a member's index and a cause.
fn find_ring<T: Counter>(members: &[&T], beats: &[&Id]) -> Result<(), (usize, String)> {
    match members.len() {
        0 => return Ok(()),
        few @ 1..3 => return Err((0, format!("a cycle needs at least 3 members, not {few}"))),
        _ => {}
    }
    let mut next = Vec::with_capacity(members.len());
    for (index, member) in members.iter().enumerate() {
        let fault = |cause: String| Err((index, cause));
        let Some(beaten) = members.iter().position(|other| other.id() == beats[index]) else {
            let advice =
                crate::base::advice(beats[index], members.iter().map(|other| other.id().as_str()));
            return fault(format!(
                "it beats \"{}\", which is not in the cycle{advice}",
                beats[index]
            ));
        };
        if beaten == index {
            return fault("it beats itself".to_owned());
        }
        if let Some(rival) = next.iter().position(|&taken| taken == beaten) {
            return fault(format!(
                "\"{}\" already beats \"{}\"",
                members[rival].id(),
                beats[index]
            ));
        }
        if member.reason().trim().is_empty() || member.reason().contains('\n') {
            return fault(format!("it needs a one-line reason why it beats \"{}\"", beats[index]));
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
