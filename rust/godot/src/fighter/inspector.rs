//! What the editor shows of a fighter: drop-downs of the data's ids, and warnings.

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{ClipNames, Id, Rules};

use super::BattleFighter;
use crate::body::clips_in;
use crate::inspector::{
    moves_of, parent_fault, rules_beside, rules_of, suggest, suggest_each, suggest_keys,
    suggest_pairs, twin_fault,
};
use crate::values::{ids_of, optional_id, warnings};

impl BattleFighter {
    pub(super) fn suggest(&self, property: &mut PropertyInfo) {
        let rules = || rules_beside(&self.base());
        if property.property_name == "plain_reaction" {
            suggest(property, rules().reactions().iter().map(|it| &it.id));
        } else if property.property_name == "build" {
            suggest(property, rules().builds().iter().map(|it| &it.id));
        } else if property.property_name == "stats" {
            let rules = rules();
            let ids = rules.stat_ids();
            suggest_keys(
                property,
                ids.iter().filter(|it| rules.check_has_base(it).is_ok()),
                VariantType::FLOAT,
            );
        } else if property.property_name == "damage_taken" {
            suggest_keys(property, rules().elements().iter().map(|it| &it.id), VariantType::FLOAT);
        } else if property.property_name == "clips" {
            let rules = rules();
            let own = self
                .base()
                .get_parent()
                .map(|it| moves_of(&it, &rules, None).1)
                .unwrap_or_default();
            let states: Vec<Id> = ClipNames::states().map(Id::from).collect();
            let ours = states
                .iter()
                .chain(own.into_iter().map(|it| it.clip()))
                .chain(clips_in(&rules).map(|it| it.0));
            suggest_pairs(
                property,
                ours,
                self.survey(&rules).map(|it| it.names()).unwrap_or_default().iter(),
            );
        } else if property.property_name == "active_frames" {
            let theirs = self.survey(&rules()).map(|it| it.names()).unwrap_or_default();
            suggest_keys(property, theirs.iter(), VariantType::VECTOR2I);
        } else if property.property_name == "immunities" {
            suggest_each(property, rules().effect_tags());
        } else if property.property_name == "passives" {
            suggest_each(
                property,
                rules().effects().iter().filter(|it| it.passive).map(|it| &it.id),
            );
        }
    }

    pub(super) fn faults(&self) -> PackedStringArray {
        let Some(body) = self.base().get_parent() else { return PackedStringArray::new() };
        let in_scene = [
            parent_fault(&self.base(), "body"),
            twin_fault(&self.base(), "A body has one fighter."),
        ];
        let in_data = rules_of(&body).map(|rules| self.data_faults(&rules)).unwrap_or_default();
        let in_rig = rules_of(&body).map(|rules| self.animation_faults(&rules)).unwrap_or_default();
        warnings(in_scene.into_iter().chain(in_data).flatten().chain(in_rig))
    }

    fn data_faults(&self, rules: &Rules) -> [Option<String>; 4] {
        let reaction = self.setup.plain_reaction.as_ref().and_then(|id| rules.reaction(id).err());
        let build = optional_id(&self.build).and_then(|id| rules.build(&id).err());
        let passive = ids_of(&self.passives).iter().find_map(|id| rules.effect(id).err());
        [
            reaction.map(|it| format!("{it}\nPick a Plain Reaction from the list, or clear it.")),
            build.map(|it| format!("{it}\nPick a Build from the list, or clear it.")),
            self.check_given_stats(rules)
                .into_iter()
                .find_map(|it| it.1.err())
                .map(|it| format!("{it}\nCorrect it in the Stats group, or remove it.")),
            passive.map(|it| format!("{it}\nCorrect it in Passives, or remove it.")),
        ]
    }
}
