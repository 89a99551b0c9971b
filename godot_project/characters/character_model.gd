class_name CharacterModel
extends Node3D
## What a fighter looks like. It has no physics, and the fighter drives its AnimationPlayer.

const MATERIAL: ShaderMaterial = preload("res://characters/figure.tres")
const FLASH_SECONDS := 0.16

## Metres from the feet to the top of the head, for bars and numbers.
@export var height := 1.8
## The weapon in hand. Only a model with meshes under Weapons can change it.
@export var weapon: StringName

var _glow := Color.TRANSPARENT
var _flash := Color.TRANSPARENT
var _fade: Tween
var _tinted: ShaderMaterial


func _ready() -> void:
	show_weapon(weapon)


## Puts a weapon in hand. One that the model does not have changes nothing.
func show_weapon(id: StringName) -> void:
	if id.is_empty() or not has_node("Weapons/%s" % id):
		return
	weapon = id
	for mesh: Node3D in $Weapons.get_children():
		mesh.visible = mesh.name == id


## Takes up other colours.
func wear(livery: Livery) -> void:
	for part: MeshInstance3D in find_children("*", "MeshInstance3D"):
		part.mesh = livery.dye(part.mesh)


func get_head_height() -> float:
	return height


## Covers the figure in a colour that fades at once.
func flash(color: Color) -> void:
	if _fade:
		_fade.kill()
	_set_flash(color)
	_fade = create_tween().set_ease(Tween.EASE_IN).set_trans(Tween.TRANS_QUAD)
	_fade.tween_method(_set_flash, color, Color(color, 0.0), FLASH_SECONDS)


## Tints the figure, as light or as dark as the colour, rims it and shows it through a crowd.
## Alpha is the strength: transparent is off.
func set_glow(color: Color) -> void:
	_glow = color
	_overlay(Silhouette.make(color, Color.WHITE, Silhouette.FOE) if color.a > 0.0 else null)
	_show_tints()


## Shows the figure in a colour wherever something hides it. Transparent is off.
func show_through(color: Color, rim := Color.TRANSPARENT) -> void:
	_overlay(Silhouette.make(color, rim, Silhouette.HERO) if color.a > 0.0 else null)


## The base and the tip of the weapon in hand, or nothing when it leaves no trail.
func get_blade() -> Array[Node3D]:
	var ends: Array[Node3D] = []
	if not weapon.is_empty() and has_node("Skeleton/Grip/%s" % weapon):
		ends.assign(get_node("Skeleton/Grip/%s" % weapon).get_children())
	return ends


func _overlay(overlay: Material) -> void:
	for mesh: MeshInstance3D in find_children("*", "MeshInstance3D"):
		mesh.material_overlay = overlay


func _set_flash(color: Color) -> void:
	_flash = color
	_show_tints()


## Figures share one material, and wear a copy only while they are tinted.
func _show_tints() -> void:
	var plain := _glow.a <= 0.0 and _flash.a <= 0.0
	if not plain:
		if not _tinted:
			_tinted = MATERIAL.duplicate()
		_tinted.set_shader_parameter(&"glow", _glow)
		_tinted.set_shader_parameter(&"flash", _flash)
	for mesh: MeshInstance3D in find_children("*", "MeshInstance3D"):
		mesh.material_override = null if plain else _tinted
