//! Where things are: areas, the search for neighbours, and what the battle asks of the world.

mod area;
mod crowd;
mod grid;
mod navigation;
mod sight;
mod site;
mod world;

pub use area::*;
pub(crate) use crowd::*;
pub(crate) use grid::*;
pub use navigation::*;
pub use site::*;
pub use world::*;
