use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Id, Micros};
use crate::control::brain::BrainState;
use crate::control::combo::{Key, Milestone, Refusal};
use crate::fight::{ProjectileView, Weight};
use crate::rules::places::PlaceEvent;
use crate::rules::rolls::Roll;

/// Something that happened to, or was done by, one fighter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Who. It may have left the battle since.
    pub fighter: FighterId,
    /// What.
    pub what: EventKind,
}

/// What an [`Event`] tells. Ids name entries in the data.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// This move began its windup.
    MoveStarted(Id),
    /// This move began its active part.
    MoveActivated(Id),
    /// This move ended, having run its active part out (true) or been interrupted (false).
    MoveEnded(Id, bool),
    /// A held heavy attack reached this stage, from 1.
    ChargeReached(u8),
    /// A dodge began.
    DodgeStarted,
    /// A jump began.
    Jumped,
    /// The fighter came down.
    Landed,
    /// The guard went up.
    GuardRaised,
    /// The guard broke.
    GuardBroken,
    /// The fighter drew this weapon.
    WeaponChanged(Id),

    /// A key joined the string: whether on the beat, and if not, how late (negative is early).
    KeyJudged(Key, bool, Micros),
    /// A key, or a special, was neither started nor buffered.
    PressRefused(Option<Key>, Refusal),
    /// The beat is open.
    BeatOpened,
    /// The string has other keys.
    StringChanged,
    /// This combo's finisher started, and was recorded as made.
    FinisherStarted(Id),
    /// The first combo is held back for the second.
    FinisherHeld(Id, Id),
    /// This combo's finisher landed, and was recorded so.
    FinisherLanded(Id),
    /// This style earned so much experience.
    Experience(Id, u32),
    /// The fighter's book reached a milestone.
    Milestone(Milestone),
    /// The count of blows landed in a row.
    HitCountChanged(u32),

    /// A blow reached the fighter, whatever the answer.
    Struck(Hit),
    /// The fighter suffered this damage, by a blow or a tick, perhaps from this attacker.
    Damaged(f64, Option<FighterId>),
    /// The fighter regained this much health.
    Healed(f64),
    /// The fighter was staggered into this reaction.
    Reacted(Id),
    /// The fighter died.
    Died,
    /// The fighter lives again.
    Revived,

    /// This effect began on the fighter, or was renewed, perhaps by this attacker.
    EffectStarted(Id, Option<FighterId>),
    /// This effect took this much health.
    EffectTicked(Id, f64),
    /// This effect reached from the fighter to another.
    EffectSpread(Id, FighterId),
    /// This lasting effect ended, for whatever cause.
    EffectEnded(Id),
    /// A trigger in this effect, which the fighter wears or has, acted.
    PassiveTriggered(Id),

    /// The fighter let a projectile or a zone go.
    ProjectileLaunched(ProjectileView),
    /// The fighter parried a projectile, which is now its own.
    ProjectileTurned(ProjectileView),
    /// One of the fighter's projectiles or zones is gone.
    ProjectileEnded(ProjectileView, ProjectileEnd),

    /// The brain is in this state.
    BrainChanged(BrainState),
    /// This move's telegraph began, and takes this long at the present difficulty.
    TelegraphStarted(Id, Micros),
    /// This pattern or ordered move is over, completed (true) or not.
    AttackFinished(Id, bool),
    /// The enemy entered this phase, from 0.
    PhaseChanged(u8),
    /// The enemy asks for so many of this archetype.
    AlliesCalled(Id, u8),
    /// This form of the enemy's was answered by this fighter, rightly (true) or not.
    FormAnswered(Id, FighterId, bool),
    /// The fighter ran, or was knocked, into a wall.
    HitWall,
    /// The brain waits for [`Battle::choose_target`](crate::Battle::choose_target).
    TargetWanted,
    /// The brain waits for [`Battle::choose_attack`](crate::Battle::choose_attack).
    AttackWanted,

    /// Something happened at this place. If it concerns no fighter, the event's is a null handle.
    Place(crate::PlaceId, PlaceEvent),

    /// The fighter is locked on this foe, or on none.
    LockChanged(Option<FighterId>),
    /// The fighter got to where it was sent, or as near as it could.
    Arrived,
    /// This overdrive action was paid for and began, aimed at this fighter.
    ActionStarted(Id, FighterId),
    /// This overdrive action, or with an empty id a lock, was refused, and spent nothing.
    ActionRefused(Id, Refusal),
    /// The fighter has so many overdrive points.
    OverdriveChanged(f64),
    /// The fighter has so much morale.
    MoraleChanged(f64),
    /// The attack with this [`Prompt`](crate::Prompt) is on its way to the fighter.
    Prompted(u32),
    /// The attack with this prompt has landed, missed or been interrupted.
    PromptClosed(u32),
    /// This rolled reaction was refused.
    ChoiceRefused(Id, Refusal),
    /// The fighter's dice settled an attack.
    Rolled(Box<Roll>),
    /// The fighter's elemental armour lost so much, at this factor for the element.
    ArmorWorn(f64, f64),
    /// The fighter's elemental armour is gone.
    ArmorBroken,
}

/// A blow and all that became of it.
#[derive(Clone, Debug, PartialEq)]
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
    /// Whether it killed.
    pub killed: bool,
    /// Whether the attack was well timed.
    pub on_beat: bool,
    /// How hard it was.
    pub weight: Weight,
    /// The defender's feet.
    pub position: Vec3,
    /// The way that it travelled, or zero.
    pub direction: Vec2,
}

/// A blow's base damage and each factor on it, in the order that they apply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The move's damage.
    pub base: f64,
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
    /// What the defender's answer lets through.
    pub answer: f64,
    /// What armour, plain and elemental, lets through.
    pub armor: f64,
}

impl Breakdown {
    pub(crate) fn plain(base: f64) -> Self {
        let [level, beat, power, rank, buffs, mark, answer, armor] = [1.0; 8];
        Self { base, level, beat, power, rank, buffs, mark, answer, armor }
    }

    /// The damage as it reaches the defender's answer.
    pub(crate) fn incoming(&self) -> f64 {
        self.base * self.level * self.beat * self.power * self.rank * self.buffs * self.mark
    }

    /// The damage to health.
    pub fn total(&self) -> f64 {
        self.incoming() * self.answer * self.armor
    }
}

/// How a blow arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl HitKind {
    /// The kind in snake case.
    pub fn id(self) -> &'static str {
        ["swing", "projectile", "splash", "direct", "hazard"][self as usize]
    }
}

/// How a defender met a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Answer {
    /// The answer in snake case.
    pub fn id(self) -> &'static str {
        [
            "none",
            "blocked",
            "parried",
            "dodged",
            "invulnerable",
            "wrong_lineage",
            "right_lineage",
            "lessened",
            "stopped",
        ][self as usize]
    }

    /// Whether the blow met the defender or its guard, and so counts as landing.
    pub fn lands(self) -> bool {
        matches!(self, Self::None | Self::Blocked | Self::WrongLineage | Self::Lessened)
    }
}

/// What ended a projectile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProjectileEnd {
    /// A fighter.
    Hit,
    /// A wall.
    Wall,
    /// Its range or its time.
    Spent,
}

impl ProjectileEnd {
    /// The cause in snake case.
    pub fn id(self) -> &'static str {
        ["hit", "wall", "spent"][self as usize]
    }
}
