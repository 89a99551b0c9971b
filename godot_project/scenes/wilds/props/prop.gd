@tool
class_name WildsProp
extends StaticBody2D
## A prop's picture and bulk. Its sheet has a row for off and one for on, and loops along the row.

enum Glows { ALWAYS, WHEN_ON, WHEN_OFF }

const FRAMES_PER_SECOND := 9.0

@export var on := false:
	set = set_on
## Whether it stops blocking the way when it is on.
@export var opens := false
## Heard and seen when it is turned on in play.
@export var sound: StringName
@export var burst: StringName
@export var glows_when := Glows.ALWAYS

var _clock := 0.0

@onready var _sprite: Sprite2D = $Sprite


func _ready() -> void:
	_clock = absf(position.x + position.y) * 0.37
	set_process(_sprite.hframes > 1 and not Engine.is_editor_hint())
	set_on(on)


func _process(delta: float) -> void:
	_clock += delta * FRAMES_PER_SECOND
	_sprite.frame_coords.x = int(_clock) % _sprite.hframes


func set_on(value: bool) -> void:
	on = value
	if not is_node_ready():
		return
	_sprite.frame_coords.y = mini(int(on), _sprite.vframes - 1)
	if opens:
		$Shape.set_deferred(&"disabled", on)
	if has_node(^"Glow"):
		$Glow.visible = glows_when == Glows.ALWAYS or on == (glows_when == Glows.WHEN_ON)


func turn_on() -> void:
	_turn(true)


func turn_off() -> void:
	_turn(false)


func toggle() -> void:
	_turn(not on)


func _turn(value: bool) -> void:
	if on == value:
		return
	on = value
	if not is_inside_tree():
		return
	if sound:
		get_tree().call_group(&"wilds_show", &"sound", sound, global_position)
	if burst and on:
		get_tree().call_group(&"wilds_show", &"burst", burst, global_position)
