class_name Orders
extends Node
## Turns one seat's pointer and actions into orders for its member, whom its BattleInput walks.

const ACTIONS: Array[StringName] = [&"action_one", &"action_two", &"action_three", &"action_four"]
const REACTIONS: Array[StringName] = [&"react_one", &"react_two", &"react_three"]
## Metres from the middle of a figure or a shrine within which the pointer is on it.
const PICK_METRES := 0.85
const DRAG_SECONDS := 0.15

var command: PartyCommand
var seat: Seat
var member: PartyMember:
	get:
		return input.fighter.get_body()
var input: BattleInput:
	get:
		return $Input
## A Wraith, a PartyMember, a HomeSite or null: what a click would pick.
var hovered: Node3D:
	get:
		return hovered if is_instance_valid(hovered) else null

var _pointer := Vector2.INF
var _dragged_for := -1.0
var _bound_for: HomeSite


func _ready() -> void:
	input.pressed.connect(_on_pressed)


func _input(event: InputEvent) -> void:
	if event is InputEventMouse:
		_pointer = event.position


func _physics_process(delta: float) -> void:
	hovered = _pick() if _is_pointing() else null
	if not input.is_held(&"command"):
		_dragged_for = -1.0
	elif _dragged_for >= 0.0:
		_dragged_for += delta
		if _dragged_for > DRAG_SECONDS:
			_dragged_for = 0.0
			member.lock_on.move_to(_ground_at_pointer())
	if input.get_stick():
		_bound_for = null
	if _bound_for != null and member.fighter.get_interactable() == _bound_for.prop:
		_bound_for = null
		member.lock_on.stop()
		member.fighter.interact()


func use_action(slot: int) -> void:
	var actions := member.lock_on.get_actions()
	if slot < actions.size():
		member.lock_on.use_action(actions[slot].id)


func react(slot: int) -> void:
	var prompt := ReactionPanel.find_prompt(member.reactions)
	if prompt.is_empty():
		return
	var choices := member.reactions.get_odds(prompt.id)
	if slot < choices.size():
		member.reactions.choose(choices[slot].id, prompt.id)


func toggle_escape() -> void:
	if is_escaping():
		command.followers.stand_ground(member)
	else:
		command.followers.flee(member)


func is_escaping() -> bool:
	return command.followers.is_fleeing(member)


func _on_pressed(action: StringName) -> void:
	match action:
		&"command" when _is_pointing():
			_command_at_pointer()
		&"command":
			_command_nearest()
		&"release_lock":
			member.lock_on.unlock()
		&"next_foe":
			_lock_next()
		&"next_member":
			command.party.lead_next()
		&"escape_swarm":
			toggle_escape()
		&"stop_clock" when not Seats.are_several():
			Settings.change(&"stops_clock", not Settings.stops_clock)
		_ when action in ACTIONS:
			use_action(ACTIONS.find(action))
		_ when action in REACTIONS:
			react(REACTIONS.find(action))


func _is_pointing() -> bool:
	if seat.device == BattleInput.DEVICE_ANY:
		return not InputPrompts.gamepad_in_use
	return seat.has_mouse()


func _command_at_pointer() -> void:
	var picked := _pick()
	_bound_for = picked as HomeSite
	if picked is Wraith:
		member.lock_on.lock(picked.fighter)
	elif picked is PartyMember:
		command.party.lead(picked)
	elif _pointer.is_finite():
		var point := _bound_for.get_doorstep() if _bound_for else _ground_at_pointer()
		_dragged_for = -1.0 if _bound_for else 0.0
		member.lock_on.move_to(point)
		command.sent.emit(point)


func _command_nearest() -> void:
	var foes := _get_foes()
	if foes.is_empty():
		member.fighter.interact()
	else:
		member.lock_on.lock(member.lock_on.target if member.lock_on.target else foes[0])


## In the order in which they came, so that no foe is passed over as they move about.
func _lock_next() -> void:
	var site := command.swarms.around(member)
	if site == null or member.lock_on.target == null:
		if _get_foes():
			_command_nearest()
		return
	var foes := site.swarm.get_enemies()
	if foes:
		member.lock_on.lock(foes[(foes.find(member.lock_on.target) + 1) % foes.size()])


func _get_foes() -> Array[BattleFighter]:
	var site := command.swarms.around(member)
	if site == null:
		return []
	return site.get_foes_from(member.global_position)


## A foe before anything else, and friends only between fights, where they get in no foe's way.
func _pick() -> Node3D:
	if not _pointer.is_finite():
		return null
	var foes: Array[Node] = []
	for site: SwarmSite in command.swarms.sites:
		for foe: BattleFighter in site.swarm.get_enemies():
			foes.append(foe.get_body())
	var picked := _nearest_to_pointer(foes)
	if picked == null and command.swarms.around(member) == null:
		var others := command.homes.get_children()
		if not Seats.are_several():
			others.append_array(command.party.get_living())
		others.erase(member)
		picked = _nearest_to_pointer(others)
	return picked


func _nearest_to_pointer(bodies: Array[Node]) -> Node3D:
	var camera := get_viewport().get_camera_3d()
	var from := camera.project_ray_origin(_pointer)
	var to := from + camera.project_ray_normal(_pointer) * camera.far
	var nearest: Node3D
	var least := PICK_METRES
	for body: Node3D in bodies:
		var feet := body.global_position
		var ends := Geometry3D.get_closest_points_between_segments(
			from, to, feet + Vector3.UP * 0.5, feet + Vector3.UP * 1.8
		)
		if ends[0].distance_to(ends[1]) < least:
			least = ends[0].distance_to(ends[1])
			nearest = body
	return nearest


func _ground_at_pointer() -> Vector3:
	var camera := get_viewport().get_camera_3d()
	var ray := camera.project_ray_normal(_pointer)
	var point: Variant = Plane.PLANE_XZ.intersects_ray(camera.project_ray_origin(_pointer), ray)
	return member.global_position if point == null else point
