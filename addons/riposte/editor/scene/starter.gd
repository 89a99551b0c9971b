@tool
extends RefCounted
## Adds a copy of a scene in starters/ to the edited scene, as one step to undo. The copy, scripts
## included, is the project's own: nothing in it points back here. A scene that lacks the feedback
## or the HUD gains those too.

const InputActions := preload("input_actions.gd")
const Regions := preload("gizmos/regions.gd")
const HUD := "res://addons/riposte_hud"
const SCRIPTS := "res://fighter_scripts"
## The radius that the starters are drawn at, and how far apart they are placed, in metres.
const DRAWN_RADIUS := 0.45
const SPACING := 6.0
const DRAWN_PIXELS_PER_METER := 32.0
## A starter's part is left out when the scene has one of these already.
const NEEDLESS_BESIDE: Dictionary[StringName, Array] = {
	&"Camera": ["Camera2D", "Camera3D"],
	&"CameraRig": ["Camera3D"],
	&"CameraFollow": ["Camera3D"],
	&"Sun": ["Light3D"],
	&"Sky": ["WorldEnvironment"],
	&"Ground":
	["StaticBody3D", "CSGShape3D", "GridMap", "TileMapLayer", "StaticBody2D", "Sprite2D"],
}

var _is_flat: bool
var _adds_ground := false
var _scene := EditorInterface.get_edited_scene_root()
var _history := EditorInterface.get_editor_undo_redo()


func _init(is_flat := false) -> void:
	_is_flat = is_flat


## The data file that the scene's enemies use, so that a new one can be of the designer's kinds.
static func bestiary_in(scene: Node) -> String:
	for brain: EnemyBrain in scene.find_children("*", "EnemyBrain") if scene else []:
		if brain.bestiary_path:
			return brain.bestiary_path
	return ""


func add_player() -> void:
	var player := _copy("player")
	var setting := _copy("setting")
	_adds_ground = setting.has_node(^"Ground")
	_history.create_action("Add Player", UndoRedo.MERGE_DISABLE, _scene)
	for part: Node in setting.get_children():
		setting.remove_child(part)
		_add(part, _scene)
	setting.free()
	InputActions.add_missing(_history)
	_add_body(player, _instance("FightHud", "fight_hud.tscn", _scene))


func add_enemy(archetype: StringName) -> void:
	var enemy := _copy("enemy")
	var brain: EnemyBrain = enemy.get_node("Brain")
	brain.bestiary_path = bestiary_in(_scene)
	brain.archetype = archetype
	enemy.name = archetype.to_pascal_case()
	_history.create_action("Add Enemy", UndoRedo.MERGE_DISABLE, _scene)
	_add_body(enemy)


func _add_body(body: Node, hud: Node = null) -> void:
	var home := _home()
	var meter := Regions.pixels_per_meter(home) if _is_flat else 1.0
	var regions := BattleArena.get_regions(body)
	var size: float = regions[0].reach / DRAWN_RADIUS if regions else 1.0
	_resize(body, size * meter / DRAWN_PIXELS_PER_METER if _is_flat else size)
	var spot := _free_spot(home, meter, body.has_node("Brain"))
	if _is_flat:
		body.position = spot
	else:
		body.position = Vector3(spot.x, 0.0, spot.y)
	var feedback := _instance("FightFeedback", "fight_feedback.tscn", home)
	_add(body, home)
	if feedback:
		# Marks go under the fighters only when the floor is known to be lower still.
		if _is_flat and (_adds_ground or _ground_is_low()):
			feedback.ground_z_index = -1
		_add(feedback, home)
	if hud:
		hud.fighter = body.get_node("Fighter")
		_add(hud, _scene)
	_history.commit_action()
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(body)


func _add(node: Node, parent: Node) -> void:
	_history.add_do_method(parent, &"add_child", node, true)
	var parts := [] if node.scene_file_path else node.find_children("*", "", true, false)
	for part: Node in [node] + parts:
		_history.add_do_property(part, &"owner", _scene)
	_history.add_do_reference(node)
	_history.add_undo_method(parent, &"remove_child", node)


func _copy(starter: String) -> Node:
	var folder := (get_script() as Script).resource_path.get_base_dir().path_join("starters")
	var file := "%s_%s.tscn" % [starter, "2d" if _is_flat else "3d"]
	var path := folder.path_join("side_on").path_join(file)
	if not Regions.is_side_on(_home()) or not ResourceLoader.exists(path):
		path = folder.path_join(file)
	var root := (load(path) as PackedScene).instantiate()
	root.scene_file_path = ""
	for part: Node in root.get_children():
		if _scene.has_node(NodePath(part.name)) and starter == "setting":
			part.free()
		elif NEEDLESS_BESIDE.get(part.name, []).any(_scene_has):
			part.free()
	for part: Node in root.find_children("*"):
		part.owner = null
		part.set_display_folded(true)
		for property: StringName in [&"mesh", &"shape", &"environment"]:
			if part.get(property) is Resource:
				part.set(property, part.get(property).duplicate_deep(Resource.DEEP_DUPLICATE_ALL))
		if part.get_script():
			part.set_script(_own_script(part.get_script()))
	return root


## A scene of addons/riposte_hud, wherever the project keeps that, found by its root's class. Null
## if `home` has one already, or the project has none.
func _instance(type: StringName, file: String, home: Node) -> Node:
	var classes := ProjectSettings.get_global_class_list()
	var place := classes.find_custom(func(it: Dictionary) -> bool: return it["class"] == type)
	var folder: String = classes[place].path.get_base_dir() if place >= 0 else HUD
	for path: String in [folder.path_join(file), folder.get_base_dir().path_join(file)]:
		if ResourceLoader.exists(path):
			var is_there := home.find_children("*", type, true, false).size() > 0
			return null if is_there else load(path).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	var advice := (
		"%s was left out: the project has no addons/riposte_hud, which is in the zip." % file
	)
	EditorInterface.get_editor_toaster().push_toast(advice, EditorToaster.SEVERITY_WARNING)
	return null


func _ground_is_low() -> bool:
	var ground := _scene.get_node_or_null(^"Ground") as CanvasItem
	return ground != null and ground.z_index < -1


func _scene_has(type: String) -> bool:
	return _scene.is_class(type) or not _scene.find_children("*", type, true, false).is_empty()


## A script that the project has already is kept, with whatever the designer has made of it.
func _own_script(original: Script) -> Script:
	var path := SCRIPTS.path_join(original.resource_path.get_file())
	if not FileAccess.file_exists(path):
		DirAccess.make_dir_recursive_absolute(SCRIPTS)
		var copy := GDScript.new()
		copy.source_code = original.source_code
		ResourceSaver.save(copy, path)
		EditorInterface.get_resource_filesystem().scan.call_deferred()
	return load(path)


## The arena that holds the selection, or else the first arena, or else the scene's root.
func _home() -> Node:
	var arenas := _scene.find_children("*", "BattleArena").filter(
		func(arena: Node) -> bool: return arena.owner == _scene
	)
	for selected: Node in EditorInterface.get_selection().get_selected_nodes():
		for arena: Node in arenas:
			if arena == selected or arena.is_ancestor_of(selected):
				return arena
	return arenas[0] if arenas else _scene


## A player takes the centre if it is free. The rest stand round the first player, in a spiral, or
## side-on in a row.
func _free_spot(home: Node, meter: float, is_enemy: bool) -> Vector2:
	var taken: Array[Vector2] = []
	var players: Array[Vector2] = []
	for node: Node in home.find_children("*").filter(Regions.is_body):
		var at: Variant = node.global_position
		if (home is Node2D and at is Vector2) or (home is Node3D and at is Vector3):
			at = home.to_local(at)
		taken.append(at if at is Vector2 else Vector2(at.x, at.z))
		if node.find_children("*", "EnemyBrain", false, false).is_empty():
			players.append(taken[-1])
	var centre := players[0] if players else Vector2.ZERO
	var spot := centre
	var turn := 0
	var is_in_the_way := func(other: Vector2, wanted: Vector2) -> bool:
		return other.distance_to(wanted) < 2.0 * meter
	while (is_enemy and turn == 0) or taken.any(is_in_the_way.bind(spot)):
		spot = centre + Vector2.from_angle(0.3 - turn * 0.9) * (SPACING + turn * 0.15) * meter
		if Regions.is_side_on(home):
			spot = centre + Vector2.RIGHT * (SPACING + turn) * meter
		spot = spot.snappedf(0.5)
		turn += 1
	return spot


static func _resize(body: Node, size: float) -> void:
	var collision := body.get_node("Collision")
	body.get_node("Model").scale *= size
	collision.shape.radius *= size
	if collision.shape is not CircleShape2D:
		collision.shape.height *= size
		collision.position *= size
