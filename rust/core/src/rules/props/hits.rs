//! How swings, shots, bursts, crashes and hazards reach props.

use glam::Vec3;

use super::{PropContact, PropEvent, PropMode, work_prop};
use crate::base::{FighterId, Id, raised};
use crate::fight::{Delivery, Fight, MoveUse, Reach, Side, Site, Weight};

/// A prop's own collider may stand this far proud of its site, and stop a body or a shot there.
const SKIN: f32 = 0.3;
const WAIST: f32 = 0.8;

/// Something on its way to the props.
struct PropHit<'a> {
    contact: PropContact,
    by: Option<FighterId>,
    /// The move or the hazard.
    with: Option<&'a Id>,
    /// One use of a move reaches each prop once, however long it lasts.
    serial: Option<u32>,
    from: Vec3,
    world: u32,
    stopped_by_walls: bool,
}

fn prop_hit<'a>(
    fight: &Fight<'a>,
    (by, side): (FighterId, Side),
    move_use: &MoveUse,
    contact: PropContact,
    from: Vec3,
) -> PropHit<'a> {
    let with = Some(&fight.data.get(move_use.used).id);
    // A shot that glances off a prop may still burst beside it.
    let serial =
        Some(if contact == PropContact::Blast { !move_use.serial } else { move_use.serial });
    PropHit {
        contact,
        by: Some(by),
        with,
        serial,
        from,
        world: side.world,
        stopped_by_walls: contact != PropContact::Shot,
    }
}

pub(crate) fn reach_props(
    fight: &mut Fight,
    by: (FighterId, Side),
    move_use: &MoveUse,
    reach: Reach,
) {
    let used = fight.data.get(move_use.used);
    let standing = || {
        let fighter = &fight.fighters[by.0];
        fighter.position + Vec3::Y * if fight.settings.side_on { fighter.height } else { 0.0 }
    };
    let (contact, from) = match reach {
        Reach::Swing(_) if used.rushes => (PropContact::Rush, standing()),
        Reach::Swing(_) => (PropContact::Swing, standing()),
        // Smoke or a patch of fire is too light to be a blast.
        Reach::Blast(_)
            if matches!(used.delivery, Delivery::Zone(_)) && used.weight == Weight::Light =>
        {
            return;
        }
        Reach::Blast(area) => (PropContact::Blast, area.origin),
        Reach::Shot([_, to], _) => (PropContact::Shot, to),
    };
    let hit = prop_hit(fight, by, move_use, contact, from);
    let has_struck = hit_props(fight, &hit, |site| match reach {
        Reach::Swing(area) | Reach::Blast(area) => site.meets(&area),
        Reach::Shot([from, to], radius) => {
            site.is_crossed(site.in_plane(from), site.in_plane(to), radius.max(SKIN))
        }
    });
    if has_struck && contact == PropContact::Swing {
        fight.bounce(by.0, move_use);
    }
}

/// A charge or a knocked body has met a wall.
pub(crate) fn crash_into_props(fight: &mut Fight, id: FighterId, rushing: bool) {
    let fighter = &fight.fighters[id];
    let (from, reach) = (fighter.position, fighter.radius + SKIN);
    let hit = match fighter.active_move().filter(|_| rushing) {
        Some(it) => prop_hit(fight, (id, fighter.side()), &it.move_use, PropContact::Rush, from),
        None => PropHit::plain(PropContact::Body, Some(id), None, from, fighter.world),
    };
    hit_props(fight, &hit, |site| site.distance(site.in_plane(from + Vec3::Y * WAIST)) <= reach);
}

pub(crate) fn fall_on_props(fight: &mut Fight, hazard: &Site, kind: &Id) {
    let hit = PropHit::plain(PropContact::Hazard, None, Some(kind), hazard.origin, hazard.world);
    hit_props(fight, &hit, |site| {
        hazard.distance(site.nearest(site.in_plane(hazard.origin))) <= 0.0
    });
}

/// Says whether it met any.
fn hit_props(fight: &mut Fight, hit: &PropHit, touches: impl Fn(&Site) -> bool) -> bool {
    let mut has_struck = false;
    for index in 0..fight.attached.props.len() {
        let it = &fight.attached.props[index];
        if !it.answers(PropMode::Struck)
            || hit.serial.is_some_and(|serial| it.run.last_moves.contains(&serial))
            || !it.site.is_level_with(hit.world, hit.from.y)
            || !touches(&it.site)
            || is_sheltered(fight, index, hit)
        {
            continue;
        }
        let by = hit.by.filter(|&id| fight.fighters.contains_key(id));
        let it = &mut fight.attached.props[index];
        let counts = it.run.setup.blows.contains(&hit.contact)
            && it.accepts(fight.data, by.map(|id| &fight.fighters[id]), hit.with);
        if let Some(serial) = hit.serial {
            it.run.last_moves.rotate_right(1);
            it.run.last_moves[0] = serial;
        }
        it.run.view.hits += u16::from(counts);
        let (id, gives) = (it.id, counts && it.run.view.hits >= it.run.setup.hits_needed);
        fight.tell_of(by.unwrap_or_default(), id, PropEvent::Struck(counts));
        if gives {
            work_prop(fight, index, by);
        }
        has_struck = true;
    }
    has_struck
}

fn is_sheltered(fight: &mut Fight, index: usize, hit: &PropHit) -> bool {
    let (site, from) = (&fight.attached.props[index].site, hit.from + Vec3::Y * WAIST);
    let (distance, away) = site.edge(site.in_plane(from));
    let Some(by) = hit.by.filter(|_| hit.stopped_by_walls && distance > SKIN) else {
        return false;
    };
    let away = if site.is_upright { away.extend(0.0) } else { raised(away, 0.0) };
    fight.world.wall_between(by, from, from - away * (distance - SKIN)).is_some()
}

impl<'a> PropHit<'a> {
    fn plain(
        contact: PropContact,
        by: Option<FighterId>,
        with: Option<&'a Id>,
        from: Vec3,
        world: u32,
    ) -> Self {
        Self { contact, by, with, serial: None, from, world, stopped_by_walls: false }
    }
}
