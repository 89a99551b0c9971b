use super::{AMOUNT, COUNT, Checking, LENGTH, SIZE};
use crate::data::fault::Fault;
use crate::{Archetype, Hazard, Home, Micros, Region, Swarm, Timing};

/// A hazard strikes one fighter at most once in a slice.
const SOONEST: std::ops::RangeInclusive<f64> = 0.05..=3600.0;

pub fn check_swarm(it: &Checking<Swarm>) {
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
    it.reward(&swarm.reward);
}

pub fn check_hazard(it: &Checking<Hazard>) {
    let hazard = it.entry;
    it.number("damage", hazard.damage, AMOUNT);
    it.number("poise", hazard.poise, AMOUNT);
    it.number("knockback", hazard.knockback, LENGTH);
    it.number("height", hazard.height, LENGTH);
    it.number("every", hazard.every.seconds(), SOONEST);
    it.number("lasts", hazard.lasts.seconds(), SOONEST);
    if matches!(hazard.timing, Timing::Timed | Timing::Triggered) && hazard.warning == Micros::ZERO
    {
        let cause = "a hazard that comes and goes needs a warning longer than 0";
        it.report(Fault::in_entry(hazard, "warning", cause).of_kind("telegraph"));
    }
    hazard.effect.iter().for_each(|id| it.applies(id));
}

pub fn check_home(it: &Checking<Home>) {
    let home = it.entry;
    it.number("rent_time", home.rent_time.seconds(), 1.0..=3600.0);
    home.region.iter().for_each(|id| _ = it.names::<Region>(id));
    it.names::<crate::Item>(&home.currency);
}
