//! Applying an effect: what each of its parts does at once.

use std::sync::Arc;

use glam::Vec2;

use super::{Effect, Part, Splash};
use crate::base::{Error, FighterId, Micros};
use crate::data::{Ref, Rules};
use crate::fight::{
    Attack, Battle, Fight, FightCommand, FightEvent, HitKind, Layers, Presence, Stages, Weight,
    WeightClass,
};

impl Battle {
    /// Applies an effect as a hit of this damage would, without the hit. The effect is looked
    /// up in `rules`, else in the attacker's data, and then in all that the battle has seen.
    pub fn apply_effect(
        &mut self,
        rules: Option<&Arc<Rules>>,
        effect: &str,
        attacker: Option<FighterId>,
        target: FighterId,
        hit_damage: f64,
    ) -> Result<(), Error> {
        self.record(|| {
            FightCommand::ApplyEffect(
                rules.map(Into::into),
                effect.into(),
                attacker,
                target,
                hit_damage,
            )
        });
        Error::check_amount("the blow's damage", hit_damage)?;
        let owner = self.fighter(attacker.unwrap_or(target))?.rules().id();
        self.check_reach(attacker, target)?;
        if let Some(rules) = rules {
            self.learn(rules);
        }
        self.act(target, |fight| {
            let effect = fight.data.find(Some(rules.map_or(owner, |rules| rules.id())), effect)?;
            let entry: &Effect = fight.data.get(effect);
            entry.check_applicable()?;
            if entry.radius() > 0.0 {
                fight.count_crowd();
            }
            fight.apply_effect(effect, attacker, target, hit_damage, fight.now);
            Ok(())
        })
    }

    /// The effect that [`Battle::apply_effect`] would find with no rules and no attacker.
    pub fn find_effect(&self, effect: &str) -> Result<&Effect, Error> {
        Ok(self.data.get(self.data.find(None, effect)?))
    }

    /// Ends a timed effect early, if the fighter has it.
    pub fn remove_effect(&mut self, effect: &str, target: FighterId) -> Result<(), Error> {
        self.record(|| FightCommand::RemoveEffect(effect.into(), target));
        self.act(target, |fight| {
            let data = fight.data;
            data.find::<Effect>(None, effect)?;
            fight.end_effects(target, |active| data.get(active.effect).id == effect);
            Ok(())
        })
    }
}

impl Fight<'_> {
    pub(crate) fn apply_effect(
        &mut self,
        effect: Ref<Effect>,
        attacker: Option<FighterId>,
        id: FighterId,
        hit_damage: f64,
        at: Micros,
    ) {
        let entry = self.data.get(effect);
        // A name floating over a boss that stays on its feet would be a lie.
        let is_idle = match entry.parts[..] {
            [Part::Launch { .. }] => !self.can_be_launched(id, at),
            [Part::Stagger { .. }] => !self.can_be_thrown(id, at),
            _ => false,
        };
        let target = &self.fighters[id];
        if target.setup.stand_in || is_idle || target.is_immune_to(self.data, entry, at) {
            return;
        }
        if entry.lasts > Micros::ZERO
            && !self.start_timed_effect(effect, attacker, id, hit_damage, at)
        {
            return;
        }
        // A timed effect on an absent fighter is announced when it is back.
        if entry.lasts == Micros::ZERO || self.fighters[id].presence != Presence::Absent {
            self.emit(id, FightEvent::EffectStarted(entry.id.clone(), attacker));
        }
        if entry.harmful {
            Layers::harmed(self, id, attacker, at);
        }
        if entry.period.is_none() {
            let running = self.fighters[id].effects.iter().find(|it| it.effect == effect);
            self.run_parts(
                effect,
                (attacker, id),
                hit_damage,
                running.map_or(1, |it| it.stacks),
                at,
            );
        }
        if entry.parts.contains(&Part::Stun) {
            self.hold_if_stunned(id, at);
        }
    }

    /// The parts that happen once. Their amounts and shares count for each stack.
    pub(crate) fn run_parts(
        &mut self,
        effect: Ref<Effect>,
        (attacker, id): (Option<FighterId>, FighterId),
        hit_damage: f64,
        stacks: u8,
        at: Micros,
    ) {
        let (entry, stacks) = (self.data.get(effect), f64::from(stacks));
        let hit_damage = hit_damage * stacks;
        for part in &entry.parts {
            let target = &self.fighters[id];
            match *part {
                Part::Launch { speed } => self.launch(id, speed, Vec2::ZERO, at),
                Part::BreakGuard if target.is_alive() => self.break_guard(id, Vec2::ZERO, at),
                Part::PoiseDamage { amount, bosses_only }
                    if !bosses_only || target.weight == WeightClass::Boss =>
                {
                    self.damage_poise(id, amount * stacks, Weight::Heavy, Vec2::ZERO, at);
                }
                Part::Heal { amount } => _ = self.heal(id, amount * stacks),
                Part::Restore { ref pool, amount } => self.add_to_stat(id, pool, amount * stacks),
                Part::Damage { amount, ref element, lethal } if target.is_alive() => {
                    let factor = target.stats_at(self.data, at).element_factor(element.as_ref());
                    let spare = (target.stats[crate::fight::Pool::Health].now - 1.0).max(0.0);
                    let amount =
                        (amount * stacks * factor).min(if lethal { f64::MAX } else { spare });
                    self.emit(id, FightEvent::EffectTicked(entry.id.clone(), amount));
                    self.lose_health(id, amount, attacker, None, Vec2::ZERO, at);
                }
                Part::Cleanse(ref tag) => {
                    let data = self.data;
                    self.end_effects(id, |active| data.get(active.effect).is_tagged(tag));
                }
                Part::Script(ref name) => {
                    self.emit(id, FightEvent::ScriptCalled(name.clone(), attacker, hit_damage));
                }
                Part::Cure => {
                    let data = self.data;
                    self.end_effects(id, |active| data.get(active.effect).harmful);
                }
                Part::Hurt { share } => {
                    self.deal(
                        id,
                        Attack::plain(HitKind::Splash, share * hit_damage, attacker, None, at),
                    );
                }
                Part::Stagger { ref reaction, push } if self.can_be_thrown(id, at) => {
                    self.stagger(id, reaction, self.push_from(attacker, id, push), at);
                }
                Part::Release(ref used) => {
                    let (used, under) = (self.data.named(effect.rules, used), target.feet());
                    self.release_move(
                        attacker.unwrap_or(id),
                        used,
                        under.with_y(target.position.y),
                    );
                }
                Part::HealAttacker { share } => {
                    if let Some(attacker) = attacker {
                        self.heal(attacker, share * hit_damage);
                    }
                }
                Part::Splash { share, radius, nearest } => {
                    let attack =
                        Attack::plain(HitKind::Splash, share * hit_damage, attacker, None, at);
                    self.spread(id, Splash { effect, attack, radius, nearest });
                }
                _ => {}
            }
        }
    }
}
