//! An effect that reaches from its target to those around.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Effect;
use crate::base::{FighterId, SLACK};
use crate::data::Ref;
use crate::fight::{Attack, Fight, FightEvent};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Splash {
    pub effect: Ref<Effect>,
    pub attack: Attack,
    pub radius: f32,
    /// How many it reaches at most.
    pub nearest: Option<u16>,
}

impl Fight<'_> {
    /// Only a world can tell where the walls are, so in a call this waits for the host.
    pub(crate) fn spread(&mut self, id: FighterId, splash: Splash) {
        if self.settings.runs_scripts && self.since == self.now {
            self.defer_splash(id, splash);
        } else {
            self.spread_now(id, splash);
        }
    }

    pub(crate) fn spread_now(&mut self, id: FighterId, splash: Splash) {
        let mut left = splash.nearest.map_or(usize::MAX, usize::from);
        let attacker = splash.attack.attacker.filter(|&it| self.fighters.contains_key(it));
        for (_, other) in self.around(id, attacker, splash.radius) {
            if left > 0 && self.has_line(id, other) {
                left -= 1;
                let effect = self.data.get(splash.effect).id.clone();
                self.emit(id, FightEvent::EffectSpread(effect, other));
                self.deal(other, splash.attack.clone());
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
                Some(side) => self.teams.can_hit(other, side) && Some(spot.fighter) != attacker,
                None => {
                    self.teams.are_allied(other, target)
                        && other.is_within_reach_of(target.side())
                        && !other.setup.stand_in
                }
            };
            let distance = other.position.distance(target.position);
            let is_near = distance <= radius + SLACK && self.is_level(id, spot.fighter);
            if spot.fighter != id && is_foe && is_near {
                found.push((distance, spot.fighter));
            }
            true
        });
        found.sort_unstable_by(|a: &(f32, FighterId), b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found
    }
}
