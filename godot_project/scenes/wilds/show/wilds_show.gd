class_name WildsShow
extends Node2D
## Gives a 2D fight its look and its sound. Each child part has one job.

## Sounds fade out over these pixels from the player.
const EARSHOT := Vector2(130.0, 300.0)
const SHAKE_PIXELS := 4.0
const SHAKE_FADE := 3.2

@export var player: BattleFighter:
	get:
		return player if is_instance_valid(player) else null

var arena: BattleArena
## The living fighters in view.
var seen: Array[BattleFighter] = []
## The part of the world that is in view, with a margin.
var view: Rect2

var _parts: Array[WildsShowPart] = []
var _shake := 0.0

@onready var effects: BattleEffects = $BattleEffects
@onready var speaker: Speaker = $Speaker
@onready var ground: WildsMarks = $Ground
@onready var air: WildsMarks = $Air
@onready var sparks: WildsSparks = $Sparks


static func feet_of(fighter: BattleFighter) -> Vector2:
	return fighter.get_parent().global_position


static func figure_of(fighter: BattleFighter) -> WildsFigure:
	return fighter.get_parent().get_node_or_null(^"Figure")


static func head_of(fighter: BattleFighter) -> Vector2:
	var figure := figure_of(fighter)
	return feet_of(fighter) + Vector2.UP * (figure.height * figure.scale.y if figure else 24.0)


static func chest_of(fighter: BattleFighter) -> Vector2:
	return feet_of(fighter).lerp(head_of(fighter), 0.45)


func _ready() -> void:
	arena = FightShow.find_arena(self)
	if not arena:
		return
	for child in get_children():
		if child is WildsShowPart:
			_parts.append(child)
			child.fight = self
			child.begin()
	arena.fighter_added.connect(_watch)
	for fighter in arena.get_fighters():
		_watch(fighter)


func _process(delta: float) -> void:
	view = (get_canvas_transform().affine_inverse() * get_viewport_rect()).grow(48.0)
	seen.assign(
		arena.get_fighters().filter(
			func(it: BattleFighter) -> bool: return sees(it) and it.is_alive()
		)
	)
	if sees(player) and figure_of(player):
		figure_of(player).show_through()
	ground.begin_frame(delta)
	air.begin_frame(delta)
	for part in _parts:
		part.update(delta)
	_shake_camera(delta)


## Untyped, because a freed node cannot be passed as a fighter.
func sees(fighter: Variant) -> bool:
	return FightShow.is_present(fighter) and view.has_point(feet_of(fighter))


## Plays one of `WildsSparks.LOOKS`. A blast also has its fireball and its noise.
func burst(look: StringName, at: Vector2, radius := 24.0) -> void:
	if not view.has_point(at):
		return
	sparks.spray(look, at)
	if look == &"blast":
		air.play(WildsMarks.Look.BLAST, WildsMarks.circle(at, radius), Color.ORANGE, 0.45)
		sparks.spray(&"smoke", at)
		sound(&"blast", at)
		jolt(0.9)
	elif look == &"rubble":
		sparks.spray(&"smoke", at)
		jolt(0.5)


func sound(id: StringName, at: Vector2, volume := 1.0) -> void:
	var distance := feet_of(player).distance_to(at) if FightShow.is_present(player) else 0.0
	var loudness := 1.0 - smoothstep(EARSHOT.x, EARSHOT.y, distance)
	if loudness > 0.0 and speaker.has_sound(id):
		speaker.play(id, loudness * volume, randf_range(0.95, 1.05))


## Shakes the camera, by a strength from 0 to 1.
func jolt(strength: float) -> void:
	if Settings.shake:
		_shake = maxf(_shake, strength)


func flash(fighter: BattleFighter, color: Color) -> void:
	if Settings.flashes and figure_of(fighter):
		figure_of(fighter).flash(color)


func _shake_camera(delta: float) -> void:
	var camera := get_viewport().get_camera_2d()
	if camera and _shake > 0.0:
		_shake = maxf(_shake - SHAKE_FADE * delta, 0.0)
		camera.offset = Vector2.from_angle(randf() * TAU) * _shake * SHAKE_PIXELS


func _watch(fighter: BattleFighter) -> void:
	for part in _parts:
		part.watch(fighter)
