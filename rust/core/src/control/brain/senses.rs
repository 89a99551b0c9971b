//! Aggro: how an enemy sees a foe, keeps it, loses it and gives up on it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Brain, BrainEvent, brain_mut, call_off, growth, listen, raise_alarm, start_search};
use crate::base::{FighterId, Micros, is_ahead};
use crate::data::Library;
use crate::fight::{Fight, Fighter};

pub(super) const LOOK_INTERVAL: Micros = Micros::from_millis(400);
/// In a big battle, a target that was in sight is looked for only at one look in so many.
const LOOKS_TO_A_RAY: u8 = 3;
/// One that is told can't lose its target, and looks only to know whether to walk on.
const LOOKS_TO_A_RAY_IF_TOLD: u8 = 2 * LOOKS_TO_A_RAY;
/// Another foe takes the target's place when it is nearer than this share of the way.
const MUCH_NEARER: f32 = 0.7;
/// A chosen target is taken up within this share of the distance at which it is given up.
const RETAKEN_WITHIN: f32 = 0.9;
/// A foe this near to its body is felt, even behind it.
const FELT: f32 = 0.25;
/// It looks for a wall from this far outside its reach, so as to know before it gets there.
const REACH_MARGIN: f32 = 3.0;
/// A foe that couldn't be reached is ignored for so long, unless it moves this far.
const SHUNNED: (Micros, f32) = (Micros::from_millis(10_000), 3.0);
/// The most foes that a script is offered, which bounds the rays.
const MOST_OFFERED: usize = 32;

/// A script's answer to [`BrainEvent::TargetWanted`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TargetChoice {
    /// The brain chooses among those that it sees.
    Own,
    /// It has no target.
    Nobody,
    /// This one, seen or not.
    This(FighterId),
}

impl Brain {
    /// One that is searching looks farther, and all round.
    pub(super) fn sight(&self, data: &Library) -> (f32, f32) {
        let kind = data.get(self.archetype);
        let range = self.setup.notices.unwrap_or(kind.notices);
        match self.errands.as_ref().and_then(|it| it.search) {
            Some(search) if search.is_for_a_foe => {
                (range.max(self.gives_up(data) * RETAKEN_WITHIN), 360.0)
            }
            _ if self.target.is_some() => (range, 360.0),
            _ => (range, self.setup.sight_degrees.unwrap_or(kind.sight_degrees)),
        }
    }

    pub(crate) fn is_unaware(&self) -> bool {
        self.target.is_none()
    }

    pub(crate) fn gives_up(&self, data: &Library) -> f32 {
        data.get(self.archetype).gives_up_with(self.setup.notices)
    }

    fn shuns(&self, id: FighterId, other: &Fighter, now: Micros) -> bool {
        self.errands.as_ref().and_then(|it| it.shunned).is_some_and(|(shunned, at, since)| {
            shunned == id && now - since < SHUNNED.0 && other.position.distance(at) < SHUNNED.1
        })
    }
}

/// The distance to a fighter that is still there to be attacked.
fn distance_to(fight: &Fight, id: FighterId, other: Option<FighterId>) -> Option<f32> {
    let (fighter, other) = (&fight.fighters[id], fight.fighters.get(other?)?);
    other.is_within_reach_of(fighter.side()).then(|| other.position.distance(fighter.position))
}

fn has_sight_line(fight: &mut Fight, id: FighterId, other: FighterId) -> bool {
    fight.is_clear(id, fight.fighters[id].eyes(), fight.fighters[other].eyes())
}

pub(crate) fn keep_target(fight: &mut Fight, id: FighterId) {
    let (data, now) = (fight.data, fight.fighters[id].cursor);
    let brain = brain_mut(fight, id);
    let (target, gives_up) = (brain.target, brain.gives_up(data));
    let distance = distance_to(fight, id, target);
    if target.is_some() && distance.is_none_or(|far| far > gives_up) {
        set_target(fight, id, None);
        brain_mut(fight, id).next_look = now;
        if distance.is_some() {
            fight.emit(id, BrainEvent::GaveUp);
        }
    }
    let is_striking = fight.fighters[id].active_move().is_some();
    let brain = brain_mut(fight, id);
    if now < brain.next_look || (is_striking && brain.target.is_some()) {
        return;
    }
    brain.next_look = now + LOOK_INTERVAL;
    look(fight, id);
    if brain_mut(fight, id).target.is_none() {
        listen(fight, id);
    }
}

fn look(fight: &mut Fight, id: FighterId) {
    let brain = brain_mut(fight, id);
    let (pinned, is_busy) = (brain.pinned, brain.plan.is_some() && brain.target.is_some());
    let (asks_for_target, asks_for_sight) =
        (brain.setup.asks_for_target, brain.setup.asks_for_sight);
    let sees = sees_target(fight, id);
    match pinned.filter(|&pinned| fight.fighters.contains_key(pinned)) {
        Some(pinned) => take_target(fight, id, pinned, true),
        None if asks_for_target || asks_for_sight => {
            let offered = foes_on_offer(fight, id, asks_for_sight);
            fight.emit(id, BrainEvent::TargetWanted(offered));
        }
        None => {
            keep_or_lose(fight, id, sees);
            if !is_busy {
                look_for_nearest(fight, id);
            }
        }
    }
}

/// Looks for a wall before its target, unless the answer could change nothing.
fn sees_target(fight: &mut Fight, id: FighterId) -> bool {
    let growth = growth(fight.data, &fight.fighters[id]);
    let brain = brain_mut(fight, id);
    let Some(target) = brain.target else { return false };
    brain.looks = brain.looks.wrapping_add(1) % LOOKS_TO_A_RAY_IF_TOLD;
    let turn = u64::from(brain.looks) + (slotmap::Key::data(&id).as_ffi() & 0xffff);
    let (is_told, was_walled_off) = (brain.is_told, brain.is_walled_off);
    let reach = brain.reach + growth + REACH_MARGIN;
    let distance = distance_to(fight, id, Some(target)).unwrap_or(f32::MAX);
    let looks_to_a_ray = match (is_told, was_walled_off) {
        _ if !fight.is_big() => 1,
        (true, false) => LOOKS_TO_A_RAY_IF_TOLD,
        (true, true) if distance > REACH_MARGIN => LOOKS_TO_A_RAY,
        (_, true) => 1,
        (false, false) => LOOKS_TO_A_RAY,
    };
    let sees = match turn.is_multiple_of(looks_to_a_ray.into()) {
        _ if is_told && distance > reach => true,
        true => has_sight_line(fight, id, target),
        false => !was_walled_off,
    };
    brain_mut(fight, id).is_walled_off = !sees;
    sees
}

/// A target is lost when two looks in a row miss it, so that a pillar hides nobody.
fn keep_or_lose(fight: &mut Fight, id: FighterId, sees: bool) {
    let target = brain_mut(fight, id).target.and_then(|it| fight.fighters.get(it));
    let Some(position) = target.map(|it| it.position) else { return };
    let brain = brain_mut(fight, id);
    if sees || brain.is_told {
        brain.errands.iter_mut().for_each(|it| it.last_seen = None);
    } else if let Some(point) = brain.errands_mut().last_seen.replace(position) {
        set_target(fight, id, None);
        start_search(fight, id, point, true);
    }
}

/// Those who are after one that has been put somewhere else can't have seen where to. Newcomers, and
/// the enemies of a big battle, are put about too often to look for those.
pub(crate) fn note_vanishing(fight: &mut Fight, id: FighterId, from: Vec3) {
    let fighter = &fight.fighters[id];
    let is_new = fighter.clock.age(fight.now) == Micros::ZERO;
    if is_new || (fight.is_big() && fighter.attached.brain.is_some()) {
        return;
    }
    for brain in fight.fighters.values_mut().filter_map(|it| it.attached.brain.as_mut()) {
        if brain.target == Some(id) && !brain.is_told {
            brain.errands_mut().last_seen.get_or_insert(from);
        }
    }
}

/// Whether a foe is within its range, and if `by_cone`, ahead of it.
fn could_notice(fight: &Fight, id: FighterId, foe: FighterId, by_cone: bool) -> bool {
    let (data, fighter) = (fight.data, &fight.fighters[id]);
    let Some((brain, other)) = fighter.attached.brain.as_deref().zip(fight.fighters.get(foe))
    else {
        return false;
    };
    let ((range, degrees), distance) =
        (brain.sight(data), other.position.distance(fighter.position));
    let is_felt = distance <= fighter.radius + other.radius + FELT;
    fight.teams.is_foe(other, fighter.side())
        && distance <= range
        && (!by_cone
            || degrees >= 360.0
            || is_felt
            || is_ahead(fighter.facing, other.spot() - fighter.spot(), degrees))
        && other.is_noticed_by(fighter, range, data)
        && !brain.shuns(foe, other, fighter.cursor)
}

fn look_for_nearest(fight: &mut Fight, id: FighterId) {
    let data = fight.data;
    let (target, (sight, _)) = (brain_mut(fight, id).target, brain_mut(fight, id).sight(data));
    let range = distance_to(fight, id, target).map_or(sight, |far| sight.min(far * MUCH_NEARER));
    let find = |fight: &Fight, hidden: &[FighterId]| {
        let fighter = &fight.fighters[id];
        fight.crowd.nearest_foe(fighter.team, fighter.spot(), range, |spot| {
            !hidden.contains(&spot.fighter) && could_notice(fight, id, spot.fighter, true)
        })
    };
    if let Some(foe) = fight.first_seen(find, |fight, foe| has_sight_line(fight, id, foe)) {
        notice(fight, id, foe);
    }
}

/// Its target is on offer at any distance.
fn foes_on_offer(fight: &mut Fight, id: FighterId, asks_for_sight: bool) -> Vec<FighterId> {
    let data = fight.data;
    let (target, (range, _)) = (brain_mut(fight, id).target, brain_mut(fight, id).sight(data));
    let mut foes = Vec::from_iter(target);
    fight.crowd.visit(fight.fighters[id].spot(), range, |spot| {
        if Some(spot.fighter) != target && could_notice(fight, id, spot.fighter, !asks_for_sight) {
            foes.push(spot.fighter);
        }
        true
    });
    let far = |foe: &FighterId| distance_to(fight, id, Some(*foe)).unwrap_or(f32::MAX);
    foes.sort_by(|a, b| far(a).total_cmp(&far(b)).then(a.cmp(b)));
    let mut places = 0..;
    foes.retain(|&foe| places.next() < Some(MOST_OFFERED) || Some(foe) == target);
    foes.retain(|&foe| asks_for_sight || has_sight_line(fight, id, foe));
    foes
}

/// Acts on a script's answer. `seen` come nearest first.
pub(crate) fn take_choice(
    fight: &mut Fight,
    id: FighterId,
    seen: &[FighterId],
    choice: TargetChoice,
) {
    let brain = brain_mut(fight, id);
    let (target, is_busy) = (brain.target, brain.plan.is_some() && brain.target.is_some());
    match choice {
        TargetChoice::Nobody => set_target(fight, id, None),
        TargetChoice::This(chosen) if target == Some(chosen) => keep_or_lose(fight, id, true),
        TargetChoice::This(_) if is_busy => {}
        TargetChoice::This(chosen) if seen.contains(&chosen) => notice(fight, id, chosen),
        TargetChoice::This(chosen) => take_target(fight, id, chosen, false),
        TargetChoice::Own => {
            keep_or_lose(fight, id, target.is_some_and(|it| seen.contains(&it)));
            let target = brain_mut(fight, id).target;
            let within = distance_to(fight, id, target).map_or(f32::MAX, |far| far * MUCH_NEARER);
            let is_near = |foe: &&FighterId| {
                distance_to(fight, id, Some(**foe)).is_some_and(|far| far < within)
            };
            if let Some(&foe) = seen.first().filter(is_near).filter(|_| !is_busy) {
                notice(fight, id, foe);
            }
        }
    }
}

/// Takes a target that it has found for itself. If it had none, it calls its allies.
fn notice(fight: &mut Fight, id: FighterId, foe: FighterId) {
    let was_unaware = brain_mut(fight, id).target.is_none();
    take_target(fight, id, foe, false);
    if was_unaware && brain_mut(fight, id).target.is_some() {
        raise_alarm(fight, id, foe);
    }
}

/// Takes a target, unless it is dead or too far. One that `is_told` never loses it from sight.
pub(crate) fn take_target(fight: &mut Fight, id: FighterId, chosen: FighterId, is_told: bool) {
    let (data, now) = (fight.data, fight.fighters[id].cursor);
    let brain = brain_mut(fight, id);
    let (target, gives_up) = (brain.target, brain.gives_up(data));
    let notices = brain.setup.notices.unwrap_or(data.get(brain.archetype).notices);
    let within = notices.max(gives_up * RETAKEN_WITHIN);
    let is_near = distance_to(fight, id, Some(chosen)).is_some_and(|far| far <= within);
    let shuns = |it: &Brain| it.shuns(chosen, &fight.fighters[chosen], now);
    if chosen != id && is_near && !fight.fighters[id].attached.brain.as_deref().is_some_and(shuns) {
        set_target(fight, id, Some(chosen));
    } else if target != Some(chosen) {
        return;
    }
    brain_mut(fight, id).is_told |= is_told;
}

fn is_fair_game(fight: &Fight, id: FighterId, foe: FighterId) -> bool {
    let (fighter, other) = (&fight.fighters[id], &fight.fighters[foe]);
    let is_idle = |brain: &Brain| brain.target.is_none() && brain.pinned.is_none();
    fighter.attached.brain.as_deref().is_some_and(is_idle)
        && !fight.teams.are_allied(other, fighter)
        && other.is_target_for(fighter.side())
}

/// A hit from beyond its senses still gets an idle enemy's attention.
pub(crate) fn aggro(fight: &mut Fight, id: FighterId, attacker: Option<FighterId>) {
    let Some(foe) = attacker else { return };
    let errands = fight.fighters[id].attached.brain.as_mut().and_then(|it| it.errands.as_mut());
    errands.into_iter().for_each(|it| it.shunned = None);
    if !is_fair_game(fight, id, foe) {
        return;
    }
    // A script that picks the targets has the last word.
    match brain_mut(fight, id).setup.asks_for_target {
        true => fight.emit(id, BrainEvent::TargetWanted(vec![foe])),
        false => notice(fight, id, foe),
    }
}

/// Tells an enemy where its target is, or if it has none, of this foe.
pub(crate) fn tell_of_foe(
    fight: &mut Fight,
    id: FighterId,
    foe: impl FnOnce(&Fight) -> Option<FighterId>,
) {
    let Some(brain) = &mut fight.fighters[id].attached.brain else { return };
    if brain.target.is_some() {
        brain.is_told = true;
    } else if let Some(foe) = foe(fight).filter(|&foe| is_fair_game(fight, id, foe)) {
        take_target(fight, id, foe, true);
    }
}

/// Stops chasing a target that it can't get to, and leaves it alone for a while.
pub(crate) fn give_up_on(fight: &mut Fight, id: FighterId, target: FighterId) {
    let shunned = (target, fight.fighters[target].position, fight.fighters[id].cursor);
    set_target(fight, id, None);
    brain_mut(fight, id).errands_mut().shunned = Some(shunned);
    fight.emit(id, BrainEvent::GaveUp);
}

/// An attack on the old target is dropped, though a hit already on its way is finished.
pub(crate) fn set_target(fight: &mut Fight, id: FighterId, target: Option<FighterId>) {
    let brain = brain_mut(fight, id);
    let old = std::mem::replace(&mut brain.target, target);
    if old == target {
        return;
    }
    (brain.going_home, brain.is_told, brain.is_walled_off) = (target.is_none(), false, false);
    if let Some(it) = &mut brain.errands {
        (it.last_seen, it.search, it.blocked, it.progress) = (None, None, None, None);
        it.cut_short = None;
    }
    fight.fighters[id].wake();
    if old.is_some() {
        call_off(fight, id);
    }
    fight.emit(id, target.map_or(BrainEvent::TargetLost, BrainEvent::TargetFound));
}

/// The enemies of each of two teams give up their targets in the other.
pub(crate) fn stop_fighting(fight: &mut Fight, teams: [i32; 2]) {
    let is_appeased = |fighter: &Fighter| {
        let target = fighter.attached.brain.as_ref().and_then(|it| fight.fighters.get(it.target?));
        target.is_some_and(|it| [it.team.min(fighter.team), it.team.max(fighter.team)] == teams)
    };
    let appeased = fight.fighters.iter().filter(|(_, it)| is_appeased(it));
    for id in appeased.map(|(id, _)| id).collect::<Vec<_>>() {
        set_target(fight, id, None);
    }
}
