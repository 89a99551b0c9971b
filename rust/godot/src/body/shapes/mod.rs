//! Hit and hurt shapes that a designer draws. They are areas only to borrow the editor's handles:
//! their outlines go to the core, and the physics server is never asked.

mod flat;
mod outlines;
mod placing;
mod solid;

use flat::BattleShape2D;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
pub use outlines::Size;
use riposte_core::{Affine3A, Delivery, Rules};
use solid::BattleShape3D;

use crate::engine::call::CallSite;
use crate::engine::node::{Link, ancestors, child_by_class_name, descendants, in_editor};
use crate::inspector::{rules_of, suggest_each};
use crate::space::Scale;
use crate::values::{name, warnings};
use crate::wiring::{Siblings, Wire};

const HIT: i64 = 0;
const HURT: i64 = 1;

/// Where a piece of a hit shape was when the last step ended.
struct Mark {
    place: Affine3A,
    is_on: bool,
    is_moving: bool,
}

pub struct ShapeNode {
    node: Link<Node>,
    marks: Vec<Mark>,
    /// Where a 2D one was in its body when it was found.
    rest: Option<Transform2D>,
}

impl ShapeNode {
    pub fn find(siblings: &Siblings, mut known: Vec<Self>) -> Vec<Self> {
        let class =
            if siblings.body.is_class("Node3D") { "BattleShape3D" } else { "BattleShape2D" };
        let found = descendants(&siblings.body, class);
        let own = |shape: &Gd<Node>| {
            siblings.stays(shape) && body_of(shape).as_ref() == Some(&siblings.body)
        };
        let keep = |shape: Gd<Node>| {
            let node = Link::to(&shape);
            let kept = known.iter().position(|it| it.node == node).map(|it| known.swap_remove(it));
            let it = kept.unwrap_or(Self { node, marks: Vec::new(), rest: None });
            Self { rest: it.rest.or_else(|| place_in_body(&shape)), ..it }
        };
        found.iter_shared().filter(own).map(keep).collect()
    }

    /// Its damage factor, if it is a hit shape of this move, or with none a hurt shape.
    fn serves(&self, move_id: Option<&str>) -> Option<f32> {
        let (role, moves, factor) = match self.node.get()?.try_cast::<BattleShape3D>() {
            Ok(solid) => solid.bind().purpose(),
            Err(other) => other.try_cast::<BattleShape2D>().ok()?.bind().purpose(),
        };
        let serves = match move_id {
            Some(id) => role == HIT && (moves.is_empty() || moves.contains(&name(id))),
            None => role == HURT,
        };
        serves.then_some(factor)
    }

    fn has_left_rest(&self, node: &Gd<Node>) -> bool {
        self.rest.zip(place_in_body(node)).is_some_and(|(rest, now)| rest != now)
    }
}

/// That of a 2D shape's first piece.
fn place_in_body(shape: &Gd<Node>) -> Option<Transform2D> {
    let (piece, body) =
        (shape.get_children().iter_shared().find(|it| it.is_class("Node2D"))?, body_of(shape)?);
    let line = std::iter::once(piece.clone()).chain(ancestors(&piece)).take_while(|it| *it != body);
    let transforms =
        line.filter_map(|it| it.try_cast::<Node2D>().ok()).map(|it| it.get_transform());
    transforms.reduce(|inner, outer| outer * inner)
}

fn checked_factor(call: CallSite, factor: f32) -> Option<f32> {
    call.accepts(factor.into(), 0.0..=1000.0).then_some(factor)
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

fn shape_warnings(shape: Gd<Node>, supported: &str) -> PackedStringArray {
    let pieces = outlines::pieces_of(&shape, Scale::default());
    let unsupported = pieces.iter().any(|it| it.outlines.is_none());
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
