//! The core's values as Godot's, and back.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use riposte_core::{
    Area, Error, Grip, Id, Key, Keys, Lineage, Meta, Micros, Move, ProjectileView, Rules, Shape,
    Step, Threat,
};

pub use crate::engine::names::name;
use crate::space::{Units, direction};

/// A Dictionary with String keys, from values of any Godot type.
macro_rules! record {
    ($($key:literal: $value:expr),* $(,)?) => {{
        let mut record = godot::builtin::VarDictionary::new();
        $(record.set(&$crate::engine::names::key($key), &godot::meta::ToGodot::to_variant(&$value));)*
        record
    }};
}
pub(crate) use record;

/// Nothing for a plain move.
pub fn form(rules: &Rules, form: &Move) -> Option<VarDictionary> {
    let lineage = rules.lineage(form.lineage.as_ref()?).ok()?;
    let counter = rules.counter_to::<Lineage>(&lineage.id)?;
    Some(record! {
        "id": name(&form.id),
        "name": text(&form.name),
        "lineage": name(&lineage.id),
        "counter": name(&counter.id),
        "reason": text(&counter.reason),
        "color": color(lineage.color),
        "counter_color": color(counter.color),
        "ultimate": form.ultimate,
    })
}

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

pub fn id_of(id: &StringName) -> Id {
    id.to_string().into()
}

pub fn optional_id(id: &StringName) -> Option<Id> {
    Some(id_of(id)).filter(|id| !id.is_empty())
}

/// Without the empty ones, since a row that was just added in the inspector is empty.
pub fn ids_of(list: &PackedStringArray) -> Vec<Id> {
    list.as_slice().iter().filter(|id| !id.is_empty()).map(|id| id.to_string().into()).collect()
}

/// The variant of one of the core's enums that a script named.
pub fn one_of<T: Copy>(
    what: &str,
    given: &StringName,
    all: &[T],
    id: fn(T) -> &'static str,
) -> Result<T, String> {
    let given = given.to_string();
    all.iter().copied().find(|&it| id(it) == given).ok_or_else(|| {
        let ids: Vec<_> = all.iter().copied().map(id).collect();
        format!("unknown {what} \"{given}\"; expected one of {}", ids.join(", "))
    })
}

pub fn key_from(number: i64) -> Result<Key, String> {
    usize::try_from(number).ok().and_then(Key::from_repr).ok_or_else(|| {
        format!(
            "{number} is not a key; use ComboTracker.LIGHT_KEY and the like, or ComboBook.get_key"
        )
    })
}

pub fn time_from(what: &'static str, seconds: f64, least: f64, most: f64) -> Result<Micros, Error> {
    Error::check_range(what, seconds, least..=most).map(Micros::from_seconds)
}

pub fn steps(keys: Keys) -> Array<VarDictionary> {
    let describe = |step: Step| {
        let digits: String = step.motion.digits().map(|it| it.to_string()).collect();
        let directions: Array<StringName> = step.directions().map(|it| name(it.id())).collect();
        record! {
            "key": step.key as i64,
            "on_beat": step.on_beat,
            "text": step.timed(false).to_string(),
            "with": step.with.map_or(-1, |it| it as i64),
            "directions": directions,
            "motion": digits,
            "charged": step.motion.is_charged,
            "hold": step.grip == Grip::Hold,
            "release": step.grip == Grip::Release,
        }
    };
    keys.iter().map(describe).collect()
}

/// A shape's name, degrees and width.
pub fn shape_parts(shape: Shape) -> (&'static str, f32, f32) {
    match shape {
        Shape::Arc { degrees, .. } => ("arc", degrees, 0.0),
        Shape::Lane { width, .. } => ("lane", 0.0, width),
        _ => ("circle", 360.0, 0.0),
    }
}

impl Units {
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
        let (shape, degrees, width) = shape_parts(area.shape);
        record! {
            "shape": name(shape),
            "origin": self.vector(area.origin),
            "direction": direction(area.direction),
            "pitch": area.pitch,
            "reach": self.length(area.shape.reach()),
            "degrees": degrees,
            "width": self.length(width),
            "phase": name(threat.phase.id()),
            "progress": threat.progress,
        }
    }
}

/// A Dictionary property that also takes a typed one, on which a `VarDictionary`'s setter aborts.
#[derive(Clone, Debug, GodotConvert)]
#[godot(transparent)]
pub struct LooseDictionary(AnyDictionary);

impl godot::register::property::SimpleVar for LooseDictionary {}

impl godot::register::property::Export for LooseDictionary {}

impl From<VarDictionary> for LooseDictionary {
    fn from(dictionary: VarDictionary) -> Self {
        Self(dictionary.upcast_any_dictionary())
    }
}

impl LooseDictionary {
    pub fn copy(&self) -> Self {
        Self(self.0.duplicate_shallow())
    }

    pub fn read_only(&self) -> Self {
        Self(self.0.duplicate_shallow().into_read_only())
    }
}

/// A move's own data, as the Godot value nearest to it.
pub fn meta(value: &Meta) -> Variant {
    match value {
        Meta::Bool(it) => it.to_variant(),
        Meta::Char(it) => it.to_string().to_variant(),
        Meta::String(it) => it.to_variant(),
        Meta::Bytes(it) => PackedByteArray::from(&it[..]).to_variant(),
        Meta::Number(it) => value
            .clone()
            .into_rust::<i64>()
            .map_or(it.into_f64().to_variant(), |it| it.to_variant()),
        Meta::Option(it) => it.as_deref().map(meta).unwrap_or_default(),
        Meta::Seq(all) => all.iter().map(meta).collect::<VarArray>().to_variant(),
        Meta::Map(all) => {
            let mut record = VarDictionary::new();
            for (key, value) in all.iter() {
                record.set(&meta(key), &meta(value));
            }
            record.to_variant()
        }
        Meta::Unit => Variant::nil(),
    }
}

pub fn record_of<'a>(all: impl IntoIterator<Item = (&'a Id, Variant)>) -> VarDictionary {
    let mut record = VarDictionary::new();
    for (key, value) in all {
        record.set(key.as_str(), &value);
    }
    record
}

impl Default for LooseDictionary {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

impl std::ops::Deref for LooseDictionary {
    type Target = AnyDictionary;

    fn deref(&self) -> &AnyDictionary {
        &self.0
    }
}
