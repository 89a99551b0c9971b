//! Projectiles: shots that fly, and the list that holds them and zones.

use std::ops::ControlFlow;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strum::IntoStaticStr;

use super::{Answer, Attack, HitKind, Reach, Sweep, Ticket, Touch, Victims};
use crate::base::{FighterId, Hull, Id, Micros, first_touch, ground, raised, rotated, turned};
use crate::data::Library;
use crate::fight::{
    Area, Delivery, DrawnShape, Fight, FightEvent, Layers, MoveUse, Presence, Rise, Shot, Side,
    Stages,
};

/// How high a shot that runs along the ground is, and how far under any other its burst is.
const ANKLE: f32 = 0.3;
const CHEST: f32 = 1.1;
/// A blast looks for walls from this far above the ground.
const ABOVE_KERBS: f32 = 0.8;
/// The steepest that a shot climbs or dives, as a slope.
pub(crate) const STEEPEST: f32 = 1.5;

/// A projectile or a zone, as a game draws it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProjectileView {
    /// Unique in the battle.
    pub id: u32,
    /// What to draw.
    pub look: Id,
    /// The move that let it go.
    pub move_id: Id,
    /// Where it is.
    pub position: Vec3,
    /// Metres a second. Zero for a zone.
    pub velocity: Vec3,
    /// Its size.
    pub radius: f32,
    /// The team that it spares.
    pub team: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Projectile {
    pub id: u32,
    pub owner: FighterId,
    pub presence: Presence,
    pub side: Side,
    pub move_use: MoveUse,
    pub position: Vec3,
    velocity: Vec3,
    /// The level at which a lobbed shot lands, seen from above.
    floor: f32,
    /// For a trap that has been sprung, when that was.
    pub launched_at: Micros,
    pub flown_until: Micros,
    pub pulses: u8,
    pub sprung: bool,
    victims: SmallVec<[FighterId; 4]>,
    /// The last lagging fighter that a shot has stopped for, and where that one stood.
    pub waited_for: Option<(FighterId, Vec2)>,
}

/// Why a projectile has not simply gone on to the end of the slice.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Stop {
    /// It has touched this fighter, whose answer decides where it goes next.
    Touch(FighterId, Ticket),
    End(ProjectileEnd),
}

impl Projectile {
    fn spent_at(&self, shot: &Shot) -> Micros {
        self.launched_at + Micros::from_seconds(f64::from(shot.range / shot.speed))
    }

    /// Flies on to a time with no regard to what is in its way, as a client shows it.
    pub fn drift_to(&mut self, data: &Library, now: Micros) {
        if let Delivery::Shot(shot) = &data.get(self.move_use.used).delivery
            && self.presence == Presence::Active
        {
            let until = now.min(self.spent_at(shot)).max(self.flown_until);
            let seconds = (until - std::mem::replace(&mut self.flown_until, until)).seconds_f32();
            let fall = Vec3::Y * if shot.grounded { 0.0 } else { shot.gravity * seconds };
            self.position += (self.velocity - fall / 2.0) * seconds;
            self.velocity -= fall;
        }
    }

    pub fn view(&self, data: &Library) -> ProjectileView {
        let used = data.get(self.move_use.used);
        let (look, radius) = match &used.delivery {
            Delivery::Shot(shot) => (shot.look.clone(), shot.radius),
            Delivery::Zone(zone) => {
                (zone.look.clone(), zone.radius * self.move_use.modifiers.radius)
            }
            _ => Default::default(),
        };
        let Self { id, position, velocity, side: Side { team, .. }, .. } = *self;
        ProjectileView { id, look, move_id: used.id.clone(), position, velocity, radius, team }
    }
}

impl Fight<'_> {
    pub(crate) fn shoot(&mut self, id: FighterId, move_use: &MoveUse, shot: &Shot) {
        let fighter = &self.fighters[id];
        let (facing, feet) = (fighter.facing, fighter.feet());
        let foe = move_use.aim.and_then(|aim| self.fighters.get(aim)).filter(|_| !shot.grounded);
        let pitch =
            Some(self.data.get(move_use.used).pitch).filter(|&it| it != 0.0 && !shot.grounded);
        let aimed = Layers::aim_direction(fighter).filter(|_| foe.is_none() && pitch.is_none());
        // Ahead, and up.
        let climb = match (pitch, foe.map(|foe| foe.chest() - fighter.chest())) {
            (Some(pitch), _) => rotated(Vec2::X, pitch),
            (_, offset) if shot.gravity > 0.0 && !shot.grounded => lob(shot, offset),
            (_, offset) => Vec2::new(1.0, offset.map_or(0.0, slope_of)),
        };
        let y = if shot.grounded { fighter.position.y + ANKLE } else { fighter.chest().y };
        let floor = foe.map_or(fighter.position.y, |it| it.position.y.min(fighter.position.y));
        let pitched = self.settings.side_on && !shot.grounded;
        let side_view = aimed.unwrap_or(Vec2::new(facing.x * climb.x, -climb.y));
        let (count, spread) = move_use.modifiers.fan(shot);
        // In a full circle the last would lie on the first.
        let gaps = if spread >= 360.0 { count } else { count - 1 };
        let between = spread / f32::from(gaps.max(1));
        for index in 0..count {
            let degrees = between * (f32::from(index) - f32::from(gaps) / 2.0);
            let direction = match pitched {
                true => (rotated(side_view, degrees) * Vec2::new(1.0, -1.0)).extend(0.0),
                false => raised(self.flattened(rotated(facing, degrees)) * climb.x, climb.y),
            };
            let velocity = direction.normalize_or(raised(facing, 0.0)) * shot.speed;
            self.spawn_projectile(id, move_use, raised(ground(feet), y), velocity);
            self.projectiles.last_mut().into_iter().for_each(|it| it.floor = floor);
        }
    }

    pub(crate) fn spawn_projectile(
        &mut self,
        owner: FighterId,
        move_use: &MoveUse,
        position: Vec3,
        velocity: Vec3,
    ) {
        let at = self.moment(owner);
        let projectile = Projectile {
            id: self.next_serial(),
            owner,
            presence: Presence::Active,
            side: self.fighters[owner].side(),
            move_use: move_use.clone(),
            position,
            velocity,
            floor: position.y,
            launched_at: at,
            flown_until: at,
            pulses: 0,
            sprung: false,
            victims: SmallVec::new(),
            waited_for: None,
        };
        self.emit(owner, FightEvent::ProjectileLaunched(projectile.view(self.data)));
        self.projectiles.push(projectile);
    }

    /// Moves a fighter, and what it has in the air, into a sealed place or out of it.
    pub(crate) fn set_seal(&mut self, id: FighterId, seal: u32) {
        self.fighters[id].seal = seal;
        for it in self.projectiles.iter_mut().filter(|it| it.owner == id) {
            it.side.seal = seal;
        }
    }

    pub(crate) fn is_in_flight(&self, move_use: u32) -> bool {
        self.projectiles.iter().any(|it| it.move_use.serial == move_use) || self.lag.holds(move_use)
    }

    /// Flies each until it touches someone, or to the end of the slice.
    pub(crate) fn fly_projectiles(&mut self) {
        let mut projectiles = std::mem::take(self.projectiles);

        for (place, it) in projectiles.iter_mut().enumerate() {
            if it.presence != Presence::Active {
                it.launched_at += self.now - self.since;
                it.flown_until += self.now - self.since;
                continue;
            }
            let stop = match &self.data.get(it.move_use.used).delivery {
                Delivery::Shot(_) if it.flown_until > self.now => None,
                Delivery::Shot(shot) => {
                    self.back_up_to_victim(it);
                    self.home_in(it, shot);
                    self.fly(it, shot)
                }
                Delivery::Zone(zone) => self.pulse(it, zone).map(Stop::End),
                _ => Some(Stop::End(ProjectileEnd::Spent)),
            };
            self.progress.stops.extend(stop.map(|stop| (place, stop)));
        }
        *self.projectiles = projectiles;
    }

    /// Their hits land together, and what is left of them flies on, until none touches anyone.
    pub(crate) fn land_projectiles(&mut self) -> ControlFlow<()> {
        while !self.progress.contacts.is_empty() {
            self.deal_contacts()?;
            let mut projectiles = std::mem::take(self.projectiles);
            let mut stops = std::mem::take(&mut self.progress.stops);
            stops.retain_mut(|(place, stop)| {
                let Stop::Touch(victim, ticket) = *stop else { return true };
                let answer = self
                    .progress
                    .contacts
                    .answer(ticket)
                    .filter(|_| self.fighters.contains_key(victim));
                let next = self.fly_on(&mut projectiles[*place], victim, answer);
                next.map(|next| *stop = next).is_some()
            });
            (*self.projectiles, self.progress.stops) = (projectiles, stops);
        }
        self.remove_ended_projectiles();
        ControlFlow::Continue(())
    }

    fn remove_ended_projectiles(&mut self) {
        let (mut stops, mut places) = (self.progress.stops.drain(..).peekable(), 0..);
        self.projectiles.retain(|it| {
            let place = places.next();
            let Some((_, Stop::End(end))) = stops.next_if(|stop| Some(stop.0) == place) else {
                return true;
            };
            self.events
                .push((it.owner, FightEvent::ProjectileEnded(it.view(self.data), end)).into());
            false
        });
    }

    /// One who has run at a shot while it waited must not be past it.
    fn back_up_to_victim(&self, it: &mut Projectile) {
        let Some((id, stood)) = &mut it.waited_for else { return };
        if let Some(victim) = self.fighters.get(*id).filter(|_| it.flown_until > self.since) {
            let way = ground(it.velocity).normalize_or_zero();
            it.position += raised(way * (victim.spot() - *stood).dot(way).min(0.0), 0.0);
            *stood = victim.spot();
        }
    }

    fn home_in(&self, it: &mut Projectile, shot: &Shot) {
        let chased = it.move_use.aim.filter(|aim| shot.turns > 0.0 && !it.victims.contains(aim));
        if let Some(foe) = chased.and_then(|aim| self.fighters.get(aim)) {
            let time = self.now.min(it.spent_at(shot)) - it.flown_until;
            let (way, turn) = (ground(it.velocity), shot.turns * time.seconds_f32());
            if self.settings.side_on {
                let way = it.velocity.truncate().normalize_or(Vec2::X);
                let bent = turned(way, (foe.chest() - it.position).truncate(), turn);
                return it.velocity = bent.extend(0.0) * shot.speed;
            }
            let bent = turned(way.normalize_or(Vec2::X), foe.spot() - ground(it.position), turn);
            it.velocity = raised(bent * way.length(), it.velocity.y);
        }
    }

    fn fly(&mut self, it: &mut Projectile, shot: &Shot) -> Option<Stop> {
        let (from, stop) = (it.position, self.fly_to_stop(it, shot));
        Layers::move_reached(
            self,
            (it.owner, it.side),
            &it.move_use,
            Reach::Shot([from, it.position], shot.radius),
        );
        stop
    }

    /// Sweeps the whole way flown in this slice, so that nothing is too fast to hit.
    fn fly_to_stop(&mut self, it: &mut Projectile, shot: &Shot) -> Option<Stop> {
        let (from, since, spent_at) = (it.position, it.flown_until, it.spent_at(shot));
        let time = self.now.min(spent_at) - since;
        let gravity = if shot.grounded { 0.0 } else { shot.gravity };
        let fall = Vec3::Y * gravity * time.seconds_f32();
        let mut path = (it.velocity - fall / 2.0) * time.seconds_f32();
        let mut is_spent = self.now >= spent_at;
        // Seen from above, the ground need not be a collider.
        if gravity > 0.0 && !self.settings.side_on && path.y < 0.0 && from.y + path.y < it.floor {
            (path, is_spent) = (path * ((it.floor - from.y) / path.y).max(0.0), true);
        }
        if shot.grounded {
            let reach = ANKLE + path.length() * STEEPEST;
            match self.world.floor_near(it.owner, from + path, reach) {
                Some(floor) => path.y = floor + ANKLE - from.y,
                // It ends at a ledge. Where there is no floor at all, it runs level.
                None => is_spent |= self.world.floor_near(it.owner, from, reach).is_some(),
            }
        }
        let wall =
            self.world.wall_between(it.owner, from, from + path).map(|share| share.clamp(0.0, 1.0));
        let arrive = |it: &mut Projectile, share: f32| {
            (it.position, it.flown_until) = (from + path * share, since + time.times(share.into()));
            it.velocity -= fall * share;
        };
        for (share, victim, touch) in self.in_the_way(it, shot, path) {
            if wall.is_some_and(|wall| wall < share) {
                break;
            }
            // A wide shot must not graze someone through the wall beside it.
            let at = from + path * share;
            if !self.is_clear(victim, at, raised(self.fighters[victim].spot(), at.y)) {
                continue;
            }
            arrive(it, share);
            let lag = self.lag.of(victim);
            if lag > Micros::ZERO && it.waited_for.is_none_or(|it| it.0 != victim) {
                it.waited_for = Some((victim, self.fighters[victim].spot()));
                (it.launched_at, it.flown_until) = (it.launched_at + lag, it.flown_until + lag);
                return None;
            }
            it.victims.push(victim);
            let source = self.fighters[victim].spot() - ground(it.velocity);
            let attack = self.attack_of(it, Some(source));
            return Some(Stop::Touch(
                victim,
                self.progress.contacts.add(attack, &[(victim, touch)]),
            ));
        }
        if let Some(share) = wall {
            // It stops just short, so that its burst is on this side of the wall.
            arrive(it, share);
            it.position -= it.velocity.normalize_or_zero() * 0.05;
            return Some(self.burst(it, shot, ProjectileEnd::Wall));
        }
        arrive(it, 1.0);
        is_spent.then(|| self.burst(it, shot, ProjectileEnd::Spent))
    }

    /// What a shot does once the fighter that it touched has answered.
    fn fly_on(
        &mut self,
        it: &mut Projectile,
        victim: FighterId,
        answer: Option<Answer>,
    ) -> Option<Stop> {
        let Delivery::Shot(shot) = &self.data.get(it.move_use.used).delivery else { return None };
        let pierces = shot.pierces || it.move_use.modifiers.pierces;
        let returned = answer == Some(Answer::Parried)
            || (answer == Some(Answer::Dodged) && self.reflects(victim, it.flown_until));
        match answer {
            _ if returned && !shot.grounded => {
                self.turn_back(it, victim, shot);
                None
            }
            Some(Answer::Dodged | Answer::Invulnerable | Answer::Cancelled) | None => {
                self.fly(it, shot)
            }
            Some(Answer::None | Answer::WrongLineage | Answer::Lessened) if pierces => {
                self.fly(it, shot)
            }
            Some(_) => Some(self.burst(it, shot, ProjectileEnd::Hit)),
        }
    }

    /// Whom the path touches, and how far along it, in order.
    fn in_the_way(
        &mut self,
        it: &Projectile,
        shot: &Shot,
        path: Vec3,
    ) -> SmallVec<[(f32, FighterId, Touch); 8]> {
        let reach = path.length() + shot.radius;
        let candidates =
            self.candidates(it.position, reach, (it.owner, it.side, it.move_use.aim), &it.victims);
        let touch = |id: FighterId| {
            let drawn = self.drawn_hurt_shapes(id);
            let fighter = &self.fighters[id];
            let offset = fighter.spot() - ground(it.position);
            if !drawn.is_empty() {
                let (share, touch) = first_shape(&drawn, it.position, path, shot.radius)?;
                return Some((share, id, touch));
            }
            let share = first_touch(ground(path), offset, fighter.radius + shot.radius)?;
            let at = it.position + path * share;
            let reach = if shot.grounded { ANKLE } else { shot.radius };
            // A steep shot may come into the body from above or below.
            let heights = [at.y, it.position.y + path.y].map(|y| y - fighter.feet().y);
            let misses = heights.iter().all(|&y| y < -reach)
                || heights.iter().all(|&y| y > fighter.body_height(self.data) + reach);
            (!misses).then(|| (share, id, Touch::at(fighter.nearest_to(self.data, at))))
        };
        let mut touched: SmallVec<_> = candidates.into_iter().filter_map(touch).collect();
        touched.sort_unstable_by(|a: &(f32, FighterId, Touch), b| {
            a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
        });
        touched
    }

    fn attack_of(&self, it: &Projectile, from: Option<Vec2>) -> Attack {
        let attacker = Some(it.owner).filter(|&owner| self.fighters.contains_key(owner));
        let move_use = it.move_use.clone();
        Attack::of(self.data, HitKind::Projectile, move_use, attacker, from, it.flown_until)
    }

    fn turn_back(&mut self, it: &mut Projectile, parrier: FighterId, shot: &Shot) {
        let shooter = self.fighters.get(it.owner).map(|owner| owner.chest());
        let back = shooter.and_then(|chest| (chest - it.position).try_normalize());
        it.velocity = back.map_or(-it.velocity, |back| back * shot.speed);
        it.move_use =
            MoveUse { combo: None, style: None, aim: Some(it.owner), ..it.move_use.clone() };
        (it.owner, it.side) = (parrier, self.fighters[parrier].side());
        it.launched_at = it.flown_until;
        it.victims.clear();
        self.emit(parrier, FightEvent::ProjectileTurned(it.view(self.data)));
    }

    fn burst(&mut self, it: &Projectile, shot: &Shot, end: ProjectileEnd) -> Stop {
        if shot.burst > 0.0 {
            let below = match () {
                () if shot.grounded => ANKLE,
                () if self.settings.side_on => 0.0,
                () => CHEST,
            };
            let floor = it.position - Vec3::Y * below;
            self.hit_around(
                it,
                Area::circle(floor, shot.burst * it.move_use.modifiers.radius),
                Some(ground(floor)),
            );
        }
        Stop::End(end)
    }

    pub(crate) fn hit_around(&mut self, it: &Projectile, area: Area, from: Option<Vec2>) {
        Layers::move_reached(
            self,
            (it.owner, it.side),
            &it.move_use,
            Reach::Blast(self.blast(area)),
        );
        let (mut victims, attack) = (self.foes_in(it, area), self.attack_of(it, from));
        // The burst of a shot that has waited is in time already.
        if it.waited_for.is_none() {
            self.hold_hits(&attack, &mut victims, Some(self.blast(area)));
        }
        self.progress.contacts.add(attack, &victims);
    }

    /// Side-on, a blast is as round as it is drawn.
    fn blast(&self, area: Area) -> Area {
        if self.settings.side_on { Area { rise: Rise::Ball, ..area } } else { area }
    }

    pub(crate) fn foes_in(&mut self, it: &Projectile, area: Area) -> Victims {
        let area = self.blast(area);
        // A shot may burst just above a floor, and its area then lies under that.
        let source = area.origin.with_y(it.position.y.max(area.origin.y + ABOVE_KERBS));
        let sweep = Sweep {
            area,
            drawn: &[],
            source,
            centre: source,
            vertical_reach: self.data.rules(it.move_use.used.rules).tuning().vertical_reach,
            by: it.owner,
            side: it.side,
            aim: it.move_use.aim,
            spared: &it.victims,
        };
        self.victims_of(&sweep)
    }
}

/// How far along a shot's path it first touches one of these shapes.
fn first_shape(shapes: &[DrawnShape], from: Vec3, path: Vec3, radius: f32) -> Option<(f32, Touch)> {
    const HALVINGS: usize = 8;
    let up_to = |share: f32| {
        let tip = from + path * share;
        Touch::among(shapes, &[Hull::new([from, tip], radius)], tip).map(|touch| (share, touch))
    };
    let (mut short, mut first) = (0.0_f32, up_to(1.0)?);
    for _ in 0..HALVINGS {
        let middle = short.midpoint(first.0);
        match up_to(middle) {
            Some(sooner) => first = sooner,
            None => short = middle,
        }
    }
    Some(first)
}

/// The flatter of the two arcs that end at `offset`, or the longest arc if none does.
fn lob(shot: &Shot, offset: Option<Vec3>) -> Vec2 {
    const UNAIMED: f32 = 0.6;
    let Some(offset) = offset else { return Vec2::new(1.0, UNAIMED) };
    let (far, squared) = (ground(offset).length().max(0.1), shot.speed * shot.speed);
    let spare =
        squared * squared - shot.gravity * (shot.gravity * far * far + 2.0 * offset.y * squared);
    if spare < 0.0 {
        Vec2::ONE
    } else {
        Vec2::new(shot.gravity * far, squared - libm::sqrtf(spare))
    }
}

fn slope_of(offset: Vec3) -> f32 {
    (offset.y / ground(offset).length().max(0.1)).clamp(-STEEPEST, STEEPEST)
}

/// What ended a projectile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ProjectileEnd {
    /// A fighter.
    Hit,
    /// A wall.
    Wall,
    /// Its range or its time.
    Spent,
}

impl ProjectileEnd {
    /// The cause in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}
