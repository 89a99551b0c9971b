//! Hit and hurt shapes that a designer draws. They are areas only to borrow the editor's handles:
//! their outlines go to the core, and the physics server is never asked.

mod flat;
mod solid;

use flat::BattleShape2D;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{Delivery, Hull, Rules};
use solid::BattleShape3D;

use crate::engine::call::CallSite;
use crate::engine::node::{Link, ancestors, child_by_class_name, descendants, in_editor};
use crate::inspector::{rules_of, suggest_each};
use crate::values::{name, warnings};
use crate::wiring::{Siblings, Wire};

const HIT: i64 = 0;
const HURT: i64 = 1;

pub struct DrawnShape(Link<Node>);

impl DrawnShape {
    pub fn find(siblings: &Siblings) -> Vec<Self> {
        let class =
            if siblings.body.is_class("Node3D") { "BattleShape3D" } else { "BattleShape2D" };
        let found = descendants(&siblings.body, class);
        let own = |shape: &Gd<Node>| {
            siblings.stays(shape) && body_of(shape).as_ref() == Some(&siblings.body)
        };
        found.iter_shared().filter(own).map(|shape| Self(Link::to(&shape))).collect()
    }

    fn role_and_moves(&self) -> Option<(i64, Array<StringName>)> {
        Some(match self.0.get()?.try_cast::<BattleShape3D>() {
            Ok(solid) => solid.bind().purpose(),
            Err(other) => other.try_cast::<BattleShape2D>().ok()?.bind().purpose(),
        })
    }

    pub fn hurts(&self) -> bool {
        self.serves(None)
    }

    pub fn serves(&self, move_id: Option<&str>) -> bool {
        self.role_and_moves().is_some_and(|(role, moves)| match move_id {
            Some(id) => role == HIT && (moves.is_empty() || moves.contains(&name(id))),
            None => role == HURT,
        })
    }

    /// A shape that is switched off is still a shape, one that touches nothing.
    pub fn hulls(&self, turn: Transform2D, scale: f32) -> Vec<Hull> {
        let Some(node) = self.0.get().filter(|node| node.is_inside_tree()) else {
            return Vec::new();
        };
        if !node.can_process() {
            return vec![Hull::new([], 0.0)];
        }
        let mut hulls = match node.try_cast::<BattleShape3D>() {
            Ok(solid) => solid::hulls(solid.upcast()),
            Err(other) => flat::hulls(other.cast(), turn, scale),
        };
        hulls.push(Hull::new([], 0.0));
        hulls
    }
}

/// The nearest ancestor that has a fighter.
fn body_of(shape: &Gd<Node>) -> Option<Gd<Node>> {
    ancestors(shape).find(|node| {
        ["BattleFighter", "EnemyBrain"].iter().any(|it| child_by_class_name(node, it).is_some())
    })
}

/// Tells the fighter that a shape has come, gone or changed its role.
fn announce(shape: Gd<Node>, leaving: bool) {
    let Some(body) = body_of(&shape).filter(|_| shape.is_inside_tree() && !in_editor()) else {
        return;
    };
    let siblings = Siblings::under(body);
    if leaving { siblings.wire_without(&shape) } else { siblings.wire() }
}

fn checked_role(call: CallSite, role: i64) -> Option<i64> {
    let known = [HIT, HURT].contains(&role);
    call.check(known.then_some(role).ok_or(format!("{role} is neither ROLE_HIT nor ROLE_HURT")))
}

fn shape_warnings(shape: Gd<Node>, unsupported: bool, supported: &str) -> PackedStringArray {
    let homeless =
        "No ancestor has a BattleFighter or an EnemyBrain. Move this under a fighter's body.";
    let homeless = body_of(&shape).is_none().then(|| homeless.to_owned());
    let unsupported = unsupported.then(|| format!("A shape here is ignored. Use {supported}."));
    let rules = body_of(&shape).and_then(|body| rules_of(&body));
    let moves: Array<StringName> = shape.get("moves").try_to().unwrap_or_default();
    let unknown = moves.iter_shared().filter_map(|id| {
        let fault = rules.as_ref()?.find_move(&id.to_string()).err()?;
        Some(format!("{fault}\nPick one from the list in Moves, or remove it."))
    });
    warnings(homeless.into_iter().chain(unsupported).chain(unknown))
}

/// Makes each of a shape's `moves` a drop-down of its fighter's swings.
fn suggest_moves(shape: &Gd<Node>, property: &mut PropertyInfo) {
    if in_editor() && property.property_name == "moves" {
        let rules = body_of(shape).and_then(|body| rules_of(&body)).unwrap_or_else(Rules::built_in);
        let swings = rules.moves().iter().filter(|it| matches!(it.delivery, Delivery::Swing(_)));
        suggest_each(property, swings.map(|it| &it.id));
    }
}
