//! A wave that an encounter takes from a scene of its own. Each attempt instantiates the scene.

use godot::prelude::*;

use super::fights::NewEnemy;
use super::originals::{enemies_under, is_enemy, name_for_good};
use crate::engine::node::Link;

pub struct SceneWave {
    scene: Gd<PackedScene>,
    pub size: u16,
    /// The enemies of the last instance that the encounter has yet to take, by their numbers.
    arrived: Vec<(u16, Link<Node>)>,
}

fn enemies_in(root: &Gd<Node>) -> Vec<Gd<Node>> {
    let mut found = Vec::new();
    if is_enemy(root) {
        found.push(root.clone())
    } else {
        enemies_under(root, &mut found)
    }
    found
}

impl SceneWave {
    pub fn of(scene: Gd<PackedScene>) -> Result<Self, String> {
        let root = scene.can_instantiate().then(|| scene.instantiate()).flatten();
        let size = root.as_ref().map_or(0, |root| enemies_in(root).len() as u16);
        if let Some(it) = root {
            Gd::free(it);
        }
        if size == 0 {
            return Err(format!(
                "\"{}\" has no node with an EnemyBrain under it",
                scene.get_path()
            ));
        }
        Ok(Self { scene, size, arrived: Vec::new() })
    }

    pub fn take_arrived(&mut self, number: u16) -> Option<NewEnemy> {
        let (_, body) = self.arrived.extract_if(.., |it| it.0 == number).next()?;
        Some(NewEnemy { body: body.get().filter(|it| !it.is_queued_for_deletion())?, root: None })
    }

    pub fn scene(&self) -> Gd<PackedScene> {
        self.scene.clone()
    }

    pub fn note_arrived(&mut self, others: Vec<(u16, Link<Node>)>) {
        self.arrived = others;
    }
}

/// An enemy's number in its wave, and its body.
type NumberedEnemy = (u16, Link<Node>);

/// An instance for one enemy, and the others that come with it. Those not `wanted` are left out.
pub fn instantiate(
    scene: &Gd<PackedScene>,
    number: u16,
    identity: &str,
    wanted: impl Fn(u16) -> bool,
) -> Option<(NewEnemy, Vec<NumberedEnemy>)> {
    let (root, mut own, mut others) = (scene.instantiate()?, None, Vec::new());
    for (index, enemy) in (0..).zip(enemies_in(&root)) {
        name_for_good(&enemy, &format!("{identity}/{}", index + 1));
        match index == number {
            true => own = Some(enemy),
            false if wanted(index) => others.push((index, Link::to(&enemy))),
            false => enemy.free(),
        }
    }
    Some((NewEnemy { body: own?, root: Some(root) }, others))
}
