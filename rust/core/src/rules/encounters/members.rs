//! An encounter's members: the characters who join it, die in it, stray from it or escape.

use smallvec::SmallVec;

use super::{
    Attempt, EncounterEvent, EncounterState, Member, PlacedEncounter, move_to_seal, throw_clear,
    turn_to, walled,
};
use crate::base::{FighterId, Micros};
use crate::control::brain::tell_of_foe;
use crate::fight::{Fight, Fighter, Layers, Modifier, Pool, Stages, max_of};

/// A member this far outside has left a sealed place, and may be leaving an open one.
const STRAYED: f32 = 3.0;
/// Whoever chased an enemy out of an open one has this long to come back, unless they are far off.
const TIME_TO_RETURN: Micros = Micros::from_millis(8000);
const FAR_OFF: f32 = 50.0;

/// The characters who would join now: those inside, and those whom its enemies are after.
pub(crate) fn newcomers(fight: &Fight, it: &PlacedEncounter) -> SmallVec<[FighterId; 8]> {
    let is_character = |fighter: &Fighter| {
        fighter.team == it.site.team && fighter.seal == 0 && fighter.is_active()
    };
    let mut found = fight.near(&it.site, 0.0, |it, outside| outside <= 0.0 && is_character(it));
    for id in hunted(fight, it).filter(|_| !it.run.setup.seals) {
        let fighter = fight.fighters.get(id).filter(|it| it.is_alive());
        if fighter.is_some_and(is_character) && !found.contains(&id) {
            found.push(id);
        }
    }
    found.retain(|&mut id| {
        let mut others = walled(&fight.attached.encounters);
        !it.run.has_member(id)
            && !it.run.has_enemy(id)
            && !it.run.attempt.barred.contains(&id)
            && it.run.thrown.iter().all(|&(thrown, _)| thrown != id)
            && !others.any(|other| other.run.has_member(id))
    });
    found
}

fn hunted(fight: &Fight, it: &PlacedEncounter) -> impl Iterator<Item = FighterId> {
    let enemies = it.run.attempt.enemies.iter();
    enemies.filter_map(|&(id, _)| fight.fighters.get(id)?.attached.brain.as_ref()?.target)
}

/// Lets newcomers in, and then seals it if that is due.
pub(crate) fn admit(fight: &mut Fight, it: &mut PlacedEncounter) {
    if it.run.state == EncounterState::Sealed {
        return;
    }
    for id in newcomers(fight, it) {
        let attempt = &mut it.run.attempt;
        attempt.joined_at.get_or_insert(fight.now);
        attempt.fallen.retain(|&fallen| fallen != id);
        attempt.members.push(Member {
            id,
            attempt_ends: None,
            failed_attempts: 0,
            away_since: None,
        });
        it.run.attempt.enemies.iter().for_each(|&(enemy, _)| match_party(fight, it, enemy));
        Layers::joined_place(fight, id);
        fight.tell_of(id, it.id, EncounterEvent::Joined);
    }
    let due = it.run.attempt.joined_at.is_some_and(|at| fight.now >= at + it.run.setup.join_time);
    if it.run.state == EncounterState::Joining && due && !it.run.attempt.members.is_empty() {
        turn_to(fight, it, EncounterState::Sealed);
        fight.tell(it.id, EncounterEvent::Sealed);
    }
}

/// The fallen count too, so that nobody helps by dying.
pub(crate) fn match_party(fight: &mut Fight, it: &PlacedEncounter, enemy: FighterId) {
    let (Attempt { members, fallen, .. }, share) =
        (&it.run.attempt, it.run.setup.health_for_each_ally);
    let allies = (members.len() + fallen.len()).saturating_sub(1);
    if let Some(enemy) = fight.fighters.get_mut(enemy).filter(|_| share > 0.0 && allies > 0) {
        let times = (1.0 + share * allies as f64).min(100.0);
        let more = Modifier { stat: max_of(Pool::Health.id()), add: 0.0, times };
        enemy.set_modifiers(fight.data, "encounter", &[more]);
    }
}

/// Drops the members who have died, gone from the battle, or been put far outside.
pub(crate) fn count_members(fight: &mut Fight, it: &mut PlacedEncounter) {
    for index in (0..it.run.attempt.members.len()).rev() {
        let id = it.run.attempt.members[index].id;
        if !fight.is_living(id) {
            it.run.attempt.fallen.push(id);
            drop_member(fight, it, index);
        } else if !fight.fighters[id].is_active() {
            let Member { attempt_ends, away_since, .. } = &mut it.run.attempt.members[index];
            for moment in attempt_ends.iter_mut().chain(away_since) {
                *moment += fight.now - fight.since;
            }
        } else if has_strayed(fight, it, index) {
            drop_member(fight, it, index);
            fight.tell_of(id, it.id, EncounterEvent::Escaped);
        }
    }
}

fn has_strayed(fight: &Fight, it: &mut PlacedEncounter, index: usize) -> bool {
    let id = it.run.attempt.members[index].id;
    let fighter = &fight.fighters[id];
    // Side-on it has no roof, so a high jump is no escape.
    let outside = match it.site.is_upright && fighter.height > 0.0 {
        true => it.site.side_edge(fighter.spot()).0,
        false => it.site.distance_to(fight.data, fighter),
    };
    if fighter.world != it.site.world {
        return true;
    }
    if it.run.setup.seals {
        return outside > STRAYED;
    }
    // In a lull there is nobody to get away from.
    let is_lull = it.run.attempt.enemies.is_empty() && outside <= FAR_OFF;
    let is_away = outside > STRAYED && !is_lull && hunted(fight, it).all(|hunted| hunted != id);
    let since = &mut it.run.attempt.members[index].away_since;
    *since = since.or(Some(fight.now)).filter(|_| is_away);
    since.is_some_and(|since| outside > FAR_OFF || fight.now - since >= TIME_TO_RETURN)
}

fn drop_member(fight: &mut Fight, it: &mut PlacedEncounter, index: usize) {
    let id = it.run.attempt.members.remove(index).id;
    if it.run.setup.seals {
        it.run.attempt.barred.push(id);
        let_out(fight, it.run.seal, [id]);
    }
}

/// While an encounter was frozen, a member may have been sealed into another.
fn let_out(fight: &mut Fight, seal: u32, members: impl IntoIterator<Item = FighterId>) {
    let is_inside = |id: &FighterId| fight.fighters.get(*id).is_some_and(|it| it.seal == seal);
    let inside: SmallVec<[FighterId; 8]> = members.into_iter().filter(is_inside).collect();
    move_to_seal(fight, inside, 0);
}

pub(crate) fn settle_escapes(fight: &mut Fight, it: &mut PlacedEncounter) {
    let Some(escape) = it.run.kind(fight.data).map(|swarm| swarm.escape) else { return };
    for index in (0..it.run.attempt.members.len()).rev() {
        let member = &mut it.run.attempt.members[index];
        if member.attempt_ends.take_if(|ends| fight.now >= *ends).is_none() {
            continue;
        }
        let id = member.id;
        if fight.dice.share() < escape.chance_after(member.failed_attempts) {
            drop_member(fight, it, index);
            throw_clear(fight, it, id);
            fight.tell_of(id, it.id, EncounterEvent::Escaped);
        } else {
            member.failed_attempts = member.failed_attempts.saturating_add(1);
            fight.tell_of(id, it.id, EncounterEvent::EscapeFailed);
        }
    }
}

/// Its enemies know where its members are. One with nobody to fight goes for the nearest.
pub(crate) fn aggro_enemies(fight: &mut Fight, it: &PlacedEncounter) {
    for &(enemy, _) in &it.run.attempt.enemies {
        let nearest = |fight: &Fight| {
            let far = |id: &FighterId| {
                fight.fighters[*id].spot().distance_squared(fight.fighters[enemy].spot())
            };
            it.run.attempt.members.iter().map(|it| it.id).min_by(|a, b| far(a).total_cmp(&far(b)))
        };
        if fight.fighters[enemy].is_active() && !it.run.attempt.members.is_empty() {
            tell_of_foe(fight, enemy, nearest);
        }
    }
}

/// Frees the members and dismisses the enemies. Those, and what they have in the air, are left
/// behind a seal that is never used again.
pub(crate) fn disband(fight: &mut Fight, it: &mut PlacedEncounter) {
    let Attempt { members, enemies, asked, .. } = std::mem::take(&mut it.run.attempt);
    it.run.asked_before.extend(asked);
    it.run.asked_before.retain(|it| it.2.is_some_and(|id| fight.fighters.contains_key(id)));
    let seal = std::mem::replace(&mut it.run.seal, fight.new_seal());
    move_to_seal(fight, enemies.iter().map(|&(id, _)| id), seal);
    let_out(fight, seal, members.iter().map(|member| member.id));
    for (id, _) in enemies {
        if fight.is_living(id) {
            fight.tell_of(id, it.id, EncounterEvent::EnemyDismissed);
        }
    }
}
