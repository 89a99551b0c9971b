//! Drawing many fighters through one MultiMesh.

mod canvas;
mod figure;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{FighterId, FighterView, Rules};
use slotmap::SecondaryMap;

use self::canvas::Canvas;
use self::figure::{Figure, State};
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor};
use crate::host::{Host, SharedHost};
use crate::inspector::{project_fault, rules_in_project, suggest_each};
use crate::values::{name, optional_id, warnings};

/// The most seconds or metres that a property takes.
const MOST: f64 = 100_000.0;

/// Draws many fighters at once, through its parent: a [MultiMeshInstance2D] or a
/// [MultiMeshInstance3D].
///
/// Give the parent a [MultiMesh] with a mesh, and the fighters' bodies no look of their own. While
/// the game runs, the parent has a copy with an instance for each fighter. A shader finds in
/// INSTANCE_CUSTOM the fighter's state (one of the constants), its progress through that state, a
/// flash that fades after each loss of health, and its share of full health. All but the first run
/// from 0 to 1.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleCrowd {
    /// Only fighters under this node are drawn. Unset, they may be anywhere in the arena.
    #[export]
    #[var(get, set)]
    troops: PhantomVar<Option<Gd<Node>>>,
    /// Only enemies of these kinds are drawn. Empty draws every fighter that has an [EnemyBrain].
    #[export]
    archetypes: Array<StringName>,
    /// How a figure shows the way that it faces. Mirror suits sprites that look to the right.
    #[export_group(name = "Look")]
    #[export(enum = (Turn = 0, Mirror = 1, Fixed = 2))]
    #[var(set)]
    facing_mode: i64,
    /// The instance colour of team 0, team 1 and so on. Any other team is white.
    #[export]
    team_colors: PackedColorArray,
    /// How long the flash takes to fade.
    #[export(range = (0.01, 1.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.2)]
    flash_time: f64,
    /// How long the dead are drawn for.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 2.0)]
    death_time: f64,
    /// Fighters farther than this from the camera, along the ground, are left out. At 0 none is.
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "m"))]
    #[var(set)]
    view_range: f64,
    chosen_troops: Link<Node>,
    /// Every fighter met so far, with a figure if it is one to draw.
    met: SecondaryMap<FighterId, Option<Figure>>,
    /// The archetypes that those were chosen by.
    chosen_by: Array<StringName>,
    /// The host's count of restores that changed handles, when those were met.
    renumberings: u32,
    physics_frame: u64,
    canvas: Option<Canvas>,
    shared: SharedHost,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleCrowd {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| match what {
            NodeNotification::ENTER_TREE if !in_editor() => {
                this.shared = SharedHost::of(&this.to_gd());
                this.canvas = this.base().get_parent().and_then(Canvas::of);
                this.base_mut().set_process_internal(true);
            }
            NodeNotification::EXIT_TREE if !in_editor() => {
                if let Some(it) = this.canvas.take() {
                    Canvas::give_back(it);
                }
                this.shared = SharedHost::default();
                this.met.clear();
            }
            NodeNotification::INTERNAL_PROCESS => this.redraw(),
            _ => {}
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if in_editor() && property.property_name == "archetypes" {
            let all: Vec<_> = rules_in_project().collect();
            suggest_each(property, all.iter().flat_map(|it| it.enemies()).map(|it| &it.id));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_canvas = "It draws through its parent. Make it the child of a MultiMeshInstance2D or a MultiMeshInstance3D.";
        let no_mesh = "It has nothing to draw. Give its parent a MultiMesh, and that a Mesh.";
        let in_scene = match self.base().get_parent().and_then(Canvas::of) {
            Some(canvas) => (!canvas.has_mesh()).then_some(no_mesh),
            None => Some(no_canvas),
        };
        let has = |rules: &Rules, id: &str| rules.enemy(id).is_ok();
        let kinds = self.archetypes.iter_shared().filter_map(|id| optional_id(&id));
        let unknown = kinds.filter_map(|id| project_fault(&id, "enemy", "Archetypes", has));
        warnings(in_scene.map(str::to_owned).into_iter().chain(unknown))
    }
}

#[godot_api]
impl BattleCrowd {
    /// Standing. Its progress goes round once a second, and differs from fighter to fighter.
    #[constant]
    const STATE_IDLE: i64 = State::Idle as i64;
    /// Walking or running. Its progress goes round once for each two metres.
    #[constant]
    const STATE_RUN: i64 = State::Run as i64;
    /// Winding up. It strikes at a progress of 1.
    #[constant]
    const STATE_TELEGRAPH: i64 = State::Telegraph as i64;
    /// In the active part of a move.
    #[constant]
    const STATE_ATTACK: i64 = State::Attack as i64;
    /// In the recovery of a move.
    #[constant]
    const STATE_RECOVERY: i64 = State::Recovery as i64;
    /// In any reaction.
    #[constant]
    const STATE_STAGGER: i64 = State::Stagger as i64;
    /// Dead. Its progress runs over [member death_time].
    #[constant]
    const STATE_DEAD: i64 = State::Dead as i64;
    /// A figure turns: its -Z in 3D, or its +X in 2D, points the way that it faces.
    #[constant]
    const FACING_TURN: i64 = 0;
    /// A figure is mirrored while it faces toward -X.
    #[constant]
    const FACING_MIRROR: i64 = 1;
    /// A figure never turns.
    #[constant]
    const FACING_FIXED: i64 = 2;

    /// Brings the instances up to date now. It does this by itself in each frame.
    #[func]
    fn redraw(&mut self) {
        if !CallSite::of(self, "redraw").is_on_right_thread() {
            return;
        }
        let Some(mut canvas) = self.canvas.take() else { return };
        if canvas.is_visible() {
            self.shared.clone().read(|host| self.draw(host, &mut canvas));
        }
        self.canvas = Some(canvas);
    }

    /// How many fighters it last drew.
    #[func]
    fn get_count(&self) -> i64 {
        self.canvas.as_ref().map_or(0, |canvas| canvas.count() as i64)
    }

    #[func]
    fn get_troops(&self) -> Option<Gd<Node>> {
        self.chosen_troops.get()
    }

    #[func(rename = _set_troops)]
    fn set_troops(&mut self, troops: Option<Gd<Node>>) {
        self.chosen_troops = Link::maybe(troops.as_ref());
        self.met.clear();
    }

    #[func]
    fn set_facing_mode(&mut self, mode: i64) {
        match mode {
            Self::FACING_TURN..=Self::FACING_FIXED => self.facing_mode = mode,
            _ => CallSite::of(self, "facing_mode")
                .fail(format!("{mode} is not FACING_TURN, FACING_MIRROR or FACING_FIXED")),
        }
    }

    #[func]
    fn set_flash_time(&mut self, seconds: f64) {
        if CallSite::of(self, "flash_time").accepts(seconds, 0.01..=MOST) {
            self.flash_time = seconds;
        }
    }

    #[func]
    fn set_death_time(&mut self, seconds: f64) {
        if CallSite::of(self, "death_time").accepts(seconds, 0.0..=MOST) {
            self.death_time = seconds;
        }
    }

    #[func]
    fn set_view_range(&mut self, meters: f64) {
        if CallSite::of(self, "view_range").accepts(meters, 0.0..=MOST) {
            self.view_range = meters;
        }
    }
}

impl BattleCrowd {
    fn draw(&mut self, host: &Host, canvas: &mut Canvas) {
        let cast =
            std::mem::replace(&mut self.renumberings, host.renumberings) != host.renumberings;
        if cast || self.chosen_by != self.archetypes {
            self.chosen_by = self.archetypes.duplicate_shallow();
            self.met.clear();
        }
        let engine = Engine::singleton();
        let frame = engine.get_physics_frames();
        let frames = frame - std::mem::replace(&mut self.physics_frame, frame);
        let smooth = self.base().is_physics_interpolated_and_enabled();
        let between = if smooth { engine.get_physics_interpolation_fraction() as f32 } else { 1.0 };
        let eye = (self.view_range > 0.0).then(|| canvas.eye(host.scale)).flatten();
        let (now, range) = (host.battle.now(), self.view_range as f32);

        canvas.begin();
        for fighter in host.battle.fighters() {
            if !self.met.contains_key(fighter.id()) {
                let figure = self.is_drawn(&fighter, host).then(|| Figure::new(&fighter));
                self.met.insert(fighter.id(), figure);
            }
            let Some(figure) = &mut self.met[fighter.id()] else { continue };
            figure.follow(&fighter, now, frames);
            let feet = figure.feet(between);
            if eye.is_some_and(|eye| eye.distance(riposte_core::Vec2::new(feet.x, feet.z)) > range)
            {
                continue;
            }
            let Some(custom) = figure.custom(&fighter, now, self.flash_time, self.death_time)
            else {
                continue;
            };
            let team = usize::try_from(fighter.team()).ok();
            let color = team.and_then(|team| self.team_colors.as_slice().get(team).copied());
            canvas.add(canvas::Instance {
                feet,
                height: fighter.height(),
                facing: fighter.facing(),
                color: color.unwrap_or(Color::WHITE),
                custom,
            });
        }
        canvas.finish(self.facing_mode, host.scale);
    }

    fn is_drawn(&self, fighter: &FighterView, host: &Host) -> bool {
        let Some(kind) = fighter.archetype() else { return false };
        let is_under = |troops: Gd<Node>| {
            host.fighter_node::<Node>(fighter.id())
                .get()
                .is_some_and(|it| troops.is_ancestor_of(&it))
        };
        (self.archetypes.contains(&name(&kind.id))
            || self.archetypes.iter_shared().all(|id| id.is_empty()))
            && (self.chosen_troops.id().is_none() || self.chosen_troops.get().is_some_and(is_under))
    }
}
