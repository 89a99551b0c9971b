//! What a BattleFighter can be asked.

use godot::prelude::*;
use riposte_core::{Book, Vec3, Weapon};

use super::BattleFighter;
use crate::engine::call::CallSite;
use crate::values::{meta, name, name_or_empty, record, record_of, text};

#[godot_api(secondary)]
impl BattleFighter {
    /// Whether it has health left.
    #[func]
    fn is_alive(&self) -> bool {
        self.look(|it| it.is_alive())
    }

    /// Whether a plain blow would pass through it now.
    #[func]
    fn is_invulnerable(&self) -> bool {
        self.look(|it| it.is_invulnerable())
    }

    /// One of `idle`, `run`, `air`, `attack`, `charge`, `dodge`, `guard`, `parry`, `stagger` and `dead`.
    #[func]
    fn get_state(&self) -> StringName {
        self.look(|it| name(it.state().id()))
    }

    /// The nearest of `right`, `left`, `down` and `up` to its `facing`. In 3D, down is +Z.
    #[func]
    fn get_direction(&self) -> StringName {
        self.look(|it| name(it.direction()))
    }

    /// The node that it moves.
    #[func]
    fn get_body(&self) -> Option<Gd<Node>> {
        crate::wiring::body_of(&self.to_gd())
    }

    /// How many metres it is above the ground. In 2D seen from above, raise the sprite by this.
    #[func]
    fn get_height(&self) -> f32 {
        self.look(|it| it.height())
    }

    /// How fast it tried to move in the last step, lunges and knockback included: a [Vector2] in
    /// pixels a second, or a [Vector3] in metres a second.
    #[func]
    pub fn get_velocity(&self) -> Variant {
        let velocity = self.handle.view(|it, host| {
            let body = host.actors.get(it.id()).and_then(|it| it.body.as_ref());
            let adjusted =
                body.and_then(|it| it.adjusted_velocity()).filter(|_| it.is_walked_by_controller());
            host.units(Some(it.id())).vector(adjusted.unwrap_or(Vec3::new(
                it.velocity().x,
                0.0,
                it.velocity().y,
            )))
        });
        velocity.unwrap_or_default()
    }

    /// The nearest living fighter of a hostile team, or null.
    #[func]
    fn get_nearest_foe(&self) -> Option<Gd<BattleFighter>> {
        self.handle.view(|it, host| host.fighter_node(*it.foes(f32::MAX).first()?).get())?
    }

    /// How many blows it has landed in a row: the combo counter.
    #[func]
    fn get_hit_count(&self) -> i64 {
        self.look(|it| it.hit_count()).into()
    }

    /// Its move, dodge or guard tap, or empty: `move`, `phase` (`windup`, `charge`, `active` or
    /// `recovery`), the seconds `elapsed`, the lengths of the `windup`, `active` part and
    /// `recovery`, and the `charge` from 0 to 1.
    #[func]
    fn get_timeline(&self) -> VarDictionary {
        let timeline = self.look(|it| {
            let it = it.timeline()?;
            Some(record! {
                "move": name(it.move_id),
                "phase": name(it.phase.id()),
                "elapsed": it.elapsed.seconds(),
                "windup": it.windup.seconds(),
                "active": it.active.seconds(),
                "recovery": it.recovery.seconds(),
                "charge": it.charge,
            })
        });
        timeline.unwrap_or_default()
    }

    /// The coming or present beat, or empty: `opens_in` and `closes_in`, in seconds from now. A
    /// press is on the beat once `opens_in` is 0 or less.
    #[func]
    fn get_beat(&self) -> VarDictionary {
        let beat = self.look(|it| it.beat());
        beat.map(
            |it| record! { "opens_in": it.opens_in.seconds(), "closes_in": it.closes_in.seconds() },
        )
        .unwrap_or_default()
    }

    /// While a wrong answer to a form keeps it from any move: the `seconds` that this lasts, and the
    /// `seconds_left`. Otherwise empty.
    #[func]
    fn get_recovery(&self) -> VarDictionary {
        let describe = |(whole, left): (riposte_core::Micros, riposte_core::Micros)| {
            record! { "seconds": whole.seconds(), "seconds_left": left.seconds() }
        };
        self.look(|it| it.recovery()).map(describe).unwrap_or_default()
    }

    /// The ground that its move threatens, or empty: `shape` (`arc`, `lane` or `circle`), `origin`,
    /// `direction`, `pitch`, `reach`, `degrees`, `width`, the move's `phase`, and the `progress` through it.
    /// Lengths are in metres, or pixels in 2D.
    #[func]
    fn get_attack_area(&self) -> VarDictionary {
        let area = self.handle.view(|it, host| {
            let threat = it.threat()?;
            Some(host.units(Some(it.id())).attack_area(&threat, threat.area?))
        });
        area.flatten().unwrap_or_default()
    }

    /// A move's `id`, `name`, `clip`, `windup` (for an enemy's move, its telegraph), `active`,
    /// `recovery`, `damage`, `stamina`, `mana`, [member special_points], `hits`, `kind`, `pitch`,
    /// `lineage`, `element`, `cooldown`, `costs`, and the `meta` that you gave it.
    #[func]
    fn get_move(&self, id: StringName) -> VarDictionary {
        self.look(|fighter| {
            let found =
                CallSite::of(self, "get_move").check(fighter.rules().find_move(&id.to_string()));
            found.map_or_else(VarDictionary::new, |it| {
                record! {
                    "id": id,
                    "name": text(&it.name),
                    "clip": name(it.clip()),
                    "windup": it.enemy_windup().seconds(),
                    "active": it.active.seconds(),
                    "recovery": it.recovery.seconds(),
                    "damage": it.damage,
                    "stamina": it.stamina,
                    "mana": it.mana,
                    "special_points": it.special_points,
                    "hits": it.hits,
                    "kind": name(it.kind.id()),
                    "pitch": it.pitch,
                    "lineage": name_or_empty(it.lineage.as_ref()),
                    "element": name_or_empty(it.element.as_ref()),
                    "cooldown": it.cooldown.seconds(),
                    "costs": record_of(it.costs.iter().map(|(stat, cost)| (stat, cost.to_variant()))),
                    "meta": record_of(it.meta.iter().map(|(key, value)| (key, meta(value)))),
                }
            })
        })
    }

    /// The weapon's specials, each with its `move`, `name` and `cost` in special points.
    #[func]
    fn get_specials(&self) -> Array<VarDictionary> {
        self.with_weapon(|weapon, book| {
            let moves = weapon.specials.iter().filter_map(|id| book.rules().find_move(id).ok());
            moves.map(|it| record! { "move": name(&it.id), "name": text(&it.name), "cost": it.special_points }).collect()
        })
    }
}

impl BattleFighter {
    /// Until it has a book or takes a press, it answers as a new book would.
    pub fn with_book<T: Default>(&self, look: impl FnOnce(&Book) -> T) -> T {
        self.look(|it| match it.book() {
            Some(book) => look(book),
            None => look(&it.new_book()),
        })
    }

    pub fn special_count(&self) -> usize {
        self.with_weapon(|weapon, _| weapon.specials.len())
    }

    pub(super) fn with_weapon<T: Default>(&self, look: impl FnOnce(&Weapon, &Book) -> T) -> T {
        self.with_book(|book| {
            let held = self.look(|it| it.weapon().map(|weapon| weapon.id.clone()));
            let first = || Some(book.rules().style(book.style()).ok()?.weapons[0].clone());
            let weapon = held.or_else(first).and_then(|id| book.rules().weapon(&id).ok());
            weapon.map(|weapon| look(weapon, book)).unwrap_or_default()
        })
    }
}
