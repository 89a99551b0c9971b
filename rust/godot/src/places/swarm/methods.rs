//! Escaping from a swarm, and what a game draws of it.

use godot::prelude::*;

use super::{BattleSwarm, items};
use crate::engine::call::CallSite;
use crate::places::command;
use crate::places::fights::Fight;
use crate::places::ground::{area_of, units_at};
use crate::values::{id_of, name, record, text};

#[godot_api(secondary)]
impl BattleSwarm {
    /// Begins a [BattleFighter]'s attempt to leave, and returns whether it did. The attempt takes
    /// time, and then the dice decide.
    #[func(gd_self)]
    fn attempt_escape(this: Gd<Self>, fighter: Variant) -> bool {
        let who = this.bind().handle.fighter(CallSite::on(&this, "attempt_escape"), &fighter);
        let attempt = |who| command(&this, "attempt_escape", |it, id| it.attempt_escape(id, who));
        who.and_then(attempt).unwrap_or(false)
    }

    /// The chance, from 0 to 1, that a [BattleFighter]'s present or next attempt works.
    #[func]
    fn get_escape_chance(&self, fighter: Variant) -> f64 {
        self.ask("get_escape_chance", &fighter, |it, id| it.escape_chance(id))
    }

    /// The seconds that a [BattleFighter]'s attempt still takes, or 0.
    #[func]
    fn get_escape_time_left(&self, fighter: Variant) -> f64 {
        self.ask("get_escape_time_left", &fighter, |it, id| it.escape_time_left(id).seconds())
    }

    /// Whether a [BattleFighter] has fled or fallen, and can't come back while others are inside.
    #[func]
    fn is_barred(&self, fighter: Variant) -> bool {
        self.ask("is_barred", &fighter, |it, id| it.is_barred(id))
    }

    /// Its kind: `id`, `name`, `text`, `join_time`, `escape_time`, and the reward's `experience`
    /// and `items`.
    #[func]
    fn get_kind(&self) -> VarDictionary {
        let Ok(it) = self.data.rules.swarm(&id_of(&self.swarm)) else {
            return VarDictionary::new();
        };
        record! {
            "id": name(&it.id), "name": text(&it.name), "text": text(&it.text),
            "join_time": it.join_time.seconds(), "escape_time": it.escape.time.seconds(),
            "experience": it.reward.experience, "items": items(&it.reward),
        }
    }

    /// Its present radius, in the site's units.
    #[func]
    fn get_radius(&self) -> f32 {
        self.view(|it, host| units_at(&self.base(), host.scale).length(it.site().radius))
    }

    /// Its ground, as [method BattleEncounter.get_area] gives it.
    #[func]
    fn get_area(&self) -> VarDictionary {
        if !CallSite::of(self, "get_area").is_on_right_thread() {
            return VarDictionary::new();
        }
        area_of(self, self.view(|it, _| it.site().radius).into(), Vector2::ZERO)
    }

    /// Each nexus: its `position`, the wraiths that it has `left` of its `total`, and the seconds
    /// that the next takes at the least, `next_in`.
    #[func]
    fn get_nexuses(&self) -> Array<VarDictionary> {
        self.view(|it, host| {
            let units = units_at(&self.base(), host.scale);
            let describe = |it: riposte_core::NexusView| {
                record! {
                    "position": units.vector(it.position), "left": it.left, "total": it.total,
                    "next_in": it.next_in.seconds(),
                }
            };
            it.nexuses().into_iter().map(describe).collect()
        })
    }
}
