//! Applying an effect: what each of its parts does at once.

use std::sync::Arc;

use glam::Vec2;
use smallvec::SmallVec;

use super::{Effect, Part};
use crate::base::{Error, FighterId, Micros, SLACK};
use crate::data::{Ref, Rules};
use crate::fight::{
    Attack, Battle, Fight, FightCommand, FightEvent, HitKind, Layers, Pool, Presence, Stages,
    Weight, WeightClass,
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
        if self.fighters[id].setup.stand_in || is_idle {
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
        for part in &entry.parts {
            let target = &self.fighters[id];
            match *part {
                Part::Launch { speed } => self.launch(id, speed, Vec2::ZERO, at),
                Part::BreakGuard if target.is_alive() => self.break_guard(id, Vec2::ZERO, at),
                Part::PoiseDamage { amount, bosses_only }
                    if !bosses_only || target.weight == WeightClass::Boss =>
                {
                    self.damage_poise(id, amount, Weight::Heavy, Vec2::ZERO, at);
                }
                Part::Heal { amount } => _ = self.heal(id, amount),
                Part::Restore { pool: Pool::Health, amount } => _ = self.heal(id, amount),
                Part::Restore { pool, amount } => _ = self.fighters[id].stats[pool].add(amount),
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
                    let splash =
                        Attack::plain(HitKind::Splash, share * hit_damage, attacker, None, at);
                    let reached = self.around(id, attacker, radius);
                    for (_, other) in
                        reached.into_iter().take(nearest.map_or(usize::MAX, usize::from))
                    {
                        self.emit(id, FightEvent::EffectSpread(entry.id.clone(), other));
                        self.deal(other, splash.clone());
                    }
                }
                _ => {}
            }
        }
    }

    /// The attacker's other foes around the target, nearest first. With no attacker, its team.
    fn around(
        &self,
        id: FighterId,
        attacker: Option<FighterId>,
        radius: f32,
    ) -> SmallVec<[(f32, FighterId); 16]> {
        let (target, mut found) = (&self.fighters[id], SmallVec::new());
        let attacking = attacker.map(|attacker| self.fighters[attacker].side());
        // The crowd was counted at the start of the slice, and has moved a little since.
        self.crowd.visit(target.spot(), radius + 1.0, |spot| {
            let Some(other) = self.fighters.get(spot.fighter) else { return true };
            let is_foe = match attacking {
                Some(side) => other.is_foe_of(side),
                None => {
                    other.team == target.team
                        && other.is_within_reach_of(target.side())
                        && !other.setup.stand_in
                }
            };
            let distance = other.position.distance(target.position);
            if spot.fighter != id && is_foe && distance <= radius + SLACK {
                found.push((distance, spot.fighter));
            }
            true
        });
        found.sort_unstable_by(|a: &(f32, FighterId), b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found
    }
}
