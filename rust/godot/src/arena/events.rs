//! Which signal each of the core's events becomes, and on which node. No match here has a wildcard,
//! so a new event doesn't compile until it is forwarded.
#![deny(clippy::wildcard_enum_match_arm)]

use godot::prelude::*;
use riposte_core::{
    BrainEvent, BrainState, Event, EventKind, FightEvent, FighterId, FormsEvent, Hit, InputEvent,
    ProgressionEvent, Vec3,
};

use crate::combo::ComboBook;
use crate::effects::call_script;
use crate::enemy::EnemyBrain;
use crate::engine::signals::{Signals, is_connected};
use crate::fighter::{BattleFighter, BattleHit};
use crate::host::{Actor, Host};
use crate::values::name;
use crate::{places, tactics};

/// The arguments for `Signals::add_with`.
macro_rules! later {
    ($($value:expr),*) => { move || [$($value.to_variant()),*] };
}

impl Host {
    /// The signals of what a call has caused.
    pub(super) fn forward(&mut self, mut events: Vec<Event>) -> Signals {
        if let Some(client) = self.sync.client() {
            events = client.absorb(&mut self.battle, events);
        }
        self.skip_unheard_requests(&mut events);
        let (mut out, affected) =
            (places::forward_housing(self), Vec::from_iter(events.iter().map(|it| it.fighter)));
        out.append(self.translate(events));
        for id in affected {
            self.signal_stats_of(id, &mut out);
        }
        if let Some(shared) = self
            .share()
            .filter(|_| !self.is_asking && !self.is_replaying() && self.battle.request().is_some())
        {
            out.then(move || shared.answer_between_steps());
        }
        out
    }

    /// A replay is only shown: it earns nothing, spawns nothing and asks nothing.
    pub(super) fn translate(&mut self, events: Vec<Event>) -> Signals {
        let (mut out, gone) = (Signals::with_capacity(2 * events.len()), Actor::default());
        self.sync.server().into_iter().for_each(|it| it.hear(&events));
        let is_heard = !self.is_replaying() && !self.is_silent;
        if is_heard {
            crate::adventure::forward_to_adventures(self, &events, &mut out);
        }
        for Event { fighter: id, what } in events {
            if let EventKind::Fight(it @ (FightEvent::Died | FightEvent::Revived)) = &what
                && let Some(actor) = self.actors.get_mut(id).filter(|_| is_heard)
            {
                actor.parts.is_known_dead = *it == FightEvent::Died;
            }
            let actor = self.actors.get(id).unwrap_or(&gone);
            match what {
                EventKind::Fight(it) => self.forward_fight(id, actor, it, &mut out),
                EventKind::Input(it) => self.forward_input(id, actor, it, &mut out),
                EventKind::Brain(it) => self.forward_brain(id, actor, it, &mut out),
                EventKind::LockOn(it) => tactics::forward_lock_on(self, actor, it, &mut out),
                EventKind::Armor(it) => tactics::forward_armor(actor, it, &mut out),
                EventKind::Overdrive(it) => tactics::forward_overdrive(self, actor, it, &mut out),
                EventKind::Rolls(it) => tactics::forward_rolls(self, id, actor, it, &mut out),
                EventKind::Forms(FormsEvent::FormAnswered(form, by, right)) => {
                    let by = self.node_of(Some(by));
                    out.add(actor.brain, "form_answered", vslice![name(&form), by, right]);
                }
                // The book's own event follows.
                EventKind::Progression(ProgressionEvent::Experience(..)) => {}
                EventKind::Place(..) if self.is_replaying() => {}
                EventKind::Place(place, it) => places::forward_place(self, id, place, it, &mut out),
            }
        }
        if self.is_silent { out.muted() } else { out }
    }

    fn forward_fight(&self, id: FighterId, actor: &Actor, what: FightEvent, out: &mut Signals) {
        let (fighter, units) = (actor.fighter, || self.units(Some(id)));
        let node = |id: Option<FighterId>| self.fighter_node::<Node>(id.unwrap_or_default());
        // Every BattleEffects tells of every effect.
        macro_rules! effect {
            ($signal:literal, $effect:ident, $($value:expr),*) => {
                for &listener in &self.effects {
                    let $effect = $effect.clone();
                    out.add_with(listener, $signal, later![name(&$effect), $($value),*]);
                }
            };
        }
        match what {
            FightEvent::EffectStarted(it, by) => {
                let by = node(by);
                effect!("effect_started", it, by.variant(), fighter.variant());
            }
            FightEvent::EffectTicked(it, amount) => {
                effect!("effect_ticked", it, fighter.variant(), amount);
            }
            FightEvent::EffectSpread(it, to) => {
                let to = node(Some(to));
                effect!("effect_spread", it, fighter.variant(), to.variant());
            }
            FightEvent::EffectEnded(it) => effect!("effect_ended", it, fighter.variant()),
            FightEvent::MoveStarted(it) => out.add_with(fighter, "move_started", later![name(&it)]),
            FightEvent::MoveActivated(it) => {
                let same = it.clone();
                out.add_with(fighter, "move_activated", later![name(&it)]);
                out.add_with(actor.brain, "attack_started", later![name(&same)]);
            }
            FightEvent::MoveEnded(it, completed) => {
                out.add_with(fighter, "move_ended", later![name(&it), completed]);
            }
            FightEvent::Landed => out.add(fighter, "landed", &[]),
            FightEvent::GuardBroken => out.add(fighter, "guard_broken", &[]),
            FightEvent::Struck(hit) => self.forward_hit(id, &hit, out),
            // `requests.rs` answers from the battle's state.
            FightEvent::HostAsked => {}
            // A replay has what the script did on record.
            FightEvent::ScriptCalled(..) if self.is_replaying() || self.is_client() => {}
            FightEvent::ScriptCalled(function, by, damage) => {
                let (by, shared) = (node(by), self.share());
                out.then(move || {
                    if let Some((shared, target)) = shared.zip(fighter.get()) {
                        call_script(&shared, &function, vslice![by.variant(), target, damage]);
                    }
                });
            }
            FightEvent::Damaged(amount, by) => {
                let by = node(by);
                out.add_with(fighter, "damaged", later![amount, by.variant()]);
            }
            FightEvent::Healed(amount) => out.add(fighter, "healed", vslice![amount]),
            FightEvent::Reacted(it) => {
                out.add(fighter, "staggered", &[]);
                out.add(fighter, "reacted", vslice![name(&it)]);
            }
            FightEvent::PassiveTriggered(it) => {
                out.add(fighter, "passive_triggered", vslice![name(&it)]);
            }
            // Games free the dead and count them, and the fight that was set aside has its own.
            FightEvent::Died if self.is_replaying() => out.add(fighter, "died_in_replay", &[]),
            FightEvent::Died => out.add(fighter, "died", &[]),
            FightEvent::Revived => out.add(fighter, "revived", &[]),
            FightEvent::Pushed(velocity) => self.forward_push(id, actor, velocity, out),
            FightEvent::Bounced => out.add(fighter, "bounced", &[]),
            FightEvent::HitWall => out.add(actor.brain, "hit_wall", &[]),
            FightEvent::StatChanged(stat, now) => tactics::forward_stat(actor, &stat, now, out),
            FightEvent::ProjectileLaunched(it) => {
                let units = units();
                out.add_with(self.arena, "projectile_launched", later![units.projectile(&it)]);
            }
            FightEvent::ProjectileTurned(it) => {
                out.add(self.arena, "projectile_turned", vslice![units().projectile(&it)]);
            }
            FightEvent::ProjectileEnded(it, end) => {
                let units = units();
                out.add_with(self.arena, "projectile_ended", move || {
                    let mut projectile = units.projectile(&it);
                    projectile.set("end", &name(end.id()));
                    [projectile.to_variant()]
                });
            }
        }
    }

    fn forward_input(&self, id: FighterId, actor: &Actor, what: InputEvent, out: &mut Signals) {
        let (fighter, tracker) = (actor.fighter, actor.parts.tracker);
        match what {
            InputEvent::ChargeReached(it) => out.add(fighter, "charge_reached", vslice![it]),
            InputEvent::DodgeStarted => out.add(fighter, "dodge_started", &[]),
            InputEvent::Jumped => out.add(fighter, "jumped", &[]),
            InputEvent::GuardRaised => out.add(fighter, "guard_raised", &[]),
            InputEvent::WeaponChanged(it) => {
                // Another weapon has other clips to time its moves.
                if self.battle.fighter(id).is_ok_and(|it| !it.setup().clips.is_empty()) {
                    out.then(move || _ = fighter.get_as().map(BattleFighter::rewire));
                }
                // Its style may have changed on another peer.
                if !self.is_local(id) {
                    out.append(ComboBook::hand_back(self, id, Vec::new()).unwrap_or_default());
                }
                out.add(fighter, "weapon_changed", vslice![name(&it)]);
            }
            InputEvent::KeyJudged(key, on_beat, miss) => {
                out.add(fighter, "key_judged", vslice![key as i64, on_beat, miss.seconds()]);
            }
            InputEvent::PressRefused(key, why) => {
                let key = key.map_or(-1, |key| key as i64);
                out.add(fighter, "press_refused", vslice![key, name(why.id())]);
            }
            InputEvent::BeatOpened => out.add(fighter, "beat_opened", &[]),
            InputEvent::FinisherLanded(it) => {
                out.add(fighter, "finisher_landed", vslice![name(&it)]);
            }
            InputEvent::HitCountChanged(it) => out.add(fighter, "hit_count_changed", vslice![it]),
            InputEvent::StringChanged => out.add(tracker, "string_changed", &[]),
            InputEvent::FinisherHeld(it, longer) => {
                out.add(tracker, "finisher_held", vslice![name(&it), name(&longer)]);
            }
            InputEvent::FinisherStarted(it) => {
                out.add(tracker, "finisher_started", vslice![name(&it)]);
            }
            InputEvent::BookChanged(_) if self.is_replaying() => {}
            InputEvent::BookChanged(milestones) => {
                out.append(ComboBook::hand_back(self, id, milestones).unwrap_or_default())
            }
        }
    }

    fn forward_brain(&self, id: FighterId, actor: &Actor, what: BrainEvent, out: &mut Signals) {
        let brain = actor.brain;
        match what {
            BrainEvent::BrainChanged(BrainState::Dead)
            | BrainEvent::TargetWanted(_)
            | BrainEvent::AttackWanted
                if self.is_replaying() => {}
            BrainEvent::BrainChanged(it) => {
                out.add_with(brain, "state_changed", later![name(it.id())])
            }
            BrainEvent::TelegraphStarted(it, length) => {
                out.add_with(brain, "telegraph_started", later![name(&it), length.seconds()]);
            }
            BrainEvent::AttackFinished(it, completed) => {
                out.add_with(brain, "attack_finished", later![name(&it), completed]);
            }
            BrainEvent::PhaseChanged(phase) => out.add(brain, "phase_changed", vslice![phase]),
            BrainEvent::AlliesCalled(it, count) => {
                out.add(brain, "allies_called", vslice![name(&it), count]);
            }
            BrainEvent::TargetWanted(foes) => {
                let foes = foes.into_iter().map(|it| self.fighter_node(it)).collect();
                out.then(move || _ = brain.get_as().map(|it| EnemyBrain::ask_for_target(it, foes)));
            }
            BrainEvent::TargetFound(it) => {
                let body = self
                    .actors
                    .get(it)
                    .and_then(|it| it.body.as_ref())
                    .map(|it| it.link().variant());
                out.add(brain, "target_found", &[body.unwrap_or_default()]);
            }
            BrainEvent::TargetLost => out.add(brain, "target_lost", &[]),
            BrainEvent::NoiseHeard(at) => {
                out.add(brain, "noise_heard", &[self.units(Some(id)).vector(at)])
            }
            BrainEvent::AlarmRaised => out.add(brain, "alarm_raised", &[]),
            BrainEvent::GaveUp => out.add(brain, "gave_up", &[]),
            BrainEvent::Returned => out.add(brain, "returned", &[]),
            BrainEvent::MoveFinished(arrived) => out.add(brain, "move_finished", vslice![arrived]),
            BrainEvent::PatrolPointReached(it) => {
                out.add(brain, "patrol_point_reached", vslice![it])
            }
            BrainEvent::AttackWanted => {
                out.then(move || _ = brain.get_as().map(EnemyBrain::ask_for_attack));
            }
        }
    }

    /// A rigid body takes the impulse by itself, unless a script listens.
    fn forward_push(&self, id: FighterId, actor: &Actor, velocity: Vec3, out: &mut Signals) {
        let Some((body, node)) = actor.body.as_ref().zip(actor.fighter.id()) else { return };
        let mass = body.mass();
        let impulse = || self.units(Some(id)).vector(velocity * mass.unwrap_or(1.0));
        if is_connected(node, "pushed") {
            out.add(actor.fighter, "pushed", &[impulse()]);
        } else if mass.is_some()
            && !self.is_replaying()
            && !self.is_client()
            && self.battle.fighter(id).is_ok_and(|it| it.setup().moves_body)
        {
            let (body, impulse) = (body.link(), impulse());
            out.then(move || {
                _ = body.get().map(|mut it| it.call("apply_central_impulse", &[impulse]))
            });
        }
    }

    fn forward_hit(&self, id: FighterId, hit: &Hit, out: &mut Signals) {
        let Some(target) = self.actors.get(id) else { return };
        let attacker = hit.attacker.and_then(|attacker| self.actors.get(attacker));
        if target.fighter.id().is_some() {
            let (units, shape, hit) = (self.units(Some(id)), self.hurt_shape(id, hit), hit.clone());
            let (by, to) = (attacker.map(|it| it.fighter).unwrap_or_default(), target.fighter);
            out.add_if_heard(
                [(self.arena.id(), "hit_resolved"), (by.id(), "hit_dealt"), (to.id(), "hit_taken")],
                move || {
                    BattleHit::landed(hit.clone(), [by.cast(), to.cast()], shape, units)
                        .to_variant()
                },
            );
        }
        if let (Some(attacker), Some(body), true) = (attacker, &target.body, hit.answer.lands()) {
            let (body, damage) = (body.link(), hit.breakdown.total());
            out.add_with(attacker.brain, "attack_hit", later![body.variant(), damage]);
        }
    }
}
