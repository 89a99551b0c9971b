//! Builds: a party member's weapon, health, modifiers and abilities, as one entry of data.

mod data;

pub(crate) use data::*;
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Id};
use crate::control::input::draw_weapon;
use crate::data::Library;
use crate::data::schema::Describe;
use crate::fight::{Battle, Fighter, FighterView, Figures, Modifier, commands};

/// What one member of a party brings to a fight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Build {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Build")]
    pub name: String,
    /// What it is good at, in a line.
    pub text: String,
    /// The element that it is known for.
    #[edit(id = "elements")]
    pub element: Option<Id>,
    /// The weapon that it draws.
    #[edit(id = "weapons")]
    pub weapon: Option<Id>,
    /// Its health, unless the fighter has its own.
    #[edit(start = 400)]
    pub health: Option<f64>,
    /// The moves that a lock repeats, in turn. With none, the weapon's chain.
    #[edit(id = "moves")]
    pub basics: Vec<Id>,
    /// Its overdrive actions.
    #[edit(id = "actions")]
    pub actions: Vec<Id>,
    /// Its rolled reactions. With none, the tuning's.
    #[edit(id = "defences")]
    pub defences: Vec<Id>,
    /// Changes its stats.
    pub modifiers: Vec<Modifier>,
}

pub(crate) fn build_of<'a>(fighter: &Fighter, data: &'a Library) -> Option<&'a Build> {
    fighter.entry(data, fighter.attached.build.as_ref()?)
}

pub(crate) fn set_figures(data: &Library, fighter: &Fighter, figures: &mut Figures) {
    figures.health = build_of(fighter, data).and_then(|build| build.health).or(figures.health);
}

pub(crate) fn apply_build_modifiers(data: &Library, fighter: &mut Fighter) {
    let modifiers = build_of(fighter, data).map_or(&[][..], |build| &build.modifiers);
    fighter.set_modifiers(data, " build", modifiers);
}

impl Battle {
    /// Gives a fighter a build from its own data, and draws that build's weapon.
    pub fn set_build(&mut self, id: FighterId, build: Option<&str>) -> Result<(), Error> {
        self.record(|| BuildCommand::SetBuild(id, build.map(Into::into)));
        let rules = self.fighter(id)?.rules();
        let weapon = build.map(|it| rules.build(it)).transpose()?.and_then(|it| it.weapon.clone());
        self.act(id, |fight| {
            weapon.iter().try_for_each(|weapon| draw_weapon(fight, id, weapon))?;
            let fighter = &mut fight.fighters[id];
            if build.is_some() || fighter.attached.build.is_some() {
                fighter.attached.build = build.map(|id| Box::new(id.into()));
                fighter.resolve(fight.data);
            }
            Ok(())
        })
    }
}

impl<'a> FighterView<'a> {
    /// Its build, if it has one.
    pub fn build(&self) -> Option<&'a Build> {
        build_of(self.fighter, self.data)
    }
}

commands! {
    /// A command about builds.
    BuildCommand {
        SetBuild(id: FighterId, build: Option<Id>) => set_build(id, build.as_deref());
    }
}
