//! Reading a navigation map. The server doesn't give polygons back, so they come from the node that
//! owns each region. The calls are by name, because gdext binds navigation only with all of Godot's
//! experimental API.

use std::collections::HashMap;
use std::hash::Hasher;

use godot::classes::Engine;
use godot::prelude::*;
use riposte_core::{Affine3A, NavLink, NavPolygon, Vec3};

use crate::engine::names::name;
use crate::engine::raw::{living, methods};
use crate::space::{Scale, from_flat, point_from, point3, transform3};

methods! {
    FLAT_VERSION: "NavigationServer2D", "map_get_iteration_id", 2198884583;
    SOLID_VERSION: "NavigationServer3D", "map_get_iteration_id", 2198884583;
}

pub struct Server(Gd<Object>, bool);

#[derive(Default)]
pub struct Source {
    pub polygons: Vec<NavPolygon>,
    pub links: Vec<NavLink>,
    pub margin: f32,
}

impl Source {
    pub fn hash(&self) -> u32 {
        let mut hasher = rustc_hash::FxHasher::default();
        let polygons = self.polygons.iter().map(|it| (&it.corners[..], it.layers, it.cost));
        let links = self
            .links
            .iter()
            .map(|it| (&it.ends[..], it.layers, if it.both_ways { it.cost } else { -it.cost }));
        for (points, layers, cost) in polygons.chain(links) {
            let numbers = points.iter().flat_map(|it| it.to_array()).chain([cost, self.margin]);
            numbers.map(f32::to_bits).chain([layers]).for_each(|it| hasher.write_u32(it));
        }
        hasher.finish() as u32
    }
}

fn call<T: FromGodot>(object: &Gd<Object>, method: &str, args: &[Variant]) -> Option<T> {
    object.clone().call(&name(method), args).try_to().ok()
}

impl Server {
    /// An engine may be built without one.
    pub fn of(is_flat: bool) -> Option<Self> {
        let singleton = name(if is_flat { "NavigationServer2D" } else { "NavigationServer3D" });
        let engine = Engine::singleton();
        Some(Self(
            engine.has_singleton(&singleton).then(|| engine.get_singleton(&singleton))??,
            is_flat,
        ))
    }

    fn ask<T: FromGodot>(&self, method: &str, of: Rid) -> Option<T> {
        call(&self.0, method, vslice![of])
    }

    pub fn has_map(&self, map: Rid) -> bool {
        call::<Array<Rid>>(&self.0, "get_maps", &[]).is_some_and(|it| it.contains(map))
    }

    /// It is asked in every step.
    pub fn version_of(&self, map: Rid) -> i64 {
        let (method, mut version) = (if self.1 { &FLAT_VERSION } else { &SOLID_VERSION }, 0_i64);
        // SAFETY: it takes a RID, and returns an integer.
        unsafe {
            method.call(living(self.0.instance_id_unchecked()), &map, (&raw mut version).cast());
        }
        version
    }

    pub fn read(&self, map: Rid, scale: Scale) -> Source {
        let all = |method| {
            Vec::from_iter(self.ask::<Array<Rid>>(method, map).unwrap_or_default().iter_shared())
        };
        let (mut source, mut shapes) = (Source::default(), HashMap::new());
        for (number, region) in all("map_get_regions").into_iter().enumerate() {
            self.add_region(region, number as u32, scale, &mut shapes, &mut source);
        }
        source.links =
            all("map_get_links").into_iter().filter_map(|it| self.link(it, scale)).collect();
        if self.ask("map_get_use_edge_connections", map) == Some(true) {
            let meter = if self.1 { scale.pixels_per_meter } else { 1.0 };
            source.margin = self.ask("map_get_edge_connection_margin", map).unwrap_or(0.0) / meter;
        }
        source
    }

    fn link(&self, link: Rid, scale: Scale) -> Option<NavLink> {
        let point = |method| point_from(&self.ask(method, link)?, scale);
        self.ask::<bool>("link_get_enabled", link)?.then_some(NavLink {
            ends: [point("link_get_start_position")?, point("link_get_end_position")?],
            both_ways: self.ask("link_is_bidirectional", link)?,
            layers: self.ask("link_get_navigation_layers", link)?,
            cost: self.ask("link_get_travel_cost", link)?,
        })
    }

    /// `shapes` keeps the polygons of each resource, which a thousand tiles may share.
    fn add_region(
        &self,
        region: Rid,
        number: u32,
        scale: Scale,
        shapes: &mut HashMap<InstanceId, Vec<Vec<Vec3>>>,
        source: &mut Source,
    ) -> Option<()> {
        self.ask::<bool>("region_get_enabled", region)?.then_some(())?;
        let owner = InstanceId::try_from_i64(self.ask("region_get_owner_id", region)?)?;
        let owner = Gd::<Object>::try_from_instance_id(owner).ok()?;
        let (layers, cost) = (
            self.ask("region_get_navigation_layers", region)?,
            self.ask("region_get_travel_cost", region)?,
        );
        let placed: Variant = self.ask("region_get_transform", region)?;
        let (transform, origin): (Affine3A, _) = match placed.try_to::<Transform2D>() {
            Ok(flat) => (scale.transform(flat), flat.origin.to_variant()),
            Err(_) => placed
                .try_to()
                .map(|it: Transform3D| (transform3(it), it.origin.to_variant()))
                .ok()?,
        };
        let touches_walls = owner.is_class("TileMapLayer");
        let mesh = match () {
            _ if touches_walls => tile_polygon(&owner, origin, layers),
            _ if owner.is_class("GridMap") => cell_mesh(&owner, origin),
            _ => owner
                .get(if self.1 { "navigation_polygon" } else { "navigation_mesh" })
                .try_to()
                .ok(),
        }?;
        let polygons = shapes
            .entry(mesh.instance_id())
            .or_insert_with(|| polygons_of(&mesh, scale).unwrap_or_default());
        source.polygons.extend(polygons.iter().map(|it| {
            let corners = it.iter().map(|&it| transform.transform_point3(it)).collect();
            NavPolygon { corners, layers, cost, region: number, touches_walls }
        }));
        Some(())
    }
}

fn cell_at(grid: &Gd<Object>, point: Variant) -> Option<Variant> {
    call(grid, "local_to_map", &[call(grid, "to_local", &[point])?])
}

fn tile_polygon(layer: &Gd<Object>, origin: Variant, layers: u32) -> Option<Gd<Object>> {
    let cell = [cell_at(layer, origin)?];
    let (tile, set): (Gd<Object>, Gd<Object>) =
        (call(layer, "get_cell_tile_data", &cell)?, call(layer, "get_tile_set", &[])?);
    let flips = ["is_cell_flipped_h", "is_cell_flipped_v", "is_cell_transposed"]
        .map(|it| call(layer, it, &cell) == Some(true));
    let all = 0..call::<i32>(&set, "get_navigation_layers_count", &[])?;
    let mut own =
        all.filter(|&it| call(&set, "get_navigation_layer_layers", vslice![it]) == Some(layers));
    own.find_map(|it| {
        call(&tile, "get_navigation_polygon", vslice![it, flips[0], flips[1], flips[2]])
    })
}

fn cell_mesh(grid: &Gd<Object>, origin: Variant) -> Option<Gd<Object>> {
    let item =
        call::<i32>(grid, "get_cell_item", &[cell_at(grid, origin)?]).filter(|&it| it >= 0)?;
    call(&call(grid, "get_mesh_library", &[])?, "get_item_navigation_mesh", vslice![item])
}

fn polygons_of(mesh: &Gd<Object>, scale: Scale) -> Option<Vec<Vec<Vec3>>> {
    let vertices: Variant = call(mesh, "get_vertices", &[])?;
    // A conversion would turn either kind of array into the other.
    let vertices: Vec<_> = match vertices.get_type() == VariantType::PACKED_VECTOR3_ARRAY {
        true => {
            vertices.to::<PackedVector3Array>().as_slice().iter().map(|&it| point3(it)).collect()
        }
        false => {
            let flat = vertices.try_to::<PackedVector2Array>().ok()?;
            flat.as_slice().iter().map(|&it| from_flat(it, scale)).collect()
        }
    };
    let polygon = |number: i32| {
        let corners: PackedInt32Array = call(mesh, "get_polygon", vslice![number])?;
        corners.as_slice().iter().map(|&it| vertices.get(it as usize).copied()).collect()
    };
    Some((0..call(mesh, "get_polygon_count", &[])?).filter_map(polygon).collect())
}
