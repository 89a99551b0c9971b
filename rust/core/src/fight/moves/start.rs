//! The one way to start a move, whoever chose it: what it costs, and what it carries.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Move, MoveKind};
use crate::base::{FighterId, Id, Micros};
use crate::data::{Library, Ref};
use crate::fight::{
    Action, ActiveMove, Fight, FightEvent, Fighter, Layers, MoveDamage, MoveModifiers, MoveUse,
    Part, Phase, Pool, Purpose, Refusal, Stages, Stat, TriggerEvent,
};

/// How a move is to be started.
pub(crate) struct MoveStart {
    pub used: Ref<Move>,
    pub purpose: Purpose,
    pub aim: Option<FighterId>,
    /// The combo that it finishes, with that combo's power and clip.
    pub combo: Option<Id>,
    pub power: f64,
    pub clip: Option<Id>,
    pub on_beat: bool,
    /// Whether it costs special points.
    pub special: bool,
    /// Makes it a charge, which is full after this long.
    pub full_charge: Option<Micros>,
    /// Whether it comes out of a charge.
    pub released: bool,
    /// Whether it has its telegraph for a windup, and takes no stamina or mana, as an enemy's does.
    pub telegraphed: bool,
    /// The way to face, if its input has settled that.
    pub way: Option<Vec2>,
    /// Whether its parrying windows count.
    pub may_parry: bool,
    /// A guard whose key is still down comes back at its end, for nothing.
    pub resumes: bool,
}

impl MoveStart {
    pub fn of(used: Ref<Move>) -> Self {
        Self {
            used,
            purpose: Purpose::Chosen,
            aim: None,
            combo: None,
            power: 1.0,
            clip: None,
            on_beat: false,
            special: false,
            full_charge: None,
            released: false,
            telegraphed: false,
            way: None,
            may_parry: true,
            resumes: false,
        }
    }
}

/// What holds for enemies as well as players: silence, the cooldown and `costs`.
pub(crate) fn is_ready(data: &Library, fighter: &Fighter, used: &Move) -> Result<(), Refusal> {
    let at = fighter.present();
    if used.is_spell() && fighter.has_part(data, &Part::Silence, at) {
        return Err(Refusal::Silenced);
    }
    if fighter.stats.cooldown_left(&used.id, fighter.clock.age(at)) > Micros::ZERO {
        return Err(Refusal::Cooldown);
    }
    for (stat, &cost) in &used.costs {
        let stats = fighter.stats_at(data, at);
        let mut gauge = stats.gauge(stat);
        // What a modifier has taken away can't be spent.
        if stat.parse::<Pool>().is_err() {
            gauge.now -= (stats.base(stat) - stats.plain_value(stat)).max(0.0);
        }
        if !gauge.covers(cost) || (stat == Pool::Health.id() && gauge.is_emptied_by(cost)) {
            return Err(Refusal::Cost(stat.clone()));
        }
    }
    Ok(())
}

pub(crate) fn can_pay(
    data: &Library,
    fighter: &Fighter,
    used: &Move,
    special: bool,
) -> Result<(), Refusal> {
    is_ready(data, fighter, used)?;
    if used.kind.evades() && fighter.is_rooted(data) {
        Err(Refusal::Rooted)
    } else if used.kind.guards() && fighter.cursor < fighter.guard_broken_until {
        Err(Refusal::GuardBroken)
    } else if special && fighter.has_part(data, &Part::Silence, fighter.present()) {
        Err(Refusal::Silenced)
    } else if special && !fighter.stats[Pool::SpecialPoints].covers(used.special_points) {
        Err(Refusal::SpecialPoints)
    } else if !fighter.stats[Pool::Stamina].covers(fighter.stamina_cost(data, used)) {
        Err(Refusal::Stamina)
    } else if !fighter.stats[Pool::Mana].covers(used.mana) {
        Err(Refusal::Mana)
    } else {
        Ok(())
    }
}

impl Fight<'_> {
    pub(crate) fn start_move(&mut self, id: FighterId, start: MoveStart) {
        let (data, used) = (self.data, self.data.get(start.used));
        self.set_action(id, Action::Free);
        let move_use = self.new_move_use(Some(id), &start);
        let (scale, tuning) = (self.settings.telegraph_scale, self.tuning(id));
        let fighter = &mut self.fighters[id];
        let [windup, active, recovery] = match start.used.is_unlisted() {
            true => [used.windup, used.active, used.recovery],
            false => fighter.timing_of(used, start.clip.as_ref(), start.telegraphed),
        };
        let windup = if start.telegraphed { windup.times(scale) } else { windup };
        let slowness = fighter.factor(data, Stat::Windup, Some(used), fighter.present());
        if !start.telegraphed && !start.resumes {
            fighter.spend_stamina(fighter.stamina_cost(data, used), tuning);
            fighter.add_to_base(data, Pool::Mana.id(), -used.mana, fighter.present());
            fighter.stats[Pool::SpecialPoints].add(if start.special {
                -used.special_points
            } else {
                0.0
            });
        }
        self.turn_for_move(id, &start);
        let fighter = &mut self.fighters[id];
        fighter.stats.start_cooldown(&used.id, fighter.clock.age(fighter.present()), used.cooldown);
        if used.plunges {
            fighter.flight = None;
        }
        let floats = used.floats && fighter.air_lifts < tuning.air_lifts;
        fighter.air_lifts += u8::from(floats && fighter.flight.is_some());
        let windup = windup.times(slowness);
        let skipped = if start.resumes { windup + active + recovery } else { Micros::ZERO };
        let active_move = ActiveMove {
            move_use,
            kind: used.kind,
            phase: if start.resumes { Phase::Recovery } else { Phase::Windup },
            started: fighter.cursor - skipped,
            windup,
            active,
            recovery,
            telegraphed: start.telegraphed,
            held: start.full_charge.is_some(),
            full_charge: start.full_charge,
            clip: start.clip,
            charge_stage: 0,
            released: start.released,
            advance_left: used.advance,
            mark: fighter.position,
            hit: 1,
            is_open: true,
            is_scripted: false,
            victims: SmallVec::new(),
            start_height: fighter.height,
            may_parry: start.may_parry && !start.resumes,
            has_hit: false,
            has_bounced: false,
            floats,
        };
        let active_move = self.scratch.active_moves.boxed(active_move, self.fighters.len());
        self.fighters[id].action = Action::Move(active_move);
        for (stat, cost) in used.costs.iter().filter(|_| !start.resumes) {
            self.add_to_stat(id, stat, -cost);
        }
        self.take_aim(id, Micros::ZERO);

        if !start.used.is_unlisted() {
            self.emit(id, FightEvent::MoveStarted(used.id.clone()));
        }
        Layers::move_started(self, id);
        match used.kind {
            MoveKind::Attack => return self.fire_triggers(TriggerEvent::Windup, id, 0.0),
            MoveKind::Dodge => {
                self.fighters[id].dodged_at = self.fighters[id].cursor;
                self.fire_triggers(TriggerEvent::Roll, id, 0.0);
            }
            _ => {}
        }
        self.skip_empty_parts(id);
    }

    /// With nobody to make it, a move has only its own damage.
    pub(crate) fn new_move_use(&mut self, by: Option<FighterId>, start: &MoveStart) -> MoveUse {
        let mut move_use = MoveUse {
            used: start.used,
            serial: self.next_serial(),
            combo: start.combo.clone(),
            style: None,
            aim: start.aim,
            purpose: start.purpose.clone(),
            damage: MoveDamage::plain(self.data.get(start.used).damage),
            modifiers: MoveModifiers::NONE,
            on_beat: start.on_beat,
            earns_special_points: start.combo.is_none() && !start.special,
        };
        let Some(id) = by else { return move_use };
        let (fighter, at) = (&self.fighters[id], self.moment(id));
        move_use.damage.beat = if start.on_beat { self.tuning(id).beat_damage } else { 1.0 };
        move_use.damage.power = start.power;
        move_use.damage.buffs = fighter.stat(self.data, Stat::DamageDealt, at);
        let stats = fighter.stats_at(self.data, at).striking(Some(&move_use));
        for (stat, factor) in &self.data.get(start.used).scales {
            move_use.damage.added += stats.value(stat) * factor;
        }
        move_use.modifiers = stats.modifiers();
        Layers::prepare_move(self, id, &mut move_use);
        move_use
    }
}
