//! What a data file is made of: each rule's sections, and the built-in packs.

use crate::data::{Content, Core, InRules, Rules, Source};
use crate::{control, fight, rules};

macro_rules! content {
    ($($field:ident: $sections:ty,)*) => {
        crate::section_group! { pub(crate) AllSections { $($field: $sections,)* } }

        $(impl InRules for $sections {
            #[inline]
            fn of(rules: &Rules) -> &Self {
                &rules.sections.$field
            }
        })*
    };
}

// The order is that of the checks, and of the panel's tabs.
content! {
    tuning: fight::TuningSection,
    moves: fight::MoveData,
    effects: fight::EffectData,
    combos: control::combo::ComboData,
    enemies: control::brain::EnemyData,
    forms: rules::forms::FormData,
    builds: control::build::BuildData,
    overdrive: rules::overdrive::OverdriveData,
    rolls: rules::rolls::RollData,
    armor: rules::armor::ArmorData,
    encounters: rules::encounters::SwarmData,
    hazards: rules::hazards::HazardData,
}

impl Content for Core {
    type Sections = AllSections;
    const PACKS: &[Source<'static>] = crate::packs![
        "tuning.ron",
        "styles.ron",
        "moves.ron",
        "effects.ron",
        "combos.ron",
        "bestiary.ron",
        "forms.ron",
        "perks.ron",
        "places.ron",
        "tactics.ron"
    ];
}
