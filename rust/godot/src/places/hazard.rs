//! BattleHazard: ground that warns and then hurts, such as spikes.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{
    Error, HazardEvent, HazardSetup, HazardState, HazardView, PlaceEvent, PlaceId, Rules, Site,
    Timing,
};

use super::ground::{area_of, shaped, size_fault};
use super::marks::Mark;
use super::{Place, PlaceHandle, PlaceNotice, id_fault, place_api};
use crate::data::DataFile;
use crate::engine::lifetime::notified;
use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::Host;
use crate::inspector::{parent_fault, suggest};
use crate::values::{id_of, name, record, text, time_from, warnings};

/// Ground that harms and staggers whoever is on it, of any team.
///
/// Its parent, a [Node2D] or a [Node3D], says where it is. Its blows can be dodged but not guarded,
/// and reach [signal BattleFighter.hit_taken] with the kind `hazard`.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleHazard {
    /// A RON file with your own hazards. Empty uses the project's data.
    #[export(file = "*.ron")]
    #[var(get, set)]
    data_path: PhantomVar<GString>,
    /// Its kind, which decides when it harms and how much.
    #[export]
    #[var(set)]
    #[init(val = Rules::built_in().hazards().first().map(|it| name(&it.id)).unwrap_or_default())]
    hazard: StringName,
    /// Whether it works. Enabling it starts its cycle afresh.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// The size of its circle.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.0)]
    radius: f64,
    /// The sides of a box in metres, which replaces the circle unless both are 0.
    #[export]
    #[var(set)]
    size: Vector2,
    /// Delays a timed one's cycle, so that a row goes off in turn.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "s"))]
    #[var(set)]
    offset: f64,
    /// Whether stepping on a triggered one sets it off. If not, only [method trigger] does.
    #[export]
    #[var(set)]
    #[init(val = true)]
    tripped_by_touch: bool,
    /// Whether a plain mark on the ground shows its warning. Turn it off when you draw your own.
    #[export]
    #[init(val = true)]
    shows_warning: bool,
    data: DataFile,
    mark: Mark,
    handle: PlaceHandle,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleHazard {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            if what == NodeNotification::INTERNAL_PROCESS {
                this.show_warning();
            }
            super::follow(this, what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "hazard" {
            suggest(property, self.data.rules.hazards().iter().map(|it| &it.id));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let known =
            |rules: &Rules| id_fault(rules.hazard(&id_of(&self.hazard)).map(drop), "Hazard");
        let faults = [
            self.data.fresh().map_or_else(Some, |rules| known(&rules)),
            parent_fault(&self.base(), "site"),
            size_fault(self.radius, self.size),
        ];
        warnings(faults.into_iter().flatten())
    }
}

place_api!(BattleHazard reads data [
    set_hazard: hazard: StringName,
    set_enabled: enabled: bool,
    set_radius: radius: f64,
    set_size: size: Vector2,
    set_offset: offset: f64,
    set_tripped_by_touch: tripped_by_touch: bool,
] {
    /// It will harm in so many seconds.
    #[signal]
    fn warned(seconds: f64);
    /// It harms from now on.
    #[signal]
    fn activated();
    /// It has stopped harming, or was disabled during its warning.
    #[signal]
    fn deactivated();
    /// Its blow landed.
    #[signal]
    fn struck(fighter: Gd<BattleFighter>);

    /// Sets off a triggered hazard that is `idle`, and returns whether it did. Its warning comes first.
    #[func(gd_self)]
    fn trigger(this: Gd<Self>) -> bool {
        super::command(&this, "trigger", |battle, id| battle.trigger_hazard(id)).unwrap_or(false)
    }

    /// `idle` (disabled, or waiting for a trigger), `warning`, `active` or `resting`.
    #[func]
    fn get_state(&self) -> StringName {
        name(self.view(|it| Some(it.state)).unwrap_or(HazardState::Idle).id())
    }

    /// How much of that state has passed, from 0 to 1. It is 1 for a state with no end.
    #[func]
    fn get_progress(&self) -> f32 {
        self.view(|it| it.progress)
    }

    /// The seconds that are left of that state.
    #[func]
    fn get_time_left(&self) -> f64 {
        self.view(|it| it.time_left.seconds())
    }

    /// Its kind: `id`, `name`, `timing` (`always`, `timed`, `triggered` or `impact`), `damage`, and
    /// the seconds of its `warning`, `lasts` and `rest`.
    #[func]
    fn get_kind(&self) -> VarDictionary {
        let Ok(it) = self.data.rules.hazard(&id_of(&self.hazard)) else {
            return VarDictionary::new();
        };
        record! {
            "id": name(&it.id), "name": text(&it.name), "timing": name(it.timing.id()),
            "damage": it.damage, "warning": it.warning.seconds(), "lasts": it.lasts.seconds(),
            "rest": it.rest.seconds(),
        }
    }

    /// Its ground, as [method BattleEncounter.get_area] gives it.
    #[func]
    fn get_area(&self) -> VarDictionary {
        area_of(self, self.radius, self.size)
    }
});

impl BattleHazard {
    fn view<T: Default>(&self, look: impl FnOnce(HazardView) -> T) -> T {
        self.handle.look(|host, id| host.battle.hazard(id).map(look))
    }

    /// Runs each frame from a warning until the harm is over.
    fn show_warning(&mut self) {
        let heat = self.view(|it| match (it.hazard.timing, it.state) {
            (Timing::Timed | Timing::Triggered, HazardState::Warning) => Some(it.progress * 0.7),
            (Timing::Timed | Timing::Triggered, HazardState::Active) => Some(1.0),
            _ => None,
        });
        let heat = heat.filter(|_| self.shows_warning);
        let (site, scale) =
            self.handle.look(|host, id| Ok((super::registry::site_of(host, id), host.scale)));
        let (site, mut mark) = (shaped(site, self.radius, self.size, true), self.mark);
        {
            let mut node = self.base_mut();
            node.set_process_internal(heat.is_some());
            mark.show(&mut node, &site, scale, heat);
        }
        self.mark = mark;
    }
}

impl Place for BattleHazard {
    fn describe(&self, host: &mut Host, id: PlaceId, site: Site) -> Result<(), Error> {
        let mut setup = HazardSetup::default();
        (setup.hazard, setup.tripped_by_touch) = (id_of(&self.hazard), self.tripped_by_touch);
        setup.offset = time_from("offset", self.offset, 0.0, 3600.0)?;
        let site = shaped(site, self.radius, self.size, self.enabled);
        host.battle.set_hazard(id, site, &self.data.rules, setup)
    }

    fn rewound(mut this: Gd<Self>) {
        this.set_process_internal(true);
    }

    fn on_event(mut this: Gd<Self>, notice: PlaceNotice, out: &mut Signals) {
        let me = Link::to(&this);
        let PlaceEvent::Hazard(what) = notice.what else { return };
        match what {
            HazardEvent::HazardChanged(HazardState::Warning, lasts) => {
                this.set_process_internal(true);
                out.add(me, "warned", vslice![lasts.seconds()]);
            }
            HazardEvent::HazardChanged(HazardState::Active, _) => out.add(me, "activated", &[]),
            HazardEvent::HazardChanged(..) => out.add(me, "deactivated", &[]),
            HazardEvent::Harmed => out.add(me, "struck", &[notice.fighter.variant()]),
        }
    }
}
