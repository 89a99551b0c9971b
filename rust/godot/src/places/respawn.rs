//! BattleRespawn: brings dead players back at a shrine.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::{Error, FighterId, Id, PlaceEvent, PlaceId, RespawnEvent, RespawnSetup, Site};

use super::burst::HiddenBody;
use super::shrine::BattleShrine;
use super::{HasHandle, Place, PlaceHandle, PlaceNotice, place_api, team_from};
use crate::combo::ComboBook;
use crate::data::DataFile;
use crate::enemy::EnemyBrain;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, sibling, unbound};
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::Host;
use crate::inspector::save_id_fault;
use crate::values::{id_of, name, time_from, warnings};

/// Brings the fallen back at their shrine, and holds their homes.
///
/// Beside a [BattleFighter] it serves that one. Anywhere else it serves all of `team` as one
/// household. They return to the [BattleShrine] that it has chosen, or else to the one that is the
/// start, or else to where each began.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleRespawn {
    /// A RON file with your own homes and regions. Empty uses the project's data.
    #[export(file = "*.ron")]
    #[var(get, set)]
    data_path: PhantomVar<GString>,
    /// If not, those who die from now on stay where they fell.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// The team that it serves when no fighter is beside it.
    #[export]
    #[var(set)]
    team: i64,
    /// How long the fallen take to return.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 2.0)]
    delay: f64,
    /// Whether the fallen leave particles and no body. If not, they lie there until they return.
    #[export]
    #[init(val = true)]
    bursts: bool,
    /// Your own particles. The scene is added where they fell, and freed after 4 s.
    #[export]
    burst_scene: Option<Gd<PackedScene>>,
    /// A book whose save keeps the arena's places, besides those of its fighters.
    #[export_group(name = "Saving")]
    #[export]
    #[var(get, set)]
    book: PhantomVar<Option<Gd<ComboBook>>>,
    /// What the save knows the household by. Give each its own. Empty is not kept.
    #[export]
    #[var(set)]
    #[init(val = name("household"))]
    save_id: StringName,
    chosen_book: Link<ComboBook>,
    beside: Option<Link<BattleFighter>>,
    /// How many children its parent had when it last looked for that fighter.
    siblings_searched: i32,
    /// The fighter's handle, as the battle was last told.
    served: Option<FighterId>,
    hidden_bodies: Vec<HiddenBody>,
    pub(super) data: DataFile,
    pub(super) handle: PlaceHandle,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleRespawn {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            super::follow(this, what);
            if what == NodeNotification::POST_ENTER_TREE && this.handle.is_in_tree {
                (this.beside, this.siblings_searched) = (None, 0);
                unbound(this, Self::keep_up);
            }
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.data.fresh().err().into_iter().chain(save_id_fault(&self.base())))
    }
}

place_api!(BattleRespawn reads data [
    set_enabled: enabled: bool,
    set_team: team: i64,
    set_delay: delay: f64,
    set_save_id: save_id: StringName,
] {
    /// One whom it serves is out of health.
    #[signal]
    fn burst(fighter: Gd<BattleFighter>);
    /// They are back, as new.
    #[signal]
    fn respawned(fighter: Gd<BattleFighter>);
    /// A home was bought, or a term of its rent was paid.
    #[signal]
    fn home_gained(id: StringName);
    /// A home's rent has run out.
    #[signal]
    fn rent_ended(id: StringName);
    /// [method get_shrine] is another, or null. The reason is `chosen`, [signal rent_ended],
    /// [signal region_fell] or `loaded`.
    #[signal]
    fn shrine_changed(shrine: Option<Gd<BattleShrine>>, reason: StringName);
    /// A home or a shrine was refused, and nothing was taken. The reason is `cannot_afford`,
    /// `not_offered`, `already_owned`, `region_fallen` or `not_yours`.
    #[signal]
    fn refused(id: StringName, reason: StringName);
    /// The swarms have a region, and its shrines are lost.
    #[signal]
    fn region_fell(id: StringName);
    /// A region is won back. Its shrines can be chosen again.
    #[signal]
    fn region_freed(id: StringName);

    /// Chooses a [BattleShrine], or with null the default start, and returns whether it may.
    #[func(gd_self)]
    fn choose(this: Gd<Self>, shrine: Variant) -> bool {
        let call = CallSite::on(&this, "choose");
        let Some(shrine) = call.optional::<BattleShrine>("shrine", &shrine) else { return false };
        if shrine.as_ref().is_some_and(|it| it.bind().handle().shared != this.bind().handle.shared) {
            call.fail("the shrine and this node must be in the tree, in the same arena");
            return false;
        }
        let shrine = shrine.map(|it| it.bind().handle().id);
        super::command_host(&this, "choose", |host, id| host.housing.choose_shrine(&mut host.battle, id, shrine))
            .unwrap_or(false)
    }

    /// The shrine in force: the chosen one, or else the start, or else null.
    #[func]
    fn get_shrine(&self) -> Option<Gd<BattleShrine>> {
        self.handle.look(|host, id| Ok(super::registry::place_node(host, host.battle.respawn_group(id)?.shrine()).get()))
    }

    /// Where a [BattleFighter] would return to, in its body's units.
    #[func]
    fn get_point(&self, fighter: Variant) -> Variant {
        if !CallSite::of(self, "get_point").is_on_right_thread() {
            return Variant::nil();
        }
        let who = self.handle.fighter(CallSite::of(self, "get_point"), &fighter);
        self.handle.look(|host, id| {
            let household = host.battle.respawn_group(id)?;
            let point = who.and_then(|who| household.respawn_point(who));
            Ok(point.map(|point| host.units(who).vector(point)).unwrap_or_default())
        })
    }

    /// The seconds until a fallen [BattleFighter] returns, or 0.
    #[func]
    fn get_time_left(&self, fighter: Variant) -> f64 {
        let Some(who) = self.handle.fighter(CallSite::of(self, "get_time_left"), &fighter) else {
            return 0.0;
        };
        self.handle
            .look(|host, id| Ok(host.battle.respawn_group(id)?.returns_in(who).unwrap_or_default()))
            .seconds()
    }

    #[func]
    fn get_book(&self) -> Option<Gd<ComboBook>> {
        self.chosen_book.get()
    }

    #[func(rename = _set_book)]
    fn set_book(&mut self, book: Option<Gd<ComboBook>>) {
        super::change(self, "book", |it| &mut it.chosen_book, Link::maybe(book.as_ref()));
    }
});

impl BattleRespawn {
    pub(super) fn chosen_book(&self) -> Link<ComboBook> {
        self.chosen_book
    }

    /// One that is out of the arena, or gone, is nobody and not the whole team.
    fn fighter_beside(&mut self) -> Option<FighterId> {
        let siblings = self.base().get_parent()?.get_child_count();
        let is_gone = self.beside.is_some_and(|it| it.get().is_none());
        if std::mem::replace(&mut self.siblings_searched, siblings) != siblings || is_gone {
            let own =
                || sibling::<EnemyBrain>(&self.base())?.call("get_fighter", &[]).try_to().ok();
            let found = sibling::<BattleFighter>(&self.base()).or_else(own);
            self.beside = found.as_ref().map(Link::to).or(self.beside);
        }
        let handle = self.beside?.get().map(|fighter| fighter.bind().handle());
        Some(
            handle
                .filter(|handle| handle.shared == self.handle.shared)
                .map(|it| it.id)
                .unwrap_or_default(),
        )
    }

    /// A fighter has a new handle each time that it joins the arena.
    pub(super) fn keep_up(mut this: Gd<Self>) {
        if !this.bind().handle.is_in_tree {
            return;
        }
        let beside = this.bind_mut().fighter_beside();
        if beside != this.bind().served {
            super::change(&mut *this.bind_mut(), "team", |it| &mut it.served, beside);
        }
    }

    fn show_body(this: &mut Gd<Self>, body: Link<Node>) {
        let ended: Vec<_> =
            this.bind_mut().hidden_bodies.extract_if(.., |it| it.body == body).collect();
        for it in ended {
            HiddenBody::end(it);
        }
    }
}

impl Place for BattleRespawn {
    fn save_id(&self) -> Id {
        id_of(&self.save_id)
    }

    fn describe(&self, host: &mut Host, id: PlaceId, _: Site) -> Result<(), Error> {
        let (mut site, mut setup) = (Site::default(), RespawnSetup::default());
        (site.enabled, site.team, site.save_id) =
            (self.enabled, team_from(self.team)?, self.save_id());
        (setup.fighter, setup.delay) = (self.served, time_from("delay", self.delay, 0.0, 3600.0)?);
        host.books_changed = true;
        host.battle.set_respawn_group(id, site, setup)?;
        host.housing.set_owner(&mut host.battle, id, &self.data.rules);
        Ok(())
    }

    fn clean_up(mut this: Gd<Self>) {
        let hidden_bodies = std::mem::take(&mut this.bind_mut().hidden_bodies);
        for it in hidden_bodies {
            HiddenBody::end(it);
        }
    }

    fn rewound(mut this: Gd<Self>) {
        let away: Vec<Link<Node>> = this.bind().handle.look(|host, id| {
            let household = host.battle.respawn_group(id)?;
            let away = host.actors.iter().filter(|&(id, _)| household.returns_in(id).is_some());
            Ok(away.filter_map(|(_, actor)| Some(actor.body.as_ref()?.link())).collect())
        });
        let (me, bursts) = (Link::to(&this), this.bind().bursts);
        let before = std::mem::take(&mut this.bind_mut().hidden_bodies);
        for it in before {
            HiddenBody::end(it);
        }
        let bodies = away.into_iter().filter(|_| bursts).filter_map(Link::get);
        let hidden_bodies: Vec<_> = bodies.map(HiddenBody::without_particles).collect();
        me.get()
            .into_iter()
            .zip([hidden_bodies])
            .for_each(|(mut it, all)| it.bind_mut().hidden_bodies = all);
    }

    fn on_event(mut this: Gd<Self>, notice: PlaceNotice, out: &mut Signals) {
        let (me, fighter, scale) = (Link::to(&this), notice.fighter.variant(), notice.scale);
        let PlaceEvent::Respawn(what) = notice.what else { return };
        match what {
            RespawnEvent::Burst => {
                this.bind_mut().hidden_bodies.retain(|it| it.body.get().is_some());
                let is_there = this.bind().hidden_bodies.iter().all(|it| it.body != notice.body);
                let (bursts, scene) = (this.bind().bursts, this.bind().burst_scene.clone());
                let body = notice.body.get().filter(|_| bursts && is_there);
                match (body.map(|body| HiddenBody::begin(body, scene, scale)), me.get()) {
                    (hidden, Some(mut this)) => this.bind_mut().hidden_bodies.extend(hidden),
                    (hidden, None) => hidden.into_iter().for_each(HiddenBody::end),
                }
                out.add(me, "burst", &[fighter]);
            }
            RespawnEvent::Respawned(point) => {
                if let Some(mut body) = notice.body.get().filter(|it| it.is_inside_tree()) {
                    crate::space::put(&body, point, scale);
                    body.reset_physics_interpolation();
                }
                Self::show_body(&mut this, notice.body);
                out.add(me, "respawned", &[fighter]);
            }
            RespawnEvent::Refused(id, why) => {
                out.add(me, "refused", vslice![name(&id), name(why.id())])
            }
            RespawnEvent::ShrineChanged(old, new, why) => {
                let node = this.bind();
                let entries: Vec<_> = node
                    .handle
                    .look(|it, _| Ok(it.places.entries.values().map(|it| it.node).collect()));
                let shrines = || entries.iter().filter_map(|it| it.cast::<BattleShrine>().get());
                for (key, signal) in [(old, "abandoned"), (new, "chosen")] {
                    let named = shrines()
                        .filter(|it| key.as_ref().is_some_and(|key| it.bind().is_called(key)));
                    named.for_each(|shrine| out.add(Link::to(&shrine), signal, &[]));
                }
                out.add(me, "shrine_changed", vslice![node.get_shrine(), name(why.id())]);
            }
        }
    }
}
