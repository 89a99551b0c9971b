//! Two peers fight side by side through GGRS. Each hears the other's input late, guesses it, and
//! rolls back when the guess was wrong. Run it with `cargo run -p riposte-rollback`.

mod fight;
mod link;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ggrs::{
    DesyncDetection, Frame, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};
use riposte_core::Pool;
use xxhash_rust::xxh64::xxh64;

use crate::fight::{Fight, Input, Saved};
use crate::link::Link;

const FRAMES: Frame = 1800;

struct Game;

impl ggrs::Config for Game {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Saved;
    type Address = usize;
}

struct Peer {
    me: usize,
    session: P2PSession<Game>,
    fight: Fight,
    rollbacks: u32,
    /// Of the battle at each frame, as it was last run.
    checksums: BTreeMap<Frame, u64>,
}

impl Peer {
    fn new(me: usize, seed: u64, link: &Link) -> Result<Self> {
        let session = SessionBuilder::new()
            .with_input_delay(2)
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            // Here time is counted in frames, however slow the machine is.
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, me)?
            .add_player(PlayerType::Remote(1 - me), 1 - me)?
            .start_p2p_session(link.end(me))?;
        let (fight, checksums) = (Fight::new(seed)?, BTreeMap::new());
        Ok(Self { me, session, fight, rollbacks: 0, checksums })
    }

    fn listen(&mut self) -> Result<()> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                bail!("the peers are out of sync at frame {frame}");
            }
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        self.session.add_local_input(self.me, mash(self.me, self.session.current_frame()))?;
        self.session.advance_frame()?.into_iter().try_for_each(|request| self.serve(request))
    }

    /// This is all that GGRS needs of a game.
    fn serve(&mut self, request: GgrsRequest<Game>) -> Result<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let saved = self.fight.save();
                let checksum = xxh64(&saved.battle, 0);
                self.checksums.insert(frame, checksum);
                cell.save(frame, Some(saved), Some(checksum.into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.rollbacks += 1;
                self.fight.load(&cell.load().context("that frame was never saved")?)?;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                self.fight.advance(inputs.into_iter().map(|(input, _)| input))?;
            }
        }
        Ok(())
    }
}

/// A stand-in for a gamepad: it changes every few frames, in a way that can't be guessed.
fn mash(player: usize, frame: Frame) -> Input {
    let [key, x, y, ..] = xxh64(&(frame / 7).to_le_bytes(), player as u64).to_le_bytes();
    let keys = [1, 0, 1, 0, 2, 0, 4, 16][usize::from(key % 8)];
    (keys, [x.cast_signed() / 2, y.cast_signed() / 2])
}

/// Plays until both peers know both inputs of every frame up to `FRAMES`.
fn play(seeds: [u64; 2]) -> Result<[Peer; 2]> {
    let link = Link::default();
    let mut peers = [Peer::new(0, seeds[0], &link)?, Peer::new(1, seeds[1], &link)?];
    for _ in 0..FRAMES * 2 {
        link.pass_a_frame();
        peers.iter_mut().try_for_each(Peer::listen)?;
        // They start together. Over a real network, heed `GgrsEvent::WaitRecommendation` instead.
        if peers.iter().all(|it| it.session.current_state() == SessionState::Running) {
            peers.iter_mut().try_for_each(Peer::frame)?;
        }
        let is_done = |it: &Peer| it.checksums.len() > 1 && it.session.confirmed_frame() > FRAMES;
        if peers.iter().all(is_done) {
            return Ok(peers);
        }
    }
    bail!("the peers stalled")
}

fn damage_dealt(fight: &Fight) -> f64 {
    let enemies = fight.battle.fighters().filter(|it| !fight.players.contains(&it.id()));
    enemies.map(|it| it.most(Pool::Health) - it.amount(Pool::Health)).sum()
}

fn main() -> Result<()> {
    for Peer { me, fight, rollbacks, checksums, .. } in play([7, 7])? {
        let (checksum, damage) = (checksums[&FRAMES], damage_dealt(&fight));
        println!(
            "peer {me}: {rollbacks} rollbacks, {damage:.0} damage dealt, checksum {checksum:016x} at frame {FRAMES}"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_peers_agree_on_every_frame_despite_rolling_back() -> Result<()> {
        let [first, second] = play([7, 7])?;
        assert!(first.rollbacks > 100 && second.rollbacks > 100);
        assert!(damage_dealt(&first.fight) > 200.0);
        assert_eq!((0..=FRAMES).find(|it| first.checksums[it] != second.checksums[it]), None);
        Ok(())
    }

    #[test]
    fn peers_with_other_dice_are_caught() {
        let fault = play([7, 8]).err().map(|fault| fault.to_string());
        assert!(fault.is_some_and(|fault| fault.contains("out of sync")));
    }
}
