//! Which signal each event of lock-on, overdrive, rolled reactions and elemental armour becomes.
#![deny(clippy::wildcard_enum_match_arm)]

use godot::prelude::*;
use riposte_core::{ArmorEvent, FighterId, LockOnEvent, OverdriveEvent, RollsEvent};

use super::records;
use crate::engine::signals::Signals;
use crate::host::{Actor, Host};
use crate::values::name;

pub fn forward_lock_on(host: &Host, actor: &Actor, what: LockOnEvent, out: &mut Signals) {
    let node = actor.parts.tactics.lock_on;
    match what {
        LockOnEvent::LockChanged(foe) => out.add(node, "lock_changed", vslice![host.node_of(foe)]),
        LockOnEvent::Arrived => out.add(node, "arrived", &[]),
        LockOnEvent::LockRefused(why) => {
            out.add(node, "action_refused", vslice![name(""), name(why.id())]);
        }
    }
}

pub fn forward_overdrive(host: &Host, actor: &Actor, what: OverdriveEvent, out: &mut Signals) {
    let node = actor.parts.tactics.lock_on;
    match what {
        OverdriveEvent::ActionStarted(action, at) => {
            out.add(node, "action_started", vslice![name(&action), host.node_of(Some(at))]);
        }
        OverdriveEvent::ActionRefused(action, why) => {
            out.add(node, "action_refused", vslice![name(&action), name(why.id())]);
        }
    }
}

pub fn forward_stat(actor: &Actor, stat: &str, now: f64, out: &mut Signals) {
    if stat == "overdrive" {
        out.add(actor.parts.tactics.lock_on, "overdrive_changed", vslice![now]);
    } else if stat == "morale" {
        out.add(actor.parts.tactics.lock_on, "morale_changed", vslice![now]);
        out.add(actor.parts.tactics.reactions, "morale_changed", vslice![now]);
    }
}

pub fn forward_rolls(
    host: &Host,
    id: FighterId,
    actor: &Actor,
    what: RollsEvent,
    out: &mut Signals,
) {
    let node = actor.parts.tactics.reactions;
    match what {
        RollsEvent::Prompted(serial) => {
            // One that has closed within the same step can no longer be answered.
            if let Some(it) = host.battle.fighter(id).ok().and_then(|it| it.prompt(Some(serial))) {
                out.add(node, "prompted", vslice![records::prompt(&it, host)]);
            }
        }
        RollsEvent::PromptClosed(serial) => out.add(node, "prompt_closed", vslice![serial]),
        RollsEvent::ChoiceRefused(defence, why) => {
            out.add(node, "choice_refused", vslice![name(&defence), name(why.id())]);
        }
        RollsEvent::Rolled(roll) => {
            let attacker = host.node_of(roll.attacker);
            if roll.clash {
                out.add(node, "beams_clashed", vslice![attacker, roll.share <= 0.0]);
            }
            out.add(node, "rolled", vslice![records::roll(&roll, attacker)]);
        }
    }
}

pub fn forward_armor(actor: &Actor, what: ArmorEvent, out: &mut Signals) {
    match what {
        ArmorEvent::ArmorWorn(amount, factor) => {
            out.add(actor.fighter, "armor_worn", vslice![amount, factor]);
        }
        ArmorEvent::ArmorBroken => out.add(actor.fighter, "armor_broken", &[]),
    }
}
