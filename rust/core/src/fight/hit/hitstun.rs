//! What a hit does besides damage: poise, hitstun, juggles and death.

use glam::{Vec2, Vec3};

use super::PendingHit;
use crate::base::{FighterId, Micros, raised};
use crate::data::{Library, Ref};
use crate::fight::{
    Action, Fight, FightEvent, Fighter, Hitstun, Layers, Phase, Pool, Reaction, Stages, Stat,
    Tuning, Weight, WeightClass,
};

/// A launched fighter lands this far into a knockdown, already on its back.
const ALREADY_DOWN: f64 = 0.5;
/// The gravity that a loose body is taken to have.
const EARTH: f32 = 9.8;

impl Fight<'_> {
    /// What a hit that got through does besides damage.
    pub(crate) fn react_to_hit(&mut self, pending: &PendingHit) {
        let PendingHit { target: id, ref attack, ref hit, let_through, .. } = *pending;
        let push = pending.push();
        let tuning = self.tuning(id);

        let target = &mut self.fighters[id];
        if attack.move_use.is_some() {
            let now = target.clock.local(attack.at);
            target.invulnerable_until = now + target.setup.invulnerable_after_hit;
        }
        if !is_launched(target) {
            self.damage_poise(id, hit.poise * let_through, attack.weight, push, attack.at);
        } else if attack.move_use.is_some() {
            self.launch(id, tuning.juggle_speed, push, attack.at);
        }
    }

    /// Takes poise, and staggers when none is left.
    pub(crate) fn damage_poise(
        &mut self,
        id: FighterId,
        poise: f64,
        weight: Weight,
        push: Vec2,
        at: Micros,
    ) {
        let tuning = self.tuning(id);
        let target = &mut self.fighters[id];
        let now = target.clock.local(at);
        if poise <= 0.0 || has_super_armor(self.data, target, now) {
            return;
        }
        target.stats[Pool::Poise].add(-poise);
        target.stats.poise_returns_at = now + tuning.poise_delay;
        if target.stats[Pool::Poise].now <= 0.0 {
            target.stats[Pool::Poise].now = target.stats[Pool::Poise].most;
            let plain = target.setup.plain_reaction.clone();
            self.stagger(id, plain.as_deref().unwrap_or(weight.reaction()), push, at);
        }
    }

    /// Whether an effect may stagger it with no regard to its poise.
    pub(crate) fn can_be_thrown(&self, id: FighterId, at: Micros) -> bool {
        let target = &self.fighters[id];
        target.is_alive()
            && target.weight != WeightClass::Boss
            && !has_super_armor(self.data, target, target.clock.local(at))
            && target.factor(self.data, Stat::PoiseTaken, None, at) > 0.0
    }

    /// A reaction that is shorter each time in a row, until the fighter stands firm.
    pub(crate) fn stagger(&mut self, id: FighterId, reaction: &str, push: Vec2, at: Micros) {
        let tuning = self.tuning(id);
        let target = &mut self.fighters[id];
        let now = target.clock.local(at);
        forget_old_staggers(target, tuning, now);
        let in_a_row = target.stagger_history.staggers;
        self.react(id, reaction, libm::pow(tuning.stagger_decay, in_a_row.into()), push, at);
        let stagger_history = &mut self.fighters[id].stagger_history;
        stagger_history.staggers = stagger_history.staggers.saturating_add(1);
        if stagger_history.staggers >= tuning.stagger_limit {
            stagger_history.staggers = 0;
            stagger_history.super_armor_until =
                stagger_history.regained_at.max(now) + tuning.steadfast;
        }
    }

    pub(crate) fn hit_wall(&mut self, id: FighterId, rushing: bool) {
        self.emit(id, FightEvent::HitWall);
        Layers::hit_wall(self, id, rushing);
        let fighter = &mut self.fighters[id];
        if let Action::Hitstun(hitstun) = &mut fighter.action {
            hitstun.push = Vec2::ZERO;
        }
        if rushing {
            self.react(id, "stagger", 1.0, Vec2::ZERO, self.now);
        } else if fighter.cursor >= { fighter.stagger_history.super_armor_until } {
            self.stagger(id, "stagger", Vec2::ZERO, self.now);
        }
    }

    /// Interrupts the fighter for a share of a reaction's length. A longer one that is running stays.
    pub(crate) fn react(&mut self, id: FighterId, name: &str, share: f64, push: Vec2, at: Micros) {
        let fighter = &self.fighters[id];
        if !fighter.is_alive() || fighter.setup.stand_in {
            return;
        }
        let mut hitstun = self.hitstun(id, name, push, at);
        hitstun.lasts = hitstun.lasts.map(|lasts| lasts.times(share));
        if let Action::Hitstun(running) = fighter.action
            && running.ends_at().is_none_or(|ends| Some(ends) > hitstun.ends_at())
        {
            let (push, pushed_at) = (hitstun.push, hitstun.pushed_at);
            self.fighters[id].action = Action::Hitstun(Hitstun { push, pushed_at, ..running });
            return self.announce_reaction(id, hitstun);
        }
        self.start_hitstun(id, hitstun);
    }

    pub(crate) fn hitstun(&self, id: FighterId, name: &str, push: Vec2, at: Micros) -> Hitstun {
        let (fighter, tuning) = (&self.fighters[id], self.tuning(id));
        let found = self.data.find(Some(fighter.rules), name);
        let reaction: Ref<Reaction> = found.unwrap_or(self.data.named(fighter.rules, "flinch"));
        let (data, started) = (self.data.get(reaction), fighter.clock.local(at));
        let yields = match fighter.weight {
            WeightClass::Light => 1.0,
            WeightClass::Heavy => tuning.heavy_push,
            WeightClass::Boss => tuning.boss_push,
        };
        let push = push * data.push * yields;
        Hitstun {
            reaction,
            started,
            lasts: Some(data.lasts),
            push,
            pushed_at: started,
            is_stun: false,
        }
    }

    pub(crate) fn start_hitstun(&mut self, id: FighterId, hitstun: Hitstun) {
        self.interrupt(id, Action::Hitstun(hitstun), hitstun.started);
        let stagger_history = &mut self.fighters[id].stagger_history;
        stagger_history.regained_at = hitstun.ends_at().unwrap_or(hitstun.started);
        self.announce_reaction(id, hitstun);
    }

    fn announce_reaction(&mut self, id: FighterId, hitstun: Hitstun) {
        self.emit(id, FightEvent::Reacted(self.data.get(hitstun.reaction).id.clone()));
        self.announce_push(id, hitstun.push);
    }

    /// With a friction of 1, this speed slides as far as the push.
    fn announce_push(&mut self, id: FighterId, push: Vec2) {
        if let Some(way) = push.try_normalize() {
            let velocity = way * libm::sqrtf(2.0 * EARTH * push.length());
            self.emit(id, FightEvent::Pushed(raised(velocity, 0.0)));
        }
    }

    fn interrupt(&mut self, id: FighterId, action: Action, now: Micros) {
        Layers::interrupting(self, id);
        self.lag.drop_swings_of(id);
        self.fighters[id].cursor = now;
        self.set_action(id, action);
        Layers::interrupted(self, id);
    }

    pub(crate) fn can_be_launched(&self, id: FighterId, at: Micros) -> bool {
        let (fighter, tuning) = (&self.fighters[id], self.tuning(id));
        let forgiven = are_staggers_old(fighter, tuning, fighter.clock.local(at));
        fighter.weight == WeightClass::Light
            && (forgiven || fighter.stagger_history.juggles < tuning.juggle_limit)
    }

    /// Throws a light fighter up, less each time in a row.
    pub(crate) fn launch(&mut self, id: FighterId, speed: f32, push: Vec2, at: Micros) {
        if !self.can_be_launched(id, at) {
            return;
        }
        let tuning = self.tuning(id);
        let hitstun = Hitstun { lasts: None, ..self.hitstun(id, "launched", push, at) };
        let target = &mut self.fighters[id];
        forget_old_staggers(target, tuning, hitstun.started);
        let speed = speed * libm::powf(tuning.juggle_decay, target.stagger_history.juggles.into());
        target.stagger_history.juggles = target.stagger_history.juggles.saturating_add(1);
        if target.is_alive() {
            self.start_hitstun(id, hitstun);
        }
        self.take_flight(id, speed, tuning.launch_gravity, true);
        // So that it rises as high under the Earth's gravity.
        self.emit(
            id,
            FightEvent::Pushed(Vec3::Y * speed * libm::sqrtf(EARTH / tuning.launch_gravity)),
        );
    }

    /// Ends a launch on the ground.
    pub(crate) fn get_up(&mut self, id: FighterId) {
        if !is_launched(&self.fighters[id]) {
            return;
        }
        let mut hitstun = self.hitstun(id, "knockdown", Vec2::ZERO, self.now);
        let lasts = hitstun.lasts.unwrap_or_default();
        hitstun.started = self.fighters[id].cursor - lasts.times(ALREADY_DOWN);
        self.fighters[id].stagger_history.regained_at = hitstun.started + lasts;
        self.set_action(id, Action::Hitstun(hitstun));
    }

    pub(crate) fn die(&mut self, id: FighterId, push: Vec2, at: Micros) {
        let hitstun = self.hitstun(id, "knockback", push, at);

        self.interrupt(id, Action::Dead(hitstun), hitstun.started);
        Layers::died(self, id);
        self.end_effects(id, |_| true);
        self.announce_push(id, hitstun.push);
        self.emit(id, FightEvent::Died);
    }
}

fn has_super_armor(data: &Library, fighter: &Fighter, now: Micros) -> bool {
    let striking = fighter.active_move().filter(|it| it.phase != Phase::Recovery);
    now < { fighter.stagger_history.super_armor_until }
        || striking.is_some_and(|it| data.get(it.move_use.used).unstoppable)
        || fighter.is_protected(data, crate::fight::Protection::Armored, now)
}

fn is_launched(fighter: &Fighter) -> bool {
    matches!(fighter.action, Action::Hitstun(Hitstun { lasts: None, .. }))
}

fn are_staggers_old(fighter: &Fighter, tuning: &Tuning, now: Micros) -> bool {
    !is_launched(fighter) && now - fighter.stagger_history.regained_at > tuning.stagger_memory
}

fn forget_old_staggers(fighter: &mut Fighter, tuning: &Tuning, now: Micros) {
    if are_staggers_old(fighter, tuning, now) {
        (fighter.stagger_history.staggers, fighter.stagger_history.juggles) = (0, 0);
    }
}
