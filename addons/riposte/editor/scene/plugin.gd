@tool
extends EditorPlugin
## The tools for scenes: the menu that adds fighters, the gizmos, and warnings that keep up.

const AddMenu := preload("add_menu.gd")
const Gizmo2D := preload("gizmos/gizmo_2d.gd")
const Gizmo3D := preload("gizmos/gizmo_3d.gd")
const Regions := preload("gizmos/regions.gd")
## A drag makes an edit in every frame, so edits are gathered for this many seconds.
const GATHERING := 0.1

var _menus: Dictionary[CustomControlContainer, AddMenu] = {
	CONTAINER_CANVAS_EDITOR_MENU: AddMenu.new(true),
	CONTAINER_SPATIAL_EDITOR_MENU: AddMenu.new(false),
}
var _gizmo_2d := Gizmo2D.new()
var _gizmo_3d := Gizmo3D.new()
var _timer := Timer.new()
var _is_refreshing := false


func _enter_tree() -> void:
	for container: CustomControlContainer in _menus:
		add_control_to_container(container, _menus[container])
	add_node_3d_gizmo_plugin(_gizmo_3d)


func _ready() -> void:
	add_child(_gizmo_2d)
	add_child(_timer)
	_timer.one_shot = true
	_timer.timeout.connect(_refresh)
	get_undo_redo().history_changed.connect(_refresh_soon)
	get_undo_redo().version_changed.connect(_refresh_soon)
	EditorInterface.get_selection().selection_changed.connect(_refresh_soon)
	ProjectSettings.settings_changed.connect(_refresh_soon)
	# This is how a scene that was just opened, or a data file that was just saved, shows.
	get_tree().node_configuration_warning_changed.connect(_refresh_soon.unbind(1))


func _exit_tree() -> void:
	for container: CustomControlContainer in _menus:
		remove_control_from_container(container, _menus[container])
		_menus[container].queue_free()
	remove_node_3d_gizmo_plugin(_gizmo_3d)


func _refresh_soon() -> void:
	if _timer.is_inside_tree() and _timer.is_stopped() and not _is_refreshing:
		_timer.start(GATHERING)


## A node's warnings and regions depend on other nodes, which don't tell it when they change.
func _refresh() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	var bodies: Array[Node] = []
	_is_refreshing = true
	for node: Node in [scene] + scene.find_children("*") if scene else []:
		if ClassDB.class_get_api_type(node.get_class()) == ClassDB.API_EXTENSION:
			node.update_configuration_warnings()
		if Regions.has_outlines(node):
			bodies.append(node)
	_is_refreshing = false
	_gizmo_2d.show_on(bodies)
	_gizmo_3d.show_on(bodies)
