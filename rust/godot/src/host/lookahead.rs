//! Prefetching. A crowd's nodes lie all over the heap, each on a page of its own. The processor looks
//! several pages up at once only if it is asked for them together, so a pass goes in batches.

use riposte_core::{FighterId, prefetch};
use slotmap::SecondaryMap;

use super::Actor;

const BATCH: usize = 16;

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
            work(id, actor);
        }
    }
}
