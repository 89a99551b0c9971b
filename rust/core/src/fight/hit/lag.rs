//! A player on another machine sees the fight late, and their presses arrive late. So a blow on
//! their fighter waits for that long, and then meets what they did when they saw it.

use serde::{Deserialize, Serialize};

use super::{Attack, HitKind, Touch, Victims};
use crate::base::{Error, FighterId, Micros};
use crate::fight::{Area, Battle, Fight, FightCommand, FighterView};

/// A sweep is held with the ground that it first touched its victim on, and would have gone on.
const LEEWAY: f32 = 0.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct HeldHit {
    target: FighterId,
    /// Its time is that at which it is due.
    attack: Attack,
    touch: Touch,
    /// It misses a target that has left this ground meanwhile.
    area: Option<Area>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lag {
    by_fighter: Vec<(FighterId, Micros)>,
    held: Vec<HeldHit>,
}

impl Lag {
    pub fn of(&self, id: FighterId) -> Micros {
        self.by_fighter.iter().find(|it| it.0 == id).map_or(Micros::ZERO, |it| it.1)
    }

    /// Whether a hit of this use of a move is waiting.
    pub fn holds(&self, serial: u32) -> bool {
        self.held.iter().flat_map(|it| &it.attack.move_use).any(|it| it.serial == serial)
    }

    /// On its target's screen, what interrupted it came first.
    pub fn drop_swings_of(&mut self, id: FighterId) {
        self.held.retain(|it| (it.attack.attacker, it.attack.kind) != (Some(id), HitKind::Swing));
    }
}

impl Battle {
    /// Says how late a fighter's player sees the fight and is heard, both ways together. Swings,
    /// shots and blasts on it wait that long, and so does the end of its chance to answer a form.
    pub fn set_lag(&mut self, id: FighterId, lag: Micros) -> Result<(), Error> {
        self.record(|| FightCommand::SetLag(id, lag));
        Error::check_range("a lag", lag.seconds(), 0.0..=2.0)?;
        self.fighter(id)?;
        self.lag.by_fighter.retain(|it| it.0 != id && self.fighters.contains_key(it.0));
        self.lag.by_fighter.extend((lag > Micros::ZERO).then_some((id, lag)));
        Ok(())
    }

    /// Sets a fighter's own clock back, or forward, to keep it in step with its player's.
    pub fn delay_clock(&mut self, id: FighterId, by: Micros) -> Result<(), Error> {
        self.record(|| FightCommand::DelayClock(id, by));
        Error::check_range("a delay", by.seconds(), -2.0..=2.0)?;
        self.fighters.get_mut(id).ok_or(Error::NoSuchFighter)?.clock.move_over(Micros::ZERO, by);
        Ok(())
    }
}

impl FighterView<'_> {
    /// What [`Battle::set_lag`] last said.
    pub fn lag(&self) -> Micros {
        self.battle.lag.of(self.id)
    }
}

impl Fight<'_> {
    /// Takes those who lag out of an attack's victims, and holds their hits.
    pub(super) fn hold_hits(&mut self, attack: &Attack, victims: &mut Victims, area: Option<Area>) {
        if self.lag.by_fighter.is_empty() {
            return;
        }
        victims.retain(|&mut (target, touch)| {
            let lag = self.lag.of(target);
            if lag > Micros::ZERO {
                let is_drawn = self.fighters[target].setup.has_hurt_shapes;
                let area = area.filter(|it| !it.is_solid() && !is_drawn);
                let attack = Attack { at: attack.at + lag, ..attack.clone() };
                self.lag.held.push(HeldHit { target, attack, touch, area });
            }
            lag <= Micros::ZERO
        });
    }

    /// Adds those that are due to the contacts.
    pub(crate) fn release_held_hits(&mut self) {
        let Self { lag, fighters, progress, since, now, .. } = self;
        for HeldHit { target, attack, touch, area } in
            lag.held.extract_if(.., |it| it.attack.at <= *now)
        {
            let is_there = fighters.get(target).is_some_and(|it| {
                it.is_active()
                    && area.is_none_or(|area| area.touches(it.spot(), it.radius + LEEWAY))
            });
            if is_there {
                let attack = Attack { at: attack.at.max(*since), ..attack };
                progress.contacts.add(attack, &[(target, touch)]);
            }
        }
    }
}
