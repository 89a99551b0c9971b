//! What a data file is made of: each rule's sections, and the built-in packs.

use crate::data::{Content, Core, InRules, Pack, Rules};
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
    stats: fight::StatData,
    elements: fight::ElementData,
    moves: fight::MoveData,
    effects: fight::EffectData,
    combos: control::combo::ComboData,
    enemies: control::brain::EnemyData,
    forms: rules::forms::FormData,
    builds: control::build::BuildData,
    overdrive: rules::overdrive::OverdriveData,
    rolls: rules::rolls::RollData,
    armor: rules::armor::ArmorChecks,
    encounters: rules::encounters::SwarmData,
    hazards: rules::hazards::HazardData,
}

impl Content for Core {
    type Sections = AllSections;
    const PACKS: &[Pack] = crate::packs![
        "tuning": Always,
        "keys": Always,
        "unarmed": InPlaceOf("styles"),
        "styles": Needing(&["moves"]),
        "moves": Needing(&[]),
        "effects": Needing(&[]),
        "combos": Needing(&["styles", "effects"]),
        "bestiary": Needing(&["forms"]),
        "forms": Needing(&["styles"]),
        "perks": Needing(&["moves", "effects"]),
        "places": Needing(&["bestiary", "tactics", "items"]),
        "tactics": Needing(&["styles", "effects"]),
    ];

    fn complete(rules: &Rules) {
        rules.table().set_unlisted(|| fight::stock_moves(rules.tuning()));
    }
}
