//! What a rig has for a fighter's moves: for the inspector, for warnings and for the rules' timing.

use std::collections::BTreeMap;

use godot::classes::AnimationMixer;
use godot::prelude::*;
use riposte_core::{ClipMarks, ClipNames, Id, Likeness, Move, Rules, WantedClip};

use super::rig::Repertoire;
use super::{AnimationSettings, Animator};

/// The clips of a body's rig.
pub struct Survey(Repertoire);

fn wanted<'a>(clip: &'a str, used: Option<&'a Move>, weapon: &'a str) -> WantedClip<'a> {
    WantedClip { clip, used, weapon, way: [1, 0] }
}

impl Survey {
    pub fn of(body: &Gd<Node>, settings: &AnimationSettings, rules: &Rules) -> Option<Self> {
        Repertoire::find(body, settings, rules).map(Self)
    }

    /// Without their directions.
    pub fn names(&self) -> Vec<Id> {
        self.0.names.stems().map(Id::from).collect()
    }

    /// Each state and each of these moves, with the clip that plays for it, if that is its own.
    pub fn matches<'a>(
        &self,
        moves: impl Iterator<Item = &'a Move>,
        weapon: &str,
    ) -> Vec<(Id, Option<String>)> {
        let states = ClipNames::states().map(|it| (it, None));
        let all = states.chain(moves.map(|it| (it.clip().as_str(), Some(it))));
        let find = |(clip, used): (&str, Option<&Move>)| {
            let found = self
                .0
                .names
                .find(&wanted(clip, used, weapon))
                .filter(|it| it.likeness != Likeness::StandIn);
            (Id::from(clip), found.map(|it| self.0.names.stem(it)))
        };
        all.map(find).collect()
    }

    pub fn faults(&self, settings: &AnimationSettings, rules: &Rules) -> Vec<String> {
        let lacking = settings.clips.keys().filter_map(|ours| {
            let (weapon, clip) = ours.split_once('/').unwrap_or(("", ours));
            let theirs = self.0.names.lacking(&wanted(clip, None, weapon))?;
            Some(format!("Clips gives \"{theirs}\" for \"{ours}\", and the rig has no such clip. Pick one from the list."))
        });
        let is_ours = |name: &str| {
            let clip = name.rsplit('/').next().unwrap_or(name);
            ClipNames::states().any(|it| it == clip)
                || rules.reaction(clip).is_ok()
                || clips_in(rules).any(|it| it.0 == clip)
        };
        let unknown = settings.clips.keys().filter(|it| !is_ours(it)).map(|it| {
            format!(
                "Clips has \"{it}\", which is no state and no move's clip. Pick one from the list."
            )
        });
        let is_unknown =
            |key: &&Id| !self.0.rig.names().iter().any(|it| it.starts_with(key.as_str()));
        let frames = settings.active_frames.keys().filter(is_unknown).map(|it| {
            format!("Active Frames has \"{it}\", and the sprite has no such clip. Pick one from the list.")
        });
        let has_root = self
            .0
            .rig
            .node()
            .get_as::<AnimationMixer>()
            .is_some_and(|it| !it.get_root_motion_track().is_empty());
        let rootless = (settings.uses_root_motion && !has_root).then(|| {
            "Uses Root Motion needs the Root Motion Track of the AnimationPlayer or AnimationTree to be set.".to_owned()
        });
        lacking.chain(unknown).chain(frames).chain(rootless).collect()
    }
}

/// Every clip that the data names for a move.
pub fn clips_in(rules: &Rules) -> impl Iterator<Item = (&Id, Option<&Move>)> {
    let of_combos = rules.combos().iter().filter_map(|it| Some((it.clip.as_ref()?, None)));
    rules.moves().iter().map(|it| (it.clip(), Some(it))).chain(of_combos)
}

impl Animator {
    /// The marks of the clips that time a move or open its hits.
    pub fn marks(
        &mut self,
        rules: &Rules,
        weapon: &str,
        times_all: bool,
    ) -> BTreeMap<Id, ClipMarks> {
        self.refresh(rules);
        let Some((it, fighter)) = self.repertoire.as_ref().zip(self.fighter.get()) else {
            return BTreeMap::new();
        };
        let has_windows = *self.has_windows.get_or_insert_with(|| {
            let mut all = (0..it.rig.names().len()).filter_map(|clip| it.rig.info(clip, &fighter));
            all.any(|it| !it.marks.windows.is_empty())
        });
        let marks = clips_in(rules).filter_map(|(clip, used)| {
            let is_timed = times_all || used.is_none_or(|it| it.timed_by_clip);
            (has_windows || is_timed).then_some(())?;
            let found = it
                .names
                .find(&wanted(clip, used, weapon))
                .filter(|it| it.likeness != Likeness::StandIn)?;
            let marks = it.rig.info(found.index, &fighter)?.marks;
            (is_timed || !marks.windows.is_empty()).then(|| (clip.clone(), marks))
        });
        let is_needed = has_windows || times_all || rules.moves().iter().any(|it| it.timed_by_clip);
        if is_needed { marks.collect() } else { BTreeMap::new() }
    }
}
