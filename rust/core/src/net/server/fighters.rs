//! One client's fighters on the server: its orders, and what it is allowed.

use std::collections::{BTreeMap, VecDeque};

use glam::{Vec2, Vec3};

use super::lag::LagGauge;
use super::{Budget, Limits, Scene};
use crate::base::{Error, FighterId, Micros, ground};
use crate::control::combo::Book;
use crate::fight::{Battle, Footing};
use crate::net::order::{Options, Order, book_of};
use crate::net::record::OwnRecord;
use crate::net::wire::{Stamped, encode};

const MOST_WAITING: usize = 1024;
const ORDERS_A_SECOND: f64 = 1200.0;
/// A body that is farther than this from where its client had it has been put there by the server.
const TELEPORTED: f32 = 0.5;
/// With no news, a fighter's state is still sent this often, to correct its client.
const REFRESH: Micros = Micros::from_millis(195);

#[derive(Debug, Default)]
struct Owned {
    /// How far its clock has been set back.
    delay: Micros,
    options: Option<Options>,
    /// Where its client last had it.
    reported: Option<(Vec3, Option<Footing>)>,
    distance: Budget,
    teleports: u8,
    book: u8,
    has_news: bool,
    unsent_for: Micros,
}

#[derive(Debug, Default)]
pub(super) struct Orders {
    waiting: VecDeque<(Micros, FighterId, Order)>,
    pub received: u32,
    budget: Budget,
    gauge: LagGauge,
    fighters: BTreeMap<FighterId, Owned>,
    /// Orders for one that was lately its own are only late.
    former: VecDeque<FighterId>,
}

impl Orders {
    pub fn lag(&self) -> Micros {
        self.gauge.lag
    }

    pub fn own(&self) -> impl Iterator<Item = FighterId> + Clone {
        self.fighters.keys().copied()
    }

    pub fn owns(&self, id: FighterId) -> bool {
        self.fighters.contains_key(&id)
    }

    pub fn has_own_book(&self, id: FighterId) -> bool {
        self.fighters.get(&id).is_some_and(|it| it.book != 0)
    }

    pub fn footings(&self) -> impl Iterator<Item = (FighterId, Option<Footing>)> {
        self.fighters.iter().filter_map(|(&id, it)| Some((id, it.reported?.1)))
    }

    pub fn pass_time(&mut self, elapsed: Micros) {
        self.gauge.pass_time(elapsed);
        self.budget.refill(ORDERS_A_SECOND * elapsed.seconds());
        self.fighters.values_mut().for_each(|it| it.unsent_for += elapsed);
    }

    /// `now` is the battle's time, unless its clock has stopped.
    pub fn receive(
        &mut self,
        at: Micros,
        first: u32,
        orders: Vec<Stamped>,
        now: Option<Micros>,
    ) -> Result<(), String> {
        let known = self.received.checked_sub(first).ok_or("it skips some orders")? as usize;
        now.into_iter().for_each(|now| self.gauge.note(now - at));
        let at = now.map_or(at, |now| at.min(now));
        for Stamped { age, fighter, order } in orders.into_iter().skip(known) {
            if self.waiting.len() >= MOST_WAITING || !self.budget.take(1.0, ORDERS_A_SECOND) {
                return Err("it gives too many orders".into());
            }
            self.waiting.push_back((at - Micros(age.into()), fighter, order));
            self.received = self.received.wrapping_add(1);
        }
        Ok(())
    }

    /// Only a book's progress is taken. Its data is the server's choice.
    pub fn take_book(
        &mut self,
        battle: &mut Battle,
        id: FighterId,
        serial: u8,
        theirs: &Book,
    ) -> Result<(), String> {
        let Some(owned) = self.fighters.get_mut(&id) else { return self.not_its_own(id) };
        let Ok((mut book, makes_combos)) = book_of(battle, id) else { return Ok(()) };
        book.reset_progress();
        book.gain_from(theirs);
        book.set_hold_policy(theirs.hold_policy());
        _ = book.set_specialty(theirs.specialty().map(|it| it.as_str()));
        _ = book.set_style(theirs.style());
        (owned.book, owned.has_news) = (serial, true);
        battle.set_book(id, &book, makes_combos).map_err(|why| why.to_string())
    }

    fn not_its_own(&self, id: FighterId) -> Result<(), String> {
        self.former
            .contains(&id)
            .then_some(())
            .ok_or("it commands a fighter that is not its own".into())
    }

    /// Gives those that are due by a time, before a step. Returns why any were dropped.
    pub fn give(
        &mut self,
        battle: &mut Battle,
        scene: &impl Scene,
        own: &[FighterId],
        (due, step): (Micros, Micros),
        limits: &Limits,
    ) -> Vec<String> {
        for (id, owned) in self.fighters.extract_if(.., |id, _| !own.contains(id)) {
            owned.let_go(battle, id);
            self.former.truncate(15);
            self.former.push_front(id);
        }
        for &id in own {
            let owned = self.fighters.entry(id).or_insert_with(|| {
                battle.share_book(&[id]);
                stand_still(battle, id);
                Owned { has_news: true, ..Owned::default() }
            });
            owned.keep_in_step(battle, id, self.gauge.lag, limits);
            owned.distance.refill(f64::from(limits.most_speed) * step.seconds());
        }
        let mut faults = Vec::new();
        while let Some((_, id, order)) =
            self.waiting.pop_front_if(|it| it.0 + self.gauge.lag <= due)
        {
            let given = match self.fighters.get_mut(&id) {
                Some(owned) => owned.take(battle, scene, id, order, limits),
                None => self.not_its_own(id),
            };
            faults.extend(given.err());
        }
        faults
    }

    pub fn note_news(&mut self, id: FighterId) {
        self.fighters.entry(id).and_modify(|it| it.has_news = true);
    }

    /// The state of each fighter that is due to be sent.
    pub fn records(&mut self, battle: &Battle) -> Vec<(FighterId, Vec<u8>)> {
        let applied = self.received.wrapping_sub(self.waiting.len() as u32);
        let due = self.fighters.iter_mut().filter(|it| it.1.has_news || it.1.unsent_for >= REFRESH);
        due.filter_map(|(&id, it)| {
            (it.has_news, it.unsent_for) = (false, Micros::ZERO);
            let (fighter, Owned { delay: lag, teleports, book, .. }) =
                (battle.fighters.get(id)?.clone(), &*it);
            Some((
                id,
                encode(&OwnRecord {
                    fighter,
                    applied,
                    lag: *lag,
                    teleports: *teleports,
                    book: *book,
                }),
            ))
        })
        .collect()
    }

    pub fn let_go(self, battle: &mut Battle) {
        self.fighters.into_iter().for_each(|(id, owned)| owned.let_go(battle, id));
    }
}

impl Owned {
    fn keep_in_step(&mut self, battle: &mut Battle, id: FighterId, lag: Micros, limits: &Limits) {
        if lag != self.delay {
            _ = battle.delay_clock(id, lag - std::mem::replace(&mut self.delay, lag));
        }
        let Ok(view) = battle.fighter(id) else { return };
        let (waits, position) = (lag.min(limits.most_lag), view.position());
        // The host's nodes set the fighter up again whenever they are rewired.
        let setup =
            self.options.map(|it| it.on_server(view.setup())).filter(|it| it != view.setup());
        if view.lag() != waits {
            _ = battle.set_lag(id, waits);
        }
        setup.into_iter().for_each(|it| _ = battle.set_setup(id, it));
        if let Some(reported) =
            self.reported.as_mut().filter(|it| it.0.distance(position) > TELEPORTED)
        {
            (*reported, self.has_news) = ((position, None), true);
            self.teleports = self.teleports.wrapping_add(1);
        }
    }

    fn take(
        &mut self,
        battle: &mut Battle,
        scene: &impl Scene,
        id: FighterId,
        order: Order,
        limits: &Limits,
    ) -> Result<(), String> {
        let done = match order {
            Order::Move(used) if !limits.allowed_moves.contains(&used) => {
                return Err(format!("it uses \"{used}\", which is not among the allowed moves"));
            }
            Order::Options(it)
                if it.reports_body && !(limits.most_speed > 0.0 && scene.may_move_itself(id)) =>
            {
                return Err("it wants to move a body that only the server may move".into());
            }
            Order::Options(options) => self.take_options(battle, id, options),
            Order::Moved(position, footing, teleports) => {
                let Some((before, _)) = self.reported.filter(|_| teleports == self.teleports)
                else {
                    return Ok(());
                };
                // Half a second's worth may come at once.
                if !self.distance.take(
                    ground(position - before).length().into(),
                    f64::from(limits.most_speed) / 2.0,
                ) {
                    (self.teleports, self.has_news) = (teleports.wrapping_add(1), true);
                    return Err(format!("it moves its body faster than {} m/s", limits.most_speed));
                }
                battle.place(id, position).map(|()| self.reported = Some((position, footing)))
            }
            order => {
                self.has_news |= !matches!(
                    order,
                    Order::Aim(_) | Order::Steer(_) | Order::Stick(..) | Order::Face(_)
                );
                order.apply(battle, id)
            }
        };
        // Its target may have gone while the order was on its way.
        done.or_else(|why| if why == Error::NoSuchFighter { Ok(()) } else { Err(why.to_string()) })
    }

    fn take_options(
        &mut self,
        battle: &mut Battle,
        id: FighterId,
        options: Options,
    ) -> Result<(), Error> {
        let view = battle.fighter(id)?;
        let position = view.position();
        battle.set_setup(id, options.on_server(view.setup()))?;
        self.reported = self.reported.or(Some((position, None))).filter(|_| options.reports_body);
        self.options = Some(options);
        Ok(())
    }

    fn let_go(self, battle: &mut Battle, id: FighterId) {
        _ = battle.delay_clock(id, -self.delay);
        _ = battle.set_lag(id, Micros::ZERO);
        stand_still(battle, id);
    }
}

fn stand_still(battle: &mut Battle, id: FighterId) {
    let input = battle.fighters.get(id).and_then(|it| it.attached.input.as_ref());
    for key in Vec::from_iter(input.into_iter().flat_map(|it| it.down_keys())) {
        _ = battle.release(id, key);
    }
    _ = battle.steer(id, Vec2::ZERO);
    _ = battle.set_stick(id, Vec2::ZERO, Vec2::NEG_Y);
}
