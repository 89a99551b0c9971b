//! Which signal each event of tactics becomes.

use godot::prelude::*;
use riposte_core::{FighterId, Happening};

use super::{Tacticians, records};
use crate::signals::Signals;
use crate::stage::{Actor, Floor};
use crate::values::name;

impl Floor {
    pub fn tell_tactics(&self, id: FighterId, actor: &Actor, what: &Happening, out: &mut Signals) {
        let Tacticians { lock_on, reactions, .. } = actor.tactics;
        match what {
            Happening::LockChanged(foe) => {
                out.add(lock_on, "lock_changed", vslice![self.node_of(*foe)]);
            }
            Happening::Arrived => out.add(lock_on, "arrived", &[]),
            Happening::ActionStarted(action, at) => {
                out.add(lock_on, "action_started", vslice![name(action), self.node_of(Some(*at))]);
            }
            Happening::ActionRefused(action, why) => {
                out.add(lock_on, "action_refused", vslice![name(action), name(why.id())]);
            }
            Happening::OverdriveChanged(now) => {
                out.add(lock_on, "overdrive_changed", vslice![*now])
            }
            Happening::MoraleChanged(now) => {
                out.add(lock_on, "morale_changed", vslice![*now]);
                out.add(reactions, "morale_changed", vslice![*now]);
            }
            Happening::Prompted(serial) => {
                // One that has closed within the same step can no longer be answered.
                if let Some(it) =
                    self.battle.fighter(id).ok().and_then(|it| it.prompt(Some(*serial)))
                {
                    out.add(reactions, "prompted", vslice![records::prompt(&it, self)]);
                }
            }
            Happening::PromptClosed(serial) => {
                out.add(reactions, "prompt_closed", vslice![*serial])
            }
            Happening::ChoiceRefused(defence, why) => {
                out.add(reactions, "choice_refused", vslice![name(defence), name(why.id())]);
            }
            Happening::Rolled(roll) => {
                let attacker = self.node_of(roll.attacker);
                if roll.clash {
                    out.add(reactions, "beams_clashed", vslice![attacker, roll.share <= 0.0]);
                }
                out.add(reactions, "rolled", vslice![records::roll(roll, attacker)]);
            }
            Happening::ArmorWorn(amount, factor) => {
                out.add(actor.fighter, "armor_worn", vslice![*amount, *factor]);
            }
            Happening::ArmorBroken => out.add(actor.fighter, "armor_broken", &[]),
            _ => {}
        }
    }
}
