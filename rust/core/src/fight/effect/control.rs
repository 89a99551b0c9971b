//! Effects that take control away (stun, root and silence), and immunity to effects.

use glam::Vec2;

use super::{Effect, Part};
use crate::base::{FighterId, Micros};
use crate::data::Library;
use crate::fight::{Action, Fight, Fighter, FighterView, Hitstun, Layers, Stages, Stat};

impl Fighter {
    /// Whether one of its effects has this part.
    #[inline]
    pub fn has_part(&self, data: &Library, wanted: &Part, at: Micros) -> bool {
        !self.has_no_effects() && self.parts(data, at).any(|part| part == wanted)
    }

    pub fn is_rooted(&self, data: &Library) -> bool {
        self.has_part(data, &Part::Root, self.present())
    }

    /// In metres a second.
    pub fn walking_speed(&self, data: &Library, at: Micros) -> f32 {
        if self.has_part(data, &Part::Root, at) {
            return 0.0;
        }
        self.speed * self.factor(data, Stat::Speed, None, at) as f32
    }

    pub fn is_immune_to(&self, data: &Library, effect: &Effect, at: Micros) -> bool {
        let mut own = self.setup.immunities.iter().chain(Layers::immunities(data, self));
        own.any(|tag| effect.is_tagged(tag))
            || self
                .parts(data, at)
                .any(|it| matches!(it, Part::Immune(tag) if effect.is_tagged(tag)))
    }

    /// How long its stuns still last, if it has any.
    fn stun_left(&self, data: &Library, at: Micros) -> Option<Micros> {
        let stuns =
            self.effects.iter().filter(|it| data.get(it.effect).parts.contains(&Part::Stun));
        let left = stuns.map(|it| it.ends_at(data) - self.clock.age(at)).max();
        left.filter(|&left| left > Micros::ZERO)
    }
}

impl Fight<'_> {
    /// Holds a fighter in hitstun until its stuns end, and says whether it has any. One that is in
    /// other hitstun, such as a launch, is held once that is over.
    pub(crate) fn hold_if_stunned(&mut self, id: FighterId, at: Micros) -> bool {
        let fighter = &self.fighters[id];
        let Some(left) = fighter.stun_left(self.data, at) else { return false };
        match fighter.action {
            Action::Dead(_) => {}
            Action::Hitstun(it) if it.ends_at().is_none_or(|end| end > fighter.clock.local(at)) => {
            }
            _ => {
                let hitstun = self.hitstun(id, "stagger", Vec2::ZERO, at);
                self.start_hitstun(id, Hitstun { lasts: Some(left), is_stun: true, ..hitstun });
            }
        }
        true
    }

    /// Lets a fighter go whose stun has been ended early.
    pub(crate) fn release_from_stun(&mut self, id: FighterId) {
        let is_over = self.fighters[id].stun_left(self.data, self.now).is_none();
        let fighter = &mut self.fighters[id];
        if let Action::Hitstun(it) = &mut fighter.action
            && it.is_stun
            && is_over
        {
            it.lasts = it.lasts.min(Some((fighter.cursor - it.started).max(Micros::ZERO)));
        }
    }
}

impl FighterView<'_> {
    /// Whether one of its effects has a part, such as [`Part::Root`].
    pub fn has_part(&self, part: &Part) -> bool {
        self.fighter.has_part(self.data, part, self.battle.now())
    }
}
