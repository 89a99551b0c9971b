//! The lists that data holds. One line here gives a kind of entry its section in a file, its
//! table and its lookups.

use serde::Deserialize;

use super::fault::Fault;
use super::file::{Own, merge};
use super::table::{Entry, Table};
use super::tuning::TuningChanges;
use crate::{Error, Id, Rules};

/// A section that is `whole` replaces the built-in one. The others add to it, entry by entry.
macro_rules! sections {
    ($($section:ident: $entry:ident, $kind:literal, $lookup:ident, whole: $whole:literal;)*) => {
        /// Every data file has this shape, and every section is optional.
        #[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields, default)]
        pub(super) struct DataFile {
            pub format: u32,
            tuning: Box<TuningChanges>,
            keep_built_in_combos: bool,
            $($section: Option<Vec<crate::$entry>>,)*
        }

        #[derive(Clone, Debug, Default)]
        pub(crate) struct Tables {
            $(pub $section: Table<crate::$entry>,)*
        }

        impl DataFile {
            pub fn lay_over(self, rules: &mut Rules, own: &mut Own) -> Result<(), Fault> {
                self.tuning.apply_to(&mut rules.tuning);
                $(if let Some(entries) = self.$section {
                    let kept = self.keep_built_in_combos && stringify!($section) == "combos";
                    if $whole && !kept {
                        rules.tables.$section = Table::default();
                    }
                    merge(&mut rules.tables.$section, entries, own)?;
                })*
                Ok(())
            }
        }

        impl Rules {$(
            #[doc = concat!("Every [`crate::", stringify!($entry), "`], in the data's order.")]
            pub fn $section(&self) -> &[crate::$entry] {
                self.tables.$section.all()
            }

            #[doc = concat!("The [`crate::", stringify!($entry), "`] with this id.")]
            pub fn $lookup(&self, id: &str) -> Result<&crate::$entry, Error> {
                self.tables.$section.get(id)
            }
        )*}

        impl Rules {
            /// The name of each list that a file may hold.
            pub const SECTIONS: &[&str] = &[$(stringify!($section)),*];

            /// An entry of any section, for a tool to print.
            pub fn entry(&self, section: &str, id: &str) -> Option<&dyn std::fmt::Debug> {
                match section {
                    $(stringify!($section) => Some(self.tables.$section.find(id)?),)*
                    _ => None,
                }
            }
        }

        $(impl Entry for crate::$entry {
            const KIND: &'static str = $kind;
            const SECTION: &'static str = stringify!($section);
            fn id(&self) -> &Id {
                &self.id
            }
            fn table(rules: &Rules) -> &Table<Self> {
                &rules.tables.$section
            }
        })*
    };
}

sections! {
    styles: Style, "style", style, whole: false;
    weapons: Weapon, "weapon", weapon, whole: false;
    moves: Move, "move", find_move, whole: false;
    reactions: Reaction, "reaction", reaction, whole: false;
    effects: Effect, "effect", effect, whole: false;
    enemies: Archetype, "enemy", enemy, whole: false;
    combos: Combo, "combo", combo, whole: true;
    lineages: Lineage, "lineage", lineage, whole: true;
    items: Item, "item", item, whole: false;
    recipes: Recipe, "recipe", recipe, whole: false;
    drops: Drops, "drops of", drops_of, whole: false;
    skill_trees: SkillTree, "skill tree", skill_tree, whole: false;
    skills: Skill, "skill", skill, whole: false;
    objectives: Objective, "objective", objective, whole: false;
    elements: Element, "element", element, whole: true;
    defences: Defence, "defence", defence, whole: false;
    attack_flags: AttackFlag, "attack flag", attack_flag, whole: false;
    actions: OverdriveAction, "action", action, whole: false;
    builds: Build, "build", build, whole: false;
    swarms: Swarm, "swarm", swarm, whole: false;
    hazards: Hazard, "hazard", hazard, whole: false;
    regions: Region, "region", region, whole: true;
    homes: Home, "home", home, whole: true;
}
