//! The `moves` and `reactions` sections, and their checks.

use crate::base::Micros;
use crate::data::range::{AMOUNT, COUNT, DEGREES, LENGTH, SIZE};
use crate::data::{Checker, EntryCheck};
use crate::fight::{Delivery, Move, MoveKind, Protection, Reaction, Shape};

crate::sections! {
    pub(crate) struct MoveData, checked by check {
        moves: Move, "move", find_move, ById;
        reactions: Reaction, "reaction", reaction, ById;
    }
}

fn check(checker: &Checker) {
    checker.each(check_move);
    checker.each_own(check_move_effect);
    checker.each(check_reaction);
}

fn check_move(it: &EntryCheck<Move>) {
    let entry = it.entry;
    it.require(entry.active > Micros::ZERO, "active", "active must be longer than 0");
    it.number("stamina", entry.stamina, AMOUNT);
    it.number("mana", entry.mana, AMOUNT);
    it.number("special_points", entry.special_points, AMOUNT);
    it.number("damage", entry.damage, AMOUNT);
    it.number("poise", entry.poise_damage(), AMOUNT);
    it.number("mana_damage", entry.mana_damage, AMOUNT);
    it.stat_numbers("scales", &entry.scales);
    it.stat_numbers("costs", &entry.costs);
    it.number("hits", entry.hits, COUNT);
    it.number("knockback", entry.knockback, LENGTH);
    it.number("advance", entry.advance, -1000.0..=1000.0);
    it.number("overrun", entry.overrun.unwrap_or(0.0), LENGTH);
    it.number("walk_speed", entry.walk_speed, 0.0..=1.0);
    it.number("lift", entry.lift, 0.0..=100.0);
    it.number("bounce", entry.bounce, 0.0..=100.0);
    it.number("pitch", entry.pitch, -90.0..=90.0);
    it.all::<Move>(&entry.counter);
    check_windows(it);
    match &entry.delivery {
        Delivery::Swing(Shape::Arc { reach, degrees }) => {
            it.number("reach", *reach, SIZE);
            it.number("degrees", *degrees, DEGREES)
        }
        Delivery::Swing(Shape::Lane { reach, width }) => {
            it.number("reach", *reach, SIZE);
            it.number("width", *width, SIZE)
        }
        Delivery::Swing(Shape::Circle { radius, ahead }) => {
            it.number("radius", *radius, SIZE);
            it.number("ahead", *ahead, LENGTH)
        }
        Delivery::Shot(shot) => {
            it.number("speed", shot.speed, 0.1..=10_000.0);
            it.number("range", shot.range, SIZE);
            it.number("radius", shot.radius, LENGTH);
            it.number("count", shot.count, COUNT);
            it.number("spread", shot.spread, DEGREES);
            it.number("gravity", shot.gravity, 0.0..=1000.0);
            it.number("turns", shot.turns, 0.0..=100_000.0);
            it.number("burst", shot.burst, LENGTH)
        }
        Delivery::Zone(zone) => {
            it.number("radius", zone.radius, SIZE);
            it.number("range", zone.range, LENGTH);
            it.number("trips", zone.trips.unwrap_or(zone.radius), SIZE);
            it.number("pulses", zone.pulses, COUNT)
        }
        Delivery::Heal(amount) => it.number("delivery", *amount, AMOUNT),
        Delivery::Gesture => {}
    }
}

fn check_windows(it: &EntryCheck<Move>) {
    let entry = it.entry;
    let length = entry.windup + entry.active + entry.recovery;
    let spans = entry.windows.iter().map(|it| ("windows", it.from, it.to));
    let cancels =
        entry.cancels.iter().map(|it| ("cancels", it.after.unwrap_or_default(), it.until));
    for (field, from, to) in spans.chain(cancels) {
        it.require(
            to.is_none_or(|to| from < to),
            field,
            format!("each of its {field} must close after it opens"),
        );
        let cause =
            format!("one of its {field} opens after the move has ended, at {} s", length.seconds());
        it.require(from <= length, field, cause);
    }
    let parries = entry.windows.iter().any(|it| it.is == Protection::Parrying);
    it.require(parries || entry.counter.is_none(), "counter", "a counter needs a Parrying window");
    let (kinds, moves) = (MoveKind::ALL.map(MoveKind::id), it.rules.moves());
    for word in entry.cancels.iter().flat_map(|it| &it.into) {
        if !kinds.contains(&word.as_str()) && !moves.iter().any(|it| it.answers_to(word)) {
            let names = moves.iter().flat_map(|it| it.tags.iter().chain([&it.id]));
            it.missing(
                "kind, move or tag",
                word,
                kinds.into_iter().chain(names.map(|it| it.as_str())),
            );
        }
    }
}

fn check_move_effect(it: &EntryCheck<Move>) {
    if let Some(effect) = &it.entry.effect {
        it.applies(effect);
    }
}

fn check_reaction(it: &EntryCheck<Reaction>) {
    it.number("push", it.entry.push, 0.0..=100.0)
}
