//! Props: things that are hit, stood on or used. They are not fighters, so nothing takes one for a
//! foe.

mod hits;

pub(crate) use hits::*;
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Id, Micros};
use crate::data::Library;
use crate::fight::{
    Action, Battle, Fight, Fighter, Layers, PlaceId, Placed, Presence, Site, Stages, commands,
    index_of, settle,
};

/// Feet higher than this are not on a plate.
const ON_THE_GROUND: f32 = 0.2;

/// What works a prop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PropMode {
    /// A hit.
    #[default]
    Struck,
    /// A body on it, living or dead.
    Pressed,
    /// [`Battle::interact`].
    Used,
}

/// A way for a prop to be struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PropContact {
    /// By a weapon in the hand.
    Swing,
    /// By a charge.
    Rush,
    /// By a projectile.
    Shot,
    /// By a shot's burst, or a zone that is not light.
    Blast,
    /// By someone knocked into it. The prop must be a wall for that.
    Body,
    /// By a hazard going off.
    Hazard,
}

/// An event about a prop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PropEvent {
    /// A hit reached the prop, perhaps the fighter's, and it counted (true) or not.
    Struck(bool),
    /// The fighter used the prop.
    Used,
    /// The prop went on (true) or off.
    Switched(bool),
    /// The prop is (true), or no longer is, the nearest thing in some character's reach.
    Focused(bool),
    /// A save has it as on.
    Restored,
}

impl PropContact {
    /// Every way.
    pub const ALL: [Self; 6] =
        [Self::Swing, Self::Rush, Self::Shot, Self::Blast, Self::Body, Self::Hazard];
}

/// What a designer sets on a prop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PropSetup {
    /// What works it.
    pub mode: PropMode,
    /// Whether it stays on for good.
    pub latches: bool,
    /// How long it stays on otherwise.
    pub hold_time: Micros,
    /// Whether the characters can work it.
    pub by_characters: bool,
    /// Whether anyone or anything else can.
    pub by_others: bool,
    /// Ids of archetypes, moves or hazards, of which one must be involved. Empty takes any.
    pub only: Vec<Id>,
    /// The hits that count.
    pub blows: Vec<PropContact>,
    /// How many it takes.
    pub hits_needed: u16,
    /// Whether a plate ignores whoever only walks onto it.
    pub needs_knock: bool,
    /// How far from its edge it can be used.
    pub reach: f32,
}

impl Default for PropSetup {
    fn default() -> Self {
        Self {
            mode: PropMode::Struck,
            latches: true,
            hold_time: Micros::ZERO,
            by_characters: true,
            by_others: true,
            only: Vec::new(),
            blows: PropContact::ALL.to_vec(),
            hits_needed: 1,
            needs_knock: false,
            reach: 1.2,
        }
    }
}

/// A prop, as a game shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PropView {
    /// Whether it is on: broken, pressed or pulled.
    pub is_on: bool,
    /// Whether it is the nearest thing in some character's reach.
    pub is_focused: bool,
    /// Who last worked it.
    pub last_fighter: Option<FighterId>,
    /// The hits that have counted since it was last on.
    pub hits: u16,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Prop {
    pub setup: PropSetup,
    pub view: PropView,
    off_at: Option<Micros>,
    /// The serials of the last moves to reach it, so that each does so once.
    pub last_moves: [u32; 4],
}

impl Placed<Prop> {
    /// Whether there is any point in doing this to it.
    pub fn answers(&self, mode: PropMode) -> bool {
        let Prop { setup, view, .. } = &self.run;
        self.site.enabled
            && self.is_active()
            && setup.mode == mode
            && !(setup.latches && view.is_on)
    }

    pub fn accepts(&self, data: &Library, by: Option<&Fighter>, with: Option<&Id>) -> bool {
        let setup = &self.run.setup;
        let is_character = by.is_some_and(|it| it.team == self.site.team);
        let kind =
            by.and_then(|it| it.attached.brain.as_ref()).map(|brain| &data.get(brain.archetype).id);
        let mut involved = kind.into_iter().chain(with);
        (if is_character { setup.by_characters } else { setup.by_others })
            && (setup.only.is_empty() || involved.any(|id| setup.only.contains(id)))
    }
}

impl Battle {
    /// Makes a place a prop, or changes the one that it is.
    pub fn set_prop(&mut self, id: PlaceId, site: Site, setup: PropSetup) -> Result<(), Error> {
        self.record(|| PropCommand::SetProp(id, site.clone(), setup.clone()));
        let site = self.checked_site(site)?;
        Error::check_range("hold_time", setup.hold_time.seconds(), 0.0..=86_400.0)?;
        Error::check_range("hits_needed", setup.hits_needed.into(), 1.0..=10_000.0)?;
        Error::check_range("reach", setup.reach.into(), 0.0..=1000.0)?;
        let index = settle(&mut self.attached.props, id, site, Prop::default);
        self.attached.props[index].run.setup = setup;
        Ok(())
    }

    /// Works a prop as a hit or a hand would, or turns it off and makes it as new.
    pub fn switch_prop(&mut self, id: PlaceId, on: bool) -> Result<(), Error> {
        self.record(|| PropCommand::SwitchProp(id, on));
        let index = index_of(&self.attached.props, id)?;
        self.between_steps(|fight| {
            if on { work_prop(fight, index, None) } else { switch(fight, index, false) }
        });
        Ok(())
    }

    /// Looks at a prop.
    pub fn prop(&self, id: PlaceId) -> Result<PropView, Error> {
        Ok(self.attached.props[index_of(&self.attached.props, id)?].run.view)
    }

    /// The nearest prop that a fighter could use from where it stands.
    pub fn interactable(&self, id: FighterId) -> Result<Option<PlaceId>, Error> {
        let index = nearest_usable(&self.attached.props, &self.data, self.fighter(id)?.fighter);
        Ok(index.map(|index| self.attached.props[index].id))
    }

    /// Uses that prop, and returns it.
    pub fn interact(&mut self, id: FighterId) -> Result<Option<PlaceId>, Error> {
        self.record(|| PropCommand::Interact(id));
        self.act(id, |fight| {
            let index = nearest_usable(&fight.attached.props, fight.data, &fight.fighters[id]);
            Ok(index.map(|index| {
                let place = fight.attached.props[index].id;
                fight.tell_of(id, place, PropEvent::Used);
                work_prop(fight, index, Some(id));
                place
            }))
        })
    }
}

pub(crate) fn run_props(fight: &mut Fight) {
    for index in 0..fight.attached.props.len() {
        let it = &mut fight.attached.props[index];
        if !it.is_active() {
            it.run.off_at = it.run.off_at.map(|at| at + (fight.now - fight.since));
        } else if let Some(presser) = presser(fight, index) {
            work_prop(fight, index, Some(presser));
        } else if fight.attached.props[index].run.off_at.is_some_and(|at| at <= fight.now) {
            switch(fight, index, false);
        }
        keep_focus(fight, index);
    }
}

/// The dead are not in the crowd, and a foe that is killed onto a plate must count.
fn presser(fight: &Fight, index: usize) -> Option<FighterId> {
    let it = Some(&fight.attached.props[index]).filter(|it| it.answers(PropMode::Pressed))?;
    let presses = |&(id, fighter): &(FighterId, &Fighter)| {
        let is_knocked = || matches!(fighter.action, Action::Hitstun(_) | Action::Dead(_));
        let stays = it.run.view.is_on && it.run.view.last_fighter == Some(id);
        it.site.distance_to(fight.data, fighter) <= fighter.radius / 2.0
            && (!it.run.setup.needs_knock || stays || is_knocked())
            && fighter.height <= ON_THE_GROUND
            && it.site.is_level_with(fighter.world, fighter.feet().y)
            && it.accepts(fight.data, Some(fighter), None)
    };
    let bodies = fight
        .fighters
        .iter()
        .filter(|(_, it)| !it.setup.stand_in && it.presence != Presence::Absent);
    bodies.filter(presses).map(|(id, _)| id).find(|&id| !Layers::has_vanished(fight.attached, id))
}

fn keep_focus(fight: &mut Fight, index: usize) {
    let it = &fight.attached.props[index];
    let focuses = |fighter: &Fighter, outside| {
        outside <= it.run.setup.reach
            && fighter.team == it.site.team
            && nearest_usable(&fight.attached.props, fight.data, fighter) == Some(index)
    };
    let focused =
        it.answers(PropMode::Used) && !fight.near(&it.site, it.run.setup.reach, focuses).is_empty();
    let it = &mut fight.attached.props[index];
    if std::mem::replace(&mut it.run.view.is_focused, focused) != focused {
        let id = it.id;
        fight.tell(id, PropEvent::Focused(focused));
    }
}

pub(crate) fn work_prop(fight: &mut Fight, index: usize, by: Option<FighterId>) {
    fight.attached.props[index].run.view.last_fighter = by;
    switch(fight, index, true);
    let prop = &mut fight.attached.props[index].run;
    let PropSetup { mode, latches, hold_time, .. } = prop.setup;
    prop.off_at = (!latches).then_some(fight.now + hold_time);
    if !latches && hold_time == Micros::ZERO && mode != PropMode::Pressed {
        switch(fight, index, false);
    }
}

fn switch(fight: &mut Fight, index: usize, on: bool) {
    let it = &mut fight.attached.props[index];
    (it.run.view.hits, it.run.off_at) = (0, None);
    if std::mem::replace(&mut it.run.view.is_on, on) != on {
        let (id, by) = (it.id, it.run.view.last_fighter.unwrap_or_default());
        fight.tell_of(by, id, PropEvent::Switched(on));
    }
}

/// Brings it into line with a save that has it as on, or not.
pub(crate) fn load_prop(fight: &mut Fight, index: usize, on: bool) {
    let it = &mut fight.attached.props[index];
    if on && it.run.setup.latches {
        it.run.view.is_on = true;
        let id = it.id;
        fight.tell(id, PropEvent::Restored);
    } else {
        switch(fight, index, false);
    }
}

fn nearest_usable(props: &[Placed<Prop>], data: &Library, fighter: &Fighter) -> Option<usize> {
    let usable = props.iter().enumerate().filter(|(_, it)| {
        it.answers(PropMode::Used)
            && fighter.is_alive()
            && fighter.is_active()
            && it.site.is_level_with(fighter.world, fighter.feet().y)
            && it.accepts(data, Some(fighter), None)
    });
    let apart = usable.map(|(index, it)| (index, it.site.distance_to(data, fighter)));
    let in_reach = apart.filter(|&(index, far)| far <= props[index].run.setup.reach);
    in_reach.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

commands! {
    /// A command about props.
    PropCommand {
        SetProp(id: PlaceId, site: Site, setup: PropSetup) => set_prop(id, site, setup);
        SwitchProp(id: PlaceId, on: bool) => switch_prop(id, on);
        Interact(id: FighterId) => interact(id);
    }
}
