//! BattleProp: a thing to break, switch or use.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use riposte_core::{
    Error, Id, PlaceEvent, PlaceId, PropContact, PropEvent, PropMode, PropSetup, PropView, Rules,
    Site,
};

use super::ground::{area_of, shaped, size_fault};
use super::{Place, PlaceHandle, PlaceNotice, place_api, team_from, whole};
use crate::adventure::BattleAdventure;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor};
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::Host;
use crate::inspector::{
    parent_fault, project_fault, rules_in_project, save_id_fault, suggest_each,
};
use crate::values::{id_of, ids_of, time_from, warnings};

const MODES: [PropMode; 3] = [PropMode::Struck, PropMode::Pressed, PropMode::Used];
const EVERY_BLOW: i64 = (1 << PropContact::ALL.len()) - 1;

/// A thing to strike, stand on or use: a cracked wall, a switch, a plate, a chest.
///
/// Its parent, a [Node2D] or a [Node3D], says where it is. Wire `activated` to a gate, a hazard or
/// an encounter. It is no fighter, so no enemy attacks it and no attack turns toward it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleProp {
    /// What works it: a blow, a body on it, or [method BattleFighter.interact].
    #[export(enum = (Struck = 0, Pressed = 1, Used = 2))]
    #[var(set)]
    mode: i64,
    /// Whether anything but [method set_on] works it.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// The size of its circle.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.6)]
    radius: f64,
    /// The sides of a box in metres, which replaces the circle unless both are 0. Match its collider.
    #[export]
    #[var(set)]
    size: Vector2,
    /// What the player reads while it can be used.
    #[export]
    #[init(val = "Use".into())]
    prompt: GString,
    /// How far from its edge it can be used.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.2)]
    reach: f64,
    /// The blows that count. A blast is a shot's burst, or a zone whose move is not light.
    #[export(flags = (Swing = 1, Rush = 2, Shot = 4, Blast = 8, Body = 16, Hazard = 32))]
    #[var(set)]
    #[init(val = EVERY_BLOW)]
    blows: i64,
    /// How many of them it takes.
    #[export(range = (1.0, 20.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = 1)]
    hits_needed: i64,
    /// Whether it ignores whoever only walks onto it, and takes only one who is reeling or dead.
    #[export]
    #[var(set)]
    needs_knock: bool,
    /// Who can work it: the characters, and anyone or anything else.
    #[export_group(name = "Who")]
    #[export(flags = (Characters = 1, Others = 2))]
    #[var(set)]
    #[init(val = 3)]
    worked_by: i64,
    /// Ids of archetypes, moves or hazards, of which one must be involved. Empty takes any.
    #[export]
    #[var(set)]
    only: PackedStringArray,
    /// The team whose fighters are the characters.
    #[export]
    #[var(set)]
    team: i64,
    /// Whether it stays on for good.
    #[export_group(name = "Afterwards")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    latches: bool,
    /// If it doesn't, how long it stays on after it was last worked.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    hold_time: f64,
    /// Whether its parent is freed when it goes on, as a wall that breaks is.
    #[export]
    frees_site: bool,
    /// Keeps it latched in the save, and is reported to a [BattleAdventure]. Empty is not kept.
    #[export]
    #[var(set)]
    save_id: StringName,
    handle: PlaceHandle,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleProp {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            super::follow(this, what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let mode = match property.property_name.to_string().as_str() {
            "blows" | "hits_needed" => Self::MODE_STRUCK,
            "needs_knock" => Self::MODE_PRESSED,
            "prompt" | "reach" => Self::MODE_USED,
            "only" if in_editor() => {
                let all: Vec<_> = rules_in_project().collect();
                return suggest_each(property, all.iter().flat_map(|rules| causes(rules)));
            }
            _ => return,
        };
        if self.mode != mode {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let dead = self.worked_by == 0 || (self.mode == Self::MODE_STRUCK && self.blows == 0);
        let forgets = "Only a prop that latches is saved. Turn Latches on, or clear Save ID.";
        let faults = [
            parent_fault(&self.base(), "site"),
            size_fault(self.radius, self.size).filter(|_| self.mode != Self::MODE_USED),
            dead.then(|| {
                "Nothing can work it. Tick something in Blows and in Worked By.".to_owned()
            }),
            (!self.latches && !self.save_id.is_empty()).then(|| forgets.to_owned()),
            save_id_fault(&self.base()),
        ];
        let has = |rules: &Rules, id: &str| causes(rules).any(|it| *it == id);
        let unknown = ids_of(&self.only)
            .into_iter()
            .map(|id| project_fault(&id, "enemy, hazard or move", "Only", has));
        warnings(faults.into_iter().chain(unknown).flatten())
    }
}

/// What `only` can name.
fn causes(rules: &Rules) -> impl Iterator<Item = &Id> {
    let enemies = rules.enemies().iter().map(|it| &it.id);
    let hazards = rules.hazards().iter().map(|it| &it.id);
    enemies.chain(hazards).chain(rules.moves().iter().map(|it| &it.id))
}

place_api!(BattleProp [
    set_enabled: enabled: bool,
    set_radius: radius: f64,
    set_size: size: Vector2,
    set_reach: reach: f64,
    set_blows: blows: i64,
    set_hits_needed: hits_needed: i64,
    set_needs_knock: needs_knock: bool,
    set_worked_by: worked_by: i64,
    set_only: only: PackedStringArray,
    set_team: team: i64,
    set_latches: latches: bool,
    set_hold_time: hold_time: f64,
    set_save_id: save_id: StringName,
] {
    /// A blow works it.
    #[constant]
    const MODE_STRUCK: i64 = 0;
    /// A body on it works it, living or dead.
    #[constant]
    const MODE_PRESSED: i64 = 1;
    /// [method BattleFighter.interact] works it.
    #[constant]
    const MODE_USED: i64 = 2;
    /// The fighters of `team`.
    #[constant]
    const BY_CHARACTERS: i64 = 1;
    /// Other fighters, and hazards.
    #[constant]
    const BY_OTHERS: i64 = 2;
    /// A weapon in the hand.
    #[constant]
    const BLOW_SWING: i64 = 1;
    /// A charge, such as a boar's.
    #[constant]
    const BLOW_RUSH: i64 = 2;
    /// A projectile.
    #[constant]
    const BLOW_SHOT: i64 = 4;
    /// A bomb or another burst.
    #[constant]
    const BLOW_BLAST: i64 = 8;
    /// Someone knocked into it. Its site must be a wall for that.
    #[constant]
    const BLOW_BODY: i64 = 16;
    /// A timed or triggered hazard going off over it.
    #[constant]
    const BLOW_HAZARD: i64 = 32;

    /// It has gone on.
    #[signal]
    fn activated();
    /// It has gone off.
    #[signal]
    fn deactivated();
    /// A blow reached it. One that has not `counted` was of the wrong kind. `fighter` may be null.
    #[signal]
    fn struck(fighter: Option<Gd<BattleFighter>>, counted: bool);
    /// A fighter has used it.
    #[signal]
    fn used(fighter: Gd<BattleFighter>);
    /// It is, or no longer is, the nearest thing in some character's reach. Show `prompt` meanwhile.
    #[signal]
    fn focus_changed(focused: bool);
    /// A save has it as on.
    #[signal]
    fn restored();

    /// Whether it is broken, pressed or pulled.
    #[func]
    fn is_on(&self) -> bool {
        self.view().is_on
    }

    /// Works it as a blow or a hand would, or turns it off.
    #[func(gd_self)]
    fn set_on(this: Gd<Self>, on: bool) {
        super::command(&this, "set_on", |battle, id| battle.switch_prop(id, on));
    }

    /// Turns it off, latched or not, and forgets the blows that it has taken.
    #[func(gd_self)]
    fn reset(this: Gd<Self>) {
        super::command(&this, "reset", |battle, id| battle.switch_prop(id, false));
    }

    /// Whether it is the nearest thing in some character's reach.
    #[func]
    fn is_focused(&self) -> bool {
        self.view().is_focused
    }

    /// Who last worked it, or null.
    #[func]
    fn get_last_fighter(&self) -> Option<Gd<BattleFighter>> {
        let id = self.view().last_fighter?;
        self.handle.look(|host, _| Ok(host.fighter_node(id).get()))
    }

    /// Its ground, as [method BattleEncounter.get_area] gives it.
    #[func]
    fn get_area(&self) -> VarDictionary {
        area_of(self, self.radius, self.size)
    }

    #[func]
    fn set_mode(&mut self, mode: i64) {
        if in_editor() {
            self.base_mut().call_deferred("notify_property_list_changed", &[]);
        }
        super::change(self, "mode", |it| &mut it.mode, mode);
    }
});

impl BattleProp {
    fn view(&self) -> PropView {
        self.handle.look(|host, id| host.battle.prop(id))
    }
}

impl Place for BattleProp {
    fn save_id(&self) -> Id {
        id_of(&self.save_id)
    }

    fn describe(&self, host: &mut Host, id: PlaceId, site: Site) -> Result<(), Error> {
        let mut site = shaped(site, self.radius, self.size, self.enabled);
        (site.team, site.save_id) = (team_from(self.team)?, self.save_id());
        let blows: u8 = whole("blows", self.blows, 0, EVERY_BLOW)?;
        let worked_by: i64 = whole("worked_by", self.worked_by, 0, 3)?;
        let mut setup = PropSetup::default();
        setup.mode = MODES[whole::<usize>("mode", self.mode, 0, 2)?];
        (setup.latches, setup.reach) = (self.latches, self.reach as f32);
        setup.needs_knock = self.needs_knock;
        setup.hold_time = time_from("hold_time", self.hold_time, 0.0, 86_400.0)?;
        setup.by_characters = worked_by & Self::BY_CHARACTERS != 0;
        setup.by_others = worked_by & Self::BY_OTHERS != 0;
        setup.only = ids_of(&self.only);
        setup.blows.retain(|&blow| blows & (1 << blow as u8) != 0);
        setup.hits_needed = whole("hits_needed", self.hits_needed, 1, 10_000)?;
        host.battle.set_prop(id, site, setup)
    }

    fn pay(this: Gd<Self>) -> Signals {
        let (call, id) = (CallSite::on(&this, "save_id"), this.bind().save_id());
        if id.is_empty() {
            return Signals::default();
        }
        BattleAdventure::reward_for_place(&this.upcast(), call, Default::default(), &id)
    }

    fn on_event(this: Gd<Self>, notice: PlaceNotice, out: &mut Signals) {
        let (me, fighter) = (Link::to(&this), notice.fighter.variant());
        let PlaceEvent::Prop(what) = notice.what else { return };
        let is_on = matches!(what, PropEvent::Switched(true) | PropEvent::Restored);
        let site = this.get_parent().filter(|_| is_on && this.bind().frees_site);
        if let Some(mut site) = site {
            site.queue_free();
        }
        match what {
            PropEvent::Switched(true) => out.add(me, "activated", &[]),
            PropEvent::Switched(false) => out.add(me, "deactivated", &[]),
            PropEvent::Struck(counted) => out.add(me, "struck", vslice![fighter, counted]),
            PropEvent::Used => out.add(me, "used", &[fighter]),
            PropEvent::Focused(focused) => out.add(me, "focus_changed", vslice![focused]),
            PropEvent::Restored => out.add(me, "restored", &[]),
        }
    }
}
