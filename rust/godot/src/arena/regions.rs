//! What the gizmos draw: a body's size, reach and senses, and the ground of a site's places. They
//! are read from the nodes' properties, since in the editor there is no battle to ask.

use godot::prelude::*;
use riposte_core::{Archetype, Delivery, Id, Move, Rules, Shape};

use super::BattleArena;
use crate::data::load_rules;
use crate::enemy::EnemyBrain;
use crate::engine::call::CallSite;
use crate::engine::node::{ancestors, child_of_class, is_freed};
use crate::fighter::BattleFighter;
use crate::inspector::{book_of, rules_of};
use crate::values::{name, record, shape_parts};

/// The narrowest that a shot's lane is shown.
const NARROWEST: f32 = 0.4;
const KINDS: [(&str, &str); 4] = [
    ("BattleEncounter", "encounter"),
    ("BattleHazard", "hazard"),
    ("BattleProp", "prop"),
    ("BattleShrine", "shrine"),
];

#[godot_api(secondary)]
impl BattleArena {
    /// The size, reach and senses of a body that has a [BattleFighter] or an [EnemyBrain], as the
    /// editor's gizmos show them. Each has a `kind` (`radius`, `reach`, `keeps`, `notices`, `hears`,
    /// `alarms` or `gives_up`), a `shape` (`circle`, `arc` or `lane`), its `reach`, `degrees` and `width`, and
    /// how far `ahead` it starts. A `reach` is given for the shortest and the longest attack, with
    /// the `move`, and for each that has a `pitch`. The `radius` has the body's `height`. Lengths are in metres, in 2D too. The site of a place has its ground, of the
    /// kind `encounter`, `swarm`, `roams`, `hazard`, `prop` or `shrine`.
    #[func]
    fn get_regions(body: Variant) -> Array<VarDictionary> {
        let body = body.try_to::<Gd<Node>>().ok().filter(|_| !is_freed(&body));
        let body = body.filter(|it| CallSite::on(it, "get_regions").is_on_right_thread());
        body.iter().flat_map(|body| [of_body(body), of_site(body)]).flatten().collect()
    }
}

fn part<T: Inherits<Node>>(body: &Gd<Node>) -> Option<Gd<Node>> {
    child_of_class::<T>(body).map(Gd::upcast)
}

fn of_body(body: &Gd<Node>) -> Vec<VarDictionary> {
    let (fighter, brain) = (part::<BattleFighter>(body), part::<EnemyBrain>(body));
    let Some(rules) = rules_of(body).filter(|_| fighter.is_some() || brain.is_some()) else {
        return Vec::new();
    };
    let length = |node: &Option<Gd<Node>>, property: &str| {
        node.as_ref()?.get(property).try_to::<f32>().ok().filter(|&meters| meters > 0.0)
    };
    let kind = brain.as_ref().and_then(|it| rules.enemy(&it.get("archetype").to_string()).ok());
    let radius = length(&fighter, "radius").or(kind.map(|kind| kind.radius));
    let mut all = vec![circle("radius", radius.unwrap_or(rules.tuning().radius))];
    all[0].set("height", length(&fighter, "body_height").unwrap_or(rules.tuning().height));

    let side_on = is_side_on(body);
    let ids = attacks(body, &rules, kind, side_on);
    let moves = ids.into_iter().filter_map(|id| rules.find_move(id).ok());
    let extra = |used: &Move| match (kind.zip(radius), &used.delivery) {
        (Some((kind, radius)), &Delivery::Swing(shape)) => kind.extra_reach(radius, shape),
        _ => 0.0,
    };
    let reaches = moves.filter_map(|it| Some((it, reach(it)?.longer_by(extra(it)))));
    let (mut reaches, pitched): (Vec<_>, Vec<_>) = reaches.partition(|it| it.0.pitch == 0.0);
    reaches.sort_by(|(_, a), (_, b)| a.reach().total_cmp(&b.reach()));
    reaches.dedup_by_key(|(_, shape)| shape.reach());
    let ends = reaches.first().into_iter().chain(reaches.iter().skip(1).next_back());
    all.extend(ends.chain(&pitched).map(|(used, shape)| {
        let mut it = region("reach", &used.id, *shape);
        it.set("pitch", used.pitch);
        it
    }));

    if let Some(kind) = kind {
        let own = length(&brain, "notice_range");
        all.push(circle("keeps", kind.keeps));
        let (reach, degrees) = (
            own.unwrap_or(kind.notices),
            length(&brain, "sight_degrees").unwrap_or(kind.sight_degrees),
        );
        all.push(if degrees < 360.0 {
            region("notices", "", Shape::Arc { reach, degrees })
        } else {
            circle("notices", reach)
        });
        let sounds = [("hears", kind.hears_with(own)), ("alarms", kind.alarms_with(own))];
        all.extend(
            sounds.into_iter().filter(|it| it.1 > 0.0).map(|(kind, radius)| circle(kind, radius)),
        );
        all.push(circle("gives_up", kind.gives_up_with(own)));
    }
    all
}

/// An enemy's patterns, or the plain attacks of a player's first weapon.
fn attacks<'a>(
    body: &Gd<Node>,
    rules: &'a Rules,
    kind: Option<&'a Archetype>,
    side_on: bool,
) -> Vec<&'a Id> {
    if let Some(kind) = kind {
        return kind.patterns.iter().flat_map(|it| &it.moves).collect();
    }
    let style = book_of(body).and_then(|it| rules.style(&it.get("style").to_string()).ok());
    let weapon = style.and_then(|style| rules.weapon(style.weapons.first()?).ok());
    let inputs = weapon.iter().flat_map(|it| &it.inputs).filter(|it| side_on || !it.side_on);
    let is_pitched = |id: &&Id| rules.find_move(id).is_ok_and(|it| it.pitch != 0.0);
    let plain = weapon.into_iter().flat_map(|it| it.chain.iter().chain([&it.heavy]));
    plain.chain(inputs.map(|it| &it.r#move).filter(is_pitched)).collect()
}

/// By its arena, or else the project's settings.
fn is_side_on(body: &Gd<Node>) -> bool {
    let arena = ancestors(body).find(|it| it.is_class("BattleArena"));
    arena.map_or_else(|| super::world_settings::setting("view"), |it| it.get("view")).booleanize()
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

fn of_site(site: &Gd<Node>) -> Vec<VarDictionary> {
    let is_flat = site.is_class("Node2D");
    let of = |place: Gd<Node>| match KINDS.iter().find(|(class, _)| place.is_class(*class)) {
        Some((_, kind)) => Vec::from_iter(ground(&place, kind, is_flat)),
        None if place.is_class("BattleSwarm") => swarm(&place).unwrap_or_default(),
        None => Vec::new(),
    };
    site.get_children().iter_shared().flat_map(of).collect()
}

fn circle(kind: &str, radius: f32) -> VarDictionary {
    region(kind, "", Shape::Circle { radius, ahead: 0.0 })
}

fn ground(place: &Gd<Node>, kind: &str, is_flat: bool) -> Option<VarDictionary> {
    let size: Vector2 = place.get("size").try_to().ok()?;
    if size == Vector2::ZERO {
        return Some(circle(kind, place.get("radius").try_to().ok()?));
    }
    // A lane runs the way that a body would face: along X in 2D, and along Z in 3D.
    let (reach, width) = if is_flat { (size.x, size.y) } else { (size.y, size.x) };
    let mut lane = region(kind, "", Shape::Lane { reach, width });
    lane.set("ahead", -reach / 2.0);
    Some(lane)
}

/// At its largest, and all the ground that it may wander over.
fn swarm(place: &Gd<Node>) -> Option<Vec<VarDictionary>> {
    let rules = load_rules(&place.get("data_path").stringify()).ok()?;
    let (_, radius) = rules.swarm(&place.get("swarm").to_string()).ok()?.radius;
    let range: f32 = place.get("roam_range").try_to().ok()?;
    let wanders = range > 0.0 && place.get("route").stringify().is_empty();
    let roams = wanders.then(|| circle("roams", radius + range));
    Some([circle("swarm", radius)].into_iter().chain(roams).collect())
}

fn region(kind: &str, move_id: &str, shape: Shape) -> VarDictionary {
    let (reach, ahead) = match shape {
        Shape::Circle { radius, ahead } => (radius, ahead),
        _ => (shape.reach(), 0.0),
    };
    let (shape, degrees, width) = shape_parts(shape);
    record! {
        "kind": name(kind), "move": name(move_id), "shape": name(shape),
        "reach": reach, "degrees": degrees, "width": width, "ahead": ahead, "pitch": 0.0,
    }
}
