//! One of a client's own fighters. When the server's state of it comes, the time since is run again
//! from there, and its body is eased to where that ends.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};

use super::mirror::Mirror;
use super::outbox::Given;
use super::predict::{self, Past, Present};
use super::shown::Shown;
use crate::base::{FighterId, Micros, ground};
use crate::battle::Event;
use crate::control::combo::Book;
use crate::control::input::InputEvent;
use crate::fight::{Battle, Footing, OpenField, World};
use crate::net::order::{Options, Order};
use crate::net::record::OwnRecord;
use crate::net::wire::decode;

const MOST_STEPS: usize = 512;
/// A correction is made up in about this many seconds, unless it is so far, or so high.
const EASING: f32 = 0.12;
const TOO_FAR: f32 = 3.0;
const TOO_HIGH: f32 = 0.75;

#[derive(Debug, Default)]
pub(super) struct Own {
    pub id: FighterId,
    /// The server's last state of it, the time of that, and whether it has yet to be read.
    pub record: Vec<u8>,
    pub at: Micros,
    pub is_due: bool,
    pub applied: u32,
    pub lag: Micros,
    pub options: Option<Options>,
    pub shown: Shown,
    /// Its player's book.
    pub book: Option<Book>,
    book_serial: u8,
    /// Whether the server has that book.
    has_book: bool,
    past: VecDeque<Past>,
    error: Vec2,
    is_put: bool,
    teleports: Option<u8>,
    reported: Option<(Vec3, Option<Footing>, u8)>,
}

pub(super) fn book_changed(id: FighterId) -> Event {
    (id, InputEvent::BookChanged(Vec::new())).into()
}

impl Own {
    pub fn new(id: FighterId) -> Self {
        Self { id, ..Self::default() }
    }

    fn reports_body(&self) -> bool {
        self.options.is_some_and(|it| it.reports_body)
    }

    pub fn apply_options(&self, battle: &mut Battle) {
        let setup = battle
            .fighter(self.id)
            .ok()
            .zip(self.options)
            .map(|(it, options)| (it.setup(), options.on_client(it.setup())));
        if let Some(setup) = setup.filter(|it| *it.0 != it.1).map(|it| it.1) {
            _ = battle.set_setup(self.id, setup);
        }
    }

    /// Returns a serial to send it with, if more than its style is news.
    pub fn take_book(&mut self, book: &Book) -> Option<u8> {
        let mut known = self.book.replace(book.clone());
        known.iter_mut().for_each(|it| _ = it.set_style(book.style()));
        known.is_none_or(|it| !it.plays_like(book)).then(|| {
            (self.book_serial, self.has_book) = (self.book_serial.wrapping_add(1).max(1), false);
            self.book_serial
        })
    }

    /// A weapon may have brought another style.
    pub fn follow_style(&mut self, battle: &Battle) -> Option<Event> {
        let (book, style) = (self.book.as_mut()?, battle.fighter(self.id).ok()?.book()?.style());
        (self.has_book && book.style() != style).then(|| book.set_style(style).ok())??;
        Some(book_changed(self.id))
    }

    /// `None` if the server's state can't be read.
    pub fn correct<'a>(
        &mut self,
        battle: &mut Battle,
        mirror: &mut Mirror,
        orders: impl Iterator<Item = (u32, &'a Given)>,
        gainers: &mut Vec<FighterId>,
    ) -> Option<()> {
        self.is_due = false;
        let OwnRecord { mut fighter, applied, lag, teleports, book } =
            mirror.read(battle, |_| decode(&self.record))?;
        fighter.is_sound(self.at).then_some(())?;
        let (now, then) = (battle.now, self.at - lag);
        ((now - then).0.unsigned_abs() < 60_000_000).then_some(())?;
        (self.applied, self.lag, self.has_book) =
            (applied, lag, book == self.book_serial && book != 0);
        let earned = fighter.attached.input.as_ref().filter(|_| self.has_book);
        if self.book.as_mut().zip(earned).is_some_and(|(book, it)| book.gain_from(&it.book)) {
            gainers.push(self.id);
        }
        fighter.clock.move_over(self.at, then);
        fighter.coasting = None;
        let truth = fighter.position;
        let Some(shown) = battle.fighters.get_mut(self.id).map(|it| std::mem::replace(it, fighter))
        else {
            return Some(());
        };
        self.apply_options(battle);

        self.past.retain(|it| it.start + it.time.part(1, 2) >= then);
        let (projectiles, mut orders) =
            (battle.projectiles.len(), orders.filter(|it| it.0 >= applied).peekable());
        let mut give_until = |battle: &mut Battle, until: Micros| {
            while let Some((_, it)) = orders.next_if(|it| it.1.at <= until) {
                if it.order.is_predicted() {
                    _ = it.order.clone().apply(battle, self.id);
                }
            }
        };
        predict::count_crowd(battle);
        for past in &self.past {
            battle.now = past.start;
            give_until(battle, past.start);
            battle.now += past.time;
            predict::run(battle, self.id, &mut past.clone(), past.time);
        }
        battle.now = now;
        give_until(battle, Micros(i64::MAX));
        battle.projectiles.truncate(projectiles);
        let again: Vec<_> = battle.take_events().collect();
        mirror.is_stale |= again.iter().any(|it| it.fighter != self.id);
        self.shown.repredict(again.into_iter().map(|it| it.what));

        let was_teleported = self.teleports.replace(teleports) != Some(teleports);
        let reports_body = self.options.is_some_and(|it| it.reports_body || it.follows_server);
        let fighter = battle.fighters.get_mut(self.id)?;
        let error = fighter.position - shown.position;
        self.error = Vec2::ZERO;
        if was_teleported {
            (fighter.position, self.is_put) =
                (if reports_body { truth } else { fighter.position }, true);
        } else if reports_body {
            fighter.position = shown.position;
        } else if error.length() > TOO_FAR || error.y.abs() > TOO_HIGH {
            self.is_put = true;
        } else {
            (fighter.position, self.error) = (shown.position, ground(error));
        }
        Some(())
    }

    pub fn give_up_predictions(&mut self) -> Option<Event> {
        self.shown.give_up(self.at - self.lag).map(|what| Event { fighter: self.id, what })
    }

    /// Runs the step that ends at the battle's time. Says whether the host must put its body where
    /// the battle has it.
    pub fn step(&mut self, battle: &mut Battle, world: &mut dyn World, time: Micros) -> bool {
        let is_put = std::mem::take(&mut self.is_put);
        let correction = self.error * (time.seconds_f32() / EASING).min(1.0);
        let correction = if correction.length() < 1e-4 { Vec2::ZERO } else { correction };
        self.error -= correction;
        let world = if is_put { &mut OpenField } else { world };
        let mut present = Present { world, past: Past::new(battle.now - time, time), correction };
        predict::count_crowd(battle);
        predict::run(battle, self.id, &mut present, time);
        if time > Micros::ZERO {
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.past.push_back(present.past);
        }
        is_put
    }

    /// Where its own script has brought its body, if that is news to the server.
    pub fn moved(&mut self, battle: &Battle) -> Option<Order> {
        let position = battle.fighters.get(self.id).filter(|_| self.reports_body())?.position;
        let now @ (position, footing, teleports) =
            (position, self.past.back()?.footing, self.teleports?);
        (self.reported.replace(now) != Some(now))
            .then_some(Order::Moved(position, footing, teleports))
    }
}
