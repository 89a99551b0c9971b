//! When a modifier or a trigger applies.

use serde::{Deserialize, Serialize};

use crate::base::{Gauge, Id, Micros, is_ahead};
use crate::data::Library;
use crate::data::schema::Describe;
use crate::fight::{
    Delivery, Fighter, Fighters, Layers, Move, MoveUse, Phase, Pool, Stages, Teams, Weight,
    WeightClass,
};

/// The whole angle, around a fighter's facing, that is not its back.
const FRONT_AND_SIDES: f32 = 220.0;

/// Something that is true or not of the wearer, of a move, or of the other party to a hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Condition {
    /// The wearer has less than this share of its health.
    HealthBelow(#[edit(label = "share", kind = SHARE, start = 0.5)] f64),
    /// The wearer has this effect, timed or worn.
    Has(#[edit(label = "effect", id = "effects")] Id),
    /// The wearer is neither walking nor rolling.
    Still,
    /// The wearer began a roll no longer ago than this.
    JustRolled(#[edit(label = "time", start = 0.7)] Micros),
    /// The move is a swing.
    Melee,
    /// The move is a shot.
    Shot,
    /// The move's weight is medium or heavy.
    Heavy,
    /// The move finishes a combo.
    Finisher,
    /// The move has this tag, or this id.
    Tagged(#[edit(label = "tag", start = "bow")] Id),
    /// The foe has less than this share of its health.
    FoeHealthBelow(#[edit(label = "share", kind = SHARE, start = 0.5)] f64),
    /// The foe has this effect, timed or worn.
    FoeHas(#[edit(label = "effect", id = "effects")] Id),
    /// The foe is winding a move up.
    FoeWindingUp,
    /// The foe has a brain, and has noticed nobody.
    FoeUnaware,
    /// The foe has a boss's weight.
    FoeIsBoss,
    /// The foe is farther away than this.
    FoeBeyond(#[edit(label = "distance", kind = METRES, start = 7)] f32),
    /// The wearer is at the foe's back.
    BehindFoe,
    /// Many foes are near the wearer.
    FoesNear {
        /// At least so many.
        #[edit(kind = COUNT, start = 3)]
        count: u8,
        /// Within this distance.
        #[edit(kind = METRES, start = 5)]
        radius: f32,
    },
    /// One of the wearer's stats is at least so much.
    AtLeast(#[edit(label = "stat", id = "stats")] Id, #[edit(label = "amount", kind = SIGNED)] f64),
    /// One of the foe's stats is at least so much.
    FoeAtLeast(
        #[edit(label = "stat", id = "stats")] Id,
        #[edit(label = "amount", kind = SIGNED)] f64,
    ),
    /// The function of this name in the script of a BattleEffects node says so. It is given the
    /// wearer and the foe, which is null unless a hit is being asked about.
    Script(#[edit(label = "function", start = "my_condition")] Id),
}

/// How much is known when a condition is asked. Each holds all of the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    Wearer,
    Move,
    Hit,
}

/// What conditions are asked of.
#[derive(Clone, Copy)]
pub(crate) struct ConditionContext<'a> {
    pub data: &'a Library,
    pub wearer: &'a Fighter,
    pub at: Micros,
    pub used: Option<&'a Move>,
    pub finisher: bool,
    pub foe: Option<&'a Fighter>,
    pub everyone: Option<(&'a Fighters, &'a Teams)>,
}

impl Condition {
    pub(crate) fn scope(&self) -> Scope {
        match self {
            Self::HealthBelow(_) | Self::Has(_) | Self::Still | Self::JustRolled(_) => {
                Scope::Wearer
            }
            Self::Melee | Self::Shot | Self::Heavy | Self::Finisher | Self::Tagged(_) => {
                Scope::Move
            }
            Self::AtLeast(..) | Self::Script(_) => Scope::Wearer,
            _ => Scope::Hit,
        }
    }
}

impl<'a> ConditionContext<'a> {
    pub fn of(data: &'a Library, wearer: &'a Fighter, at: Micros) -> Self {
        Self { data, wearer, at, used: None, finisher: false, foe: None, everyone: None }
    }

    pub fn striking(self, move_use: Option<&MoveUse>) -> Self {
        let used = move_use.map(|move_use| self.data.get(move_use.used));
        Self { used, finisher: move_use.is_some_and(|move_use| move_use.combo.is_some()), ..self }
    }

    pub fn meets(&self, when: &[Condition], unless: &[Condition]) -> bool {
        when.iter().all(|it| self.holds(it)) && !unless.iter().any(|it| self.holds(it))
    }

    fn holds(&self, condition: &Condition) -> bool {
        let wearer = self.wearer;
        let used = |test: &dyn Fn(&Move) -> bool| self.used.is_some_and(test);
        let foe = |test: &dyn Fn(&Fighter) -> bool| self.foe.is_some_and(test);
        match condition {
            Condition::HealthBelow(share) => wearer.stats[Pool::Health].is_below(*share),
            Condition::Has(effect) => self.has(wearer, effect),
            Condition::Still => {
                wearer.heading == glam::Vec2::ZERO
                    && wearer.move_kind() != Some(crate::fight::MoveKind::Dodge)
            }
            Condition::JustRolled(within) => wearer.cursor - wearer.dodged_at <= *within,
            Condition::Melee => used(&|it| matches!(it.delivery, Delivery::Swing(_))),
            Condition::Shot => used(&|it| matches!(it.delivery, Delivery::Shot(_))),
            Condition::Heavy => used(&|it| it.weight != Weight::Light),
            Condition::Finisher => self.finisher,
            Condition::Tagged(tag) => used(&|it| it.id == *tag || it.tags.contains(tag)),
            Condition::FoeHealthBelow(share) => foe(&|it| it.stats[Pool::Health].is_below(*share)),
            Condition::FoeHas(effect) => foe(&|it| self.has(it, effect)),
            Condition::FoeWindingUp => foe(&|it| {
                it.active_move().is_some_and(|it| matches!(it.phase, Phase::Windup | Phase::Charge))
            }),
            Condition::FoeUnaware => foe(&Layers::is_unaware),
            Condition::FoeIsBoss => foe(&|it| it.weight == WeightClass::Boss),
            Condition::FoeBeyond(metres) => foe(&|it| it.spot().distance(wearer.spot()) > *metres),
            Condition::BehindFoe => {
                foe(&|it| !is_ahead(it.facing, wearer.spot() - it.spot(), FRONT_AND_SIDES))
            }
            Condition::AtLeast(stat, amount) => self.has_at_least(wearer, stat, *amount),
            Condition::FoeAtLeast(stat, amount) => foe(&|it| self.has_at_least(it, stat, *amount)),
            Condition::Script(name) => wearer.script_says(name),
            Condition::FoesNear { count, radius } => {
                let Some((everyone, teams)) = self.everyone else { return false };
                let near = everyone.values().filter(|it| {
                    teams.is_foe(it, wearer.side()) && it.spot().distance(wearer.spot()) <= *radius
                });
                near.take(usize::from(*count)).count() == usize::from(*count)
            }
        }
    }

    fn has_at_least(&self, fighter: &Fighter, stat: &str, amount: f64) -> bool {
        let now = fighter.stats_at(self.data, self.at).plain_value(stat);
        Gauge { now, most: amount.abs() }.covers(amount)
    }

    fn has(&self, fighter: &Fighter, effect: &Id) -> bool {
        fighter.effects_at(self.data, self.at).any(|it| self.data.get(it).id == *effect)
    }
}
