@tool
extends EditorPlugin
## The Riposte screen. Its parent, the extension's own plugin, passes the editor's calls on.

const InspectorLink := preload("inspector_link.gd")
const Shelf := preload("files/shelf.gd")

var shelf := Shelf.new()

var _link := InspectorLink.new()
var _panel: Control
var _last_path := ""


func _enter_tree() -> void:
	shelf.history = get_undo_redo()
	shelf.new_document = Callable(get_parent(), &"new_document")
	_link.wanted.connect(_edit_property)
	add_inspector_plugin(_link)
	EditorInterface.get_file_system_dock().files_moved.connect(shelf.follow_move)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(shelf.look_at_disk)


func _exit_tree() -> void:
	remove_inspector_plugin(_link)
	if is_instance_valid(_panel):
		_panel.queue_free()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		shelf.look_at_disk()


## Built when it is first shown, so that it costs nothing until then.
func get_panel() -> Control:
	if _panel == null:
		var folder: String = get_script().resource_path.get_base_dir()
		_panel = load(folder.path_join("panel.tscn")).instantiate()
		EditorInterface.get_editor_main_screen().add_child(_panel)
		_panel.start(shelf)
	return _panel


func _edit(object: Object) -> void:
	if object is Resource:
		# The panel has to be there to say why a file won't open.
		get_panel()
		shelf.open(object.resource_path)


func _make_visible(shown: bool) -> void:
	if not shown and _panel == null:
		return
	get_panel().visible = shown
	if shown and shelf.current == null:
		var inspected := InspectorLink.data_path(
			EditorInterface.get_inspector().get_edited_object()
		)
		var own := "" if inspected == Shelf.project_path() else inspected
		for path: String in [own, _last_path, inspected]:
			if shelf.current == null and FileAccess.file_exists(path):
				shelf.open(path)


func _get_unsaved_status(for_scene: String) -> String:
	if not for_scene.is_empty() or _panel == null:
		return ""
	_panel.finish_typing()
	var unsaved := shelf.unsaved_paths()
	return "" if unsaved.is_empty() else "Save changes to Riposte's data?\n" + "\n".join(unsaved)


func _save_external_data() -> void:
	if _panel:
		_panel.finish_typing()
	shelf.save_all()


func _get_window_layout(layout: ConfigFile) -> void:
	layout.set_value("Riposte", "file", shelf.current.path if shelf.current else _last_path)


func _set_window_layout(layout: ConfigFile) -> void:
	_last_path = layout.get_value("Riposte", "file", "")
	if _panel and _panel.visible:
		_make_visible(true)


func _edit_property(node: Object, property: String) -> void:
	EditorInterface.set_main_screen_editor("Riposte")
	var path := InspectorLink.data_path(node)
	if path.is_empty():
		get_panel().ask_for_copy(_assign.bind(node, property))
	else:
		shelf.open(path)


func _assign(path: String, node: Object, property: String) -> void:
	if path == Shelf.project_path():
		return
	var history := get_undo_redo()
	history.create_action("Set %s" % property, UndoRedo.MERGE_DISABLE, node)
	history.add_do_property(node, property, ResourceUID.path_to_uid(path))
	history.add_undo_property(node, property, node.get(property))
	history.commit_action()
