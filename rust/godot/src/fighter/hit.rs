//! BattleHit: one hit, as signals give it to scripts.

use godot::prelude::*;
use riposte_core::{Hit, HitChange};

use super::BattleFighter;
use crate::engine::names;
use crate::engine::node::Link;
use crate::space::{Units, direction};
use crate::values::{name, name_or_empty};

/// One hit on one fighter.
///
/// Before it lands, handlers of [signal BattleFighter.hit_outgoing],
/// [signal BattleArena.hit_pending] and [signal BattleFighter.hit_incoming] can set its
/// [member damage], [member poise] and [member knockback], or [method cancel] it. Other signals
/// give it as it landed, and then it can only be read.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct BattleHit {
    /// Who dealt it. Null for a hazard, or for one that has been freed.
    #[var(get, no_set)]
    attacker: PhantomVar<Option<Gd<BattleFighter>>>,
    /// Whom it reached.
    #[var(get, no_set)]
    target: PhantomVar<Option<Gd<BattleFighter>>>,
    /// The move that dealt it, or empty.
    #[var(rename = move, get = get_move, no_set)]
    move_id: PhantomVar<StringName>,
    /// The combo that the move finished, or empty.
    #[var(get, no_set)]
    combo: PhantomVar<StringName>,
    /// Its element. Empty if it is physical.
    #[var(get, no_set)]
    element: PhantomVar<StringName>,
    /// How it arrived: `swing`, `projectile`, `splash`, `direct`, `hazard` or `touch`.
    #[var(get, no_set)]
    kind: PhantomVar<StringName>,
    /// How the target met it: `none`, `blocked`, `parried`, `dodged`, `invulnerable`, `immune`,
    /// `cancelled`, `wrong_lineage`, `right_lineage`, `lessened` or `stopped`.
    #[var(get, no_set)]
    answer: PhantomVar<StringName>,
    /// The health that it takes, after defence, a guard and armour.
    #[var(get, set)]
    damage: PhantomVar<f64>,
    /// The poise that it takes, if it isn't blocked.
    #[var(get, set)]
    poise: PhantomVar<f64>,
    /// How many metres it pushes a target that it staggers. Negative pulls.
    #[var(get, set)]
    knockback: PhantomVar<f32>,
    /// Whether it killed. Before it lands, whether its [member damage] would.
    #[var(get, no_set)]
    killed: PhantomVar<bool>,
    /// Whether the dice made it critical.
    #[var(get, no_set)]
    critical: PhantomVar<bool>,
    /// Whether the attack was on the beat.
    #[var(get, no_set)]
    on_beat: PhantomVar<bool>,
    /// `light`, `medium` or `heavy`.
    #[var(get, no_set)]
    weight: PhantomVar<StringName>,
    /// The target's feet: a [Vector3] in metres, or a [Vector2] in pixels.
    #[var(get, no_set)]
    position: PhantomVar<Variant>,
    /// Where it touched the target, in the same units.
    #[var(get, no_set)]
    contact: PhantomVar<Variant>,
    /// The target's [BattleShape2D] or [BattleShape3D] that it touched, or null.
    #[var(get, no_set)]
    hurt_shape: PhantomVar<Option<Gd<Node>>>,
    /// The way that it travelled along the ground, or zero.
    #[var(get, no_set)]
    direction: PhantomVar<Vector2>,
    /// The damage of its `move`, and each factor on that by name: `stats`, `level`, `beat`, `power`,
    /// `rank`, `buffs`, `mark`, `element`, `critical`, `defence`, `answer`, `armor` and `script`.
    /// `hit_shape` and `hurt_shape` are there when they aren't 1.
    #[var(get, no_set)]
    breakdown: PhantomVar<VarDictionary>,

    hit: Hit,
    parties: [Link<BattleFighter>; 2],
    shape: Link<Node>,
    units: Units,
    /// What scripts have changed. There is none once it has landed.
    change: Option<HitChange>,
    base: Base<RefCounted>,
}

#[godot_api]
impl BattleHit {
    /// Makes it pass through its target, with no damage, stagger or effect. Its [member answer]
    /// becomes `cancelled`, and no later handler hears of it before it lands.
    #[func]
    fn cancel(&mut self) {
        self.alter("cancel", |change| change.cancel = true);
    }

    #[func]
    fn set_damage(&mut self, value: f64) {
        // A formula that subtracts shouldn't have to stop at 0 itself.
        self.alter("damage", |change| change.damage = Some(if value < 0.0 { 0.0 } else { value }));
    }

    #[func]
    fn set_poise(&mut self, value: f64) {
        self.alter("poise", |change| change.poise = Some(if value < 0.0 { 0.0 } else { value }));
    }

    #[func]
    fn set_knockback(&mut self, value: f32) {
        self.alter("knockback", |change| change.knockback = Some(value));
    }

    #[func]
    pub fn get_attacker(&self) -> Option<Gd<BattleFighter>> {
        self.parties[0].get()
    }

    #[func]
    pub fn get_target(&self) -> Option<Gd<BattleFighter>> {
        self.parties[1].get()
    }

    #[func]
    fn get_move(&self) -> StringName {
        name_or_empty(self.hit.move_id.as_ref())
    }

    #[func]
    fn get_combo(&self) -> StringName {
        name_or_empty(self.hit.combo.as_ref())
    }

    #[func]
    fn get_element(&self) -> StringName {
        name_or_empty(self.hit.element.as_ref())
    }

    #[func]
    fn get_kind(&self) -> StringName {
        name(self.hit.kind.id())
    }

    #[func]
    fn get_answer(&self) -> StringName {
        name(self.hit.answer.id())
    }

    #[func]
    fn get_damage(&self) -> f64 {
        self.hit.breakdown.total()
    }

    #[func]
    fn get_poise(&self) -> f64 {
        self.hit.poise
    }

    #[func]
    fn get_knockback(&self) -> f32 {
        self.hit.knockback
    }

    #[func]
    fn get_killed(&self) -> bool {
        match self.get_target().filter(|_| self.change.is_some()) {
            Some(target) => target.bind().look(|it| it.would_die_of(self.get_damage())),
            None => self.hit.killed,
        }
    }

    #[func]
    fn get_critical(&self) -> bool {
        self.hit.critical
    }

    #[func]
    fn get_on_beat(&self) -> bool {
        self.hit.on_beat
    }

    #[func]
    fn get_weight(&self) -> StringName {
        name(self.hit.weight.id())
    }

    #[func]
    fn get_position(&self) -> Variant {
        self.units.vector(self.hit.position)
    }

    #[func]
    fn get_contact(&self) -> Variant {
        self.units.vector(self.hit.contact)
    }

    #[func]
    fn get_hurt_shape(&self) -> Option<Gd<Node>> {
        self.shape.get()
    }

    #[func]
    fn get_direction(&self) -> Vector2 {
        direction(self.hit.direction)
    }

    #[func]
    fn get_breakdown(&self) -> VarDictionary {
        let mut factors = VarDictionary::new();
        for (key, factor) in self.hit.named_factors() {
            factors.set(&names::key(key), factor);
        }
        factors
    }
}

impl BattleHit {
    /// `parties` are the attacker and the target.
    pub fn landed(
        hit: Hit,
        parties: [Link<BattleFighter>; 2],
        shape: Link<Node>,
        units: Units,
    ) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            attacker: PhantomVar::default(),
            target: PhantomVar::default(),
            move_id: PhantomVar::default(),
            combo: PhantomVar::default(),
            element: PhantomVar::default(),
            kind: PhantomVar::default(),
            answer: PhantomVar::default(),
            damage: PhantomVar::default(),
            poise: PhantomVar::default(),
            knockback: PhantomVar::default(),
            killed: PhantomVar::default(),
            critical: PhantomVar::default(),
            on_beat: PhantomVar::default(),
            weight: PhantomVar::default(),
            position: PhantomVar::default(),
            contact: PhantomVar::default(),
            hurt_shape: PhantomVar::default(),
            direction: PhantomVar::default(),
            breakdown: PhantomVar::default(),
            hit,
            parties,
            shape,
            units,
            change: None,
            base,
        })
    }

    /// Lets scripts change it, until [`Self::close`].
    pub fn open(&mut self) {
        self.change = Some(HitChange::default());
    }

    pub fn close(&mut self) -> HitChange {
        self.hit.killed = self.get_killed();
        self.change.take().unwrap_or_default()
    }

    pub fn is_cancelled(&self) -> bool {
        self.change.is_some_and(|it| it.cancel)
    }

    pub fn core(&self) -> &Hit {
        &self.hit
    }

    fn alter(&mut self, member: &'static str, alter: impl FnOnce(&mut HitChange)) {
        let Some(mut change) = self.change else {
            return godot_error!(
                "BattleHit.{member}: the hit has landed. Change it in hit_outgoing, hit_pending or \
                 hit_incoming, before any await"
            );
        };
        alter(&mut change);
        match change.check() {
            Ok(()) => {
                change.apply_to(&mut self.hit);
                self.change = Some(change);
            }
            Err(cause) => godot_error!("BattleHit.{member}: {cause}"),
        }
    }
}
