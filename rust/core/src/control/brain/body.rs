//! What an enemy's body adds to the fight: its reach, flying, and hurting by touch.

use super::{BrainState, archetype_of};
use crate::base::{FighterId, Id};
use crate::data::Library;
use crate::fight::{
    Action, Attack, Delivery, Fight, Fighter, HitKind, Hover, LUNGE_GAP, Move, MoveStart, Phase,
    Shape,
};

/// How high a flyer keeps, which a swing still reaches, and how low it swoops to strike.
const CRUISING: f32 = 1.2;
const SWOOPING: f32 = 0.3;
/// Side-on it keeps above a level swing, and one that hurts by touch dives from this far.
const OVERHEAD: f32 = 2.2;
const DIVES_WITHIN: f32 = 3.5;
/// Solid bodies never overlap, so this near is touching.
const TOUCHING: f32 = 0.15;

/// How much wider than its archetype it has been made.
pub(crate) fn growth(data: &Library, fighter: &Fighter) -> f32 {
    archetype_of(data, fighter).map_or(0.0, |kind| (fighter.radius - kind.radius).max(0.0))
}

impl super::Archetype {
    /// How much farther than its data says a swing reaches from a body of this radius. It always
    /// gets as far as a lunge lets that body come to a foe.
    pub fn extra_reach(&self, radius: f32, shape: Shape) -> f32 {
        (radius - self.radius).max(radius + LUNGE_GAP - shape.reach()).max(0.0)
    }
}

pub(crate) fn extra_reach(data: &Library, fighter: &Fighter, shape: Shape) -> f32 {
    archetype_of(data, fighter).map_or(0.0, |kind| kind.extra_reach(fighter.radius, shape))
}

pub(crate) fn is_careful(data: &Library, fighter: &Fighter) -> bool {
    let brain = fighter.attached.brain.as_ref();
    brain.is_some_and(|it| !it.paused && !data.get(it.archetype).flies)
}

pub(crate) fn hover(fight: &Fight, fighter: &Fighter) -> Option<Hover> {
    let brain = fighter.attached.brain.as_ref()?;
    let kind = Some(fight.data.get(brain.archetype)).filter(|it| it.flies)?;
    let target = brain
        .target
        .and_then(|it| fight.fighters.get(it))
        .filter(|_| brain.state != BrainState::Move);
    let bound_for = brain.errands.as_ref().and_then(|it| it.level);
    let level = target.map(|it| it.position.y).or(bound_for).unwrap_or(fighter.position.y);
    let only_touches = kind.patterns.is_empty() && brain.state == BrainState::Chase;
    if !fight.settings.side_on {
        let is_striking = fighter.active_move().is_some_and(|it| it.phase == Phase::Active);
        return Some(Hover {
            level,
            height: if is_striking || only_touches { SWOOPING } else { CRUISING },
        });
    }
    // The dive is its telegraph. With nobody to fight, or no speed, it stays where it was put.
    let dives = fighter.active_move().is_some_and(|it| {
        it.phase != Phase::Recovery
            && matches!(fight.data.get(it.move_use.used).delivery, Delivery::Swing(_))
    });
    let is_rested =
        |touch: &Id| fighter.stats.cooldown_left(touch, fighter.clock.age(fight.now)).0 == 0;
    let is_near = target.is_some_and(|it| (it.spot().x - fighter.spot().x).abs() <= DIVES_WITHIN);
    let height = match target.filter(|_| fighter.speed > 0.0) {
        None => 0.0,
        _ if dives || (only_touches && is_near && kind.touch.as_ref().is_some_and(is_rested)) => {
            SWOOPING
        }
        _ => OVERHEAD,
    };
    Some(Hover { level, height })
}

/// The move's cooldown parts one hit from the next, whomever they land on.
pub(crate) fn hurt_by_touch(fight: &mut Fight, id: FighterId) {
    let (data, fighter) = (fight.data, &fight.fighters[id]);
    let Some(brain) = &fighter.attached.brain else { return };
    let Some(name) = &data.get(brain.archetype).touch else { return };
    let age = fighter.clock.age(fight.now);
    let is_down = matches!(fighter.action, Action::Hitstun(_) | Action::Dead(_));
    if is_down || fighter.stats.cooldown_left(name, age).0 > 0 {
        return;
    }
    let (used, aim) = (data.named::<Move>(brain.archetype.rules, name), brain.target);
    let reach = fighter.radius + TOUCHING;
    let near = fight.candidates(fighter.feet(), reach, (id, fighter.side(), aim), &[]);
    let (feet, tall, from) = (fighter.feet().y, fighter.body_height(data), fighter.spot());
    for other in near {
        let it = &fight.fighters[other];
        let is_foe = it.setup.stand_in
            || aim == Some(other)
            || fight.teams.is_foe(it, fight.fighters[id].side());
        let is_beside = it.spot().distance(from) <= reach + it.radius;
        let is_level = (-it.body_height(data)..=tall + TOUCHING).contains(&(it.feet().y - feet));
        if is_foe && is_beside && is_level && fight.has_line(id, other) {
            let own = data.get(used).cooldown;
            let pause = if own.0 > 0 { own } else { fight.tuning(id).touch_interval };
            fight.fighters[id].stats.start_cooldown(name, age, pause);
            let move_use = fight.new_move_use(Some(id), &MoveStart { aim, ..MoveStart::of(used) });
            fight.deal(
                other,
                Attack::of(data, HitKind::Touch, move_use, Some(id), Some(from), fight.now),
            );
        }
    }
}
