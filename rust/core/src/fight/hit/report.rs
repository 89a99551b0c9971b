//! A hit as the host sees it: who dealt it, how it was met, and every factor on its damage.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::base::{FighterId, Id};
use crate::fight::Weight;

/// A hit and all that became of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// Who dealt it.
    pub attacker: Option<FighterId>,
    /// The move that dealt it.
    pub move_id: Option<Id>,
    /// The combo that the move finished.
    pub combo: Option<Id>,
    /// Its element, unless it was physical.
    pub element: Option<Id>,
    /// How it arrived.
    pub kind: HitKind,
    /// How the defender met it.
    pub answer: Answer,
    /// How the damage came about.
    pub breakdown: Breakdown,
    /// The factors that rules have added by name. Their product is the breakdown's `other`.
    pub factors: Vec<(Id, f64)>,
    /// The poise that it takes, if all of it gets through.
    pub poise: f64,
    /// How far it pushes a target that it staggers.
    pub knockback: f32,
    /// Whether it killed, or while it is pending, whether it would.
    pub killed: bool,
    /// Whether the dice made it critical.
    pub critical: bool,
    /// Whether the attack was well timed.
    pub on_beat: bool,
    /// How hard it was.
    pub weight: Weight,
    /// The defender's feet.
    pub position: Vec3,
    /// The way that it travelled, or zero.
    pub direction: Vec2,
    /// Where it touched the defender.
    pub contact: Vec3,
    /// The index of the defender's [drawn shape](crate::DrawnShape) that it touched.
    pub hurt_shape: Option<u16>,
}

impl Hit {
    /// Multiplies its damage, for a reason that shows in [`Hit::factors`].
    pub fn add_factor(&mut self, name: &str, factor: f64) {
        self.factors.push((name.into(), factor));
        self.breakdown.other *= factor;
    }
}

/// A hit's base damage and each factor on it, in the order that they apply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The move's damage.
    pub base: f64,
    /// What the move's `scales` add to that.
    pub added: f64,
    /// For the style's level.
    pub level: f64,
    /// For good timing.
    pub beat: f64,
    /// The combo's power.
    pub power: f64,
    /// For the combo's rank.
    pub rank: f64,
    /// The attacker's modifiers.
    pub buffs: f64,
    /// The defender's modifiers, such as a mark.
    pub mark: f64,
    /// The defender's factor for the element.
    pub element: f64,
    /// For a critical hit.
    pub critical: f64,
    /// What the defender's flat defence takes off, after all the factors above.
    pub defence: f64,
    /// What the defender's answer lets through.
    pub answer: f64,
    /// What armour, plain and elemental, lets through.
    pub armor: f64,
    /// All that rules have added by name.
    pub other: f64,
    /// The damage that the host has set, which replaces the product.
    pub set_to: Option<f64>,
}

impl Breakdown {
    pub(crate) fn plain(base: f64) -> Self {
        let [level, beat, power, rank, buffs, mark, element, critical, answer, armor, other] =
            [1.0; 11];
        let (added, defence, set_to) = (0.0, 0.0, None);
        Self {
            base,
            added,
            level,
            beat,
            power,
            rank,
            buffs,
            mark,
            element,
            critical,
            defence,
            answer,
            armor,
            other,
            set_to,
        }
    }

    /// The damage as it reaches the defender's defence and answer.
    pub(crate) fn incoming(&self) -> f64 {
        let Self { base, added, level, beat, power, rank, buffs, mark, .. } = *self;
        let dealt = (base + added).max(0.0) * level * beat * power * rank * buffs * mark;
        dealt * self.other * self.element * self.critical
    }

    fn past_defence(&self) -> f64 {
        let incoming = self.incoming();
        if incoming > 0.0 { (incoming - self.defence).max(0.0) } else { 0.0 }
    }

    /// The damage to health.
    pub fn total(&self) -> f64 {
        self.set_to.unwrap_or(self.past_defence() * self.answer * self.armor)
    }
}

/// The attacker's part of a [`Breakdown`], which is all that a running move has to hold.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct MoveDamage {
    pub base: f64,
    pub added: f64,
    pub level: f64,
    pub beat: f64,
    pub power: f64,
    pub rank: f64,
    pub buffs: f64,
}

impl MoveDamage {
    pub fn plain(base: f64) -> Self {
        Self { base, added: 0.0, level: 1.0, beat: 1.0, power: 1.0, rank: 1.0, buffs: 1.0 }
    }

    pub fn breakdown(self) -> Breakdown {
        let Self { base, added, level, beat, power, rank, buffs } = self;
        Breakdown { added, level, beat, power, rank, buffs, ..Breakdown::plain(base) }
    }
}

impl Hit {
    /// Its damage as a product: the move's, and then every factor by name. A move that has no damage
    /// of its own counts as having what its stats add.
    pub fn named_factors(&self) -> Vec<(&str, f64)> {
        let it = &self.breakdown;
        let ratio = |after: f64, before: f64| if before > 0.0 { after / before } else { 1.0 };
        let scaled = (it.base + it.added).max(0.0);
        let by_rules = Breakdown { set_to: None, ..*it }.total();
        let mut factors = vec![
            ("move", if it.base > 0.0 { it.base } else { scaled }),
            ("stats", ratio(scaled, it.base)),
            ("level", it.level),
            ("beat", it.beat),
            ("power", it.power),
            ("rank", it.rank),
            ("buffs", it.buffs),
            ("mark", it.mark),
            ("element", it.element),
            ("critical", it.critical),
            ("defence", ratio(it.past_defence(), it.incoming())),
            ("answer", it.answer),
            ("armor", it.armor),
            ("script", ratio(it.total(), by_rules)),
        ];
        factors.extend(self.factors.iter().map(|(name, factor)| (name.as_str(), *factor)));
        factors
    }
}

/// How a hit arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum HitKind {
    /// By a move's shape.
    Swing,
    /// By a projectile or a zone.
    Projectile,
    /// By an effect on someone near.
    Splash,
    /// By a call.
    Direct,
    /// By a hazard.
    Hazard,
    /// By the body of an enemy that hurts by touch.
    Touch,
}

impl HitKind {
    /// The kind in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// How a defender met a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Answer {
    /// It didn't.
    None,
    /// With a guard.
    Blocked,
    /// With a guard raised just before.
    Parried,
    /// With a dodge.
    Dodged,
    /// It had only just been hit.
    Invulnerable,
    /// With a lineage that doesn't beat the form.
    WrongLineage,
    /// With the lineage that beats the form.
    RightLineage,
    /// With a rolled reaction that took some of it.
    Lessened,
    /// With a rolled brace or counter that took none of it.
    Stopped,
    /// The host cancelled it.
    Cancelled,
    /// It takes no damage from the hit's element.
    Immune,
}

impl Answer {
    /// The answer in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Whether the hit met the defender or its guard, and so counts as landing.
    pub fn lands(self) -> bool {
        matches!(self, Self::None | Self::Blocked | Self::WrongLineage | Self::Lessened)
    }

    /// Whether it landed on the defender, and not on its guard.
    pub(crate) fn gets_through(self) -> bool {
        self.lands() && self != Self::Blocked
    }

    /// Whether it turns a swing back, so that the swing reaches nobody behind.
    pub(crate) fn repels(self) -> bool {
        matches!(self, Self::Parried | Self::RightLineage)
    }
}
