class_name TouchControls
extends HudFrame
## Gives each finger to a stick or a button: its own, and any other [TouchTarget] under its parent.

## The controls have come or gone, so the HUD should make room or take it back. Not for a pause.
signal shown_changed

enum Mode { AUTO, ALWAYS, NEVER }

## A touch that misses a target by this much still takes it.
const MARGIN := 8.0
## Nothing tells of a change to the input map or to a BattleInput, so it looks this often.
const LOOK_SECONDS := 0.25

## Auto shows them from the first touch until a key, a click or a pad. A [FightHud] sets this.
@export var mode := Mode.AUTO:
	set(value):
		mode = value
		refresh()
## Gets a button for each of the data's keys that has none.
@export var own_keys: Container
## What those buttons are made from.
@export var button_scene: PackedScene

## Off while the HUD has nobody to show.
var enabled := true:
	set(value):
		enabled = value
		refresh()
## Whether they are on the screen, or would be but for a pause.
var is_shown := false

var _is_stale := true
var _since_look := 0.0
var _is_usable := false
## Whether a touch could be taken as the frame began. One that ends a pause presses nothing.
var _is_live := false
var _sent: Array[StringName] = []
## By each finger's index. Untyped, as a target may have been freed.
var _held := {}
var _guard := TouchMouseGuard.new()


func _init() -> void:
	least_room = Vector2(410, 400)


func _ready() -> void:
	super()
	hide()
	add_to_group(InputPrompts.GROUP)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			get_window().window_input.connect(_still_pointer)
			refresh()
		NOTIFICATION_EXIT_TREE:
			get_window().window_input.disconnect(_still_pointer)
			_guard.guard([])
			_guard.hold_aim(null)
			let_go()
		NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_WM_WINDOW_FOCUS_OUT:
			let_go()
		NOTIFICATION_APPLICATION_PAUSED:
			let_go()


func _process(delta: float) -> void:
	_since_look += delta
	if _is_stale or _since_look > LOOK_SECONDS:
		_look()
	_is_live = _is_usable and not get_tree().paused
	visible = is_shown and _is_live
	if not is_visible_in_tree():
		let_go()


func _input(event: InputEvent) -> void:
	var is_ours := false
	if event is InputEventScreenTouch:
		is_ours = _lift(event.index)
		if event.is_pressed():
			is_ours = _take(event.index, _find_target(event), event)
	elif event is InputEventScreenDrag and event.index in _held:
		is_ours = true
		if is_instance_valid(_held[event.index]):
			_held[event.index].drag(_held[event.index].make_input_local(event).position)
	elif event is InputEventMouseButton and InputPrompts.is_emulated(event):
		is_ours = event.is_pressed() and _find_target(event) != null
	if is_ours:
		get_viewport().set_input_as_handled()


# After the GUI, so that the game's own buttons work within the stick's reach.
func _unhandled_input(event: InputEvent) -> void:
	if event is not InputEventScreenTouch or not event.is_pressed() or not _is_live:
		return
	if _is_stale:
		# The touch that brings the controls may already walk.
		_process(0.0)
	for target: TouchTarget in _get_touchable():
		if target.reaches(target.make_input_local(event).position):
			_take(event.index, target, event)
			get_viewport().set_input_as_handled()
			return


## Looks at the input map again, before the next frame.
func refresh() -> void:
	_is_stale = true


## Releases everything. A finger that is still down must touch again.
func let_go() -> void:
	for finger: int in _held.keys():
		_lift(finger)


func get_targets() -> Array[Node]:
	return get_tree().get_nodes_in_group(TouchTarget.GROUP).filter(get_parent().is_ancestor_of)


func _look() -> void:
	var was_shown := is_shown
	var sent: Array[StringName] = []
	var actions := TouchActions.new(self) if enabled else null
	_is_usable = enabled and mode != Mode.NEVER and actions.are_heard()
	is_shown = _is_usable and (mode == Mode.ALWAYS or InputPrompts.touch_in_use)
	if enabled:
		actions.are_shown = is_shown
		_add_own_keys(actions.keys)
		for target: TouchTarget in get_targets():
			target.bind(actions)
			if _is_usable:
				sent.append_array(target.get_actions())
	# A designer may be trying the controls with the mouse for a finger.
	_guard.guard(sent, not (mode == Mode.ALWAYS and Input.emulate_touch_from_mouse))
	var fighter := HudKeys.fighter_shown_by(self)
	var is_touched := is_shown and InputPrompts.touch_in_use and fighter != null
	_guard.hold_aim(fighter.get_input() if is_touched else null)
	if is_shown != was_shown:
		shown_changed.emit()
	if is_shown != was_shown or (is_shown and sent != _sent):
		get_tree().call_group(InputPrompts.GROUP, &"refresh")
	_sent = sent
	_is_stale = false
	_since_look = 0.0


func _add_own_keys(keys: Array[Dictionary]) -> void:
	if own_keys == null or button_scene == null:
		return
	var known := get_targets().map(func(target: Node) -> Variant: return target.get(&"key"))
	for key: Dictionary in keys:
		if String(key.id) not in known:
			var button: TouchButton = button_scene.instantiate()
			button.key = key.id
			own_keys.add_child(button)


func _get_touchable() -> Array[Node]:
	if not is_visible_in_tree() or get_tree().paused:
		return []
	return get_targets().filter(func(target: Control) -> bool: return target.is_visible_in_tree())


func _find_target(event: InputEvent) -> TouchTarget:
	var nearest: TouchTarget
	var least := MARGIN
	for target: TouchTarget in _get_touchable():
		var gap := target.get_gap(target.make_input_local(event).position)
		if gap < least:
			least = gap
			nearest = target
	return nearest


func _take(finger: int, target: TouchTarget, event: InputEvent) -> bool:
	if target != null and target not in _held.values():
		_held[finger] = target
		target.touch(target.make_input_local(event).position)
	return target != null


func _lift(finger: int) -> bool:
	if is_instance_valid(_held.get(finger)):
		_held[finger].lift()
	return _held.erase(finger)


# The window tells of an event before any node hears it, so no camera turns, wherever it is in the
# tree. A browser also reports a finger as the real mouse, so the event's device says nothing.
func _still_pointer(event: InputEvent) -> void:
	if event is InputEventMouseMotion and is_visible_in_tree() and InputPrompts.touch_in_use:
		var under := get_viewport().gui_get_hovered_control()
		if under == null or not _held.is_empty():
			event.relative = Vector2.ZERO
			event.screen_relative = Vector2.ZERO
			event.velocity = Vector2.ZERO
			event.screen_velocity = Vector2.ZERO
