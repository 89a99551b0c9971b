class_name Orders
extends Node
## Turns the pointer and the input map's actions into orders for whoever is led.

signal sent(point: Vector3)

const ACTIONS: Array[StringName] = [&"action_one", &"action_two", &"action_three", &"action_four"]
const REACTIONS: Array[StringName] = [&"react_one", &"react_two", &"react_three"]
## Metres from the middle of a figure or a shrine within which the pointer is on it.
const PICK_METRES := 0.85
const DRAG_SECONDS := 0.15

@export var party: Party
@export var followers: Followers
@export var swarms: Swarms
@export var homes: Node3D

## A Wraith, a PartyMember, a HomeSite or null: what a click would pick.
var hovered: Node3D:
	get:
		return hovered if is_instance_valid(hovered) else null

var _pointer := Vector2.INF
var _dragged_for := -1.0
var _bound_for: HomeSite


func _input(event: InputEvent) -> void:
	if event is InputEventMouse:
		_pointer = event.position


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_type():
		return
	if InputPrompts.presses(event, &"command"):
		if InputNames.is_gamepad(event):
			_command_nearest()
		else:
			_command_at_pointer()
	elif InputPrompts.presses(event, &"release_lock"):
		party.led.lock_on.unlock()
	elif InputPrompts.presses(event, &"next_foe"):
		_lock_next()
	elif InputPrompts.presses(event, &"next_member"):
		party.lead_next()
	elif InputPrompts.presses(event, &"escape_swarm"):
		toggle_escape()
	elif InputPrompts.presses(event, &"stop_clock"):
		Settings.change(&"stops_clock", not Settings.stops_clock)
	for slot: int in ACTIONS.size():
		if InputPrompts.presses(event, ACTIONS[slot]):
			use_action(slot)
	for slot: int in REACTIONS.size():
		if InputPrompts.presses(event, REACTIONS[slot]):
			react(slot)


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	party.led.fighter.move_direction = stick
	hovered = null if InputPrompts.gamepad_in_use else _pick()
	if not Input.is_action_pressed(&"command"):
		_dragged_for = -1.0
	elif _dragged_for >= 0.0:
		_dragged_for += delta
		if _dragged_for > DRAG_SECONDS:
			_dragged_for = 0.0
			party.led.lock_on.move_to(_ground_at_pointer())
	if stick:
		_bound_for = null
	if _bound_for != null and party.led.fighter.get_interactable() == _bound_for.prop:
		_bound_for = null
		party.led.lock_on.stop()
		party.led.fighter.interact()


func use_action(slot: int) -> void:
	var actions := party.led.lock_on.get_actions()
	if slot < actions.size():
		party.led.lock_on.use_action(actions[slot].id)


func react(slot: int) -> void:
	var prompt := ReactionPanel.find_prompt(party.led.reactions)
	if prompt.is_empty():
		return
	var choices := party.led.reactions.get_odds(prompt.id)
	if slot < choices.size():
		party.led.reactions.choose(choices[slot].id, prompt.id)


func toggle_escape() -> void:
	if followers.is_fleeing():
		followers.stand_ground()
	else:
		followers.flee()


func _command_at_pointer() -> void:
	var picked := _pick()
	_bound_for = picked as HomeSite
	if picked is Wraith:
		party.led.lock_on.lock(picked.fighter)
	elif picked is PartyMember:
		party.lead(picked)
	elif _pointer.is_finite():
		var point := _bound_for.get_doorstep() if _bound_for else _ground_at_pointer()
		_dragged_for = -1.0 if _bound_for else 0.0
		party.led.lock_on.move_to(point)
		sent.emit(point)


func _command_nearest() -> void:
	var foes := _get_foes()
	if foes.is_empty():
		party.led.fighter.interact()
	else:
		party.led.lock_on.lock(party.led.lock_on.target if party.led.lock_on.target else foes[0])


## In the order in which they came, so that no foe is passed over as they move about.
func _lock_next() -> void:
	var site := swarms.around(party.led)
	if site == null or party.led.lock_on.target == null:
		if _get_foes():
			_command_nearest()
		return
	var foes := site.swarm.get_enemies()
	if foes:
		party.led.lock_on.lock(foes[(foes.find(party.led.lock_on.target) + 1) % foes.size()])


func _get_foes() -> Array[BattleFighter]:
	var site := swarms.around(party.led)
	if site == null:
		return []
	return site.get_foes_from(party.led.global_position)


## A foe before anything else, and friends only between fights, where they get in no foe's way.
func _pick() -> Node3D:
	if not _pointer.is_finite():
		return null
	var foes: Array[Node] = []
	for site: SwarmSite in swarms.sites:
		for foe: BattleFighter in site.swarm.get_enemies():
			foes.append(foe.get_body())
	var picked := _nearest_to_pointer(foes)
	if picked == null and swarms.around(party.led) == null:
		var others := homes.get_children()
		others.append_array(party.get_living())
		others.erase(party.led)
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
	return party.led.global_position if point == null else point
