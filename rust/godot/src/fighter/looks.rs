//! A fighter's animation settings, and what it can tell of its rig.

use std::collections::BTreeMap;

use godot::prelude::*;
use riposte_core::{Id, Move, Rules};

use super::BattleFighter;
use super::controller::ScriptMover;
use crate::body::{AnimationSettings, BodySettings, Front, Survey};
use crate::engine::call::CallSite;
use crate::engine::node::in_editor;
use crate::inspector::{moves_of, rules_beside};
use crate::values::{LooseDictionary, name};
use crate::wiring::body_of;

type Table<T> = Result<BTreeMap<Id, T>, String>;

/// A row that was just added in the inspector has no key, and is left out.
fn table_from<T>(
    given: &LooseDictionary,
    wanted: &str,
    read: impl Fn(&Variant) -> Option<T>,
) -> Table<T> {
    let rows =
        given.iter_shared().map(|(key, value)| (Id::from(key.stringify().to_string()), value));
    let read = |(key, value): (Id, Variant)| match read(&value) {
        Some(it) => Ok((key, it)),
        None => Err(format!("\"{key}\" must be {wanted}, not {value}")),
    };
    rows.filter(|it| !it.0.is_empty()).map(read).collect()
}

pub fn clips_from(given: &LooseDictionary) -> Table<Id> {
    let is_text =
        |it: &Variant| matches!(it.get_type(), VariantType::STRING | VariantType::STRING_NAME);
    let mut clips: BTreeMap<_, Id> = table_from(given, "a clip's name", |it| {
        is_text(it).then(|| it.stringify().to_string().into())
    })?;
    clips.retain(|_, it| !it.is_empty());
    Ok(clips)
}

pub fn frames_from(given: &LooseDictionary) -> Table<[i32; 2]> {
    table_from(given, "a frame, or a Vector2i of the first and the last", |it| {
        let frames = it.try_to::<Vector2i>().or_else(|_| it.try_to().map(Vector2i::splat)).ok()?;
        (0 <= frames.x && frames.x <= frames.y).then_some([frames.x, frames.y])
    })
}

#[godot_api(secondary)]
impl BattleFighter {
    /// Which of its rig's clips plays for each state, and for each move of its weapon or archetype.
    /// It is empty where the rig has none of its own, and there is no entry at all with no rig.
    #[func]
    fn find_clips(&self) -> VarDictionary {
        let mut found = VarDictionary::new();
        if !CallSite::of(self, "find_clips").is_on_right_thread() {
            return found;
        }
        let rules = rules_beside(&self.base());
        if let Some((body, survey)) = body_of(&self.base()).zip(self.survey(&rules)) {
            let weapon = self.look(|it| it.weapon().map(|it| it.id.clone()));
            let (weapon, moves): (Id, Vec<&Move>) = moves_of(&body, &rules, weapon);
            for (ours, theirs) in survey.matches(moves.into_iter(), &weapon) {
                found.set(&name(&ours), &name(&theirs.unwrap_or_default()));
            }
        }
        found
    }
}

impl BattleFighter {
    pub(super) fn set_choice(
        &mut self,
        property: &'static str,
        field: fn(&mut Self) -> &mut i64,
        value: i64,
        choices: &[i64],
    ) {
        if choices.contains(&value) {
            *field(self) = value;
            crate::wiring::rewire(self);
        } else {
            CallSite::of(self, property).fail(format!("{value} is none of {choices:?}"));
        }
    }

    /// The inspector holds a row that isn't filled in yet, and a warning tells of it.
    pub(super) fn set_table<T>(
        &mut self,
        property: &'static str,
        field: fn(&mut Self) -> &mut LooseDictionary,
        value: LooseDictionary,
        read: fn(&LooseDictionary) -> Table<T>,
    ) {
        if in_editor() || CallSite::of(self, property).check(read(&value)).is_some() {
            *field(self) = value.copy();
            crate::wiring::rewire(self);
        }
    }

    fn is_controlled(&self) -> bool {
        self.tree.script_mover == Some(ScriptMover::Controller)
    }

    pub(super) fn body_settings(&self) -> BodySettings {
        BodySettings {
            is_controlled: self.is_controlled(),
            has_own_aim: self.aim_direction != Vector2::ZERO,
            front: [Front::Auto, Front::Forward, Front::Back][self.front as usize],
            model: self.chosen_model,
        }
    }

    pub(super) fn animation_settings(&self, side_on: bool) -> AnimationSettings {
        AnimationSettings {
            animator: self.chosen_animator,
            model: self.chosen_model,
            clips: clips_from(&self.clips).unwrap_or_default(),
            active_frames: frames_from(&self.active_frames).unwrap_or_default(),
            directions: self.directions as u8,
            animates_walking: self.animates_walking,
            uses_root_motion: self.setup.uses_root_motion,
            is_reversed: self.front == 2,
            is_controlled: self.is_controlled(),
            side_on,
        }
    }

    pub(super) fn survey(&self, rules: &Rules) -> Option<Survey> {
        Survey::of(&body_of(&self.base())?, &self.animation_settings(false), rules)
    }

    pub(super) fn animation_faults(&self, rules: &Rules) -> Vec<String> {
        let tables = [clips_from(&self.clips).err(), frames_from(&self.active_frames).err()];
        let survey = self.survey(rules).filter(|_| self.drives_animation);
        let in_rig = survey.map(|it| it.faults(&self.animation_settings(false), rules));
        tables.into_iter().flatten().chain(in_rig.unwrap_or_default()).collect()
    }
}
