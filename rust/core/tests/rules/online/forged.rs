//! Servers and clients that send well-formed packets with changed contents.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress};

use super::agreeing::play;
use super::*;
use crate::rewinding::forged::{change, look_and_press, try_seeds, use_up};
use crate::yard::book_at;

/// A frame on the wire: its tag, session, number, time, rate, orders, length and packed steps.
type Frame = (u8, u16, u32, i64, u16, u32, u32, Vec<u8>);
const FRAME_TAG: u8 = 4;

fn frame_in(packet: &Packet) -> Option<Frame> {
    postcard::from_bytes(&packet.bytes).ok().filter(|it: &Frame| it.0 == FRAME_TAG)
}

/// A fight of four seconds between a client and every kind of attack.
fn fight(mut meddle: impl FnMut(&mut Party)) -> Party {
    let (mut party, mut dice) = (Party::new(Line::GOOD), Dice::new(5));
    party.connect(2, &book_at("magic", 5), Battle::new(0));
    let player = party.add_player(2, &Rules::built_in(), Vec3::ZERO);
    for (kind, n) in ["captain", "archer", "wild_boar", "ember_wraith"].into_iter().zip(0_u8..) {
        party.add_enemy(BrainSetup::new(kind), Vec3::new(2.0, 0.0, n.into()));
    }
    party.battle.apply_effect(None, "bleed", None, player, 1.0).unwrap();
    for _ in 0..240 {
        if party.guests[&2].client.own_fighters().count() == 1 {
            party.call(player, |battle, id| play(battle, id, &mut dice));
        }
        meddle(&mut party);
        party.step();
    }
    party
}

#[test]
fn no_state_from_a_server_harms_a_client() {
    let mut stream = Decompress::new(false);
    let unpack = |packet: Packet| {
        let frame = frame_in(&packet).map(|mut frame| {
            let mut steps = Vec::with_capacity(frame.6 as usize + 1);
            stream.decompress_vec(&frame.7, &mut steps, FlushDecompress::Sync).unwrap();
            frame.7 = steps;
            frame
        });
        (packet, frame)
    };
    let sent = fight(|_| {}).sent.into_iter();
    let is_copy = |it: &Packet| !it.is_reliable && frame_in(it).is_some();
    let sent: Vec<_> = sent.filter(|it| !is_copy(it)).map(unpack).collect();
    let mut dropped = 0;
    let count = try_seeds(150, |seed| {
        let (mut party, mut dice) = (Party::new(Line::GOOD), Dice::new(seed as u64));
        party.connect(2, &book_at("magic", 5), Battle::new(0));
        let (mut stream, guest) = (Compress::new(Compression::none(), false), party.guest(2));
        for (step, (packet, frame)) in sent.iter().enumerate() {
            let mut bytes = packet.bytes.clone();
            if let Some(mut frame) = frame.clone() {
                // A number of another length would only spoil the framing.
                let changed = change(&frame.7, &mut dice);
                let is_taken = changed.len() == frame.7.len() && dice.share() < 0.3;
                let steps = if is_taken { &changed } else { &frame.7 };
                let mut packed = Vec::with_capacity(2 * steps.len() + 64);
                stream.compress_vec(steps, &mut packed, FlushCompress::Sync).unwrap();
                frame.7 = packed;
                bytes = postcard::to_allocvec(&frame).unwrap();
            }
            let bytes = if dice.share() < 0.01 { change(&bytes, &mut dice) } else { bytes };
            guest.client.receive(&bytes, &mut guest.battle);
            guest.step(Micros::ZERO);
            look_and_press(&mut guest.battle, step);
        }
        dropped += usize::from(guest.notices.iter().any(|it| matches!(it, Notice::Dropped(..))));
        // A client that loses its server runs what it has.
        std::mem::take(&mut guest.client).leave(&mut guest.battle);
        use_up(&mut guest.battle);
    });
    assert!(dropped > count / 10, "{dropped}");
}

#[test]
fn no_order_from_a_client_harms_a_server() {
    let mut dropped = 0;
    let count = try_seeds(20, |seed| {
        let mut dice = Dice::new(seed as u64);
        let mut party = fight(|party| {
            party.guest(2).up.meddle(|bytes| {
                if dice.share() < 0.3 {
                    *bytes = change(bytes, &mut dice);
                }
            })
        });
        dropped += party.notices.iter().filter(|it| matches!(it, Notice::Dropped(..))).count();
        assert_eq!(Battle::new(0).restore(&party.battle.snapshot()), Ok(()));
        use_up(&mut party.battle);
    });
    assert!(dropped > count, "{dropped}");
}
