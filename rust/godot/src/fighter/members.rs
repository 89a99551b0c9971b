//! BattleFighter's constants, signals and accessors, which gdext needs in one block.

use riposte_core::{Pool, Vec2, WeightClass};

use super::settings::unless_zero;
// With the items that gdext generates beside the struct.
use super::*;
use crate::engine::call::CallSite;
use crate::engine::node::{sibling, unbound};
use crate::space::direction;
use crate::values::{name, name_or_empty, optional_id};

#[godot_api(no_typed_signals)]
impl BattleFighter {
    /// The archetype's weight, or light.
    #[constant]
    const WEIGHT_AUTO: i64 = 0;
    /// It can be launched.
    #[constant]
    const WEIGHT_LIGHT: i64 = 1;
    /// It can't be launched, and is pushed less.
    #[constant]
    const WEIGHT_HEAVY: i64 = 2;
    /// It is hardly pushed, and SUNDER costs it poise.
    #[constant]
    const WEIGHT_BOSS: i64 = 3;

    /// The figure's face is found by itself.
    #[constant]
    const FRONT_AUTO: i64 = 0;
    /// It faces -Z, or right.
    #[constant]
    const FRONT_FORWARD: i64 = 1;
    /// It faces +Z, or left.
    #[constant]
    const FRONT_BACK: i64 = 2;

    /// A move began its windup.
    #[signal]
    fn move_started(move_id: StringName);
    /// A move began its active part.
    #[signal]
    fn move_activated(move_id: StringName);
    /// A move is over. It is completed if its active part ran out.
    #[signal]
    fn move_ended(move_id: StringName, completed: bool);
    /// It suffered damage, by a blow or a tick. `attacker` may be null.
    #[signal]
    fn damaged(amount: f64, attacker: Option<Gd<BattleFighter>>);
    /// It regained health.
    #[signal]
    fn healed(amount: f64);
    /// It was interrupted by a reaction.
    #[signal]
    fn staggered();
    /// Follows `staggered`, and names the reaction.
    #[signal]
    fn reacted(reaction: StringName);
    /// A blow knocked it back or launched it. `impulse` is a [Vector2] or a [Vector3] that throws a
    /// rigid body about as far. While nothing is connected, a rigid parent is given it.
    #[signal]
    fn pushed(impulse: Variant);
    /// Its move struck something from the air, and it sprang off that.
    #[signal]
    fn bounced();
    /// Its health ran out.
    #[signal]
    fn died();
    /// Takes the place of `died` in a replay. Show the death, but free nothing: the fighter may be
    /// alive when the replay ends.
    #[signal]
    fn died_in_replay();
    /// It lives again.
    #[signal]
    fn revived();
    /// One of its hits is about to land, and can still be changed. This comes first, then the
    /// arena's [signal BattleArena.hit_pending], and then the target's [signal hit_incoming].
    #[signal]
    fn hit_outgoing(hit: Gd<BattleHit>);
    /// A hit is about to land on it or its guard, and can still be changed or cancelled.
    #[signal]
    fn hit_incoming(hit: Gd<BattleHit>);
    /// One of its hits reached someone, whatever the answer.
    #[signal]
    fn hit_dealt(hit: Gd<BattleHit>);
    /// A hit reached it, whatever the answer.
    #[signal]
    fn hit_taken(hit: Gd<BattleHit>);
    /// What [method get_stat] gives has changed, for whatever cause. A stat that regenerates
    /// changes at every step.
    #[signal]
    fn stat_changed(stat: StringName, value: f64);
    /// A key joined the string. `miss` is the seconds that it was late, or negative if early.
    #[signal]
    fn key_judged(key: i64, on_beat: bool, miss: f64);
    /// A key, or with -1 a special, was not taken. The reason is `busy`, `stamina`, `mana`,
    /// `special_points`, `guard_broken`, `cooldown`, `rooted`, `silenced`, `dead`, or the id of a
    /// stat that the move costs.
    #[signal]
    fn press_refused(key: i64, reason: StringName);
    /// A press from now on is on the beat.
    #[signal]
    fn beat_opened();
    /// A dodge began.
    #[signal]
    fn dodge_started();
    /// A jump began.
    #[signal]
    fn jumped();
    /// It came down from a jump, a fall, a plunge or a launch.
    #[signal]
    fn landed();
    /// Its guard went up.
    #[signal]
    fn guard_raised();
    /// Its guard broke.
    #[signal]
    fn guard_broken();
    /// A held heavy attack reached a stage, from 1.
    #[signal]
    fn charge_reached(stage: i64);
    /// It drew another weapon.
    #[signal]
    fn weapon_changed(weapon: StringName);
    /// A combo's finisher hit, or healed, and was recorded so in the book.
    #[signal]
    fn finisher_landed(id: StringName);
    /// The count of blows landed in a row rose, or fell to 0.
    #[signal]
    fn hit_count_changed(count: i64);
    /// Its elemental armour lost `amount`. `factor` is how well the element did: 2 if it beats
    /// the armour's.
    #[signal]
    fn armor_worn(amount: f64, factor: f64);
    /// Its elemental armour is gone.
    #[signal]
    fn armor_broken();
    /// A trigger acted in an effect that it wears, or that lasts on it.
    #[signal]
    fn passive_triggered(effect: StringName);

    #[func]
    pub(super) fn set_passives(&mut self, value: PackedStringArray) {
        self.passives = value;
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_stats(&self) -> LooseDictionary {
        self.numbers_of(&self.stats)
    }

    #[func]
    pub(super) fn set_stats(&mut self, value: LooseDictionary) {
        self.set_numbers("stats", |it| &mut it.stats, value);
    }

    #[func]
    pub(super) fn get_damage_taken(&self) -> LooseDictionary {
        self.numbers_of(&self.damage_taken)
    }

    #[func]
    pub(super) fn set_damage_taken(&mut self, value: LooseDictionary) {
        self.set_numbers("damage_taken", |it| &mut it.damage_taken, value);
    }

    #[func]
    pub(super) fn get_immunities(&self) -> PackedStringArray {
        self.setup.immunities.iter().map(|it| GString::from(it.as_str())).collect()
    }

    #[func]
    pub(super) fn set_immunities(&mut self, value: PackedStringArray) {
        let tags = value.as_slice().iter().map(|it| it.to_string().into()).collect();
        self.configure("immunities", |setup| setup.immunities = tags);
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_four_way(&self) -> bool {
        self.setup.four_way
    }

    #[func]
    pub(super) fn set_four_way(&mut self, value: bool) {
        self.configure("four_way", |setup| setup.four_way = value);
    }

    #[func]
    pub(super) fn get_two_way(&self) -> bool {
        self.setup.two_way
    }

    #[func]
    pub(super) fn set_two_way(&mut self, value: bool) {
        self.configure("two_way", |setup| setup.two_way = value);
    }

    #[func]
    pub(super) fn set_stick_direction(&mut self, value: Vector2) {
        self.take_stick(Some((value, Vector2::UP)), None, None);
    }

    #[func]
    pub(super) fn set_build(&mut self, value: StringName) {
        self.build = value;
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_team(&self) -> i64 {
        self.figure(self.setup.team.unwrap_or(-1), |it| it.team()).into()
    }

    #[func]
    pub(super) fn set_team(&mut self, team: i64) {
        if CallSite::of(self, "team").accepts(team as f64, -1.0..=i32::MAX.into()) {
            self.configure("team", |setup| setup.team = (team >= 0).then_some(team as i32));
        }
    }

    #[func]
    pub(super) fn get_max_health(&self) -> f64 {
        self.figure(self.setup.max_health.unwrap_or(0.0), |it| it.most(Pool::Health))
    }

    #[func]
    pub(super) fn set_max_health(&mut self, value: f64) {
        self.set_maximum("max_health", Pool::Health, value);
    }

    #[func]
    pub(super) fn get_max_stamina(&self) -> f64 {
        self.figure(self.setup.max_stamina.unwrap_or(0.0), |it| it.most(Pool::Stamina))
    }

    #[func]
    pub(super) fn set_max_stamina(&mut self, value: f64) {
        self.set_maximum("max_stamina", Pool::Stamina, value);
    }

    #[func]
    pub(super) fn get_max_mana(&self) -> f64 {
        self.figure(self.setup.max_mana.unwrap_or(0.0), |it| it.most(Pool::Mana))
    }

    #[func]
    pub(super) fn set_max_mana(&mut self, value: f64) {
        self.set_maximum("max_mana", Pool::Mana, value);
    }

    #[func]
    pub(super) fn get_max_special_points(&self) -> f64 {
        self.figure(self.setup.max_special_points.unwrap_or(0.0), |it| it.most(Pool::SpecialPoints))
    }

    #[func]
    pub(super) fn set_max_special_points(&mut self, value: f64) {
        self.set_maximum("max_special_points", Pool::SpecialPoints, value);
    }

    #[func]
    pub(super) fn get_max_poise(&self) -> f64 {
        self.figure(self.setup.max_poise.unwrap_or(0.0), |it| it.most(Pool::Poise))
    }

    #[func]
    pub(super) fn set_max_poise(&mut self, value: f64) {
        self.set_maximum("max_poise", Pool::Poise, value);
    }

    #[func]
    pub(super) fn get_immortal(&self) -> bool {
        self.setup.immortal
    }

    #[func]
    pub(super) fn set_immortal(&mut self, value: bool) {
        self.configure("immortal", |setup| setup.immortal = value);
    }

    #[func]
    pub(super) fn get_armor(&self) -> f64 {
        self.setup.armor
    }

    #[func]
    pub(super) fn set_armor(&mut self, value: f64) {
        self.configure("armor", |setup| setup.armor = value);
    }

    #[func]
    pub(super) fn get_invulnerable_after_hit(&self) -> f64 {
        self.setup.invulnerable_after_hit.seconds()
    }

    #[func]
    pub(super) fn set_invulnerable_after_hit(&mut self, value: f64) {
        if let Some(time) = CallSite::of(self, "invulnerable_after_hit").time(value, 0.0..=3600.0) {
            self.configure("invulnerable_after_hit", |setup| setup.invulnerable_after_hit = time);
        }
    }

    #[func]
    pub(super) fn get_plain_reaction(&self) -> StringName {
        name_or_empty(self.setup.plain_reaction.as_ref())
    }

    #[func]
    pub(super) fn set_plain_reaction(&mut self, value: StringName) {
        self.configure("plain_reaction", |setup| setup.plain_reaction = optional_id(&value));
    }

    #[func]
    pub(super) fn get_weight(&self) -> i64 {
        self.figure(self.setup.weight, |it| Some(it.weight()))
            .map_or(Self::WEIGHT_AUTO, |it| it as i64 + 1)
    }

    #[func]
    pub(super) fn set_weight(&mut self, value: i64) {
        let weights =
            [None, Some(WeightClass::Light), Some(WeightClass::Heavy), Some(WeightClass::Boss)];
        match usize::try_from(value).ok().and_then(|index| weights.get(index)) {
            Some(&weight) => _ = self.configure("weight", |setup| setup.weight = weight),
            None => CallSite::of(self, "weight")
                .fail(format!("{value} is none of the WEIGHT constants")),
        }
    }

    #[func]
    pub(super) fn get_radius(&self) -> f32 {
        self.figure(self.setup.radius.unwrap_or(0.0), |it| it.radius())
    }

    #[func]
    pub(super) fn set_radius(&mut self, value: f32) {
        self.configure("radius", |setup| setup.radius = unless_zero(value));
    }

    #[func]
    pub(super) fn get_move_speed(&self) -> f32 {
        self.figure(self.setup.speed.unwrap_or(0.0), |it| it.speed())
    }

    #[func]
    pub(super) fn set_move_speed(&mut self, value: f32) {
        self.configure("move_speed", |setup| setup.speed = unless_zero(value));
    }

    #[func]
    pub(super) fn set_moves_body(&mut self, value: bool) {
        (self.moves_body, self.tree.script_mover) = (value, None);
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn set_turns_body(&mut self, value: bool) {
        self.turns_body = value;
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn set_drives_animation(&mut self, value: bool) {
        self.drives_animation = value;
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_animator(&self) -> Option<Gd<AnimationMixer>> {
        self.chosen_animator.get()
    }

    #[func(rename = _set_animator)]
    pub(super) fn set_animator(&mut self, value: Option<Gd<AnimationMixer>>) {
        self.chosen_animator = Link::maybe(value.as_ref());
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_model(&self) -> Option<Gd<Node>> {
        self.chosen_model.get()
    }

    #[func(rename = _set_model)]
    pub(super) fn set_model(&mut self, value: Option<Gd<Node>>) {
        self.chosen_model = Link::maybe(value.as_ref());
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_body_height(&self) -> f32 {
        self.figure(self.body_height, |it| it.body_height())
    }

    #[func]
    pub(super) fn set_body_height(&mut self, value: f32) {
        if self.configure("body_height", |setup| setup.height = unless_zero(value)) {
            self.body_height = value;
            crate::wiring::rewire(self);
        }
    }

    #[func]
    pub(super) fn set_front(&mut self, value: i64) {
        self.set_choice("front", |it| &mut it.front, value, &[0, 1, 2]);
    }

    #[func]
    pub(super) fn set_directions(&mut self, value: i64) {
        self.set_choice("directions", |it| &mut it.directions, value, &[0, 1, 2, 4, 8]);
    }

    #[func]
    pub(super) fn get_clips(&self) -> LooseDictionary {
        self.numbers_of(&self.clips)
    }

    #[func]
    pub(super) fn set_clips(&mut self, value: LooseDictionary) {
        self.set_table("clips", |it| &mut it.clips, value, looks::clips_from);
    }

    #[func]
    pub(super) fn get_active_frames(&self) -> LooseDictionary {
        self.numbers_of(&self.active_frames)
    }

    #[func]
    pub(super) fn set_active_frames(&mut self, value: LooseDictionary) {
        self.set_table("active_frames", |it| &mut it.active_frames, value, looks::frames_from);
    }

    #[func]
    pub(super) fn set_animates_walking(&mut self, value: bool) {
        self.animates_walking = value;
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_uses_clip_timing(&self) -> bool {
        self.setup.uses_clip_timing
    }

    #[func]
    pub(super) fn set_uses_clip_timing(&mut self, value: bool) {
        self.configure("uses_clip_timing", |setup| setup.uses_clip_timing = value);
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_uses_root_motion(&self) -> bool {
        self.setup.uses_root_motion
    }

    #[func]
    pub(super) fn set_uses_root_motion(&mut self, value: bool) {
        self.configure("uses_root_motion", |setup| setup.uses_root_motion = value);
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_aim_assist(&self) -> f32 {
        self.setup.aim_assist
    }

    #[func]
    pub(super) fn set_aim_assist(&mut self, value: f32) {
        self.configure("aim_assist", |setup| setup.aim_assist = value);
    }

    #[func]
    pub(super) fn get_aim_direction(&self) -> Vector2 {
        self.aim_direction
    }

    #[func]
    pub(super) fn set_aim_direction(&mut self, value: Vector2) {
        self.aim(value);
    }

    #[func]
    pub(super) fn get_tracker(&self) -> Option<Gd<ComboTracker>> {
        if !CallSite::of(self, "tracker").is_on_right_thread() {
            return None;
        }
        self.chosen_tracker.get().or_else(|| (!in_editor()).then(|| sibling(&self.base()))?)
    }

    #[func(rename = _set_tracker)]
    pub(super) fn set_tracker(&mut self, value: Option<Gd<ComboTracker>>) {
        self.chosen_tracker = Link::maybe(value.as_ref());
        crate::wiring::rewire(self);
    }

    #[func]
    pub(super) fn get_beat_scale(&self) -> f64 {
        self.setup.beat_scale
    }

    #[func]
    pub(super) fn set_beat_scale(&mut self, value: f64) {
        self.configure("beat_scale", |setup| setup.beat_scale = value);
    }

    #[func]
    pub(super) fn get_input_latency(&self) -> f64 {
        self.setup.input_latency.seconds()
    }

    #[func]
    pub(super) fn set_input_latency(&mut self, value: f64) {
        if let Some(time) = CallSite::of(self, "input_latency").time(value, -1.0..=1.0) {
            self.configure("input_latency", |setup| setup.input_latency = time);
        }
    }

    #[func]
    pub(super) fn get_automatic_figures(&self) -> i64 {
        if in_editor() { 0 } else { settings::automatic(&self.setup) }
    }

    #[func]
    pub(super) fn set_automatic_figures(&mut self, value: i64) {
        let mut setup = self.setup.clone();
        // The editor stores 0, which says nothing.
        if value != 0
            && self.handle.view(|it, _| settings::make_automatic(&mut setup, value, it)).is_some()
        {
            self.configure("automatic_figures", |own| *own = setup);
        }
    }

    #[func]
    pub(super) fn get_base_maximums(&self) -> PackedFloat64Array {
        let mut setup = self.setup.clone();
        let bases = settings::maximums(&mut setup).map(|it| it.unwrap_or(0.0));
        if in_editor() { PackedFloat64Array::new() } else { bases.into() }
    }

    #[func]
    pub(super) fn set_base_maximums(&mut self, bases: PackedFloat64Array) {
        self.configure("base_maximums", |setup| {
            for (maximum, &base) in settings::maximums(setup).into_iter().zip(bases.as_slice()) {
                *maximum = unless_zero(base);
            }
        });
    }

    #[func]
    pub(super) fn get_health(&self) -> f64 {
        self.look(|it| it.amount(Pool::Health))
    }

    #[func]
    pub(super) fn set_health(&mut self, value: f64) {
        self.fill("health", Pool::Health, value);
    }

    #[func]
    pub(super) fn get_stamina(&self) -> f64 {
        self.look(|it| it.amount(Pool::Stamina))
    }

    #[func]
    pub(super) fn set_stamina(&mut self, value: f64) {
        self.fill("stamina", Pool::Stamina, value);
    }

    #[func]
    pub(super) fn get_mana(&self) -> f64 {
        self.look(|it| it.amount(Pool::Mana))
    }

    #[func]
    pub(super) fn set_mana(&mut self, value: f64) {
        self.fill("mana", Pool::Mana, value);
    }

    #[func]
    pub(super) fn get_special_points(&self) -> f64 {
        self.look(|it| it.amount(Pool::SpecialPoints))
    }

    #[func]
    pub(super) fn set_special_points(&mut self, value: f64) {
        self.fill("special_points", Pool::SpecialPoints, value);
    }

    #[func]
    pub(super) fn get_poise(&self) -> f64 {
        self.look(|it| it.amount(Pool::Poise))
    }

    #[func]
    pub(super) fn set_poise(&mut self, value: f64) {
        self.fill("poise", Pool::Poise, value);
    }

    #[func]
    pub(super) fn get_style(&self) -> StringName {
        self.with_book(|book| name(book.style()))
    }

    #[func]
    pub(super) fn set_style(&mut self, value: StringName) {
        unbound(self, |this| Self::set_style_to(this, &value.to_string()));
    }

    #[func]
    pub(super) fn get_weapon(&self) -> StringName {
        self.with_weapon(|weapon, _| name(&weapon.id))
    }

    #[func]
    pub(super) fn set_weapon(&mut self, value: StringName) {
        unbound(self, |this| Self::draw(this, &value.to_string()));
    }

    #[func]
    pub(super) fn get_move_direction(&self) -> Vector2 {
        self.look(|it| direction(it.heading()))
    }

    #[func]
    pub(super) fn set_move_direction(&mut self, value: Vector2) {
        let steered = self.handle.call(CallSite::of(self, "move_direction"), |battle, id| {
            battle.steer(id, Vec2::new(value.x, value.y))
        });
        if steered.is_some() && !self.has_own_stick {
            self.point_stick("move_direction", value, Vector2::UP);
        }
    }

    #[func]
    pub(super) fn get_facing(&self) -> Vector2 {
        self.look(|it| direction(it.facing()))
    }

    #[func]
    pub(super) fn set_facing(&mut self, value: Vector2) {
        self.turn(Vec2::new(value.x, value.y));
    }
}
