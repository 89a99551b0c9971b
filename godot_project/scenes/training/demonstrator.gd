class_name Demonstrator
extends Node
## Makes a combo with timed presses alone, as a player would.
##
## A starred key goes in on the beat. A plain key goes in off it, because a plain key that happens
## to be on the beat can hold the combo back for a longer one.

signal started
## `made` is false if the demonstration was stopped, or the combo did not come.
signal finished(made: bool)

## How far into the beat a starred key is pressed, in seconds.
const INTO_BEAT := 0.03
## A plain key after a jump goes in this soon, to be in the air and still ahead of the beat.
const AFTER_JUMP := 0.05
const LEAD_IN := 0.4
const PATIENCE := 3.0

@export var fighter: BattleFighter

var _combo := {}
var _next := 0
var _made := false
# A buffered press has yet to start, and until it does the beat is still the previous move's.
var _press_pending := false
var _waited := 0.0

@onready var _tracker := HudPart.tracker_of(fighter)


func _ready() -> void:
	fighter.get_arena().stepped.connect(_on_stepped)
	fighter.move_started.connect(_on_press_taken.unbind(1))
	for taken: Signal in [fighter.dodge_started, fighter.jumped, fighter.guard_raised]:
		taken.connect(_on_press_taken)
	_tracker.finisher_started.connect(_on_finisher)


## The combo must be known, and of the style in hand.
func play(id: StringName) -> void:
	_combo = _tracker.get_book().get_combo(id)
	_next = 0
	_made = false
	_press_pending = false
	_waited = 0.0
	started.emit()


func stop() -> void:
	if is_playing():
		_combo = {}
		fighter.move_direction = Vector2.ZERO
		finished.emit(_made)


func is_playing() -> bool:
	return not _combo.is_empty()


func _on_stepped(seconds: float) -> void:
	if not is_playing():
		return
	_waited += seconds
	if _waited > PATIENCE or (_made and fighter.get_state() == &"idle"):
		stop()
	elif _next < _combo.steps.size() and not _press_pending and _is_time():
		_press()


func _is_time() -> bool:
	if _next == 0:
		return _waited >= LEAD_IN and fighter.get_state() in [&"idle", &"run"]
	var beat := fighter.get_beat()
	if _combo.steps[_next].on_beat:
		return not beat.is_empty() and beat.opens_in <= -INTO_BEAT
	if _combo.steps[_next - 1].key == ComboTracker.JUMP_KEY:
		return _waited >= AFTER_JUMP
	return beat.is_empty() or beat.closes_in < 0.0


func _press() -> void:
	if _next == 0:
		_tracker.break_string()
	var key: int = _combo.steps[_next].key
	_next += 1
	_waited = 0.0
	_press_pending = true
	if key != ComboTracker.JUMP_KEY:
		_lean_toward_foe()
	if not fighter.tap(key):
		stop()


# A roll carries the fighter past the dummy, and the next blow has to turn back.
func _lean_toward_foe() -> void:
	var foe := fighter.get_nearest_foe()
	if foe != null:
		var way: Vector3 = foe.get_body().global_position - fighter.get_body().global_position
		fighter.move_direction = Vector2(way.x, way.z).normalized()


func _on_press_taken() -> void:
	if _press_pending:
		_press_pending = false
		_waited = 0.0
		fighter.move_direction = Vector2.ZERO


func _on_finisher(id: StringName) -> void:
	_made = is_playing() and id == _combo.id
