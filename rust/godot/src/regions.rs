//! A body's size, reach and senses, read from its nodes' properties, so that the editor has them too.

use std::sync::Arc;

use godot::prelude::*;
use riposte_core::{Archetype, Delivery, Id, Move, Rules, Shape};

use crate::arena::BattleArena;
use crate::combo::{ComboBook, ComboTracker};
use crate::data_file::load_rules;
use crate::enemy::EnemyBrain;
use crate::fighter::BattleFighter;
use crate::node::child_of_class;
use crate::values::{name, record};

/// The narrowest that a shot's lane is shown.
const NARROWEST: f32 = 0.4;

#[godot_api(secondary)]
impl BattleArena {
    /// The size, reach and senses of a body that has a `BattleFighter` or an `EnemyBrain`, as the
    /// editor's gizmos show them. Each has a `kind` (`radius`, `reach`, `keeps`, `notices` or
    /// `gives_up`), a `shape` (`circle`, `arc` or `lane`), its `reach`, `degrees` and `width`, and
    /// how far `ahead` it starts. A `reach` is given for the shortest and the longest attack, with
    /// the `move`. Lengths are in metres, in 2D too. The site of a place has its ground, of the kind
    /// `encounter`, `swarm`, `roams`, `hazard`, `prop` or `shrine`.
    #[func]
    fn get_regions(body: Variant) -> Array<VarDictionary> {
        let body = body.try_to::<Gd<Node>>().ok().filter(|_| !crate::node::is_freed(&body));
        body.iter()
            .flat_map(|body| [regions(body), crate::places::outlines(body)])
            .flatten()
            .collect()
    }
}

fn part<T: Inherits<Node>>(body: &Gd<Node>) -> Option<Gd<Node>> {
    child_of_class::<T>(body).map(Gd::upcast)
}

fn book_of(body: &Gd<Node>) -> Option<Gd<Node>> {
    let tracked = child_of_class::<ComboTracker>(body).and_then(|it| it.bind().resolved_book());
    tracked.map(Gd::upcast).or_else(|| part::<ComboBook>(body))
}

/// The data that a body's brain or book names. Nothing while that file has a fault.
pub fn rules_of(body: &Gd<Node>) -> Option<Arc<Rules>> {
    let bestiary = part::<EnemyBrain>(body).map(|brain| brain.get("bestiary_path"));
    let path = bestiary.or_else(|| Some(book_of(body)?.get("catalog_path")));
    load_rules(&path.map(|path| path.stringify()).unwrap_or_default()).ok()
}

fn regions(body: &Gd<Node>) -> Vec<VarDictionary> {
    let (fighter, brain) = (part::<BattleFighter>(body), part::<EnemyBrain>(body));
    let Some(rules) = rules_of(body).filter(|_| fighter.is_some() || brain.is_some()) else {
        return Vec::new();
    };
    let length = |node: &Option<Gd<Node>>, property: &str| {
        node.as_ref()?.get(property).try_to::<f32>().ok().filter(|&meters| meters > 0.0)
    };
    let kind = brain.as_ref().and_then(|it| rules.enemy(&it.get("archetype").to_string()).ok());
    let radius = length(&fighter, "radius").or(kind.map(|kind| kind.radius));
    let ring = |kind, radius| region(kind, "", Shape::Circle { radius, ahead: 0.0 });
    let mut all = vec![ring("radius", radius.unwrap_or(rules.tuning().radius))];

    let ids = attacks(body, &rules, kind);
    let moves = ids.into_iter().filter_map(|id| rules.find_move(id).ok());
    let mut reaches: Vec<_> = moves.filter_map(|it| Some((it, reach(it)?))).collect();
    reaches.sort_by(|(_, a), (_, b)| a.reach().total_cmp(&b.reach()));
    reaches.dedup_by_key(|(_, shape)| shape.reach());
    let ends = reaches.first().into_iter().chain(reaches.iter().skip(1).next_back());
    all.extend(ends.map(|(used, shape)| region("reach", &used.id, *shape)));

    if let Some(kind) = kind {
        let own = length(&brain, "notice_range");
        all.push(ring("keeps", kind.keeps));
        all.push(ring("notices", own.unwrap_or(kind.notices)));
        all.push(ring("gives_up", kind.gives_up_with(own)));
    }
    all
}

/// An enemy's patterns, or the plain attacks of a player's first weapon.
fn attacks<'a>(body: &Gd<Node>, rules: &'a Rules, kind: Option<&'a Archetype>) -> Vec<&'a Id> {
    if let Some(kind) = kind {
        return kind.patterns.iter().flat_map(|it| &it.moves).collect();
    }
    let style = book_of(body).and_then(|it| rules.style(&it.get("style").to_string()).ok());
    let weapon = style.and_then(|style| rules.weapon(style.weapons.first()?).ok());
    weapon.into_iter().flat_map(|it| it.chain.iter().chain([&it.heavy])).collect()
}

/// The ground that a move can harm from where the fighter stands, its advance included.
fn reach(used: &Move) -> Option<Shape> {
    let (reach, advance) = (used.range(), used.advance.max(0.0));
    Some(match &used.delivery {
        _ if !used.is_harmful() => return None,
        Delivery::Swing(Shape::Arc { degrees, .. }) => Shape::Arc { reach, degrees: *degrees },
        Delivery::Swing(Shape::Lane { width, .. }) => Shape::Lane { reach, width: *width },
        Delivery::Swing(Shape::Circle { radius, ahead }) => {
            Shape::Circle { radius: *radius, ahead: ahead + advance }
        }
        Delivery::Shot(shot) => Shape::Lane { reach, width: NARROWEST.max(shot.radius * 2.0) },
        _ => Shape::Circle { radius: reach, ahead: 0.0 },
    })
}

pub fn region(kind: &str, move_id: &str, shape: Shape) -> VarDictionary {
    let (shape, reach, degrees, width, ahead) = match shape {
        Shape::Arc { reach, degrees } => ("arc", reach, degrees, 0.0, 0.0),
        Shape::Lane { reach, width } => ("lane", reach, 0.0, width, 0.0),
        Shape::Circle { radius, ahead } => ("circle", radius, 360.0, 0.0, ahead),
        _ => ("circle", shape.reach(), 360.0, 0.0, 0.0),
    };
    record! {
        "kind": name(kind), "move": name(move_id), "shape": name(shape),
        "reach": reach, "degrees": degrees, "width": width, "ahead": ahead,
    }
}
