//! What an effect does, in words for a player, made from its parts.

use super::{Ability, Condition, Effect, Part, Stacking, Trigger, TriggerEvent};
use crate::base::{Wording, rounded};
use crate::data::Rules;
use crate::fight::{DeclaredStat, Element, Move};

impl Effect {
    /// Its `text`, or else a sentence for each of its parts. What a script does is left out.
    pub fn summary(&self, rules: &Rules, words: Wording) -> String {
        Summary { rules, words, follows_triggers: true }.effect(self)
    }
}

#[derive(Clone, Copy)]
struct Summary<'a> {
    rules: &'a Rules,
    words: Wording<'a>,
    /// Only one deep, since effects may trigger each other in a circle.
    follows_triggers: bool,
}

fn percent(share: f64) -> f64 {
    rounded(share * 100.0)
}

impl Summary<'_> {
    fn effect(self, effect: &Effect) -> String {
        let w = self.words;
        if !effect.text.is_empty() {
            return w.0(&effect.text);
        }
        let mut all: Vec<_> = effect.parts.iter().filter_map(|part| self.part(part)).collect();
        if let Some(period) = effect.period {
            all.push(w.say("Acts every {n} s.", &[("n", &rounded(period.seconds()))]));
        }
        if effect.lasts.seconds() > 0.0 {
            all.push(w.say("Lasts {n} s.", &[("n", &rounded(effect.lasts.seconds()))]));
        }
        let wounds = effect.parts.iter().any(|it| matches!(it, Part::DamageOverTime { .. }));
        if effect.max_stacks > 1 {
            all.push(w.say("Stacks up to {n} times.", &[("n", &effect.max_stacks)]));
        } else if wounds && effect.stacking == Stacking::Add {
            all.push(w.say("A new one adds to what is left.", &[]));
        }
        all.join(" ")
    }

    fn part(self, part: &Part) -> Option<String> {
        let w = self.words;
        let share = |template, share: &f64| w.say(template, &[("n", &percent(*share))]);
        let amount = |template, amount: &f64| w.say(template, &[("n", &rounded(*amount))]);
        let named = |template, name: String| w.say(template, &[("name", &name)]);
        let sparing = |text: String, lethal: bool| match lethal {
            true => text,
            false => format!("{text} {}", w.say("It never kills.", &[])),
        };
        Some(match part {
            Part::Launch { .. } => w.say("Throws a light foe into the air.", &[]),
            Part::BreakGuard => w.say("Breaks the guard and empties stamina.", &[]),
            Part::PoiseDamage { amount: n, bosses_only: true } => {
                amount("A boss loses {n} poise.", n)
            }
            Part::PoiseDamage { amount: n, .. } => amount("The target loses {n} poise.", n),
            Part::DamageOverTime { share: n, lethal, .. } => {
                sparing(share("Deals {n}% of the hit again over time.", n), *lethal)
            }
            Part::HealAttacker { share: n } => share("Heals you for {n}% of the hit.", n),
            Part::Splash { share, radius, nearest: None } => w.say(
                "Deals {n}% of the hit to every other foe within {radius} m.",
                &[("n", &percent(*share)), ("radius", &rounded(*radius))],
            ),
            Part::Splash { share, radius, nearest: Some(count) } => w.say(
                "Deals {n}% of the hit to the nearest {count} within {radius} m.",
                &[("n", &percent(*share)), ("radius", &rounded(*radius)), ("count", count)],
            ),
            Part::Modify(it) => self.modifier(&it.stat, it.add, it.times),
            Part::ModifyIf { stat, add, times, when, unless } => {
                self.provided(self.modifier(stat, *add, *times), when, unless)
            }
            Part::Heal { amount: n } => amount("Heals the target by {n}.", n),
            Part::Imbue(id) => named("The target's attacks deal {name} damage.", self.element(id)),
            Part::Grant { knack, when, unless } => self.provided(self.grant(*knack), when, unless),
            Part::Swap { from, to, when, unless } => {
                let (from, to) = (self.move_name(from), self.move_name(to));
                let text = w.say("{from} becomes {to}.", &[("from", &from), ("to", &to)]);
                self.provided(text, when, unless)
            }
            Part::On(it) => self.provided(self.trigger(it), &it.when, &it.unless),
            Part::Hurt { share: n } => share("Strikes again for {n}% of the hit.", n),
            Part::Restore { pool, amount } => {
                let values = [("n", &rounded(amount.abs()) as _), ("name", &self.stat(pool) as _)];
                match *amount < 0.0 {
                    true => w.say("The target loses {n} {name}.", &values),
                    false => w.say("The target gains {n} {name}.", &values),
                }
            }
            Part::Cure => w.say("Ends harmful effects.", &[]),
            Part::Stagger { .. } => w.say("Staggers any but a boss.", &[]),
            Part::Release(id) => named("Releases {name}.", self.move_name(id)),
            Part::Damage { amount: n, element: None, lethal } => {
                sparing(amount("Deals {n} damage.", n), *lethal)
            }
            Part::Damage { amount, element: Some(id), lethal } => {
                let values = [("n", &rounded(*amount) as _), ("name", &self.element(id) as _)];
                sparing(w.say("Deals {n} {name} damage.", &values), *lethal)
            }
            Part::Immune(tag) => named("Gives immunity to {name}.", self.effect_name(tag)),
            Part::Cleanse(tag) => named("Ends {name}.", self.effect_name(tag)),
            Part::Stun => w.say("The target can do nothing.", &[]),
            Part::Root => w.say("The target can't walk, dodge or jump.", &[]),
            Part::Silence => w.say("The target can't use spells or specials.", &[]),
            Part::Script(_) => return None,
        })
    }

    fn modifier(self, stat: &str, add: f64, times: f64) -> String {
        let added = (add != 0.0).then(|| format!("{:+}", rounded(add)));
        let factor = (times != 1.0 || add == 0.0).then(|| format!("×{}", rounded(times)));
        let change = added.into_iter().chain(factor).collect::<Vec<_>>().join(", ");
        let values = [("name", &self.stat(stat) as _), ("change", &change as _)];
        self.words.say("The target's {name}: {change}.", &values)
    }

    fn grant(self, ability: Ability) -> String {
        let w = self.words;
        match ability {
            Ability::Pierce => w.say("The target's shots pierce.", &[]),
            Ability::Unblockable => w.say("The target's attacks can't be blocked.", &[]),
            Ability::Reflect => w.say("A shot that the target rolls through flies back.", &[]),
            Ability::Slay => w.say("The target's hits kill outright.", &[]),
        }
    }

    fn trigger(self, trigger: &Trigger) -> String {
        let w = self.words;
        let mut all = vec![match trigger.event {
            TriggerEvent::Windup => w.say("On starting a move:", &[]),
            TriggerEvent::Attack => w.say("On attacking:", &[]),
            TriggerEvent::Hit => w.say("On a hit:", &[]),
            TriggerEvent::Kill => w.say("On a kill:", &[]),
            TriggerEvent::Hurt => w.say("On being hurt:", &[]),
            TriggerEvent::Dodged => w.say("On rolling through a hit:", &[]),
            TriggerEvent::Roll => w.say("On a roll:", &[]),
            TriggerEvent::Healed => w.say("On being healed:", &[]),
            TriggerEvent::StopBlow => w.say("Stops a hit.", &[]),
            TriggerEvent::SurviveBlow => w.say("A fatal hit leaves 1 health.", &[]),
        }];
        if let Some(effect) = trigger.effect.as_ref().and_then(|id| self.rules.find::<Effect>(id)) {
            let inner = Self { follows_triggers: false, ..self };
            let text = self.follows_triggers.then(|| inner.effect(effect));
            let name = || format!("{}.", self.effect_name(&effect.id));
            all.push(text.filter(|it| !it.is_empty()).unwrap_or_else(name));
        }
        if trigger.every > 1 {
            all.push(w.say("Once in {n} times.", &[("n", &trigger.every)]));
        }
        if trigger.chance < 1.0 {
            all.push(w.say("The chance is {n}%.", &[("n", &percent(trigger.chance))]));
        }
        if trigger.cooldown.seconds() > 0.0 {
            let seconds = rounded(trigger.cooldown.seconds());
            all.push(w.say("At most once in {n} s.", &[("n", &seconds)]));
        }
        all.join(" ")
    }

    fn provided(self, text: String, when: &[Condition], unless: &[Condition]) -> String {
        let w = self.words;
        let when = when.iter().map(|it| w.say("Only if {it}.", &[("it", &self.condition(it))]));
        let unless = unless.iter().map(|it| w.say("Not if {it}.", &[("it", &self.condition(it))]));
        [text].into_iter().chain(when).chain(unless).collect::<Vec<_>>().join(" ")
    }

    fn condition(self, condition: &Condition) -> String {
        use Condition::*;
        let w = self.words;
        let amount = |template, amount: f64| w.say(template, &[("n", &rounded(amount))]);
        let named = |template, name: String| w.say(template, &[("name", &name)]);
        let stat = |template, id: &str, amount: &f64| {
            w.say(template, &[("n", &rounded(*amount)), ("name", &self.stat(id))])
        };
        match condition {
            HealthBelow(share) => amount("its health is under {n}%", percent(*share)),
            Has(id) => named("it has {name}", self.effect_name(id)),
            Still => w.say("it stands still", &[]),
            JustRolled(time) => amount("it rolled in the last {n} s", time.seconds()),
            Melee => w.say("the move is a swing", &[]),
            Shot => w.say("the move is a shot", &[]),
            Heavy => w.say("the move is heavy", &[]),
            Finisher => w.say("the move is a finisher", &[]),
            Tagged(tag) => named("the move is {name}", self.move_name(tag)),
            FoeHealthBelow(share) => amount("its foe's health is under {n}%", percent(*share)),
            FoeHas(id) => named("its foe has {name}", self.effect_name(id)),
            FoeWindingUp => w.say("its foe is winding up", &[]),
            FoeUnaware => w.say("its foe is unaware", &[]),
            FoeIsBoss => w.say("its foe is a boss", &[]),
            FoeBeyond(metres) => amount("its foe is over {n} m away", f64::from(*metres)),
            BehindFoe => w.say("it is behind its foe", &[]),
            FoesNear { count, radius } => w.say(
                "{count} or more foes are within {radius} m",
                &[("count", count), ("radius", &rounded(*radius))],
            ),
            AtLeast(id, n) => stat("it has at least {n} {name}", id, n),
            FoeAtLeast(id, n) => stat("its foe has at least {n} {name}", id, n),
            Script(function) => w.name("", function),
        }
    }

    fn stat(self, id: &str) -> String {
        self.words.name(self.rules.find::<DeclaredStat>(id).map_or("", |it| &it.name), id)
    }

    fn element(self, id: &str) -> String {
        self.words.name(self.rules.find::<Element>(id).map_or("", |it| &it.name), id)
    }

    fn move_name(self, id: &str) -> String {
        self.words.name(self.rules.find::<Move>(id).map_or("", |it| &it.name), id)
    }

    fn effect_name(self, id: &str) -> String {
        self.words.name(self.rules.find::<Effect>(id).map_or("", |it| &it.name), id)
    }
}
