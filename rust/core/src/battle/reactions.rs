//! Poise, staggers, juggles and death.

use glam::Vec2;

use super::{Blow, Fight};
use crate::data::{Library, Ref};
use crate::fighter::{Action, Fighter, Reeling};
use crate::{FighterId, Happening, Micros, Phase, Reaction, Stat, Tuning, Weight, WeightClass};

/// A launched fighter lands this far into a knockdown, already on its back.
const ALREADY_DOWN: f64 = 0.5;

impl Fight<'_> {
    /// What a blow that got through does besides damage.
    pub(super) fn suffer(&mut self, id: FighterId, blow: &Blow, push: Vec2, let_through: f64) {
        let tuning = self.tuning(id);
        self.reset_hit_count(id);
        let target = &mut self.fighters[id];
        if blow.strike.is_some() {
            let now = target.clock.local(blow.at);
            target.invulnerable_until = now + target.setup.invulnerable_after_hit;
        }
        if !is_launched(target) {
            self.shake(id, blow.poise * let_through, blow.weight, push, blow.at);
        } else if blow.strike.is_some() {
            self.launch(id, tuning.juggle_speed, push, blow.at);
        }
    }

    /// Takes poise, and staggers when none is left.
    pub(crate) fn shake(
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
        if poise <= 0.0 || stands_firm(self.data, target, now) {
            return;
        }
        target.poise.add(-poise);
        target.poise_returns_at = now + tuning.poise_delay;
        if target.poise.now <= 0.0 {
            target.poise.now = target.poise.most;
            let plain = target.setup.plain_reaction.clone();
            self.stagger(id, plain.as_deref().unwrap_or(weight.reaction()), push, at);
        }
    }

    /// Whether an effect may stagger it with no regard to its poise.
    pub(crate) fn can_be_thrown(&self, id: FighterId, at: Micros) -> bool {
        let target = &self.fighters[id];
        target.is_alive()
            && target.weight != WeightClass::Boss
            && !stands_firm(self.data, target, target.clock.local(at))
            && target.factor(self.data, Stat::PoiseTaken, None, at) > 0.0
    }

    /// A reaction that is shorter each time in a row, until the fighter stands firm.
    pub(crate) fn stagger(&mut self, id: FighterId, reaction: &str, push: Vec2, at: Micros) {
        let tuning = self.tuning(id);
        let target = &mut self.fighters[id];
        let now = target.clock.local(at);
        forgive(target, tuning, now);
        let in_a_row = target.footing.staggers;
        self.react(id, reaction, libm::pow(tuning.stagger_decay, in_a_row.into()), push, at);
        let footing = &mut self.fighters[id].footing;
        footing.staggers += 1;
        if footing.staggers >= tuning.stagger_limit {
            footing.staggers = 0;
            footing.steadfast_until = footing.regained_at.max(now) + tuning.steadfast;
        }
    }

    pub(super) fn hit_wall(&mut self, id: FighterId, rushing: bool) {
        self.emit(id, Happening::HitWall);
        self.crash(id, rushing);
        let fighter = &mut self.fighters[id];
        if let Action::React(reeling) = &mut fighter.action {
            reeling.push = Vec2::ZERO;
        }
        if rushing {
            self.react(id, "stagger", 1.0, Vec2::ZERO, self.now);
        } else if fighter.cursor >= fighter.footing.steadfast_until {
            self.stagger(id, "stagger", Vec2::ZERO, self.now);
        }
    }

    /// Interrupts the fighter for a share of a reaction's length. A longer one that is running stays.
    pub(super) fn react(&mut self, id: FighterId, name: &str, share: f64, push: Vec2, at: Micros) {
        let fighter = &self.fighters[id];
        if !fighter.is_alive() || fighter.setup.stand_in {
            return;
        }
        let mut reeling = self.reeling(id, name, push, at);
        reeling.lasts = reeling.lasts.map(|lasts| lasts.times(share));
        if let Action::React(running) = fighter.action
            && running.ends_at().is_none_or(|ends| Some(ends) > reeling.ends_at())
        {
            let (push, pushed_at) = (reeling.push, reeling.pushed_at);
            self.fighters[id].action = Action::React(Reeling { push, pushed_at, ..running });
            return self.emit(id, Happening::Reacted(self.data.get(reeling.reaction).id.clone()));
        }
        self.reel(id, reeling);
    }

    fn reeling(&self, id: FighterId, name: &str, push: Vec2, at: Micros) -> Reeling {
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
        Reeling { reaction, started, lasts: Some(data.lasts), push, pushed_at: started }
    }

    fn reel(&mut self, id: FighterId, reeling: Reeling) {
        self.interrupt(id, Action::React(reeling), reeling.started);
        let footing = &mut self.fighters[id].footing;
        footing.regained_at = reeling.ends_at().unwrap_or(reeling.started);
        self.emit(id, Happening::Reacted(self.data.get(reeling.reaction).id.clone()));
    }

    fn interrupt(&mut self, id: FighterId, action: Action, now: Micros) {
        self.drop_buffered(id);
        let fighter = &mut self.fighters[id];
        fighter.cursor = now;
        if let Some(hands) = &mut fighter.hands {
            hands.set_beat(None);
            hands.chain_until = Micros::LONG_AGO;
        }
        self.set_action(id, action);
        self.abandon_plan(id);
    }

    pub(crate) fn can_be_launched(&self, id: FighterId, at: Micros) -> bool {
        let (fighter, tuning) = (&self.fighters[id], self.tuning(id));
        let forgiven = is_forgiven(fighter, tuning, fighter.clock.local(at));
        fighter.weight == WeightClass::Light
            && (forgiven || fighter.footing.juggles < tuning.juggle_limit)
    }

    /// Throws a light fighter up, less each time in a row.
    pub(crate) fn launch(&mut self, id: FighterId, speed: f32, push: Vec2, at: Micros) {
        if !self.can_be_launched(id, at) {
            return;
        }
        let tuning = self.tuning(id);
        let reeling = Reeling { lasts: None, ..self.reeling(id, "launched", push, at) };
        let target = &mut self.fighters[id];
        forgive(target, tuning, reeling.started);
        let speed = speed * libm::powf(tuning.juggle_decay, target.footing.juggles.into());
        target.footing.juggles = target.footing.juggles.saturating_add(1);
        if target.is_alive() {
            self.reel(id, reeling);
        }
        self.take_flight(id, speed, tuning.launch_gravity);
    }

    /// Ends a launch on the ground.
    pub(super) fn get_up(&mut self, id: FighterId) {
        if !is_launched(&self.fighters[id]) {
            return;
        }
        let mut reeling = self.reeling(id, "knockdown", Vec2::ZERO, self.now);
        let lasts = reeling.lasts.unwrap_or_default();
        reeling.started = self.fighters[id].cursor - lasts.times(ALREADY_DOWN);
        self.fighters[id].footing.regained_at = reeling.started + lasts;
        self.set_action(id, Action::React(reeling));
    }

    pub(super) fn die(&mut self, id: FighterId, push: Vec2, at: Micros) {
        let reeling = self.reeling(id, "knockback", push, at);
        self.let_go(id);
        self.interrupt(id, Action::Dead(reeling), reeling.started);
        self.clear_string(id);
        self.reset_hit_count(id);
        self.end_effects(id, |_| true);
        self.emit(id, Happening::Died);
    }
}

fn stands_firm(data: &Library, fighter: &Fighter, now: Micros) -> bool {
    let striking = fighter.performance().filter(|it| it.phase != Phase::Recovery);
    now < fighter.footing.steadfast_until
        || striking.is_some_and(|it| data.get(it.strike.used).unstoppable)
}

fn is_launched(fighter: &Fighter) -> bool {
    matches!(fighter.action, Action::React(Reeling { lasts: None, .. }))
}

fn is_forgiven(fighter: &Fighter, tuning: &Tuning, now: Micros) -> bool {
    !is_launched(fighter) && now - fighter.footing.regained_at > tuning.stagger_memory
}

fn forgive(fighter: &mut Fighter, tuning: &Tuning, now: Micros) {
    if is_forgiven(fighter, tuning, now) {
        (fighter.footing.staggers, fighter.footing.juggles) = (0, 0);
    }
}
