//! What a fighter that takes presses keeps: its book, weapon, combo string and input buffer.

use std::collections::VecDeque;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Buffered, DownKey, OpenStep, Stick, Waiting};
use crate::base::Micros;
use crate::control::combo::{Book, ComboString, Key, Situation, Weapon};
use crate::data::Ref;
use crate::fight::{Fighter, MoveKind, Setup};

/// More finishers than one fighter can have in the air at once.
const REMEMBERED_MOVES: usize = 32;

/// The part of a fighter that takes presses. Enemies have none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct InputState {
    pub book: Book,
    pub makes_combos: bool,
    pub weapon: Ref<Weapon>,
    pub string: ComboString,
    pub buffered: Option<Buffered>,
    /// When the beat opens and closes, before the player's options.
    beat: Option<(Micros, Micros)>,
    pub beat_announced: bool,
    /// A unit vector.
    pub aim_direction: Option<Vec2>,
    pub stick: Stick,
    pub down: SmallVec<[DownKey; 2]>,
    pub open_step: Option<Box<OpenStep>>,
    pub waiting: Option<Waiting>,
    /// The key that started its move.
    pub moving_key: Option<Key>,
    /// As the battle was at the last press.
    pub is_side_on: bool,
    pub running_since: Micros,
    /// How many moves of each kind it has made since it left the ground.
    pub air_uses: [u8; MoveKind::ALL.len()],
    /// What a dodge or a parry has opened, and until when.
    pub opening: Option<(Situation, Micros)>,
    pub chain_next: usize,
    pub chain_until: Micros,

    pub guard_raised_at: Micros,
    /// From when and until when no press starts a move.
    pub recovery: (Micros, Micros),

    pub hit_count: u32,
    pub last_hit_at: Micros,
    /// The serials of finishers that have landed.
    landed: VecDeque<u32>,
}

impl InputState {
    pub fn new(book: Book) -> Self {
        Self {
            weapon: first_weapon(&book),
            book,
            makes_combos: false,
            string: ComboString::default(),
            buffered: None,
            beat: None,
            beat_announced: false,
            aim_direction: None,
            stick: Stick::default(),
            down: SmallVec::new(),
            open_step: None,
            waiting: None,
            moving_key: None,
            is_side_on: false,
            running_since: Micros::ZERO,
            air_uses: Default::default(),
            opening: None,
            chain_next: 0,
            chain_until: Micros::LONG_AGO,

            guard_raised_at: Micros::LONG_AGO,
            recovery: (Micros::LONG_AGO, Micros::LONG_AGO),

            hit_count: 0,
            last_hit_at: Micros::ZERO,
            landed: VecDeque::new(),
        }
    }

    pub fn draw_first_weapon(&mut self) {
        self.weapon = first_weapon(&self.book);
    }

    pub fn set_beat(&mut self, beat: Option<(Micros, Micros)>) {
        self.beat = beat;
        self.beat_announced = false;
    }

    /// The beat as presses meet it: widened, and delayed by the player's latency.
    pub fn beat(&self, setup: &Setup) -> Option<(Micros, Micros)> {
        let (opens, closes) = self.beat?;
        let wider = (closes - opens).times((setup.beat_scale - 1.0) / 2.0);
        Some((opens - wider + setup.input_latency, closes + wider + setup.input_latency))
    }

    /// Says whether this is the move's first landing.
    pub fn note_landing(&mut self, serial: u32) -> bool {
        let first = !self.landed.contains(&serial);
        if first {
            self.landed.truncate(REMEMBERED_MOVES - 1);
            self.landed.push_front(serial);
        }
        first
    }
}

fn first_weapon(book: &Book) -> Ref<Weapon> {
    let rules = book.rules();
    let weapon = rules.style(book.style()).and_then(|style| rules.refer(&style.weapons[0]));
    weapon.expect("a book's style is in its rules, and loading checks its weapons")
}

/// Serials mean nothing in another battle.
pub(crate) fn forget_finishers(fighter: &mut Fighter) {
    if let Some(input) = &mut fighter.attached.input {
        input.landed.clear();
    }
}
