//! Prefetching. A crowd's nodes lie all over the heap, each on a page of its own. The processor looks
//! several pages up at once only if it is asked for them together, so a pass goes in batches.

use riposte_core::{FighterId, NavMesh, prefetch};
use slotmap::{Key, SecondaryMap};

use super::Actor;
use crate::body::Surroundings;

const BATCH: usize = 16;
/// An actor and its version. Only the gain depends on this guess at the map's layout.
const SLOT: usize = size_of::<(u32, Actor)>();

/// Asks for the actor that lies so many slots on from this one, with no look at its slot.
#[inline(always)]
fn prefetch_slot(actor: &Actor, slots_on: isize) {
    let at = std::ptr::from_ref(actor).wrapping_byte_offset(slots_on.wrapping_mul(SLOT as isize));
    prefetch::bytes(at, SLOT);
}

/// For a pass over the actors in order.
#[inline(always)]
pub fn prefetch_after(actor: &Actor) {
    prefetch_slot(actor, 2 * BATCH as isize);
}

/// As a fighter's turn comes nearer, asks for its actor, then its polygons, and then their edges.
pub fn prefetch_turns(
    actors: &SecondaryMap<FighterId, Actor>,
    around: &Surroundings,
    queue: &[FighterId],
) {
    let [now, next, _, soon, _, later, ..] = *queue else { return };
    let slot = |id: FighterId| id.data().as_ffi() as u32 as isize;
    if let Some(actor) = actors.get(now) {
        prefetch_slot(actor, slot(later) - slot(now));
    }
    let body = |id| actors.get(id).and_then(|it| it.body.as_ref());
    body(soon).inspect(|it| it.prefetch_ground(around, NavMesh::prefetch_polygons));
    body(next).inspect(|it| it.prefetch_ground(around, NavMesh::prefetch_edges));
}

/// Does `work` for every actor in order, with its body's node at hand.
#[inline(always)]
pub fn each_in_turn(
    actors: &mut SecondaryMap<FighterId, Actor>,
    mut work: impl FnMut(FighterId, &mut Actor),
) {
    if !prefetch::pays_for(actors.len()) {
        for (id, actor) in actors {
            work(id, actor);
        }
        return;
    }
    let (mut rest, mut batch) = (actors.iter_mut(), Vec::with_capacity(BATCH));
    loop {
        for (id, actor) in rest.by_ref() {
            if let Some(body) = &actor.body {
                body.prefetch_node_page();
            }
            batch.push((id, actor));
            if batch.len() == BATCH {
                break;
            }
        }
        if batch.is_empty() {
            return;
        }
        for (_, actor) in &batch {
            if let Some(body) = &actor.body {
                body.prefetch_node();
            }
        }
        for (id, actor) in batch.drain(..) {
            prefetch_after(actor);
            work(id, actor);
        }
    }
}
