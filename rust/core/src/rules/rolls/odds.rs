//! The data of rolled reactions, and the odds that follow from it.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::base::{Gauge, Id, Micros};
use crate::data::schema::Describe;
use crate::data::{Library, one};
use crate::fight::{Fighter, Move, Stat};

/// A reaction that dice settle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Defence {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Defence")]
    pub name: String,
    /// Whose modifiers and predictability it shares.
    pub kind: DefenceKind,
    /// What each roll costs.
    #[serde(default)]
    pub mana: f64,
    /// Whether it is a beam, and so clashes with one.
    #[serde(default)]
    pub beam: bool,
    /// A harmless move that shows it.
    #[serde(default)]
    #[edit(id = "moves")]
    pub shown_by: Option<Id>,
    /// What can come of it, from best to worst.
    #[edit(
        start_ron = r#"[(name: "Clean", chance: 0.5, takes: (0, 0)), (name: "Caught", chance: 0.5, takes: (1, 1))]"#
    )]
    pub outcomes: Vec<Outcome>,
}

/// The three ways to react.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum DefenceKind {
    /// Often none of the damage, and often all.
    Dodge,
    /// Seldom none, and seldom all.
    Brace,
    /// It can stop the attack, and hurt the attacker.
    Counter,
}

impl DefenceKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Dodge, Self::Brace, Self::Counter];

    /// The kind in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// One way that a roll can fall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Outcome {
    /// What the player reads.
    #[edit(start = "Caught")]
    pub name: String,
    /// How likely it is with no modifier. A defence's chances add up to 1.
    #[edit(kind = SHARE, start = 0)]
    pub chance: f64,
    /// The share of the damage that the defender takes.
    #[edit(kind = pair(half("least", SHARE).start(1), half("most", SHARE).start(1)))]
    pub takes: (f64, f64),
    /// The share of the damage that is dealt back.
    #[serde(default)]
    #[edit(kind = FACTOR)]
    pub returns: f64,
}

/// A trait of an attack. Its numbers multiply the defender's edge with each kind of reaction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AttackFlag {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Flag")]
    pub name: String,
    /// What it means, in a line.
    #[serde(default)]
    pub text: String,
    /// Multiplies the defender's edge in a dodge.
    #[serde(default = "one")]
    #[edit(kind = FACTOR)]
    pub dodge: f64,
    /// Multiplies the defender's edge in a brace.
    #[serde(default = "one")]
    #[edit(kind = FACTOR)]
    pub brace: f64,
    /// Multiplies the defender's edge in a counter.
    #[serde(default = "one")]
    #[edit(kind = FACTOR)]
    pub counter: f64,
    /// Whether the attack is a beam, and so clashes with one.
    #[serde(default)]
    pub beam: bool,
}

/// What one choice would come to, if it were rolled now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds<'a> {
    /// The choice.
    pub defence: &'a Defence,
    /// Whether the defender has the mana.
    pub affordable: bool,
    /// Its predictability counter.
    pub streak: u32,
    /// The share of its edge that predictability takes.
    pub penalty: f64,
    /// Multiplies the odds of doing at least as well as any outcome: 2 turns evens into two to one.
    pub edge: f64,
}

impl<'a> Odds<'a> {
    /// Each outcome, with its chance at this edge.
    pub fn chances(&self) -> impl Iterator<Item = (&'a Outcome, f64)> + use<'a> {
        let (edge, outcomes) = (self.edge, &self.defence.outcomes);
        let whole: f64 = outcomes.iter().map(|outcome| outcome.chance).sum();
        let (mut plain, mut before) = (0.0, 0.0);
        outcomes.iter().map(move |outcome| {
            plain += outcome.chance;
            let tilted = edge * plain / (edge * plain + (whole - plain));
            (outcome, tilted - std::mem::replace(&mut before, tilted))
        })
    }

    /// The chance of taking no damage.
    pub fn none(&self) -> f64 {
        self.expect(|outcome| f64::from(outcome.takes.1 <= 0.0))
    }

    /// The chance of taking all of it.
    pub fn all(&self) -> f64 {
        self.expect(|outcome| f64::from(outcome.takes.0 >= 1.0))
    }

    /// The share of it taken on average.
    pub fn mean(&self) -> f64 {
        self.expect(|outcome| (outcome.takes.0 + outcome.takes.1) / 2.0)
    }

    /// The share of it dealt back on average.
    pub fn returns(&self) -> f64 {
        self.expect(|outcome| outcome.returns)
    }

    fn expect(&self, value: impl Fn(&Outcome) -> f64) -> f64 {
        self.chances().map(|(outcome, chance)| value(outcome) * chance).sum()
    }
}

/// What a roll inherits from those before it.
#[derive(Clone, Copy)]
pub(crate) struct RollContext {
    /// The one kind whose predictability counter is above 0, and that counter.
    pub streak: Option<(DefenceKind, u32)>,
    pub mana: Gauge,
    pub at: Micros,
}

impl RollContext {
    pub fn streak(self, kind: DefenceKind) -> u32 {
        self.streak.filter(|&(last, _)| last == kind).map_or(0, |(_, count)| count)
    }

    pub fn after(self, odds: Odds) -> Self {
        let streak = Some((odds.defence.kind, odds.streak.saturating_add(1)));
        Self { streak, mana: self.mana.plus(-odds.defence.mana), ..self }
    }
}

/// An edge of 0 would leave no odds to speak of.
const LEAST_EDGE: f64 = 1e-6;

pub(crate) fn flags_of<'a>(
    fighter: &Fighter,
    data: &'a Library,
    attack: Option<&'a Move>,
) -> impl Iterator<Item = &'a AttackFlag> + use<'a> {
    let (flags, rules) = (attack.into_iter().flat_map(|it| &it.flags), fighter.rules);
    flags.filter_map(move |flag| Some(data.get(data.find(Some(rules), flag).ok()?)))
}

pub(crate) fn odds<'a>(
    fighter: &Fighter,
    data: &'a Library,
    defence: &'a Defence,
    attack: Option<&Move>,
    context: RollContext,
) -> Odds<'a> {
    let (kind, streak, at) = (defence.kind as usize, context.streak(defence.kind), context.at);
    let steps = f64::from(streak);
    let kept = 1.0 / (1.0 + fighter.tuning(data).predictability * steps * steps);
    let flags = flags_of(fighter, data, attack).map(|it| [it.dodge, it.brace, it.counter][kind]);
    let skill = fighter.factor(data, [Stat::Dodge, Stat::Brace, Stat::Counter][kind], None, at);
    Odds {
        defence,
        affordable: context.mana.covers(defence.mana),
        streak,
        penalty: 1.0 - kept,
        edge: (skill * kept * flags.product::<f64>()).clamp(LEAST_EDGE, 1.0 / LEAST_EDGE),
    }
}
