class_name Party
extends Node3D
## Its children are the members. Each seat leads one, which reacts only as its player chooses.
##
## A lone player may lead any of them in turn. Several keep to one each.

## A seat has come, gone, or taken another member.
signal led_changed
signal member_added(member: PartyMember)

const BEST_ODDS := &"best"
## The view stays on a fallen leader for this long, so that the burst is seen.
const MOURNING_SECONDS := 0.9
const BESIDE := Vector3(0.0, 0.0, 2.0)

@export var swarms: Swarms
@export var link: FightLink
## Joins when there are more seats than members, and then stays.
@export var spare: PackedScene

var members: Array[PartyMember] = []
## Those who have a seat, in the seats' order.
var leaders: Array[PartyMember] = []
## The member of the first seat at this screen.
var led: PartyMember
## The clock stops for the next choices whatever the option says. The first lessons set it.
var is_learning := false:
	set(value):
		is_learning = value
		_instruct()

var _mourned := 0.0
var _start := Vector3.ZERO


func _ready() -> void:
	members.assign(get_children())
	led = members[0]
	_start = led.position
	Settings.changed.connect(_instruct)
	Seats.changed.connect(_follow_seats)
	link.peer_joined.connect(_on_peer_joined)
	_follow_seats()


func _physics_process(delta: float) -> void:
	_mourned = 0.0 if led.fighter.is_alive() else _mourned + delta
	if _mourned < MOURNING_SECONDS:
		return
	var heirs := get_living()
	var fighting := heirs.filter(swarms.around)
	if not heirs.is_empty():
		lead(fighting[0] if fighting else heirs[0])


## Calls `meet` with each member, and with any who joins later.
func meet_members(meet: Callable) -> void:
	for member: PartyMember in members:
		meet.call(member)
	member_added.connect(meet)


func get_living() -> Array[PartyMember]:
	return members.filter(func(member: PartyMember) -> bool: return member.fighter.is_alive())


func get_local_leaders() -> Array[PartyMember]:
	return leaders.filter(func(member: PartyMember) -> bool: return member.is_led_here())


## On the host, in an RPC: the member of the player who sent it, or null.
func find_sender() -> PartyMember:
	var seat := Seats.find_peer(multiplayer.get_remote_sender_id())
	return seat.fighter.get_body() if seat and seat.fighter else null


func get_leaders_in(site: SwarmSite) -> Array[PartyMember]:
	return leaders.filter(func(member: PartyMember) -> bool: return swarms.around(member) == site)


## Gives a seat the follower of its number, so that all machines agree, also in mid-fight. If a lone
## player has passed the lead to that one, it is the first follower.
func add_leader(seat: Seat) -> void:
	if seat.id > members.size():
		_call_spare()
	if seat.id > members.size():
		return
	var member := members[seat.id - 1]
	if member.seat != null:
		member = members.filter(func(each: PartyMember) -> bool: return each.seat == null)[0]
	_set_seat(member, seat)


## It is a follower again.
func remove_leader(member: PartyMember) -> void:
	_set_seat(member, null)


## Passes a lone player's lead.
func lead(member: PartyMember) -> void:
	if Seats.are_several() or member == led or not member.fighter.is_alive():
		return
	member.seat = led.seat
	remove_leader(led)


func lead_next() -> void:
	for step: int in range(1, members.size()):
		var member := members[(members.find(led) + step) % members.size()]
		if member.fighter.is_alive():
			lead(member)
			return


func _follow_seats() -> void:
	if not is_inside_tree():
		return
	var seats := Seats.get_all()
	for member: PartyMember in leaders.duplicate():
		if member.seat not in seats:
			remove_leader(member)
	for seat: Seat in seats:
		if not leaders.any(func(member: PartyMember) -> bool: return member.seat == seat):
			add_leader(seat)


func _set_seat(member: PartyMember, seat: Seat) -> void:
	if member.seat != null:
		member.seat.fighter = null
	member.seat = seat
	member.fighter.set_multiplayer_authority(seat.peer if seat else 1)
	leaders = members.filter(func(each: PartyMember) -> bool: return each.seat != null)
	leaders.sort_custom(
		func(one: PartyMember, other: PartyMember) -> bool: return one.seat.id < other.seat.id
	)
	for leader: PartyMember in leaders:
		leader.seat.fighter = leader.fighter
	var local := get_local_leaders()
	led = local[0] if local else led
	_instruct()
	led_changed.emit()


# It may have stayed on after a fourth player whom this one never saw.
func _on_peer_joined(peer: int) -> void:
	if members.size() == Seats.MOST:
		_call_spare.rpc_id(peer)


# Never into a fight, which may be sealed.
@rpc("reliable")
func _call_spare() -> void:
	if get_child_count() == Seats.MOST:
		return
	var member: PartyMember = spare.instantiate()
	var outside := get_leaders_in(null) if swarms.is_node_ready() else leaders
	member.position = (outside[0].position if outside else _start) + BESIDE
	member.rotation = members[0].rotation
	add_child(member)
	members.append(member)
	member_added.emit(member)


func _instruct() -> void:
	var may_stop := not Seats.are_several() and (Settings.stops_clock or is_learning)
	for member: PartyMember in members:
		member.reactions.fallback = &"" if member.seat else BEST_ODDS
		member.reactions.stops_clock = may_stop and member.seat != null
