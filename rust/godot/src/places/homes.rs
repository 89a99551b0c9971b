//! A BattleRespawn's homes and regions.

use godot::prelude::*;
use riposte_adventure::{AdventureRules, Home, Purchase};
use riposte_core::Error;

use super::respawn::BattleRespawn;
use crate::adventure::BattleAdventure;
use crate::engine::call::CallSite;
use crate::engine::node::Link;
use crate::engine::signals::may_emit;
use crate::values::{id_of, name, name_or_empty, record, text};

#[godot_api(secondary)]
impl BattleRespawn {
    /// Buys a home for good, and returns whether it did. The nearest [BattleAdventure] pays. With
    /// none it costs nothing, so take your own money first.
    #[func(gd_self)]
    fn buy(this: Gd<Self>, home: StringName) -> bool {
        Self::acquire(&this, "buy", &home, Purchase::Buy).is_some()
    }

    /// Pays for one more term of a home's rent, as [method buy] pays, and returns whether it did.
    #[func(gd_self)]
    fn rent(this: Gd<Self>, home: StringName) -> bool {
        Self::acquire(&this, "rent", &home, Purchase::Rent).is_some()
    }

    /// A home: `id`, `name`, `text`, `region`, `currency`, `price` and [method rent] (-1 if not
    /// offered), `rent_time`, `owned`, the seconds of `rent_left`, and whether its region has
    /// `fallen`.
    #[func]
    fn get_home(&self, id: StringName) -> VarDictionary {
        let home = CallSite::of(self, "get_home").check(self.data.rules.home(&id_of(&id)));
        home.map(|home| self.home(home)).unwrap_or_default()
    }

    /// Every home in its data, as [method get_home] gives it.
    #[func]
    fn get_homes(&self) -> Array<VarDictionary> {
        if !CallSite::of(self, "get_homes").is_on_right_thread() {
            return Array::new();
        }
        self.data.rules.homes().iter().map(|home| self.home(home)).collect()
    }

    /// A region: `id`, `name`, `fallen`, how many `swarms` besiege it, and the `seconds_left` of
    /// those that it `holds_for`.
    #[func]
    fn get_region(&self, id: StringName) -> VarDictionary {
        CallSite::of(self, "get_region").check(self.region(&id_of(&id))).unwrap_or_default()
    }

    /// Every region in its data, as [method get_region] gives it.
    #[func]
    fn get_regions(&self) -> Array<VarDictionary> {
        if !CallSite::of(self, "get_regions").is_on_right_thread() {
            return Array::new();
        }
        self.data.rules.regions().iter().filter_map(|it| self.region(&it.id).ok()).collect()
    }

    /// Makes a region fall, or frees it with all its time to hold out again.
    #[func(gd_self)]
    fn set_region_fallen(this: Gd<Self>, id: StringName, fallen: bool) {
        let (rules, id) = (this.bind().data.rules.clone(), id_of(&id));
        super::command_host(&this, "set_region_fallen", |host, _| {
            host.housing.set_region_fallen(&mut host.battle, rules.region(&id)?, fallen);
            Ok(())
        });
    }
}

impl BattleRespawn {
    /// The money is gone before any handler hears of the home, so none can spend it twice.
    fn acquire(
        this: &Gd<Self>,
        member: &'static str,
        home: &StringName,
        purchase: Purchase,
    ) -> Option<()> {
        let (call, home, node) = (CallSite::on(this, member), id_of(home), this.bind());
        may_emit(call).then_some(())?;
        let home = call.check(node.data.rules.home(&home))?.clone();
        let (shared, id) = (node.handle.shared.clone(), node.handle.id);
        call.check(node.handle.is_in_tree.then_some(()).ok_or("it must be in the tree"))?;
        drop(node);
        let purse = Link::maybe(BattleAdventure::serving(&this.clone().upcast()).as_ref());
        let funds = purse.get().map_or(u32::MAX, |it| it.bind().core().count(&home.currency));
        let (cost, signals) = shared
            .change(|host| host.housing.acquire(&mut host.battle, id, &home, purchase, funds))?;
        let cost = call.check(cost).flatten();
        if let Some((mut purse, cost)) = purse.get().zip(cost.filter(|&cost| cost > 0)) {
            purse.call("remove_item", vslice![name(&home.currency), cost]);
        }
        signals.emit();
        cost.map(drop)
    }

    fn home(&self, home: &Home) -> VarDictionary {
        let (owned, rent_left, fallen) = self.handle.look(|host, id| {
            let it = &host.housing;
            Ok((
                it.owns(id, &home.id),
                it.rent_left(id, &home.id),
                it.has_fallen(home.region.as_ref()),
            ))
        });
        record! {
            "id": name(&home.id), "name": text(&home.name), "text": text(&home.text),
            "region": name_or_empty(home.region.as_ref()), "currency": name(&home.currency),
            "price": home.price.map_or(-1, i64::from), "rent": home.rent.map_or(-1, i64::from),
            "rent_time": home.rent_time.seconds(),
            "owned": owned, "rent_left": rent_left.seconds(), "fallen": fallen,
        }
    }

    fn region(&self, id: &str) -> Result<VarDictionary, Error> {
        let region = self.data.rules.region(id)?;
        Ok(self.handle.look(|host, _| {
            let it = host.housing.region(&host.battle, region);
            Ok(record! {
                "id": name(id), "name": text(&region.name), "fallen": it.fallen,
                "swarms": it.swarms as i64, "seconds_left": it.time_left.seconds(),
                "holds_for": region.holds_for.seconds(),
            })
        }))
    }
}
