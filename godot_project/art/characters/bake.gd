extends SceneTree
## Bakes the meshes, clips and scenes under res://characters from the sheets beside this script:
##   godot --headless --path godot_project --script res://art/characters/bake.gd [-- FIGURE ...]
## figures/*.txt shape the figures (see sculptor.gd), clips/*.txt move them (choreographer.gd),
## and contact_sheet.gd draws the result. Baking overwrites edits made to the scenes.

const Sheet := preload("sheet.gd")
const Rig := preload("rig.gd")
const Sculptor := preload("sculptor.gd")
const Choreographer := preload("choreographer.gd")
const FOLDER := "res://characters/"

var _figures := Sheet.new("res://art/characters/figures")
var _clips := Sheet.new("res://art/characters/clips")
var _rig: Rig
var _model: Node3D


func _init() -> void:
	var chosen := OS.get_cmdline_user_args()
	for figure: String in _figures.setting("cast", "figures") if chosen.is_empty() else chosen:
		_bake(figure)
	quit()


func _bake(figure: String) -> void:
	_rig = Rig.new(_figures.lines(figure))
	var size := _figures.number(figure, "size", 1.0)
	var weapons := _figures.setting(figure, "weapons")
	var held := weapons + _figures.setting(figure, "holds")
	_model = load(FOLDER + "character_model.gd").new()
	_model.name = figure.to_pascal_case()
	_model.height = snappedf(_figures.number(figure, "height", 1.85) * size, 0.01)
	_model.weapon = "" if held.is_empty() else held[0]
	var skeleton: Skeleton3D = _add(_model, _rig.build_skeleton(), "Skeleton")
	skeleton.scale = Vector3.ONE * size
	var parts := _figures.lines(figure)
	for weapon: String in _figures.setting(figure, "holds"):
		parts.append_array(_figures.lines(weapon))
	var body := _add_mesh(skeleton, "Body", parts, figure)
	if not weapons.is_empty():
		var rack: Node3D = _add(_model, Node3D.new(), "Weapons")
		rack.scale = skeleton.scale
		for weapon: String in weapons:
			_add_mesh(rack, weapon, _figures.lines(weapon), weapon).visible = weapon == weapons[0]
	_add_blades(skeleton, held)
	_add_clips(skeleton, figure, weapons)
	_save_scene(figure)
	if figure in _figures.setting("cast", "crowd"):
		# A shadow is a second draw call, and a grip is moved on every frame.
		body.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		if skeleton.has_node("Grip"):
			skeleton.get_node("Grip").free()
		_save_scene("crowd/" + figure)
	_model.free()


func _add(parent: Node, node: Node, title: String) -> Node:
	node.name = title
	parent.add_child(node)
	node.owner = _model
	return node


func _add_mesh(
	parent: Node, title: String, parts: PackedStringArray, file: String
) -> MeshInstance3D:
	var mesh := Sculptor.new(_rig).sculpt(_figures.lines("palette") + parts)
	mesh.surface_set_material(0, load(FOLDER + "figure.tres"))
	var instance: MeshInstance3D = _add(parent, MeshInstance3D.new(), title)
	instance.mesh = _save(mesh, "meshes/%s.res" % file)
	instance.skeleton = instance.get_path_to(_model.get_node("Skeleton"))
	return instance


func _add_blades(skeleton: Skeleton3D, weapons: PackedStringArray) -> void:
	for weapon: String in weapons:
		var trail := _figures.setting(weapon, "trail")
		if trail.is_empty():
			continue
		if not skeleton.has_node("Grip"):
			_add(skeleton, BoneAttachment3D.new(), "Grip").bone_name = "hand_r"
		var blade := _add(skeleton.get_node("Grip"), Node3D.new(), weapon)
		_add(blade, Marker3D.new(), "Base").position.z = -trail[0].to_float()
		_add(blade, Marker3D.new(), "Tip").position.z = -trail[1].to_float()


func _add_clips(skeleton: Skeleton3D, figure: String, weapons: PackedStringArray) -> void:
	var player: AnimationPlayer = _add(_model, AnimationPlayer.new(), "AnimationPlayer")
	for library: String in PackedStringArray([""]) + weapons:
		var section := figure if library.is_empty() else library
		var clips := Choreographer.new(_rig).compose(_clips, section)
		player.add_animation_library(library, _save(clips, "clips/%s.res" % section))
	# The scene is saved in its idle pose, which is how the editor then shows it.
	var idle := player.get_animation(&"idle")
	for track: int in idle.get_track_count():
		var bone := _rig.index(idle.track_get_path(track).get_subname(0))
		var part: String = ["position", "rotation", "scale"][idle.track_get_type(track) - 1]
		skeleton.set("bones/%d/%s" % [bone, part], idle.track_get_key_value(track, 0))


func _save_scene(file: String) -> void:
	var scene := PackedScene.new()
	scene.pack(_model)
	_save(scene, file + ".tscn")


func _save(resource: Resource, file: String) -> Resource:
	resource.take_over_path(FOLDER + file)
	var error := ResourceSaver.save(resource, FOLDER + file, ResourceSaver.FLAG_COMPRESS)
	assert(error == OK, "Could not write %s: %s" % [file, error_string(error)])
	return resource
