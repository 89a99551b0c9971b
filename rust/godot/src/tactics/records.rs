//! The Dictionaries that describe actions, prompts and rolls to scripts.

use godot::prelude::*;
use riposte_core::{ActionView, ArmorView, AttackFlag, Build, Odds, Prompt, Roll, Rules};

use crate::host::Host;
use crate::space::Units;
use crate::values::{color, name, name_or_empty, record, text};

pub fn elemental_armor(armor: ArmorView) -> VarDictionary {
    record! {
        "element": name(&armor.element.id),
        "name": text(&armor.element.name),
        "color": color(armor.element.color),
        "amount": armor.amount,
        "most": armor.most,
        "weak_to": name_or_empty(armor.weak_to.map(|it| &it.id)),
    }
}

pub fn build(build: &Build, rules: &Rules) -> VarDictionary {
    let element = build.element.as_ref().and_then(|id| rules.element(id).ok());
    record! {
        "id": name(&build.id),
        "name": text(&build.name),
        "text": text(&build.text),
        "element": name_or_empty(build.element.as_ref()),
        "color": element.map_or(Color::WHITE, |element| color(element.color)),
        "weapon": name_or_empty(build.weapon.as_ref()),
    }
}

pub fn action(it: &ActionView, units: Units) -> VarDictionary {
    record! {
        "id": name(&it.action.id),
        "name": text(&it.action.name),
        "text": text(&it.action.text),
        "kind": name(it.action.kind.id()),
        "aim": name(it.action.aim.id()),
        "cost": it.action.cost,
        "morale": it.action.morale,
        "cooldown": it.action.cooldown.seconds(),
        "cooldown_left": it.cooldown_left.seconds(),
        "element": name_or_empty(it.makes.element.as_ref()),
        "range": units.length(it.range),
        "refusal": name(it.refusal.as_ref().map_or("", |why| why.id())),
    }
}

pub fn prompt(it: &Prompt, host: &Host) -> VarDictionary {
    let flag = |it: &&AttackFlag| {
        record! { "id": name(&it.id), "name": text(&it.name), "text": text(&it.text) }
    };
    record! {
        "id": it.id,
        "attacker": host.node_of(it.attacker),
        "move": name(&it.attack.id),
        "name": text(&it.attack.name),
        "damage": it.damage,
        "element": name_or_empty(it.attack.element.as_ref()),
        "flags": it.flags.iter().map(flag).collect::<Array<VarDictionary>>(),
        "seconds": it.lasts.seconds(),
        "seconds_left": it.left.seconds(),
        "choice": name_or_empty(it.choice),
    }
}

pub fn odds(it: &Odds) -> VarDictionary {
    record! {
        "id": name(&it.defence.id),
        "name": text(&it.defence.name),
        "kind": name(it.defence.kind.id()),
        "mana": it.defence.mana,
        "affordable": it.affordable,
        "streak": it.streak,
        "penalty": it.penalty,
        "edge": it.edge,
        "none": it.none(),
        "all": it.all(),
        "mean": it.mean(),
        "returns": it.returns(),
    }
}

pub fn roll(it: &Roll, attacker: Variant) -> VarDictionary {
    record! {
        "prompt": it.prompt,
        "defence": name(&it.defence),
        "kind": name(it.kind.id()),
        "outcome": text(&it.outcome),
        "share": it.share,
        "returned": it.returned,
        "penalty": it.penalty,
        "attacker": attacker,
        "move": name(&it.move_id),
        "clash": it.clash,
    }
}
