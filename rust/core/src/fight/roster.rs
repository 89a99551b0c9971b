//! Fighters joining, leaving and being set up.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Battle, FightCommand, FightEvent, Layers, Presence, Stages};
use crate::base::{Error, FighterId, Micros};
use crate::data::{Library, Rules};
use crate::fight::{Action, Fighter, FighterView, Reaction, Setup};

/// A fighter between battles, with its pools, effects and forms.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DetachedFighter {
    fighter: Fighter,
    data: Library,
    left_at: Micros,
}

impl Battle {
    /// Adds a fighter at the origin, facing along X.
    pub fn add_fighter(&mut self, setup: Setup) -> Result<FighterId, Error> {
        self.record(|| FightCommand::AddFighter(Box::new(setup.clone())));
        self.check_setup(&setup)?;
        let setup = self.scratch.setups.share(setup);
        Ok(self.fighters.insert(Fighter::new(setup, &self.data, self.now)))
    }

    /// Takes a fighter out. Its move is interrupted, and its timed effects announce their end
    /// in this battle.
    pub fn remove_fighter(&mut self, id: FighterId) -> Result<DetachedFighter, Error> {
        self.record(|| FightCommand::RemoveFighter(id));
        self.act(id, |fight| {
            Layers::leaving(fight, id);
            if fight.fighters[id].active_move().is_some() {
                fight.set_action(id, Action::Free);
            }
            if fight.fighters[id].presence != Presence::Absent {
                fight.announce_effects(id, FightEvent::EffectEnded);
            }
            Ok(())
        })?;
        let fighter = self.fighters.remove(id).ok_or(Error::NoSuchFighter)?;
        Ok(DetachedFighter { fighter, data: self.data.clone(), left_at: self.now })
    }

    /// Takes in a fighter that left this or another battle. Its timed effects start again where
    /// they stopped.
    pub fn admit(&mut self, detached: DetachedFighter) -> FighterId {
        self.record(|| FightCommand::Admit(Box::new(detached.clone())));
        let DetachedFighter { mut fighter, data, left_at } = detached;
        for rules in data.all() {
            self.data.add(rules);
        }
        fighter.seal = 0;
        fighter.clock.move_over(left_at, self.now);
        for active in &mut fighter.effects {
            active.source = None;
        }

        let id = self.fighters.insert(fighter);

        self.between_steps(|fight| {
            if fight.fighters[id].presence != Presence::Absent {
                fight.announce_effects(id, |effect| FightEvent::EffectStarted(effect, None));
            }
            Layers::admitted(fight, id);
        });
        id
    }

    /// Looks at a fighter.
    #[inline]
    pub fn fighter(&self, id: FighterId) -> Result<FighterView<'_>, Error> {
        let Some(fighter) = self.fighters.get(id) else { return Err(Error::NoSuchFighter) };
        Ok(FighterView { battle: self, id, fighter, data: &self.data })
    }

    /// Looks at every fighter that is not absent, in a stable order.
    pub fn fighters(&self) -> impl Iterator<Item = FighterView<'_>> {
        self.all_fighters().filter(|it| it.presence() != Presence::Absent)
    }

    /// The same, with the absent.
    pub fn all_fighters(&self) -> impl Iterator<Item = FighterView<'_>> {
        let view = |(id, fighter)| FighterView { battle: self, id, fighter, data: &self.data };
        self.fighters.iter().map(view)
    }

    /// Changes what the designer has set. A full pool stays full.
    pub fn set_setup(&mut self, id: FighterId, setup: Setup) -> Result<(), Error> {
        self.record(|| FightCommand::SetSetup(id, Box::new(setup.clone())));
        self.check_setup(&setup)?;
        let setup = self.scratch.setups.share(setup);
        let fighter = self.fighters.get_mut(id).ok_or(Error::NoSuchFighter)?;
        let old = std::mem::replace(&mut fighter.setup, setup);
        fighter.forget_outdated_bases(&old);
        fighter.resolve(&self.data);
        Ok(())
    }

    /// Gives its data to a fighter that has neither a brain nor a book to bring it.
    pub fn set_data(&mut self, id: FighterId, rules: &std::sync::Arc<Rules>) -> Result<(), Error> {
        if self.fighter(id)?.fighter.rules != rules.id() {
            self.record(|| FightCommand::SetData(id, rules.into()));
            self.data.add(rules);
            self.fighters[id].rules = rules.id();
            self.fighters[id].resolve(&self.data);
        }
        Ok(())
    }

    /// Nothing that one fighter does reaches another across a sealed boundary.
    pub(crate) fn check_reach(&self, from: Option<FighterId>, to: FighterId) -> Result<(), Error> {
        let seal = |id| self.fighter(id).map(|it| it.fighter.seal);
        if seal(from.unwrap_or(to))? == seal(to)? { Ok(()) } else { Err(Error::Sealed) }
    }

    fn check_setup(&self, setup: &Setup) -> Result<(), Error> {
        setup.check()?;
        let Some(id) = &setup.plain_reaction else { return Ok(()) };
        self.data.find::<Reaction>(None, id).map(drop)
    }

    /// Puts a fighter on this point of the ground.
    pub fn place(&mut self, id: FighterId, position: Vec3) -> Result<(), Error> {
        if self.fighters.get(id).is_some_and(|fighter| fighter.position == position) {
            return Ok(());
        }
        self.record(|| FightCommand::Place(id, position));
        Error::check_position(position)?;
        let fighter = self.fighters.get_mut(id).ok_or(Error::NoSuchFighter)?;
        let moved = std::mem::replace(&mut fighter.position, position).distance(position);
        Layers::placed(fighter, moved);
        Ok(())
    }

    /// Puts a fighter somewhere else altogether. Its jump, launch or knockback ends.
    pub fn teleport(&mut self, id: FighterId, position: Vec3) -> Result<(), Error> {
        self.record(|| FightCommand::Teleport(id, position));
        Error::check_position(position)?;
        self.act(id, |fight| {
            let fighter = &mut fight.fighters[id];
            let from = std::mem::replace(&mut fighter.position, position);
            Layers::placed(fighter, from.distance(position));
            fighter.end_flight();
            fighter.wake();
            if let Action::Hitstun(it) | Action::Dead(it) = &mut fighter.action {
                it.push = Vec2::ZERO;
            }
            fight.get_up(id);
            Layers::teleported(fight, id, from);
            Ok(())
        })
    }

    /// Turns a fighter. A direction of no length leaves it as it is.
    pub fn face(&mut self, id: FighterId, direction: Vec2) -> Result<(), Error> {
        self.record(|| FightCommand::Face(id, direction));
        check_direction(direction)?;
        let fighter = self.fighters.get_mut(id).ok_or(Error::NoSuchFighter)?;
        fighter.turn_to(if self.settings.side_on { direction.with_y(0.0) } else { direction });
        fighter.wake();
        Ok(())
    }

    /// Says where a player wants to walk. A length of 1 or more is full speed.
    pub fn steer(&mut self, id: FighterId, heading: Vec2) -> Result<(), Error> {
        check_direction(heading)?;
        let heading = if self.settings.side_on { heading.with_y(0.0) } else { heading };
        if self.fighters.get(id).is_some_and(|it| it.heading == heading && it.steered == heading) {
            return Ok(());
        }
        self.record(|| FightCommand::Steer(id, heading));
        let fighter = self.fighters.get_mut(id).ok_or(Error::NoSuchFighter)?;
        fighter.steered = heading.clamp_length_max(1.0);
        fighter.heading = fighter.steered;
        Ok(())
    }
}

pub(crate) fn check_direction(direction: Vec2) -> Result<(), Error> {
    let check = |part: f32| Error::check_range("a direction", part.into(), -1e9..=1e9).map(drop);
    direction.to_array().into_iter().try_for_each(check)
}
