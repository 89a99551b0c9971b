class_name WildsFigure
extends Node2D
## A four-way sprite and its shadow. A fighter beside it plays its clips; without one it idles.

const OUTFITS: Dictionary[StringName, Color] = {
	&"crimson": Color("c8384a"),
	&"midnight": Color("54368c"),
	&"gilded": Color("f0b434"),
	&"wolfskin": Color("a8b0c0"),
}
const SHADOW := Color(0.06, 0.08, 0.16, 0.32)
## Pixels up the screen for each metre off the ground.
const RISE := 12.0
const FLASH_SECONDS := 0.09

## One of `OUTFITS`. Anything else is the figure's own colours.
@export var outfit: StringName:
	set(value):
		outfit = value
		if is_node_ready():
			_sprite.material.set_shader_parameter(&"dye", dye_of(outfit))
## In pixels: to the top of the head, and half the shadow's width.
@export var height := 23.0
@export var girth := 7.0

var _fighter: BattleFighter
var _ghost: Sprite2D
var _flash := Color.TRANSPARENT
var _flash_left := 0.0

@onready var _sprite: Sprite2D = $Sprite


static func dye_of(id: StringName) -> Vector4:
	return _as_vector(OUTFITS.get(id, Color.TRANSPARENT))


static func _as_vector(color: Color) -> Vector4:
	return Vector4(color.r, color.g, color.b, color.a)


func _ready() -> void:
	outfit = outfit
	_fighter = get_parent().find_children("*", "BattleFighter", false, false).pop_front()
	if not _fighter:
		face(Vector2.DOWN)
		$AnimationPlayer.advance(fposmod(global_position.x * 0.13, 1.0))


func _process(delta: float) -> void:
	_flash_left -= delta
	var wash := _flash if _flash_left > 0.0 else Color.TRANSPARENT
	_sprite.material.set_shader_parameter(&"wash", _as_vector(wash))
	if is_instance_valid(_fighter):
		_sprite.position.y = -_fighter.get_height() * RISE
	if _ghost:
		_ghost.frame = _sprite.frame
		_ghost.flip_h = _sprite.flip_h
		_ghost.position = _sprite.position


func _draw() -> void:
	var rows := ceili(girth * 0.4)
	for row in range(-rows, rows):
		var half := roundf(girth * sqrt(1.0 - pow((row + 0.5) / rows, 2.0)))
		draw_rect(Rect2(-half, row, half * 2.0, 1.0), SHADOW)


func get_head_height() -> float:
	return height * scale.y


func flash(color: Color) -> void:
	_flash = color
	_flash_left = FLASH_SECONDS * color.a


## Keeps the figure faintly in sight behind trees and walls.
func show_through() -> void:
	if not _ghost:
		_ghost = _sprite.duplicate()
		_ghost.material = _sprite.material
		_ghost.z_index = 5
		_ghost.modulate.a = 0.4
		add_child(_ghost)


## Turns a figure that has no fighter.
func face(direction: Vector2) -> void:
	var way := "down" if direction.y >= 0.0 else "up"
	if absf(direction.x) > absf(direction.y):
		way = "right" if direction.x > 0.0 else "left"
	$AnimationPlayer.play("idle_" + way)
