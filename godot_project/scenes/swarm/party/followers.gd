class_name Followers
extends Node
## Gives orders to whoever is not led, through the same calls as the player's own.
##
## They keep up, join the leader's fights and attack the leader's foe. They use an action only
## when their overdrive is full, which leaves the spending of it to a player who takes the lead.

const THINK_SECONDS := 0.2
## Metres behind the leader, and to each side.
const FORMATION := Vector2(0.9, 1.7)
const FIGHTING_SPREAD := 1.8
const NEAR_ENOUGH := 0.8

@export var party: Party
@export var swarms: Swarms

var _until_thought := 0.0
var _fleeing: Array[PartyMember] = []


func _ready() -> void:
	party.led.fighter.get_arena().stepped.connect(_on_stepped)


## The leader tries to escape its swarm, and tries again after a failure. The followers there go
## with the last leader to try.
func flee(leader: PartyMember) -> void:
	var site := swarms.around(leader)
	if site == null:
		return
	if Online.is_guest():
		_hear_flight.rpc_id(1, true)
	_fleeing.append(leader)
	_until_thought = 0.0
	if party.get_leaders_in(site).all(is_fleeing):
		for member: PartyMember in party.members:
			if swarms.around(member) == site and member not in _fleeing:
				_fleeing.append(member)


func stand_ground(leader: PartyMember) -> void:
	if Online.is_guest():
		_hear_flight.rpc_id(1, false)
	_fleeing = _fleeing.filter(
		func(member: PartyMember) -> bool: return member != leader and member.seat != null
	)


## A lone player's flight lasts until the whole party is out.
func is_fleeing(leader: PartyMember) -> bool:
	return leader in _fleeing if Seats.are_several() else not _fleeing.is_empty()


@rpc("any_peer", "reliable")
func _hear_flight(flees: bool) -> void:
	var leader := party.find_sender()
	if leader != null and flees != is_fleeing(leader):
		(flee if flees else stand_ground).call(leader)


func _on_stepped(seconds: float) -> void:
	_until_thought -= seconds
	if _until_thought > 0.0 or party.leaders.is_empty():
		return
	_until_thought = THINK_SECONDS
	_fleeing = _fleeing.filter(swarms.around)
	if Online.is_guest():
		return
	var side := -1.0
	for member: PartyMember in _from_left_to_right():
		var site := swarms.around(member)
		if member in _fleeing:
			if site.swarm.get_escape_time_left(member.fighter) <= 0.0:
				site.swarm.attempt_escape(member.fighter)
		elif member.seat == null:
			var leader := _find_leader(site)
			if site != null and site.swarm.get_enemies():
				_fight(member, leader, site)
			elif site == null or site == swarms.around(leader):
				_follow(member, leader, side)
			side = -side


## Whom a follower goes with: the first leader in its own swarm, else in any, else the first.
func _find_leader(site: SwarmSite) -> PartyMember:
	var fighting := party.get_leaders_in(site) if site else party.leaders.filter(swarms.around)
	return fighting[0] if fighting else party.leaders[0]


## As the leader sees them, so that each takes the nearer flank.
func _from_left_to_right() -> Array[PartyMember]:
	var facing := _find_leader(null).fighter.facing
	var right := Vector3(-facing.y, 0.0, facing.x)
	var members := party.get_living()
	members.sort_custom(
		func(one: PartyMember, other: PartyMember) -> bool:
			return one.position.dot(right) < other.position.dot(right)
	)
	return members


func _follow(member: PartyMember, leader: PartyMember, side: float) -> void:
	var ahead := Vector3(leader.fighter.facing.x, 0.0, leader.fighter.facing.y)
	var site := swarms.around(leader)
	var apart := FORMATION * (FIGHTING_SPREAD if site else 1.0)
	var place := leader.global_position - ahead * apart.x
	place += ahead.cross(Vector3.UP) * side * apart.y
	if site != null:
		var inward := (place - site.global_position).limit_length(site.swarm.get_radius() * 0.75)
		place = site.global_position + inward
	if site != null and not site.swarm.is_member(member.fighter):
		if site.swarm.get_state() != &"joining" or site.swarm.is_barred(member.fighter):
			member.lock_on.stop()
			return
	if member.global_position.distance_to(place) > NEAR_ENOUGH:
		place = _nearest_footing(swarms.steer(member.global_position, place, site))
	if member.global_position.distance_to(place) > NEAR_ENOUGH:
		member.lock_on.move_to(place)


## A place in the formation may lie inside a house, where they would run at the wall for ever.
func _nearest_footing(place: Vector3) -> Vector3:
	var map := party.get_world_3d().navigation_map
	var is_ready := NavigationServer3D.map_get_iteration_id(map) > 0
	if not is_ready or not NavigationServer3D.map_get_closest_point_owner(map, place).is_valid():
		return place
	return NavigationServer3D.map_get_closest_point(map, place) * Vector3(1.0, 0.0, 1.0)


func _fight(member: PartyMember, leader: PartyMember, site: SwarmSite) -> void:
	var foe: BattleFighter = leader.lock_on.target
	if foe not in site.swarm.get_enemies():
		foe = member.lock_on.target
	if foe == null:
		foe = site.get_foes_from(member.global_position)[0]
	if foe != member.lock_on.target or member.lock_on.is_moving():
		member.lock_on.lock(foe)
	if member.lock_on.overdrive >= member.lock_on.get_max_overdrive():
		for action: Dictionary in member.lock_on.get_actions():
			if action.kind == &"offensive" and action.morale <= 0.0 and not action.refusal:
				member.lock_on.use_action(action.id)
				return
