//! What the attacker's and the target's modifiers and triggers do to a hit.

use glam::Vec2;

use super::{Ability, ConditionContext, TriggerContext, TriggerEvent};
use crate::base::{FighterId, Micros};
use crate::fight::{Answer, Attack, Fight, HitKind, Layers, PendingHit, Pool, Stages, Stat};

/// A pull stops this far short of the puller's body.
const ARMS_LENGTH: f32 = 0.4;

impl Fight<'_> {
    /// The second stage of a hit: armour, the rules' factors, and both parties' stats.
    pub(crate) fn apply_modifiers(&mut self, pending: &mut PendingHit) {
        let target = &self.fighters[pending.target];
        pending.hit.breakdown.mark = target.stat(self.data, Stat::DamageTaken, pending.attack.at);
        pending.hit.breakdown.armor = 1.0 - target.setup.armor;
        Layers::modify_hit(self, pending);
        let PendingHit { attack, hit, .. } = pending;
        let Some((taken, dealt)) = self.sides_of(pending.target, attack) else { return };
        let defence = self.context(&taken);
        hit.breakdown.mark *= defence.on(Stat::DamageTaken);
        hit.breakdown.element = defence.element_factor(hit.element.as_ref());
        hit.breakdown.defence = defence.factor(Stat::Defence);
        hit.poise *= defence.factor(Stat::PoiseTaken);
        if hit.breakdown.element == 0.0 && hit.answer.lands() {
            return pending.set_answer(Answer::Immune, 0.0);
        }
        let Some(dealt) = dealt.filter(|_| attack.move_use.is_some()) else { return };
        let offence = self.context(&dealt);
        hit.breakdown.buffs *= offence.on(Stat::DamageDealt);
        hit.poise *= offence.factor(Stat::PoiseDealt);
        hit.knockback *= offence.factor(Stat::Knockback) as f32;
        if !hit.answer.gets_through() {
            return;
        }
        let slays = target.is_mortal() && offence.grants(Ability::Slay);
        let (health, chance) = (target.stats[Pool::Health].now, offence.factor(Stat::CritChance));
        let critical = offence.factor(Stat::CritDamage);
        if chance > 0.0 && self.dice.share() < chance {
            (hit.critical, hit.breakdown.critical) = (true, critical);
        }
        if slays && hit.breakdown.total() > 0.0 {
            hit.breakdown.defence = 0.0;
            hit.breakdown.buffs *= (health / hit.breakdown.total()).max(1.0);
        }
    }

    /// The fourth stage: finds the triggers that act. They may stop the hit or save the target
    /// now, and their effects are applied once it has landed.
    pub(crate) fn collect_hit_triggers(&mut self, pending: &mut PendingHit) {
        let mut kills = self.would_kill(pending);
        let PendingHit { attack, target, hit, triggers, .. } = pending;
        let Some((taken, dealt)) = self.sides_of(*target, attack) else { return };
        // What an effect releases or spreads must not go on to trigger more of its kind.
        let first_hand = attack.kind != HitKind::Splash
            && attack.move_use.as_ref().is_none_or(|it| !it.modifiers.released);
        let amount = hit.breakdown.total();
        let hurts = hit.answer.gets_through() && amount > 0.0;
        let taking = |amount| TriggerContext { amount, ..taken };
        if hit.answer == Answer::Dodged && first_hand {
            self.collect_triggers(
                TriggerEvent::Dodged,
                &taking(hit.breakdown.incoming()),
                triggers,
            );
        }
        if hurts && self.collect_triggers(TriggerEvent::StopBlow, &taking(amount), triggers) {
            return pending.set_answer(Answer::Invulnerable, 0.0);
        }
        if kills && self.collect_triggers(TriggerEvent::SurviveBlow, &taking(amount), triggers) {
            let spare = (self.fighters[*target].stats[Pool::Health].now - 1.0).max(0.0);
            hit.breakdown.answer *= spare / amount;
            hit.breakdown.set_to = hit.breakdown.set_to.and(Some(spare));
            kills = false;
        }
        let amount = hit.breakdown.total();
        if hurts && first_hand && !kills {
            self.collect_triggers(TriggerEvent::Hurt, &taking(amount), triggers);
        }
        let Some(dealt) = dealt.map(|dealt| TriggerContext { amount, ..dealt }) else { return };
        if hit.answer.gets_through() && first_hand && attack.move_use.is_some() {
            self.collect_triggers(TriggerEvent::Hit, &dealt, triggers);
        }
        if kills {
            self.collect_triggers(TriggerEvent::Kill, &dealt, triggers);
        }
    }

    /// A hit as its target and its attacker see it, unless neither has any modifier or trigger.
    fn sides_of<'a>(
        &self,
        target: FighterId,
        attack: &'a Attack,
    ) -> Option<(TriggerContext<'a>, Option<TriggerContext<'a>>)> {
        let attacker = attack.attacker.filter(|&attacker| attacker != target);
        let is_plain = |id: FighterId| self.fighters[id].is_plain();
        if is_plain(target) && attacker.is_none_or(is_plain) {
            return None;
        }
        let (move_use, at) = (attack.move_use.as_ref(), attack.at);
        let taken = TriggerContext { wearer: target, foe: attacker, move_use, amount: 0.0, at };
        Some((taken, attacker.map(|wearer| TriggerContext { wearer, foe: Some(target), ..taken })))
    }

    /// A push of so many metres away from the attacker. A pull never goes past it.
    pub(crate) fn push_from(&self, by: Option<FighterId>, id: FighterId, metres: f32) -> Vec2 {
        let (target, by) = (&self.fighters[id], by.filter(|&by| by != id));
        let Some(by) = by.map(|by| &self.fighters[by]) else { return -target.facing * metres };
        let offset = target.spot() - by.spot();
        let room = (offset.length() - by.radius - target.radius - ARMS_LENGTH).max(0.0);
        offset.normalize_or(by.facing) * metres.max(-room)
    }

    pub(crate) fn reflects(&self, id: FighterId, at: Micros) -> bool {
        ConditionContext::of(self.data, &self.fighters[id], at).grants(Ability::Reflect)
    }
}
