//! Enemies: their data, and the brain that picks their moves.

mod archetype;
mod attacks;
mod body;
mod coasting;
mod data;
mod errands;
mod hearing;
mod obstacles;
mod orders;
mod senses;
mod steering;
mod turns;
mod view;
mod walking;

pub use archetype::*;
pub(crate) use attacks::*;
pub(crate) use body::*;
pub(crate) use coasting::*;
pub(crate) use data::*;
pub(crate) use errands::*;
use glam::{Vec2, Vec3};
pub(crate) use hearing::*;
pub(crate) use obstacles::*;
pub use orders::*;
pub use senses::*;
use serde::{Deserialize, Serialize};
pub(crate) use steering::*;
use strum::IntoStaticStr;
pub(crate) use turns::*;
pub use view::*;
pub(crate) use walking::*;

use crate::base::{FighterId, Id, Micros, Shared, prefetch};
use crate::data::{Library, Ref};
use crate::fight::{Action, Fight, Fighter, Figures, Move, Phase, Pool, Presence};

const NEVER: Micros = Micros(i64::MAX);

/// What a brain is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum BrainState {
    /// It has no target.
    Idle,
    /// It is getting into range.
    Chase,
    /// It is near its target, waiting for a turn.
    Circle,
    /// It is showing its next move.
    Telegraph,
    /// It is in a move's active part or recovery.
    Attack,
    /// It is in the cooldown after a pattern.
    Rest,
    /// It is in a reaction.
    Stagger,
    /// It has given up, and is going home.
    Return,
    /// It is dead.
    Dead,
    /// It is going to where it last saw or heard something, or looking about there.
    Search,
    /// It is on its round.
    Patrol,
    /// It is going where it was sent.
    Move,
}

/// An event about an enemy's brain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BrainEvent {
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
    /// The brain waits for [`Battle::choose_target`](crate::Battle::choose_target). These are the foes
    /// that it sees, nearest first, or for one that asks for sight those within its range.
    TargetWanted(Vec<FighterId>),
    /// The brain waits for [`Battle::choose_attack`](crate::Battle::choose_attack).
    AttackWanted,
    /// It has taken up this target.
    TargetFound(FighterId),
    /// It has no target any more.
    TargetLost,
    /// It heard a noise here, and goes to look.
    NoiseHeard(Vec3),
    /// It called to its allies.
    AlarmRaised,
    /// It has stopped chasing or searching.
    GaveUp,
    /// It is back where it started or on its round, or as near as it can get.
    Returned,
    /// An order to walk is over, at its goal (true) or not.
    MoveFinished(bool),
    /// It got to this point of its round.
    PatrolPointReached(u16),
}

impl BrainState {
    /// The state in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// What a designer sets on a brain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BrainSetup {
    /// The kind of enemy.
    pub archetype: Id,
    /// Decides its forms. Identities that end in consecutive numbers differ in lineage.
    pub identity: Id,
    /// Replaces the archetype's `notices`.
    pub notices: Option<f32>,
    /// Replaces the archetype's `sight_degrees`.
    pub sight_degrees: Option<f32>,
    /// Where it walks while it has nothing else to do.
    pub patrol: Patrol,
    /// Whether it picks attacks. If not, it waits for orders.
    pub attacks_by_itself: bool,
    /// Whether it asks the game for a target instead of taking the nearest foe.
    pub asks_for_target: bool,
    /// Whether it asks the game for a pattern instead of rolling for one.
    pub asks_for_attack: bool,
    /// Whether it asks the game which foes it sees, instead of going by its cone and the walls.
    pub asks_for_sight: bool,
}

/// A round to walk.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patrol {
    /// With none, there is no round.
    pub points: Vec<Vec3>,
    /// Whether it goes on from the last to the first, rather than back.
    pub is_loop: bool,
    /// Whether the points only trace a curve, so that it waits at none but the ends.
    pub is_curve: bool,
    /// How long it waits at a point.
    pub waits: Micros,
}

impl BrainSetup {
    /// A brain of this archetype that decides everything itself.
    pub fn new(archetype: &str) -> Self {
        Self {
            archetype: archetype.into(),
            identity: Id::default(),
            notices: None,
            sight_degrees: None,
            patrol: Patrol::default(),
            asks_for_sight: false,
            attacks_by_itself: true,
            asks_for_target: false,
            asks_for_attack: false,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Brain {
    pub setup: Shared<BrainSetup>,
    pub archetype: Ref<Archetype>,
    state: BrainState,
    phase: u8,
    /// Few enemies have any, and a boxed slice would take twice the room in the rest.
    pub forms: Option<Shared<Vec<Ref<Move>>>>,
    forms_used: u8,
    /// The farthest that any of its patterns starts from.
    reach: f32,

    pub target: Option<FighterId>,
    /// The designer's choice, which stands for as long as that fighter is in the battle.
    pinned: Option<FighterId>,
    next_look: Micros,
    /// It counts them round, to know at which to cast a ray. They come late, so no clock can tell.
    looks: u8,
    /// Whether it knows where its target is, seen or not.
    is_told: bool,
    /// A wall was between it and its target when it last looked.
    is_walled_off: bool,
    errands: Option<Box<Errands>>,
    home: Option<Vec3>,
    /// The way that it faces at home, in little room.
    post_facing: [i16; 2],
    going_home: bool,
    /// The way that it wants to face.
    pub gaze: Vec2,
    /// Which way round it circles: 1 or -1.
    side: i8,

    plan: Option<Box<Plan>>,
    /// It holds a turn while the game picks its attack.
    asking: bool,
    /// A battle time, to compare with others'.
    waiting_since: Micros,
    /// It is `NEVER` when it isn't resting. An `Option` would take twice the room.
    rest_until: Micros,
    /// A new phase's opening pattern is still to come.
    opening: bool,
    /// It makes no decisions, and its fighter walks where it is steered.
    pub paused: bool,
}

impl Brain {
    fn new(setup: Shared<BrainSetup>, archetype: Ref<Archetype>) -> Self {
        Self {
            setup,
            archetype,
            state: BrainState::Idle,
            phase: 0,
            forms: None,
            forms_used: 0,
            reach: 0.0,
            target: None,
            pinned: None,
            next_look: Micros::LONG_AGO,
            looks: 0,
            is_told: false,
            is_walled_off: false,
            errands: None,
            home: None,
            post_facing: [0; 2],
            going_home: false,
            gaze: Vec2::ZERO,
            side: 1,
            plan: None,
            asking: false,
            waiting_since: NEVER,
            rest_until: NEVER,
            opening: true,
            paused: false,
        }
    }

    #[inline]
    pub fn prefetch_parts(&self) {
        self.plan.as_deref().into_iter().for_each(|it| prefetch::whole(it));
        self.errands.as_deref().into_iter().for_each(|it| prefetch::whole(it));
    }

    /// Drops what changes at every step, and nobody who only watches can see.
    pub fn forget_thoughts(&mut self) {
        (self.next_look, self.waiting_since) = (Micros::ZERO, NEVER);
        (self.looks, self.post_facing) = (0, [0; 2]);
        (self.gaze, self.side, self.is_walled_off, self.errands) = (Vec2::ZERO, 1, false, None);
    }

    /// Its forms, then its ultimate if it has one.
    pub fn forms(&self) -> &[Ref<Move>] {
        self.forms.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn rest_until(&self) -> Option<Micros> {
        (self.rest_until != NEVER).then_some(self.rest_until)
    }

    pub fn boss_phase<'a>(&self, data: &'a Library) -> Option<&'a BossPhase> {
        data.get(self.archetype).phases.get(usize::from(self.phase))
    }

    pub fn guards(&self, data: &Library) -> bool {
        let in_phase = self.boss_phase(data).and_then(|phase| phase.guards);
        in_phase.unwrap_or(data.get(self.archetype).guards)
    }
}

/// Why an enemy may not use a move, if it may not.
pub(crate) fn unfair_move(enemy: &Archetype, used: &Move) -> Option<String> {
    let id = &used.id;
    if used.is_harmful() && used.enemy_windup() == Micros::ZERO {
        return Some(format!("its move \"{id}\" is harmful, but has no telegraph or windup"));
    }
    (used.lineage.is_some() && enemy.rarity != Rarity::Boss).then(|| match enemy.rarity {
        Rarity::Common => format!("\"{id}\" is a form, and a common enemy can't have one"),
        _ => format!("\"{id}\" is a form, and a captain has only its own: use `ends_with: Form`"),
    })
}

/// A brain's work at the start of a slice.
pub(crate) fn think(fight: &mut Fight, id: FighterId) {
    let fighter = &mut fight.fighters[id];
    let (alive, position, facing) = (fighter.is_alive(), fighter.position, fighter.facing);
    let Some(brain) = fighter.attached.brain.as_mut().filter(|_| alive) else { return };
    if brain.home.is_none() {
        brain.home = Some(position);
        brain.set_post_facing(facing);
    }
    if !brain.paused {
        keep_target(fight, id);
        keep_phase(fight, id);
    }
    decide(fight, id);
    hurt_by_touch(fight, id);
}

pub(crate) fn brain_mut<'a>(fight: &'a mut Fight, id: FighterId) -> &'a mut Brain {
    fight.fighters[id].attached.brain.as_mut().expect("only a brain's own work asks for it")
}

fn set_state(fight: &mut Fight, id: FighterId, state: BrainState) {
    if std::mem::replace(&mut brain_mut(fight, id).state, state) != state {
        fight.emit(id, BrainEvent::BrainChanged(state));
    }
}

/// Brings the brain's state into line with what its fighter is in the middle of.
pub(crate) fn sync_brain_state(fight: &mut Fight, id: FighterId) {
    let fighter = &fight.fighters[id];
    let state = match &fighter.action {
        _ if fighter.attached.brain.is_none() => return,
        Action::Move(it) if it.phase == Phase::Windup => BrainState::Telegraph,
        Action::Move(_) => BrainState::Attack,
        Action::Hitstun(_) => BrainState::Stagger,
        Action::Dead(_) => BrainState::Dead,
        _ => return,
    };
    fight.fighters[id].heading = Vec2::ZERO;
    set_state(fight, id, state);
}

fn keep_phase(fight: &mut Fight, id: FighterId) {
    let health = fight.fighters[id].stats[Pool::Health];
    let kind = fight.data.get(brain_mut(fight, id).archetype);
    loop {
        let brain = brain_mut(fight, id);
        let next = kind.phases.get(usize::from(brain.phase) + 1);
        let Some(next) = next.filter(|next| health.is_down_to(next.below)) else {
            return;
        };
        brain.phase += 1;
        (brain.opening, brain.rest_until) = (true, NEVER);
        let phase = brain.phase;
        apply_phase_modifiers(fight.data, &mut fight.fighters[id]);
        let brain = brain_mut(fight, id);
        if brain.plan.as_ref().is_some_and(|plan| !plan.has_begun() && !plan.ordered) {
            abandon_plan(fight, id);
        }
        fight.emit(id, BrainEvent::PhaseChanged(phase));
        for (archetype, count) in &next.calls {
            fight.emit(id, BrainEvent::AlliesCalled(archetype.clone(), *count));
        }
    }
}

pub(crate) fn restart_brain(fight: &mut Fight, id: FighterId) {
    if fight.fighters[id].attached.brain.is_none() {
        return;
    }
    drop_orders(fight, id);
    let brain = brain_mut(fight, id);
    (brain.phase, brain.opening, brain.rest_until, brain.target) = (0, true, NEVER, None);
    (brain.home, brain.next_look, brain.errands) = (None, Micros::LONG_AGO, None);
    apply_phase_modifiers(fight.data, &mut fight.fighters[id]);
    set_state(fight, id, BrainState::Idle);
}

pub(crate) fn archetype_of<'a>(data: &'a Library, fighter: &Fighter) -> Option<&'a Archetype> {
    fighter.attached.brain.as_ref().map(|brain| data.get(brain.archetype))
}

pub(crate) fn set_figures(data: &Library, fighter: &Fighter, figures: &mut Figures) {
    if let Some(brain) = &fighter.attached.brain {
        let Archetype { weight, radius, speed, health, poise, stamina, .. } =
            *data.get(brain.archetype);
        let [health, poise, stamina] = [health, poise, stamina].map(Some);
        *figures = Figures { team: 1, weight, radius, speed, health, poise, stamina };
    }
}

pub(crate) fn apply_phase_modifiers(data: &Library, fighter: &mut Fighter) {
    let phase = fighter.attached.brain.as_ref().and_then(|brain| brain.boss_phase(data));
    fighter.set_modifiers(data, " boss phase", phase.map_or(&[], |phase| &phase.modifiers));
}

pub(crate) fn forget_surroundings(fighter: &mut Fighter) {
    if let Some(brain) = &mut fighter.attached.brain {
        (brain.target, brain.pinned, brain.next_look) = (None, None, Micros::LONG_AGO);
        (brain.home, brain.going_home, brain.errands) = (None, false, None);
    }
}

/// An enemy that comes out of a pool somewhere else has a new home.
pub(crate) fn move_home(fighter: &mut Fighter, distance: f32) {
    if let Some(brain) = &mut fighter.attached.brain
        && fighter.presence == Presence::Absent
        && distance > fighter.radius
    {
        (brain.home, brain.going_home) = (None, false);
        brain.errands.iter_mut().for_each(|it| it.search = None);
    }
}

pub(crate) fn gaze_of(data: &Library, fighter: &Fighter) -> Option<(Vec2, f32)> {
    fighter.attached.brain.as_ref().map(|brain| (brain.gaze, data.get(brain.archetype).turn_speed))
}

pub(crate) fn rest_ends_at(fighter: &Fighter) -> Option<Micros> {
    fighter.attached.brain.as_ref()?.rest_until()
}

pub(crate) fn is_resting(fighter: &Fighter) -> bool {
    fighter.attached.brain.as_ref().is_some_and(|brain| brain.state == BrainState::Rest)
}
