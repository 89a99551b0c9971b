//! Which signal each event of tactics becomes.

use godot::prelude::*;
use riposte_core::{EventKind, FighterId};

use super::{Tacticians, records};
use crate::signals::Signals;
use crate::stage::{Actor, Floor};
use crate::values::name;

pub fn tell_tactics(
    floor: &Floor,
    id: FighterId,
    actor: &Actor,
    what: &EventKind,
    out: &mut Signals,
) {
    let Tacticians { lock_on, reactions, .. } = actor.tactics;
    match what {
        EventKind::LockChanged(foe) => {
            out.add(lock_on, "lock_changed", vslice![floor.node_of(*foe)]);
        }
        EventKind::Arrived => out.add(lock_on, "arrived", &[]),
        EventKind::ActionStarted(action, at) => {
            out.add(lock_on, "action_started", vslice![name(action), floor.node_of(Some(*at))]);
        }
        EventKind::ActionRefused(action, why) => {
            out.add(lock_on, "action_refused", vslice![name(action), name(why.id())]);
        }
        EventKind::OverdriveChanged(now) => out.add(lock_on, "overdrive_changed", vslice![*now]),
        EventKind::MoraleChanged(now) => {
            out.add(lock_on, "morale_changed", vslice![*now]);
            out.add(reactions, "morale_changed", vslice![*now]);
        }
        EventKind::Prompted(serial) => {
            // One that has closed within the same step can no longer be answered.
            if let Some(it) = floor.battle.fighter(id).ok().and_then(|it| it.prompt(Some(*serial)))
            {
                out.add(reactions, "prompted", vslice![records::prompt(&it, floor)]);
            }
        }
        EventKind::PromptClosed(serial) => out.add(reactions, "prompt_closed", vslice![*serial]),
        EventKind::ChoiceRefused(defence, why) => {
            out.add(reactions, "choice_refused", vslice![name(defence), name(why.id())]);
        }
        EventKind::Rolled(roll) => {
            let attacker = floor.node_of(roll.attacker);
            if roll.clash {
                out.add(reactions, "beams_clashed", vslice![attacker, roll.share <= 0.0]);
            }
            out.add(reactions, "rolled", vslice![records::roll(roll, attacker)]);
        }
        EventKind::ArmorWorn(amount, factor) => {
            out.add(actor.fighter, "armor_worn", vslice![*amount, *factor]);
        }
        EventKind::ArmorBroken => out.add(actor.fighter, "armor_broken", &[]),
        _ => {}
    }
}
