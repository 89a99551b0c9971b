//! Turning a 3D body, and keeping whatever tilt and scale it has.

use riposte_core::{Vec2, Vec3};

/// More than a round trip through a parent's transform changes a basis by.
const ROUNDING: f32 = 4e-6;

/// A `Transform3D`, in maths that is compiled inline.
#[repr(C)]
pub struct Placement {
    pub basis: Rows,
    pub origin: Vec3,
}

impl Placement {
    pub const NOWHERE: Self = Self { basis: Rows([Vec3::NAN; 3]), origin: Vec3::NAN };
}

/// A body's tilt and scale, without its turn. Turning this afresh each time lets no error build up.
pub enum Posture {
    /// With one scale for all its axes, as most have.
    Upright(f32),
    Other(Box<Rows>),
}

impl Posture {
    pub fn of(basis: Rows) -> Self {
        let (points, scale) = (basis.pointing(), basis.0[1].y);
        let unturned = basis.turned(Vec2::new(-points.x, points.y));
        match points != Vec2::ZERO && Self::Upright(scale).turned(points).is_near(basis) {
            true => Self::Upright(scale),
            false => Self::Other(Box::new(unturned)),
        }
    }

    /// The basis with which -Z points this way.
    #[inline(always)]
    pub fn turned(&self, way: Vec2) -> Rows {
        match *self {
            Self::Upright(scale) => {
                let Vec2 { x: sin, y: cos } =
                    -scale * if way == Vec2::ZERO { Vec2::NEG_Y } else { way };
                Rows([
                    Vec3::new(cos, 0.0, sin),
                    Vec3::new(0.0, scale, 0.0),
                    Vec3::new(-sin, 0.0, cos),
                ])
            }
            Self::Other(ref rows) => rows.turned(way),
        }
    }

    /// Whether a basis is this one, turned that way. It mostly comes back just as it was set, which is
    /// quicker to tell than that it is near.
    #[inline(always)]
    pub fn is_turned(&self, way: Vec2, basis: &Rows) -> bool {
        (matches!(self, Self::Upright(_)) && self.turned(way).has_bits_of(basis))
            || self.is_nearly_turned(way, basis)
    }

    #[inline(never)]
    fn is_nearly_turned(&self, way: Vec2, basis: &Rows) -> bool {
        self.turned(way).is_near(*basis)
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Rows([Vec3; 3]);

impl Rows {
    /// The way that -Z points on the ground, or zero.
    pub fn pointing(self) -> Vec2 {
        Vec2::new(-self.0[0].z, -self.0[2].z).normalize_or_zero()
    }

    /// By the turn about the vertical that takes -Z to `facing`.
    #[inline(always)]
    fn turned(self, facing: Vec2) -> Self {
        let ([x, y, z], cos, sin) = (self.0, -facing.y, -facing.x);
        if facing == Vec2::ZERO { self } else { Self([x * cos + z * sin, y, z * cos - x * sin]) }
    }

    #[inline(always)]
    fn has_bits_of(self, other: &Self) -> bool {
        let off = |a: f32, b: f32| a.to_bits() ^ b.to_bits();
        let row = |a: Vec3, b: Vec3| off(a.x, b.x) | off(a.y, b.y) | off(a.z, b.z);
        row(self.0[0], other.0[0]) | row(self.0[1], other.0[1]) | row(self.0[2], other.0[2]) == 0
    }

    fn is_near(self, other: Self) -> bool {
        let gap = |row: usize| self.0[row].distance_squared(other.0[row]);
        gap(0) + gap(1) + gap(2) <= ROUNDING * ROUNDING
    }
}
