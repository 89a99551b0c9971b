use std::fmt;

use riposte_core::{BrainState, Error, FighterView};

use crate::{Field, Layout};

/// The shares of a crowd that are doing each thing. A crowd at rest would be cheap.
#[derive(Clone, Copy, Debug)]
pub struct Activity {
    pub engaged: f64,
    pub moving: f64,
    pub attacking: f64,
    pub bleeding: f64,
    pub blows: usize,
}

impl Activity {
    pub fn of(field: &Field) -> Result<Self, Error> {
        let views = field.enemies.iter().map(|&id| field.battle.fighter(id));
        let views = views.collect::<Result<Vec<_>, _>>()?;
        let share = |does: fn(&FighterView) -> bool| {
            views.iter().filter(|it| does(it)).count() as f64 / views.len() as f64
        };
        Ok(Self {
            engaged: share(|it| it.is_alive() && it.target().is_some()),
            moving: share(|it| it.velocity().length() > 0.1),
            attacking: share(|it| {
                matches!(it.brain_state(), Some(BrainState::Telegraph | BrainState::Attack))
            }),
            bleeding: share(|it| it.effects().next().is_some()),
            blows: field.blows,
        })
    }

    /// In a siege only two attack at a time, and most are pressed to a standstill.
    pub fn is_lively(&self, layout: Layout) -> bool {
        let (attacking, moving) = if layout == Layout::Siege { (0.0, 0.05) } else { (0.02, 0.5) };
        self.attacking >= attacking
            && self.moving >= moving
            && self.engaged >= 0.95
            && self.bleeding >= 0.25
            && self.blows > 0
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [engaged, moving, attacking, bleeding] =
            [self.engaged, self.moving, self.attacking, self.bleeding].map(|it| it * 100.0);
        write!(
            out,
            "{engaged:.0}% have a target, {moving:.0}% move, {attacking:.1}% attack, \
             {bleeding:.0}% bleed; {} blows",
            self.blows
        )
    }
}
