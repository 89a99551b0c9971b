//! Choosing whose motion goes into a client's next packet. There is room for about a hundred, so
//! each fighter builds up a claim, and the near ones and the players build theirs faster.

use std::collections::BTreeMap;

use glam::IVec3;

use super::fighters::Orders;
use crate::base::FighterId;
use crate::fight::{Action, Battle};
use crate::net::wire::{MOST_UNRELIABLE, Motion, encode};

/// What a packet needs besides its fighters.
const HEADER: usize = 32;
/// The farthest get this share of the packets.
const LEAST_CLAIM: f32 = 0.2;
const PLAYERS_CLAIM: f32 = 4.0;
/// An enemy that only walks is easy to follow between packets.
const WALKING_CLAIM: f32 = 0.5;
/// Where one has stopped is sent so many times, since a packet may be lost, and then less and less
/// often, down to this.
const REPEATS: u8 = 3;
const RESTING_CLAIM: f32 = 0.04;

#[derive(Debug, Default)]
struct Sent {
    motion: Motion,
    times: u8,
    claim: f32,
}

#[derive(Debug, Default)]
pub(super) struct Motions(BTreeMap<FighterId, Sent>);

impl Motions {
    pub fn add(&mut self, id: FighterId) {
        self.0.insert(id, Sent::default());
    }

    pub fn remove(&mut self, id: FighterId) {
        self.0.remove(&id);
    }

    /// The motions, from an origin near them.
    pub fn pick(
        &mut self,
        battle: &Battle,
        orders: &Orders,
        detail_range: f32,
    ) -> (IVec3, Vec<Motion>) {
        let own = orders.own().filter_map(|id| Some(battle.fighters.get(id)?.position));
        let mut due = Vec::new();
        for (&id, sent) in self.0.iter_mut().filter(|it| !orders.owns(*it.0)) {
            let Some(fighter) = battle.fighters.get(id) else { continue };
            let motion = Motion::of(id, fighter);
            // One who only watches may be looking anywhere.
            let far = own.clone().map(|it| it.distance_squared(fighter.position)).reduce(f32::min);
            let nearness = (detail_range * detail_range / far.unwrap_or(0.0).max(1e-3))
                .clamp(LEAST_CLAIM, 1.0);
            sent.claim += match () {
                () if motion == sent.motion && sent.times >= REPEATS => {
                    f32::from(u16::from(sent.times - 1).pow(2)).recip().max(RESTING_CLAIM)
                }
                () if fighter.attached.brain.is_none() => PLAYERS_CLAIM * nearness,
                () if matches!(fighter.action, Action::Free) && fighter.flight.is_none() => {
                    nearness.min(WALKING_CLAIM)
                }
                () => nearness,
            };
            if sent.claim >= 0.99 {
                due.push((sent, motion));
            }
        }
        due.sort_by(|a, b| b.0.claim.total_cmp(&a.0.claim));
        let origin = due.first().map_or(IVec3::ZERO, |it| it.1.position);
        let (mut moves, mut size) = (Vec::new(), HEADER);
        for (sent, motion) in due {
            let near = motion.shifted(IVec3::ZERO.wrapping_sub(origin));
            size += encode(&near).len();
            if size > MOST_UNRELIABLE {
                break;
            }
            *sent = Sent {
                motion,
                times: if motion == sent.motion { sent.times.saturating_add(1) } else { 1 },
                claim: 0.0,
            };
            moves.push(near);
        }
        (origin, moves)
    }
}
