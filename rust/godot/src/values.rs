//! The core's values as Godot's.

use godot::prelude::*;
use riposte_core::{
    Area, Breakdown, Error, Hit, Id, Key, Keys, Micros, ProjectileView, Shape, Threat, Vec2, Vec3,
};

pub use crate::names::name;

/// A Dictionary with String keys, from values of any Godot type.
macro_rules! record {
    ($($key:literal: $value:expr),* $(,)?) => {{
        let mut record = godot::builtin::VarDictionary::new();
        $(record.set(&$crate::names::key($key), &godot::meta::ToGodot::to_variant(&$value));)*
        record
    }};
}
pub(crate) use record;

pub fn name_or_empty(id: Option<&Id>) -> StringName {
    id.map(|id| name(id)).unwrap_or_default()
}

pub fn names<'a>(ids: impl IntoIterator<Item = &'a Id>) -> Array<StringName> {
    ids.into_iter().map(|id| name(id)).collect()
}

pub fn text(text: &str) -> GString {
    text.into()
}

pub fn color((red, green, blue): (u8, u8, u8)) -> Color {
    Color::from_rgba8(red, green, blue, 255)
}

pub fn warnings(found: impl IntoIterator<Item = impl AsRef<str>>) -> PackedStringArray {
    found.into_iter().map(|warning| text(warning.as_ref())).collect()
}

/// Makes an id's property a drop-down of what the data has, which still takes typing.
pub fn suggest<'a>(
    property: &mut godot::register::info::PropertyInfo,
    ids: impl Iterator<Item = &'a Id>,
) {
    property.hint_info.hint = godot::register::info::PropertyHint::ENUM_SUGGESTION;
    property.hint_info.hint_string = text(&ids.map(Id::as_str).collect::<Vec<_>>().join(","));
}

pub fn key_from(number: i64) -> Result<Key, String> {
    let key = usize::try_from(number).ok().and_then(|index| Key::ALL.get(index));
    key.copied().ok_or_else(|| {
        format!("{number} is not a key; use ComboTracker.LIGHT_KEY, HEAVY_KEY, DODGE_KEY, JUMP_KEY or GUARD_KEY")
    })
}

pub fn time_from(what: &'static str, seconds: f64, least: f64, most: f64) -> Result<Micros, Error> {
    Error::check_range(what, seconds, least..=most).map(Micros::from_seconds)
}

pub fn steps(keys: Keys) -> Array<VarDictionary> {
    keys.iter().map(|(key, on_beat)| record! { "key": key as i64, "on_beat": on_beat }).collect()
}

pub fn direction(direction: Vec2) -> Vector2 {
    Vector2::new(direction.x, direction.y)
}

pub fn vector3(point: Vec3) -> Vector3 {
    Vector3::new(point.x, point.y, point.z)
}

pub fn point3(point: Vector3) -> Vec3 {
    Vec3::new(point.x, point.y, point.z)
}

/// How the core's metres appear in a scene.
#[derive(Clone, Copy)]
pub enum Units {
    Meters,
    /// So many to the metre, seen from above.
    Pixels(f32),
}

impl Units {
    pub fn vector(self, vector: Vec3) -> Variant {
        match self {
            Self::Meters => vector3(vector).to_variant(),
            Self::Pixels(scale) => (Vector2::new(vector.x, vector.z) * scale).to_variant(),
        }
    }

    /// A position that a script passed.
    pub fn point(self, value: &Variant) -> Result<Vec3, String> {
        let (point, wanted) = match self {
            Self::Meters => (value.try_to().map(point3), "Vector3"),
            Self::Pixels(scale) => {
                (value.try_to().map(|it: Vector2| Vec3::new(it.x, 0.0, it.y) / scale), "Vector2")
            }
        };
        point.map_err(|_| format!("the position must be a {wanted}, not {value}"))
    }

    pub fn length(self, meters: f32) -> f32 {
        match self {
            Self::Meters => meters,
            Self::Pixels(scale) => meters * scale,
        }
    }

    pub fn hit(self, hit: &Hit, attacker: Variant, target: Variant) -> VarDictionary {
        let Breakdown { base, level, beat, power, rank, buffs, mark, answer, armor, .. } =
            hit.breakdown;
        record! {
            "attacker": attacker,
            "target": target,
            "move": name_or_empty(hit.move_id.as_ref()),
            "combo": name_or_empty(hit.combo.as_ref()),
            "element": name_or_empty(hit.element.as_ref()),
            "kind": name(hit.kind.id()),
            "answer": name(hit.answer.id()),
            "damage": hit.breakdown.total(),
            "killed": hit.killed,
            "on_beat": hit.on_beat,
            "weight": name(hit.weight.id()),
            "position": self.vector(hit.position),
            "direction": direction(hit.direction),
            "breakdown": record! {
                "move": base, "level": level, "beat": beat, "power": power, "rank": rank,
                "buffs": buffs, "mark": mark, "answer": answer, "armor": armor,
            },
        }
    }

    pub fn projectile(self, projectile: &ProjectileView) -> VarDictionary {
        record! {
            "id": projectile.id,
            "look": name(&projectile.look),
            "move": name(&projectile.move_id),
            "position": self.vector(projectile.position),
            "velocity": self.vector(projectile.velocity),
            "radius": self.length(projectile.radius),
            "team": projectile.team,
            "height": projectile.position.y,
        }
    }

    pub fn attack_area(self, threat: &Threat, area: Area) -> VarDictionary {
        let (shape, degrees, width) = match area.shape {
            Shape::Arc { degrees, .. } => ("arc", degrees, 0.0),
            Shape::Lane { width, .. } => ("lane", 0.0, width),
            _ => ("circle", 360.0, 0.0),
        };
        record! {
            "shape": name(shape),
            "origin": self.vector(area.origin),
            "direction": direction(area.direction),
            "reach": self.length(area.shape.reach()),
            "degrees": degrees,
            "width": self.length(width),
            "phase": name(threat.phase.id()),
            "progress": threat.progress,
        }
    }
}
