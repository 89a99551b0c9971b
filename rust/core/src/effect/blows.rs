//! What the modifiers and triggers of both parties make of a blow.

use glam::Vec2;

use super::Occasion;
use super::triggers::{Dues, Moment};
use crate::battle::{Blow, Fight};
use crate::{Answer, BlowKind, Breakdown, Cue, FighterId, Knack, Micros, Stat};

/// A pull stops this far short of the puller's body.
const ARMS_LENGTH: f32 = 0.4;

impl Fight<'_> {
    /// Changes a blow that has been answered but has yet to land, and returns the triggers to set
    /// off once it has.
    pub(crate) fn temper(
        &mut self,
        id: FighterId,
        blow: &mut Blow,
        answer: &mut Answer,
        breakdown: &mut Breakdown,
    ) -> Dues {
        let mut dues = Dues::new();
        let attacker = blow.attacker.filter(|&attacker| attacker != id);
        let is_plain = |id: FighterId| self.fighters[id].is_plain(self.data);
        if is_plain(id) && attacker.is_none_or(is_plain) {
            return dues;
        }
        let (strike, at) = (blow.strike, blow.at);
        let taken = Moment { wearer: id, foe: attacker, strike, amount: 0.0, at };
        let dealt = attacker.map(|wearer| Moment { wearer, foe: Some(id), ..taken });
        let target = &self.fighters[id];
        let (health, mortal) = (target.health, !target.setup.immortal && !target.setup.stand_in);
        let gets_through = answer.lands() && *answer != Answer::Blocked;
        // What an effect lets go or spreads must not go on to set off more of its kind.
        let first_hand =
            blow.kind != BlowKind::Splash && strike.is_none_or(|it| !it.twist.released);

        let defence = self.occasion(&taken);
        breakdown.mark *= defence.on(Stat::DamageTaken);
        blow.poise *= defence.factor(Stat::PoiseTaken);
        if let Some(attack) = dealt.filter(|_| strike.is_some()).map(|it| self.occasion(&it)) {
            breakdown.buffs *= attack.on(Stat::DamageDealt);
            blow.poise *= attack.factor(Stat::PoiseDealt);
            blow.knockback *= attack.factor(Stat::Knockback) as f32;
            let total = breakdown.total();
            if gets_through && mortal && total > 0.0 && attack.grants(Knack::Slay) {
                breakdown.buffs *= (health.now / total).max(1.0);
            }
        }

        let amount = breakdown.total();
        let (taken, hurts) = (Moment { amount, ..taken }, gets_through && amount > 0.0);
        if *answer == Answer::Dodged && first_hand {
            self.gather(Cue::Dodged, &Moment { amount: breakdown.incoming(), ..taken }, &mut dues);
        }
        if hurts && self.gather(Cue::StopBlow, &taken, &mut dues) {
            (*answer, breakdown.answer) = (Answer::Invulnerable, 0.0);
            return dues;
        }
        let mut kills = mortal && health.is_emptied_by(amount);
        if kills && self.gather(Cue::SurviveBlow, &taken, &mut dues) {
            breakdown.answer *= (health.now - 1.0).max(0.0) / amount;
            kills = false;
        }
        let amount = breakdown.total();
        if hurts && first_hand && !kills {
            self.gather(Cue::Hurt, &Moment { amount, ..taken }, &mut dues);
        }
        if let Some(dealt) = dealt.map(|dealt| Moment { amount, ..dealt }) {
            if gets_through && first_hand && strike.is_some() {
                self.gather(Cue::Hit, &dealt, &mut dues);
            }
            if kills {
                self.gather(Cue::Kill, &dealt, &mut dues);
            }
        }
        dues
    }

    /// A push of so many metres away from the attacker. A pull never goes past it.
    pub(super) fn push_from(&self, by: Option<FighterId>, id: FighterId, metres: f32) -> Vec2 {
        let (target, by) = (&self.fighters[id], by.filter(|&by| by != id));
        let Some(by) = by.map(|by| &self.fighters[by]) else { return -target.facing * metres };
        let offset = target.spot() - by.spot();
        let room = (offset.length() - by.radius - target.radius - ARMS_LENGTH).max(0.0);
        offset.normalize_or(by.facing) * metres.max(-room)
    }

    pub(crate) fn reflects(&self, id: FighterId, at: Micros) -> bool {
        Occasion::of(self.data, &self.fighters[id], at).grants(Knack::Reflect)
    }
}
