//! The `swarms` section, and its checks.

use super::Swarm;
use crate::control::brain::Archetype;
use crate::data::range::{COUNT, LENGTH, SIZE};
use crate::data::{Checker, EntryCheck};

crate::sections! {
    pub(crate) struct SwarmData, checked by check {
        swarms: Swarm, "swarm", swarm, ById;
    }
}

fn check(checker: &Checker) {
    checker.each(check_swarm);
}

fn check_swarm(it: &EntryCheck<Swarm>) {
    let swarm = it.entry;
    let (least, most) = swarm.radius;
    it.number("radius", least, 2.0..=*SIZE.end());
    it.number("radius", most, SIZE);
    it.require(least <= most, "radius", "its radius is (least, most)");
    it.number("swell_time", swarm.swell_time.seconds(), 1.0..=3600.0);
    it.number("speed", swarm.speed, LENGTH);
    it.number("chance", swarm.escape.chance, 0.0..=1.0);
    it.number("gain", swarm.escape.gain, 0.0..=1.0);
    it.require(!swarm.nexuses.is_empty(), "id", "it needs a nexus");
    it.number("nexuses", swarm.nexuses.len() as f64, 0.0..=100.0);
    for nexus in &swarm.nexuses {
        let inside = glam::Vec2::from(nexus.at).length() <= 1.0;
        it.require(inside, "at", "a nexus is outside it: `at` is in shares of the radius");
        it.require(!nexus.wraiths.is_empty(), "nexuses", "a nexus makes no wraiths");
        it.number("wraiths", nexus.wraiths.len() as f64, 0.0..=100.0);
        it.number("most_alive", nexus.most_alive, COUNT);
        for (id, count) in &nexus.wraiths {
            it.names::<Archetype>(id);
            it.number("wraiths", *count, COUNT);
        }
    }
}
