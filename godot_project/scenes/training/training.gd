class_name Training
extends Node3D
## The training yard: any style at any level against dummies. It never touches the saved progress.

const FRAME := 1.0 / 60.0

@export var fighter: BattleFighter
@export var book: ComboBook
## The level of every style.
@export_range(1, 10) var level := 5:
	set(value):
		level = value
		_hold_levels()
## Whether the style in hand counts as the specialty.
@export var is_specialist := true:
	set(value):
		is_specialist = value
		_hold_levels()

## The combo being practised, if any.
var goal: StringName:
	get:
		return %Coach.goal
	set(value):
		%Coach.goal = value
var shows_shapes: bool:
	get:
		return %HitShapes.visible
	set(value):
		%HitShapes.visible = value
var is_slow := false
var slow_speed := 0.25

var _has_earned := false
var _homes: Dictionary[Node, Vector3] = {}

@onready var arena: BattleArena = %Arena
@onready var recorder: TrainingRecorder = %Recorder
@onready var demonstrator: Demonstrator = %Demonstrator


func _ready() -> void:
	_hold_levels()
	for part: HudPart in [%Coach, %History, %Timeline, %Breakdown]:
		part.watch(fighter)
	for member: BattleFighter in arena.get_fighters():
		_homes[member.get_body()] = member.get_body().position
	book.style_changed.connect(_on_style_changed.unbind(1))
	book.progress_changed.connect(func() -> void: _has_earned = true)
	arena.replay_ended.connect(_hold_levels.unbind(1))
	fighter.hit_count_changed.connect(_on_hit_count_changed)
	demonstrator.started.connect(_give_control.bind(false))
	demonstrator.finished.connect(_give_control.bind(true).unbind(1))


func _process(_delta: float) -> void:
	arena.time_scale = slow_speed if is_slow else 1.0
	var states := PackedStringArray()
	if demonstrator.is_playing():
		states.append(tr("DEMONSTRATION"))
	if arena.is_recording():
		states.append(tr("RECORDING"))
	elif arena.is_replaying():
		states.append(tr("REPLAY"))
	if arena.paused:
		states.append(tr("FROZEN"))
	elif is_slow:
		states.append(tr("SLOW MOTION"))
	%State.text = " · ".join(states)
	if fighter.get_state() in [&"idle", &"run"] and HudPart.tracker_of(fighter).get_length() == 0:
		_refresh_fighter()


func _unhandled_input(event: InputEvent) -> void:
	if InputPrompts.presses(event, &"training_slow"):
		is_slow = not is_slow
	elif InputPrompts.presses(event, &"training_freeze"):
		arena.paused = not arena.paused
	elif InputPrompts.presses(event, &"training_step"):
		arena.paused = true
		arena.advance(FRAME)


func take_up(style: StringName) -> void:
	arena.stop_replay()
	if fighter.style != style:
		fighter.style = style


## Shows the combo, first raising the level and taking the specialty if it needs them.
func demonstrate(id: StringName) -> void:
	arena.stop_replay()
	var combo := book.get_combo(id)
	take_up(combo.style)
	level = maxi(level, combo.level)
	is_specialist = is_specialist or combo.needs_specialty
	goal = id
	for body: Node3D in _homes:
		body.position = _homes[body]
		body.reset_physics_interpolation()
	fighter.facing = Vector2.UP
	arena.paused = false
	_refresh_fighter()
	# A healing combo needs something to heal.
	var heals: bool = fighter.get_move(combo.finisher).damage == 0.0
	fighter.health = fighter.max_health * (0.5 if heals else 1.0)
	demonstrator.play(id)


# Blows earn experience here as anywhere, so the chosen level is restored after each string.
# It is loaded from a blank book, because setting it would announce every combo as new.
func _hold_levels() -> void:
	if not is_node_ready() or arena.is_replaying():
		return
	var blank := ComboBook.new()
	for style: StringName in blank.get_styles():
		blank.set_level(style, level)
	blank.style = book.style
	blank.specialty = book.style if is_specialist else &""
	book.load_save_text(blank.get_save_text())
	blank.free()
	_has_earned = false


func _refresh_fighter() -> void:
	if _has_earned:
		_hold_levels()
	fighter.stamina = fighter.max_stamina
	fighter.mana = fighter.max_mana
	fighter.special_points = fighter.max_special_points


func _on_style_changed() -> void:
	demonstrator.stop()
	goal = &""
	_hold_levels()


func _on_hit_count_changed(count: int) -> void:
	for member: BattleFighter in arena.get_fighters():
		if count == 0 and member != fighter:
			member.health = member.max_health


func _give_control(to_player: bool) -> void:
	%Player.input.enabled = to_player


# The touch buttons stand where the tips about their keys were.
func _on_touch_shown_changed() -> void:
	$Overlay/Readouts/Tips.modulate.a = float(not $Hud/Touch.is_shown)
