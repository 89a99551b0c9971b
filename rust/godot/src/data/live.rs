//! Reloads a data file into the nodes that use it whenever it is saved, by whatever program.
//! In the editor that refreshes their warnings and drop-downs. Exports have none of this.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use riposte_core::Rules;

use super::{load_rules, resolve};
use crate::engine::node::{descendants, in_editor};

const INTERVAL: Duration = Duration::from_millis(200);
const NEWS_LASTS: Duration = Duration::from_secs(4);

/// Where a file is, when it was written, and its length. Godot's own times are whole seconds.
type Stamp = Option<(String, SystemTime, u64)>;

struct User {
    property: &'static str,
    path: String,
    stale: bool,
    /// A scene that a worker thread is building is left alone until it is in the tree.
    set_on_main_thread: bool,
}

struct File {
    loaded: Stamp,
    /// A file must be the same at two looks running, since a save may be half written.
    last_seen: Stamp,
    good_rules: Option<Arc<Rules>>,
    fault: Option<String>,
    reloaded: Option<Instant>,
}

struct Watched {
    users: BTreeMap<InstanceId, User>,
    files: BTreeMap<String, File>,
    last_look: Option<Instant>,
}

fn watched() -> MutexGuard<'static, Watched> {
    static WATCHED: Mutex<Watched> =
        Mutex::new(Watched { users: BTreeMap::new(), files: BTreeMap::new(), last_look: None });
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stamp(path: &str) -> Stamp {
    let path = resolve(&path.into()).ok()?;
    let real = ProjectSettings::singleton().globalize_path(&path).to_string();
    let facts = std::fs::metadata(real).ok()?;
    Some((path.to_string(), facts.modified().ok()?, facts.len()))
}

/// Notes that a node's property was set to a path. While an edit has left that file broken, this
/// returns the rules still in play and the fault, so that a new wave matches the last.
pub fn watch(
    node: InstanceId,
    property: &'static str,
    path: &GString,
) -> Option<(Arc<Rules>, String)> {
    let (mut all, key) = (watched(), path.to_string());
    all.users.remove(&node);
    if key.is_empty() {
        return None;
    }
    let in_use = all.users.iter().any(|(id, it)| it.path == key && id.lookup_validity());
    let (now, set_on_main_thread) = (stamp(&key), godot::init::is_main_thread());
    all.users.insert(node, User { property, path: key.clone(), stale: false, set_on_main_thread });
    if !all.files.get(&key).is_some_and(|file| in_use || file.loaded == now) {
        let (loaded, last_seen, good_rules) = (now.clone(), now.clone(), load_rules(path).ok());
        all.files.insert(
            key.clone(),
            File { loaded, last_seen, good_rules, fault: None, reloaded: None },
        );
    }
    let file = all.files.get(&key).filter(|file| file.loaded == now)?;
    file.good_rules.clone().zip(file.fault.clone())
}

/// Gives the project's file anew to each node in the tree that names none, when it or the setting
/// has changed.
fn poll_project_file() {
    /// When it was last looked at, what was loaded, and what was seen then.
    static SEEN: Mutex<Option<(Instant, Stamp, Stamp)>> = Mutex::new(None);
    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    if seen.as_ref().is_some_and(|it| it.0.elapsed() < INTERVAL) {
        return;
    }
    let path = super::project_path();
    let now = stamp(&path.to_string()).filter(|_| !path.is_empty());
    let (_, mut loaded, last) = seen.take().unwrap_or((Instant::now(), now.clone(), now.clone()));
    let is_due = now == last && now != loaded && (now.is_some() || in_editor());
    if is_due {
        loaded.clone_from(&now);
    }
    *seen = Some((Instant::now(), loaded, now));
    drop(seen);
    let tree = Engine::singleton().get_main_loop().and_then(|it| it.try_cast::<SceneTree>().ok());
    let Some(root) = tree.and_then(|it| it.get_root()).filter(|_| is_due) else { return };
    let ours = ["Battle", "Combo", "EnemyBrain"];
    let nodes: Vec<_> = descendants(&root.upcast(), "Node").iter_shared().collect();
    for mut node in nodes {
        // An earlier node's signals may have freed it.
        if !node.is_instance_valid() || !ours.iter().any(|it| node.get_class().begins_with(*it)) {
            continue;
        }
        let paths = ["catalog_path", "bestiary_path", "effects_path", "data_path"].into_iter();
        match paths.map(|it| (it, node.get(it))).find(|(_, path)| !path.is_nil()) {
            Some((property, path)) if !path.booleanize() => node.set(property, &path),
            None if node.is_class("BattleFighter") => crate::wiring::rewire_now(node),
            _ => {}
        }
    }
}

pub fn poll() {
    poll_project_file();
    let mut all = watched();
    if all.files.is_empty() || all.last_look.is_some_and(|last| last.elapsed() < INTERVAL) {
        return;
    }
    let Watched { users, files, last_look } = &mut *all;
    *last_look = Some(Instant::now());
    users.retain(|id, _| id.lookup_validity());
    files.retain(|path, _| users.values().any(|user| user.path == *path));
    let mut faults = Vec::new();
    for (path, file) in files.iter_mut() {
        let now = stamp(path);
        let settled = std::mem::replace(&mut file.last_seen, now.clone()) == now;
        // A game plays on without a word when its file is moved or deleted.
        if settled && now != file.loaded && (now.is_some() || in_editor()) {
            file.loaded = now;
            let own = users.iter_mut().filter(|(_, user)| user.path == *path);
            let nodes: Vec<_> = own
                .filter_map(|(&id, user)| {
                    user.stale = true;
                    user.node(id)
                })
                .collect();
            if !in_editor() {
                file.read(path, &nodes);
                faults.extend(file.fault.clone());
            }
        }
    }
    let stale = users.iter().filter(|(_, user)| user.stale);
    let due: Vec<_> =
        stale.filter_map(|(&id, user)| Some((user.node(id)?, user.property))).collect();
    drop(all);
    for fault in faults {
        godot_error!("Riposte keeps the old data in play: {fault}");
    }
    for (mut node, property) in due {
        // An earlier node's signals may have freed it.
        if node.is_instance_valid() {
            let path = node.get(property);
            node.set(property, &path);
        }
    }
}

impl User {
    fn node(&self, id: InstanceId) -> Option<Gd<Node>> {
        let node = Gd::<Node>::try_from_instance_id(id).ok();
        node.filter(|node| self.set_on_main_thread || node.is_inside_tree())
    }
}

impl File {
    fn read(&mut self, path: &str, nodes: &[Gd<Node>]) {
        let name = self.loaded.as_ref().map_or(path, |(name, ..)| name);
        let keeps_enemies = |rules: Arc<Rules>| {
            let brains = nodes.iter().filter(|node| node.is_class("EnemyBrain"));
            let mut kinds = brains.map(|brain| brain.get("archetype").to_string());
            let was_known =
                |id: &str| self.good_rules.as_ref().is_some_and(|it| it.enemy(id).is_ok());
            match kinds.find(|id| was_known(id) && rules.enemy(id).is_err()) {
                Some(id) => Err(format!("{name}: the enemy `{id}` is gone, but one is in play")),
                None => Ok(rules),
            }
        };
        let rules = load_rules(&path.into()).and_then(keeps_enemies);
        self.fault = rules.map(|rules| self.good_rules = Some(rules)).err();
        self.reloaded = Some(Instant::now());
    }
}

/// The fault of each file that an edit has broken.
pub fn faults() -> Vec<String> {
    watched().files.values().filter_map(|file| file.fault.clone()).collect()
}

pub fn just_reloaded() -> Vec<String> {
    let is_recent = |file: &&File| {
        file.fault.is_none() && file.reloaded.is_some_and(|time| time.elapsed() < NEWS_LASTS)
    };
    let all = watched();
    all.files.values().filter(is_recent).filter_map(|file| Some(file.loaded.clone()?.0)).collect()
}
