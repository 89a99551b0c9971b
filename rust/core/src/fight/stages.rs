//! The named stages at which controllers and rules take part in a fight.
//!
//! The fight declares them here and calls them on [`Layers`]. What each one does is listed in
//! `battle/layers.rs`, so the calls are static, and nothing in this folder names a controller or a
//! rule.

use std::fmt::Debug;

use glam::{Vec2, Vec3};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Battle, Fight, PlaceId, PlaceList, Presence, Settings};
use crate::base::{FighterId, Id, Micros};
use crate::data::{Library, Rules};
use crate::fight::{
    Answer, Coasting, Fighter, Figures, Hover, MoveUse, Obstacle, PendingHit, Phase, Reach, Shape,
    Side, Site,
};

/// Everything that is built on the fight.
pub(crate) struct Layers;

/// What to do when a timer runs out.
pub(crate) type Timeout = fn(&mut Fight, FighterId);

pub(crate) trait Stages {
    /// The layers' state on each fighter.
    type PerFighter: Clone + Debug + Default + Serialize + DeserializeOwned;
    /// The layers' state for the whole battle.
    type PerBattle: Clone + Debug + Default + Serialize + DeserializeOwned;
    /// An event of any layer.
    type Event: Clone + Debug;
    /// A replay that is being written, and one entry in it.
    type Recorder: Clone + Debug + Extend<Self::Recorded>;
    type Recorded: Clone + Debug;

    // The battle.

    fn settings_changed(fight: &mut Fight, before: Settings);
    /// Whether no time may pass until the host has made a choice.
    fn stops_clock(battle: &Battle) -> bool;

    /// The id and the maximum of each pool that a rule adds to the stats. They start empty.
    fn pools(rules: &Rules) -> impl IntoIterator<Item = (&'static str, f64)>;
    /// These two teams are no longer hostile.
    fn made_peace(fight: &mut Fight, teams: [i32; 2]);

    // Places.

    /// Every list of places that a rule keeps.
    fn places(attached: &Self::PerBattle) -> impl IntoIterator<Item = &dyn PlaceList>;
    fn places_mut(attached: &mut Self::PerBattle) -> impl IntoIterator<Item = &mut dyn PlaceList>;
    fn place_moved(fight: &mut Fight, id: PlaceId, origin: Vec3);
    /// It was frozen, and is active again.
    fn place_resumed(fight: &mut Fight, id: PlaceId);
    fn place_removing(fight: &mut Fight, id: PlaceId);
    /// A fighter has begun a new fight at a place.
    fn joined_place(fight: &mut Fight, id: FighterId);
    /// The fighters have won at a place, which is worth so much experience to each.
    fn place_won(fight: &mut Fight, winners: &[FighterId], experience: u32);
    /// A place has gone off, and hits all of its site. `kind` is its id in the data.
    fn place_fired(fight: &mut Fight, site: &Site, kind: &Id);

    // A fighter's life.

    /// Replaces the tuning's figures. The fighter's own setup has the last word.
    fn base_figures(data: &Library, fighter: &Fighter, figures: &mut Figures);
    /// The base that its controller gives a stat, and whether that gives any.
    fn starting_stat(data: &Library, fighter: &Fighter, stat: &str) -> Option<f64>;
    fn gives_stats(data: &Library, fighter: &Fighter) -> bool;
    /// The tags of the effects that its controller makes it immune to.
    fn immunities<'a>(data: &'a Library, fighter: &Fighter) -> &'a [Id];
    /// Its figures have been worked out, because its setup, data or controller changed.
    fn configured(data: &Library, fighter: &mut Fighter);
    /// It has come from another battle, or from an earlier time in this one.
    fn admitted(fight: &mut Fight, id: FighterId);
    fn leaving(fight: &mut Fight, id: FighterId);
    /// The host has put it this far from where it was.
    fn placed(fighter: &mut Fighter, distance: f32);
    /// It has been put somewhere else altogether, from this point.
    fn teleported(fight: &mut Fight, id: FighterId, from: Vec3);
    fn presence_changed(fight: &mut Fight, id: FighterId, before: Presence);
    /// Time has passed while it was absent.
    fn stayed_away(fighter: &mut Fighter);
    /// Hitstun or death is about to replace its action.
    fn interrupting(fight: &mut Fight, id: FighterId);
    fn interrupted(fight: &mut Fight, id: FighterId);
    fn died(fight: &mut Fight, id: FighterId);
    /// A foe has killed it, perhaps with a move.
    fn killed(fight: &mut Fight, id: FighterId, killer: FighterId, with: Option<&MoveUse>);
    fn reviving(fight: &mut Fight, id: FighterId);
    fn revived(fight: &mut Fight, id: FighterId);

    // Questions about a fighter.

    /// The way to face and how fast to turn, if it doesn't just face where it walks.
    fn gaze(data: &Library, fighter: &Fighter) -> Option<(Vec2, f32)>;
    /// The way that its player aims, apart from walking, as a unit vector.
    fn aim_direction(fighter: &Fighter) -> Option<Vec2>;
    /// Whether a brain or a lock sets its heading, rather than the host.
    fn steers_itself(fighter: &Fighter) -> bool;
    /// Whether it keeps to the navigation mesh, and stops at ledges.
    fn is_careful(data: &Library, fighter: &Fighter) -> bool;
    /// Where it wants to be, if it flies.
    fn hover(fight: &Fight, fighter: &Fighter) -> Option<Hover>;
    /// How much farther than its data says a swing of this shape reaches.
    fn extra_reach(data: &Library, fighter: &Fighter, shape: Shape) -> f32;
    fn guards_when_free(data: &Library, fighter: &Fighter) -> bool;
    /// Whether the key that raised its guard is still down.
    fn holds_guard(data: &Library, fighter: &Fighter) -> bool;
    /// Whether what it keeps about a fighter that was read from a stranger's bytes can be run.
    fn is_sound(fighter: &Fighter) -> bool;
    fn is_unaware(fighter: &Fighter) -> bool;
    /// Whether it is dead and has left no body behind.
    fn has_vanished(attached: &Self::PerBattle, id: FighterId) -> bool;
    fn idle_clip(fighter: &Fighter) -> &'static str;

    // A slice of time, in order.

    fn count_starting(attached: &mut Self::PerBattle);
    /// Called once for each living fighter, before anyone's turn.
    fn counted(attached: &mut Self::PerBattle, fighter: &Fighter, coasting: Option<&Coasting>);
    /// In a crowd, its turn is some way off: ask for the memory of the layer's state.
    fn prefetch_state(fighter: &Fighter);
    /// Its turn is close, and that state has come: ask for the fighter that it will look at.
    fn prefetch_target(fight: &Fight, fighter: &Fighter);
    /// The start of its turn.
    fn think(fight: &mut Fight, id: FighterId);
    /// In a big battle, the chance to skip its next few turns.
    fn plan_coasting(fight: &mut Fight, id: FighterId, old_heading: Option<Vec2>);
    /// Tells when each timer runs out on the fighter's own clock. Its timeline stops there. Of several at
    /// one moment, the first runs first.
    fn timers(data: &Library, fighter: &Fighter, tell: impl FnMut(Option<Micros>, Timeout));
    /// The last chance to change `Fighter::motion` before the world makes it.
    fn before_travel(fight: &mut Fight, id: FighterId);
    fn hit_wall(fight: &mut Fight, id: FighterId, rushing: bool);
    fn bumped(fighter: &mut Fighter, obstacle: Obstacle);
    fn turn_ended(fight: &mut Fight, id: FighterId);
    fn slice_ended(fight: &mut Fight);

    // A move, in order.

    /// Adds the attacker's factors to a move's damage.
    fn prepare_move(fight: &Fight, id: FighterId, move_use: &mut MoveUse);
    fn move_started(fight: &mut Fight, id: FighterId);
    fn windup_cancelled(fight: &mut Fight, move_use: &MoveUse);
    /// Its move has entered a phase after the windup.
    fn phase_entered(fight: &mut Fight, id: FighterId, phase: Phase);
    fn move_activated(fight: &mut Fight, id: FighterId, move_use: &MoveUse);
    /// A swing, a shot or a blast covers some ground, whether or not a fighter is there.
    fn move_reached(fight: &mut Fight, by: (FighterId, Side), move_use: &MoveUse, reach: Reach);
    /// Its move has restored this much of its own health.
    fn move_healed(fight: &mut Fight, id: FighterId, move_use: &MoveUse, amount: f64);
    /// Its move, dodge, guard or hitstun has run out, and it is free.
    fn action_ended(fight: &mut Fight, id: FighterId);

    // A hit, in order.

    /// An answer that takes the place of dodging and guarding, and the share that it lets through.
    fn override_defence(fight: &Fight, pending: &PendingHit) -> Option<(Answer, f64)>;
    /// An answer for a hit that nothing else has met.
    fn last_defence(fight: &mut Fight, pending: &PendingHit) -> Option<(Answer, f64)>;
    /// Adds factors to the damage. The host's say comes after this.
    fn modify_hit(fight: &Fight, pending: &mut PendingHit);
    /// Its damage is final, and is about to be taken.
    fn hit_landing(fight: &mut Fight, pending: &PendingHit);
    /// A hit or an effect is doing the target some harm.
    fn harmed(fight: &mut Fight, target: FighterId, attacker: Option<FighterId>, at: Micros);
    /// The target has survived, and is about to react.
    fn hit_taken(fight: &mut Fight, pending: &PendingHit);
    /// Every hit of this moment has landed. Triggers and effects come next.
    fn hit_landed(fight: &mut Fight, pending: &PendingHit);
    fn hit_finished(fight: &mut Fight, pending: &PendingHit);
}
