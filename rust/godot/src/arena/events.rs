//! Which signal each of the core's events becomes, and on which node.

use godot::prelude::*;
use riposte_core::{
    Book, BrainState, Error, Event, EventKind, FighterId, Hit, Milestone, ProjectileView,
};

use crate::combo::ComboBook;
use crate::enemy::EnemyBrain;
use crate::places;
use crate::signals::Signals;
use crate::stage::{Actor, Floor};
use crate::values::name;

impl Floor {
    pub(super) fn translate(&mut self, events: Vec<Event>) -> Signals {
        let (mut out, gone) = (Signals::default(), Actor::default());
        // A replay is only shown: it earns nothing, spawns nothing and asks nothing.
        let live = !self.is_replaying();
        if live {
            crate::adventure::tell_adventures(self, &events, &mut out);
        }
        for Event { fighter: id, what, .. } in events {
            let actor = self.actors.get(id).unwrap_or(&gone);
            self.tell_fighter(actor, &what, &mut out);
            self.tell_tracker(actor, &what, &mut out);
            self.tell_brain(actor, &what, &mut out);
            self.tell_effects(id, &what, &mut out);
            crate::tactics::tell_tactics(self, id, actor, &what, &mut out);
            self.tell_arena(id, &what, &mut out);
            if live {
                tell_book_and_hooks(actor, &what, &mut out);
                places::tell_places(self, id, &what, &mut out);
            }
        }
        out
    }

    fn tell_fighter(&self, actor: &Actor, what: &EventKind, out: &mut Signals) {
        let mut say = |signal, args: &[Variant]| out.add(actor.fighter, signal, args);
        match what {
            EventKind::MoveStarted(id) => say("move_started", vslice![name(id)]),
            EventKind::MoveActivated(id) => say("move_activated", vslice![name(id)]),
            EventKind::MoveEnded(id, completed) => say("move_ended", vslice![name(id), *completed]),
            EventKind::ChargeReached(stage) => say("charge_reached", vslice![*stage]),
            EventKind::DodgeStarted => say("dodge_started", &[]),
            EventKind::Jumped => say("jumped", &[]),
            EventKind::Landed => say("landed", &[]),
            EventKind::GuardRaised => say("guard_raised", &[]),
            EventKind::GuardBroken => say("guard_broken", &[]),
            EventKind::WeaponChanged(id) => say("weapon_changed", vslice![name(id)]),
            EventKind::KeyJudged(key, on_beat, miss) => {
                say("key_judged", vslice![*key as i64, *on_beat, miss.seconds()]);
            }
            EventKind::PressRefused(key, why) => {
                say("press_refused", vslice![key.map_or(-1, |key| key as i64), name(why.id())]);
            }
            EventKind::BeatOpened => say("beat_opened", &[]),
            EventKind::FinisherLanded(id) => say("finisher_landed", vslice![name(id)]),
            EventKind::HitCountChanged(count) => say("hit_count_changed", vslice![*count]),
            EventKind::Damaged(amount, by) => say("damaged", vslice![*amount, self.node_of(*by)]),
            EventKind::Healed(amount) => say("healed", vslice![*amount]),
            EventKind::Reacted(id) => {
                say("staggered", &[]);
                say("reacted", vslice![name(id)]);
            }
            EventKind::PassiveTriggered(id) => say("passive_triggered", vslice![name(id)]),
            // Games free the dead and count them, and the fight that was set aside has its own.
            EventKind::Died if self.is_replaying() => say("died_in_replay", &[]),
            EventKind::Died => say("died", &[]),
            EventKind::Revived => say("revived", &[]),
            _ => {}
        }
    }

    fn tell_tracker(&self, actor: &Actor, what: &EventKind, out: &mut Signals) {
        match what {
            EventKind::StringChanged => out.add(actor.tracker, "string_changed", &[]),
            EventKind::FinisherHeld(id, longer) => {
                out.add(actor.tracker, "finisher_held", vslice![name(id), name(longer)]);
            }
            EventKind::FinisherStarted(id) => {
                out.add(actor.tracker, "finisher_started", vslice![name(id)]);
            }
            _ => {}
        }
    }

    fn tell_brain(&self, actor: &Actor, what: &EventKind, out: &mut Signals) {
        let brain = actor.brain;
        let mut say = |signal, args: &[Variant]| out.add(brain, signal, args);
        match what {
            EventKind::BrainChanged(BrainState::Dead) if self.is_replaying() => {}
            EventKind::BrainChanged(state) => say("state_changed", vslice![name(state.id())]),
            EventKind::TelegraphStarted(id, length) => {
                say("telegraph_started", vslice![name(id), length.seconds()]);
            }
            EventKind::MoveActivated(id) => say("attack_started", vslice![name(id)]),
            EventKind::AttackFinished(id, completed) => {
                say("attack_finished", vslice![name(id), *completed]);
            }
            EventKind::PhaseChanged(phase) => say("phase_changed", vslice![*phase]),
            EventKind::AlliesCalled(id, count) => say("allies_called", vslice![name(id), *count]),
            EventKind::FormAnswered(id, by, right) => {
                say("form_answered", vslice![name(id), self.node_of(Some(*by)), *right]);
            }
            EventKind::HitWall => say("hit_wall", &[]),
            _ => {}
        }
    }

    fn tell_effects(&self, id: FighterId, what: &EventKind, out: &mut Signals) {
        if self.effects.is_empty() {
            return;
        }
        let target = || self.node_of(Some(id));
        let mut say = |signal, args: &[Variant]| {
            self.effects.iter().for_each(|&listener| out.add(listener, signal, args));
        };
        match what {
            EventKind::EffectStarted(effect, by) => {
                say("effect_started", vslice![name(effect), self.node_of(*by), target()]);
            }
            EventKind::EffectTicked(effect, amount) => {
                say("effect_ticked", vslice![name(effect), target(), *amount]);
            }
            EventKind::EffectSpread(effect, to) => {
                say("effect_spread", vslice![name(effect), target(), self.node_of(Some(*to))]);
            }
            EventKind::EffectEnded(effect) => say("effect_ended", vslice![name(effect), target()]),
            _ => {}
        }
    }

    fn tell_arena(&self, id: FighterId, what: &EventKind, out: &mut Signals) {
        let describe = |it: &ProjectileView| self.units(Some(id)).projectile(it);
        match what {
            EventKind::Struck(hit) => self.tell_of_hit(id, hit, out),
            EventKind::ProjectileLaunched(it) => {
                out.add(self.arena, "projectile_launched", vslice![describe(it)]);
            }
            EventKind::ProjectileTurned(it) => {
                out.add(self.arena, "projectile_turned", vslice![describe(it)]);
            }
            EventKind::ProjectileEnded(it, end) => {
                let mut projectile = describe(it);
                projectile.set("end", &name(end.id()));
                out.add(self.arena, "projectile_ended", vslice![projectile]);
            }
            _ => {}
        }
    }

    fn tell_of_hit(&self, id: FighterId, hit: &Hit, out: &mut Signals) {
        let Some(target) = self.actors.get(id) else { return };
        let attacker = hit.attacker.and_then(|attacker| self.actors.get(attacker));
        if target.fighter.id().is_some() {
            let (units, hit) = (self.units(Some(id)), hit.clone());
            let (by, to) = (attacker.map(|it| it.fighter).unwrap_or_default(), target.fighter);
            out.add_if_heard(
                [(self.arena.id(), "hit_resolved"), (by.id(), "hit_dealt"), (to.id(), "hit_taken")],
                move || units.hit(&hit, by.variant(), to.variant()).to_variant(),
            );
        }
        if let (Some(attacker), Some(body), true) = (attacker, &target.body, hit.answer.lands()) {
            out.add(
                attacker.brain,
                "attack_hit",
                vslice![body.link().variant(), hit.breakdown.total()],
            );
        }
    }
}

/// The battle works on a copy of the book. The ComboBook is told the same things, and it is the
/// one that announces milestones.
fn tell_book_and_hooks(actor: &Actor, what: &EventKind, out: &mut Signals) {
    let brain = actor.brain;
    match what {
        EventKind::FinisherStarted(id) => record(actor, out, |book| book.record_made(id)),
        EventKind::FinisherLanded(id) => record(actor, out, |book| book.record_landed(id)),
        EventKind::Experience(style, amount) => {
            record(actor, out, |book| book.add_experience(style, *amount));
        }
        EventKind::TargetWanted => {
            out.then(move || _ = brain.get_as().map(EnemyBrain::ask_for_target))
        }
        EventKind::AttackWanted => {
            out.then(move || _ = brain.get_as().map(EnemyBrain::ask_for_attack))
        }
        _ => {}
    }
}

fn record(
    actor: &Actor,
    out: &mut Signals,
    write: impl FnOnce(&mut Book) -> Result<Vec<Milestone>, Error>,
) {
    // An error only means that the catalog has changed since the move began.
    let written = actor.book.get_as().and_then(|book| ComboBook::write(book, write).ok());
    written.into_iter().for_each(|signals| out.append(signals));
}
