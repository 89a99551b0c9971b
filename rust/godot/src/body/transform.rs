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

/// A body's basis, as it was last seen or set.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Orientation {
    pub basis: Rows,
    /// Its tilt and scale alone. Turning this afresh each time lets no error build up.
    unturned: Rows,
}

impl Orientation {
    pub fn of(basis: Rows) -> Self {
        let points = basis.pointing();
        let unturned = basis.turned(Vec2::new(-points.x, points.y));
        Self { basis: unturned.turned(points), unturned }
    }

    #[inline(always)]
    pub fn point(&mut self, way: Vec2) {
        self.basis = self.unturned.turned(way);
    }
}

#[derive(Clone, Copy, Default)]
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
    pub fn is_near(self, other: Self) -> bool {
        let gap = |row: usize| self.0[row].distance_squared(other.0[row]);
        gap(0) + gap(1) + gap(2) <= ROUNDING * ROUNDING
    }
}
