//! What the modifiers and triggers of both parties make of a blow.

use glam::Vec2;

use super::{Ability, ConditionContext, PendingTriggers, Stat, TriggerContext, TriggerEvent};
use crate::base::{FighterId, Micros};
use crate::fight::{Answer, Attack, Breakdown, Fight, HitKind};

/// A pull stops this far short of the puller's body.
const ARMS_LENGTH: f32 = 0.4;

impl Fight<'_> {
    /// Changes a blow that has been answered but has yet to land, and returns the triggers to set
    /// off once it has.
    pub(crate) fn apply_modifiers(
        &mut self,
        id: FighterId,
        attack: &mut Attack,
        answer: &mut Answer,
        breakdown: &mut Breakdown,
    ) -> PendingTriggers {
        let mut triggers = PendingTriggers::new();
        let attacker = attack.attacker.filter(|&attacker| attacker != id);
        let is_plain = |id: FighterId| self.fighters[id].is_plain(self.data);
        if is_plain(id) && attacker.is_none_or(is_plain) {
            return triggers;
        }
        let (move_use, at) = (attack.move_use, attack.at);
        let taken = TriggerContext { wearer: id, foe: attacker, move_use, amount: 0.0, at };
        let dealt = attacker.map(|wearer| TriggerContext { wearer, foe: Some(id), ..taken });
        let target = &self.fighters[id];
        let (health, mortal) = (target.health, !target.setup.immortal && !target.setup.stand_in);
        let gets_through = answer.lands() && *answer != Answer::Blocked;
        // What an effect lets go or spreads must not go on to set off more of its kind.
        let first_hand =
            attack.kind != HitKind::Splash && move_use.is_none_or(|it| !it.modifiers.released);

        let defence = self.context(&taken);
        breakdown.mark *= defence.on(Stat::DamageTaken);
        attack.poise *= defence.factor(Stat::PoiseTaken);
        if let Some(offence) = dealt.filter(|_| move_use.is_some()).map(|it| self.context(&it)) {
            breakdown.buffs *= offence.on(Stat::DamageDealt);
            attack.poise *= offence.factor(Stat::PoiseDealt);
            attack.knockback *= offence.factor(Stat::Knockback) as f32;
            let total = breakdown.total();
            if gets_through && mortal && total > 0.0 && offence.grants(Ability::Slay) {
                breakdown.buffs *= (health.now / total).max(1.0);
            }
        }

        let amount = breakdown.total();
        let (taken, hurts) = (TriggerContext { amount, ..taken }, gets_through && amount > 0.0);
        if *answer == Answer::Dodged && first_hand {
            self.collect_triggers(
                TriggerEvent::Dodged,
                &TriggerContext { amount: breakdown.incoming(), ..taken },
                &mut triggers,
            );
        }
        if hurts && self.collect_triggers(TriggerEvent::StopBlow, &taken, &mut triggers) {
            (*answer, breakdown.answer) = (Answer::Invulnerable, 0.0);
            return triggers;
        }
        let mut kills = mortal && health.is_emptied_by(amount);
        if kills && self.collect_triggers(TriggerEvent::SurviveBlow, &taken, &mut triggers) {
            breakdown.answer *= (health.now - 1.0).max(0.0) / amount;
            kills = false;
        }
        let amount = breakdown.total();
        if hurts && first_hand && !kills {
            self.collect_triggers(
                TriggerEvent::Hurt,
                &TriggerContext { amount, ..taken },
                &mut triggers,
            );
        }
        if let Some(dealt) = dealt.map(|dealt| TriggerContext { amount, ..dealt }) {
            if gets_through && first_hand && move_use.is_some() {
                self.collect_triggers(TriggerEvent::Hit, &dealt, &mut triggers);
            }
            if kills {
                self.collect_triggers(TriggerEvent::Kill, &dealt, &mut triggers);
            }
        }
        triggers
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
