//! The one list that attaches controllers and rules to the fight: their state, events and
//! commands, and what each does at every stage. Within a stage they run in the order written.

use derive_more::From;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Event, Recorder, ReplayEntry, all_commands};
use crate::base::{FighterId, Id, Micros, prefetch};
use crate::control::{ControlStages, brain, build, input, lock_on};
use crate::data::{Library, Rules};
use crate::fight::*;
use crate::rules::{
    armor, encounters, forms, hazards, morale, overdrive, progression, props, respawn, rolls,
};

/// The state of each layer on a fighter. Most fighters have few, so the large ones are boxed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PerFighter {
    pub brain: Option<Box<brain::Brain>>,
    pub input: Option<Box<input::InputState>>,
    pub build: Option<Box<Id>>,
    pub lock_on: Option<Box<lock_on::Lock>>,
    pub armor: Option<Box<armor::WornArmor>>,
    pub forms: Option<Box<forms::FormAnswers>>,
    pub morale: morale::LastEarned,
    pub overdrive: Option<Box<overdrive::Orders>>,
    pub rolls: Option<Box<rolls::Rolls>>,
}

/// The state of each layer that belongs to no one fighter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PerBattle {
    pub brain: brain::Brains,
    pub input: input::SharedBooks,
    pub morale: morale::Rounds,
    pub rolls: rolls::Choosers,
    pub encounters: Vec<Placed<encounters::Encounter>>,
    pub hazards: Vec<Placed<hazards::HazardRun>>,
    pub props: Vec<Placed<props::Prop>>,
    pub respawn: respawn::Respawning,
}

/// What an [`Event`] tells, by the layer that it comes from.
#[derive(Clone, Debug, PartialEq, From, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
// Boxing a hit would cost an allocation for each.
#[allow(missing_docs, clippy::large_enum_variant)]
pub enum EventKind {
    Fight(FightEvent),
    Input(input::InputEvent),
    Brain(brain::BrainEvent),
    LockOn(lock_on::LockOnEvent),
    Armor(armor::ArmorEvent),
    Forms(forms::FormsEvent),
    Overdrive(overdrive::OverdriveEvent),
    Progression(progression::ProgressionEvent),
    Rolls(rolls::RollsEvent),
    #[from(skip)]
    Place(PlaceId, PlaceEvent),
}

/// What happened at a place. Where one of these speaks of "the fighter", that is the event's.
#[derive(Clone, Debug, PartialEq, From, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum PlaceEvent {
    Encounter(encounters::EncounterEvent),
    Hazard(hazards::HazardEvent),
    Prop(props::PropEvent),
    Respawn(respawn::RespawnEvent),
}

all_commands! {
    Fight(FightCommand),
    Input(input::InputCommand),
    Brain(brain::BrainCommand),
    Build(build::BuildCommand),
    LockOn(lock_on::LockOnCommand),
    Armor(armor::ArmorCommand),
    Morale(morale::MoraleCommand),
    Overdrive(overdrive::OverdriveCommand),
    Rolls(rolls::RollsCommand),
    Encounter(encounters::EncounterCommand),
    Hazard(hazards::HazardCommand),
    Prop(props::PropCommand),
    Respawn(respawn::RespawnCommand),
    Saved(super::SavedCommand),
}

impl Stages for Layers {
    type PerFighter = PerFighter;
    type PerBattle = PerBattle;
    type Event = Event;
    type Recorder = Recorder;
    type Recorded = ReplayEntry;

    fn settings_changed(fight: &mut Fight, before: Settings) {
        morale::keep_round(fight, before);
    }

    fn stops_clock(battle: &Battle) -> bool {
        battle.is_waiting()
    }

    fn pools(rules: &Rules) -> impl IntoIterator<Item = (&'static str, f64)> {
        [overdrive::pool(rules), morale::pool(rules), armor::POOL]
    }

    fn made_peace(fight: &mut Fight, teams: [i32; 2]) {
        brain::stop_fighting(fight, teams);
    }

    fn places(attached: &PerBattle) -> impl IntoIterator<Item = &dyn PlaceList> {
        [
            &attached.encounters as &dyn PlaceList,
            &attached.hazards,
            &attached.props,
            &attached.respawn.shrines,
            &attached.respawn.groups,
        ]
    }

    fn places_mut(attached: &mut PerBattle) -> impl IntoIterator<Item = &mut dyn PlaceList> {
        [
            &mut attached.encounters as &mut dyn PlaceList,
            &mut attached.hazards,
            &mut attached.props,
            &mut attached.respawn.shrines,
            &mut attached.respawn.groups,
        ]
    }

    fn place_moved(fight: &mut Fight, id: PlaceId, origin: Vec3) {
        encounters::if_encounter(fight, id, |_, it| it.run.roam_from(origin));
    }

    fn place_resumed(fight: &mut Fight, id: PlaceId) {
        encounters::if_encounter(fight, id, |fight, it| encounters::update_seal(fight, it));
    }

    fn place_removing(fight: &mut Fight, id: PlaceId) {
        encounters::if_encounter(fight, id, encounters::disband);
    }

    fn joined_place(fight: &mut Fight, id: FighterId) {
        rolls::forget_streaks(&mut fight.fighters[id]);
    }

    fn place_won(fight: &mut Fight, winners: &[FighterId], experience: u32) {
        for &id in winners {
            progression::give_experience(fight, id, None, experience);
        }
    }

    fn place_fired(fight: &mut Fight, site: &Site, kind: &Id) {
        props::fall_on_props(fight, site, kind);
    }

    fn base_figures(data: &Library, fighter: &Fighter, figures: &mut Figures) {
        build::set_figures(data, fighter, figures);
        brain::set_figures(data, fighter, figures);
    }

    fn starting_stat(data: &Library, fighter: &Fighter, stat: &str) -> Option<f64> {
        brain::archetype_of(data, fighter)?.starting_stat(stat)
    }

    fn gives_stats(data: &Library, fighter: &Fighter) -> bool {
        brain::archetype_of(data, fighter).is_some_and(brain::Archetype::gives_stats)
    }

    fn immunities<'a>(data: &'a Library, fighter: &Fighter) -> &'a [Id] {
        brain::archetype_of(data, fighter).map_or(&[], |it| &it.immunities)
    }

    fn configured(data: &Library, fighter: &mut Fighter) {
        brain::apply_phase_modifiers(data, fighter);
        build::apply_build_modifiers(data, fighter);
        armor::wear_native_armor(fighter, data);
    }

    fn admitted(fight: &mut Fight, id: FighterId) {
        input::forget_finishers(&mut fight.fighters[id]);
        brain::forget_surroundings(&mut fight.fighters[id]);
        brain::backdate_noises(fight);
        forms::forget_answers(&mut fight.fighters[id]);
        forms::learn_forms(fight, id);
        morale::forget_round(&mut fight.fighters[id]);
        rolls::admit_defender(fight, id);
    }

    fn leaving(fight: &mut Fight, id: FighterId) {
        brain::drop_orders(fight, id);
        input::release_keys(fight, id);
        input::share_book(&mut fight.attached.input, &[id]);
        rolls::close_prompts(fight, id, |_, _| true);
        lock_on::stand_down(fight, id);
    }

    fn placed(fighter: &mut Fighter, distance: f32) {
        brain::move_home(fighter, distance);
    }

    fn teleported(fight: &mut Fight, id: FighterId, from: Vec3) {
        brain::note_vanishing(fight, id, from);
    }

    fn presence_changed(fight: &mut Fight, id: FighterId, before: Presence) {
        if before == Presence::Absent {
            encounters::unseal_if_free(fight, id);
        }
        rolls::prompt_target_again(fight, id);
    }

    fn stayed_away(fighter: &mut Fighter) {
        input::release_held_keys(fighter);
    }

    fn interrupting(fight: &mut Fight, id: FighterId) {
        input::interrupt_input(fight, id);
    }

    fn interrupted(fight: &mut Fight, id: FighterId) {
        brain::abandon_plan(fight, id);
    }

    fn died(fight: &mut Fight, id: FighterId) {
        brain::finish_walk(fight, id, false);
        input::release_keys(fight, id);
        input::clear_string(fight, id);
        input::reset_hit_count(fight, id);
    }

    fn killed(fight: &mut Fight, id: FighterId, killer: FighterId, with: Option<&MoveUse>) {
        progression::reward_kill(fight, id, killer, with);
    }

    fn reviving(fight: &mut Fight, id: FighterId) {
        if !fight.fighters[id].is_alive() {
            encounters::count_as_slain(fight, id);
        }
        input::release_keys(fight, id);
        input::clear_string(fight, id);
    }

    fn revived(fight: &mut Fight, id: FighterId) {
        brain::restart_brain(fight, id);
        armor::mend_armor(fight, id);
        rolls::forget_streaks(&mut fight.fighters[id]);
        overdrive::reset_overdrive(fight, id);
        morale::reset_morale(fight, id);
        lock_on::stand_down(fight, id);
    }

    fn gaze(data: &Library, fighter: &Fighter) -> Option<(Vec2, f32)> {
        brain::gaze_of(data, fighter)
    }

    fn aim_direction(fighter: &Fighter) -> Option<Vec2> {
        fighter.attached.input.as_ref()?.aim_direction
    }

    fn steers_itself(fighter: &Fighter) -> bool {
        fighter.attached.brain.as_ref().is_some_and(|it| !it.paused) || lock_on::is_leading(fighter)
    }

    fn is_careful(data: &Library, fighter: &Fighter) -> bool {
        brain::is_careful(data, fighter)
    }

    fn hover(fight: &Fight, fighter: &Fighter) -> Option<Hover> {
        brain::hover(fight, fighter)
    }

    fn extra_reach(data: &Library, fighter: &Fighter, shape: Shape) -> f32 {
        brain::extra_reach(data, fighter, shape)
    }

    fn guards_when_free(data: &Library, fighter: &Fighter) -> bool {
        fighter.attached.brain.as_ref().is_some_and(|brain| brain.guards(data))
    }

    fn holds_guard(data: &Library, fighter: &Fighter) -> bool {
        input::holds_guard(data, fighter)
    }

    fn is_sound(fighter: &Fighter) -> bool {
        fighter.attached.input.as_ref().is_none_or(|it| it.weapon.rules == it.book.rules().id())
    }

    fn is_unaware(fighter: &Fighter) -> bool {
        fighter.attached.brain.as_ref().is_some_and(|brain| brain.is_unaware())
    }

    fn has_vanished(attached: &PerBattle, id: FighterId) -> bool {
        attached.respawn.is_away(id)
    }

    fn idle_clip(fighter: &Fighter) -> &'static str {
        if brain::is_resting(fighter) { "rest" } else { "idle" }
    }

    fn count_starting(attached: &mut PerBattle) {
        attached.brain.clear_queues();
    }

    #[inline]
    fn counted(attached: &mut PerBattle, fighter: &Fighter, coasting: Option<&Coasting>) {
        attached.brain.join_queue(fighter, coasting);
    }

    #[inline]
    fn prefetch_state(fighter: &Fighter) {
        fighter.attached.brain.as_deref().into_iter().for_each(|it| prefetch::whole(it));
        fighter.attached.input.as_deref().into_iter().for_each(|it| prefetch::whole(it));
    }

    #[inline]
    fn prefetch_target(fight: &Fight, fighter: &Fighter) {
        if let Some(target) = fighter.attached.brain.as_ref().and_then(|it| it.target) {
            fight.fighters.prefetch(target);
        }
        fighter.attached.brain.iter().for_each(|it| it.prefetch_parts());
    }

    fn think(fight: &mut Fight, id: FighterId) {
        brain::think(fight, id);
        rolls::close_past_prompts(fight, id);
        lock_on::follow_lock(fight, id);
    }

    fn plan_coasting(fight: &mut Fight, id: FighterId, old_heading: Option<Vec2>) {
        if fight.fighters[id].attached.input.is_none() && !encounters::is_near_a_wall(fight, id) {
            brain::start_coasting(fight, id, old_heading);
        }
    }

    #[inline]
    fn timers(data: &Library, fighter: &Fighter, mut tell: impl FnMut(Option<Micros>, Timeout)) {
        if fighter.attached.input.is_some() {
            tell(input::charge_due_at(data, fighter), input::advance_charge);
            tell(input::buffered_at(data, fighter), input::start_buffered);
            tell(input::buffer_expires_at(fighter), input::drop_buffered);
            tell(input::wait_ends_at(data, fighter), input::stop_waiting);
            tell(input::hold_ripens_at(data, fighter), input::ripen_hold);
            tell(input::guard_returns_at(data, fighter), input::resume_guard);
        }
        tell(brain::rest_ends_at(fighter), brain::end_rest);
        tell(lock_on::basics_resume_at(fighter), lock_on::resume_basics);
    }

    fn before_travel(fight: &mut Fight, id: FighterId) {
        encounters::keep_to_walls(fight, id);
    }

    fn hit_wall(fight: &mut Fight, id: FighterId, rushing: bool) {
        props::crash_into_props(fight, id, rushing);
        hazards::crash_into_obstacles(fight, id);
    }

    fn bumped(fighter: &mut Fighter, obstacle: Obstacle) {
        brain::note_bump(fighter, obstacle);
    }

    fn turn_ended(fight: &mut Fight, id: FighterId) {
        input::expire_string(fight, id);
        input::update_beat_and_count(fight, id);
    }

    fn slice_ended(fight: &mut Fight) {
        // Hazards come first, so that whom they kill counts in this slice.
        hazards::run_hazards(fight);
        props::run_props(fight);
        encounters::run_encounters(fight);
        respawn::run_respawns(fight);
    }

    fn prepare_move(fight: &Fight, id: FighterId, move_use: &mut MoveUse) {
        progression::add_level_and_rank(fight, id, move_use);
    }

    fn move_started(fight: &mut Fight, id: FighterId) {
        input::note_move(fight, id);
        forms::show_form(fight, id);
        rolls::prompt_target(fight, id);
    }

    fn windup_cancelled(fight: &mut Fight, move_use: &MoveUse) {
        rolls::withdraw_prompt(fight, move_use);
    }

    fn phase_entered(fight: &mut Fight, id: FighterId, phase: Phase) {
        match phase {
            Phase::Charge => input::set_attack_beat(fight, id),
            Phase::Active => brain::sync_brain_state(fight, id),
            Phase::Recovery => forms::open_if_answered(fight, id),
            Phase::Windup => {}
        }
    }

    fn move_activated(fight: &mut Fight, id: FighterId, move_use: &MoveUse) {
        overdrive::apply_action_effect(fight, id, move_use);
    }

    fn move_reached(fight: &mut Fight, by: (FighterId, Side), move_use: &MoveUse, reach: Reach) {
        props::reach_props(fight, by, move_use, reach);
        hazards::bounce_off_hazards(fight, by, move_use, reach);
    }

    fn move_healed(fight: &mut Fight, id: FighterId, move_use: &MoveUse, amount: f64) {
        input::land_finisher(fight, id, move_use, id, amount, fight.moment(id));
    }

    fn action_ended(fight: &mut Fight, id: FighterId) {
        brain::action_ended(fight, id);
        lock_on::follow_lock(fight, id);
    }

    fn override_defence(fight: &Fight, pending: &PendingHit) -> Option<(Answer, f64)> {
        forms::defend_against_form(fight, pending)
    }

    fn last_defence(fight: &mut Fight, pending: &PendingHit) -> Option<(Answer, f64)> {
        rolls::roll_defence(fight, pending.target, &pending.attack)
    }

    fn modify_hit(fight: &Fight, pending: &mut PendingHit) {
        armor::soak_hit(fight, pending);
        #[cfg(test)]
        crate::rules::back_stab::add_factor(fight, pending);
    }

    fn hit_landing(fight: &mut Fight, pending: &PendingHit) {
        if pending.hit.answer.lands() {
            brain::aggro(fight, pending.target, pending.hit.attacker);
            brain::sound_hit(fight, pending);
        }
        armor::wear_down(fight, pending);
    }

    fn harmed(fight: &mut Fight, target: FighterId, attacker: Option<FighterId>, at: Micros) {
        let plays_tactics = |id: &FighterId| {
            let attached = &fight.fighters[*id].attached;
            attached.lock_on.is_some() || attached.rolls.is_some()
        };
        if let Some(attacker) = attacker.filter(plays_tactics) {
            morale::award_morale(fight, attacker, target, at);
        }
    }

    fn hit_taken(fight: &mut Fight, pending: &PendingHit) {
        input::take_hit_input(fight, pending);
        forms::open_attacker(fight, pending);
    }

    fn hit_landed(fight: &mut Fight, pending: &PendingHit) {
        rolls::follow_roll(fight, pending);
    }

    fn hit_finished(fight: &mut Fight, pending: &PendingHit) {
        overdrive::earn_overdrive(fight, pending);
        input::credit_hit(fight, pending);
        hazards::finish_hazard_hit(fight, pending);
    }
}

impl ControlStages for Layers {
    fn brain_set(fight: &mut Fight, id: FighterId) {
        forms::learn_forms(fight, id);
    }

    fn guard_pressed(fight: &mut Fight, id: FighterId) {
        forms::answer_forms(fight, id);
    }

    fn finisher_started(fight: &mut Fight, id: FighterId, combo: &Id) {
        progression::reward_finisher_made(fight, id, combo);
    }

    fn finisher_landed(fight: &mut Fight, id: FighterId, combo: &Id, used: &Move) {
        progression::reward_finisher_landed(fight, id, combo, used);
    }

    fn hit_counted(fight: &mut Fight, id: FighterId, move_use: &MoveUse) {
        progression::reward_hit(fight, id, move_use);
    }

    fn follow_order(fight: &mut Fight, id: FighterId) -> Option<Vec2> {
        overdrive::follow_order(fight, id)
    }

    fn cancel_order(fighter: &mut Fighter) {
        overdrive::cancel_order(fighter);
    }
}
