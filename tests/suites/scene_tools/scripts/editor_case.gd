@tool
extends "case.gd"
## Works the editor through its own controls.

const OGRE := """(enemies: [(id: "%s", name: "Ogre", health: %s, radius: 0.9,
	patterns: [(id: "slash", moves: ["bandit_slash"], rest: (1, 2))])])"""

var scene: Node:
	get:
		return EditorInterface.get_edited_scene_root()

var _scene_tree: Tree


func soon(condition: Callable, what := "") -> bool:
	return await until(condition, 30.0, what)


func settle():
	await get_tree().create_timer(0.15).timeout


func controls(type: String, title := "*") -> Array[Node]:
	return get_tree().root.find_children(title, type, true, false)


## Writes a file as another program would, and lets the editor find it.
func put(path: String, text: String) -> String:
	var is_new := not FileAccess.file_exists(path)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	if is_new:
		EditorInterface.get_resource_filesystem().update_file(path)
	return path


func open_new(path: String, root_type: String):
	put(path, '[gd_scene format=3]\n[node name="Root" type="%s"]\n' % root_type)
	EditorInterface.open_scene_from_path(path)
	await settle()


## With no thumbnail, which takes a renderer.
func save():
	EditorInterface.save_scene_as(scene.scene_file_path, false)


func undo():
	await _pick_in_scene_menu("Undo")


func redo():
	await _pick_in_scene_menu("Redo")


## Sets a property as the inspector does.
func edit(node: Node, property: StringName, value: Variant):
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Set")
	manager.add_do_property(node, property, value)
	manager.add_undo_property(node, property, node.get(property))
	manager.commit_action()


## Adds a node as the Scene dock does.
func attach(type: StringName, parent: Node = scene) -> Node:
	var node: Node = ClassDB.instantiate(type)
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Add", UndoRedo.MERGE_DISABLE, scene)
	manager.add_do_method(parent, &"add_child", node, true)
	manager.add_do_property(node, &"owner", scene)
	manager.add_do_reference(node)
	manager.add_undo_method(parent, &"remove_child", node)
	manager.commit_action()
	return node


## Picks "Player", or an enemy by its name, in the toolbar's menu.
func add_fighter(title: String):
	var menu: MenuButton = controls("MenuButton", "AddFighter%dD" % (2 if scene is Node2D else 3))[0]
	menu.about_to_popup.emit()
	var popup := (
		menu.get_popup() if title == "Player" else menu.get_popup().get_item_submenu_node(1)
	)
	popup.index_pressed.emit(_index_of(title, popup))
	await settle()


## They are saved, since a later test's game reads them from the file.
func set_world(view: int, pixels_per_meter: float):
	ProjectSettings.set_setting("riposte/world/view", view)
	ProjectSettings.set_setting("riposte/world/pixels_per_meter", pixels_per_meter)
	ProjectSettings.save()


## Gives a body an AnimationPlayer with these clips.
func rig(body: Node, clips: Array) -> AnimationPlayer:
	var library := AnimationLibrary.new()
	for clip in clips:
		library.add_animation(clip, Animation.new())
	var player := attach(&"AnimationPlayer", body)
	player.add_animation_library(&"", library)
	return player


func select(node: Node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await settle()


## The tooltip of the warning sign beside a node in the Scene dock, on one line.
func warning(node: Node) -> String:
	if not _scene_tree:
		var trees := controls("SceneTreeDock")[0].find_children("*", "Tree", true, false)
		_scene_tree = trees.filter(_lists_the_scene)[0]
	var item := _scene_tree.get_root()
	while item and item.get_metadata(0) != node.get_path():
		item = item.get_next_in_tree()
	for button in item.get_button_count(0) if item else 0:
		var tip := item.get_button_tooltip_text(0, button)
		if "configuration warning" in tip:
			return RegEx.create_from_string("\\s+").sub(tip, " ", true)
	return ""


## What a property's drop-down offers, or that of its elements or keys.
func choices(node: Node, property: String) -> PackedStringArray:
	var found := node.get_property_list().filter(func(it): return it.name == property)
	return found[0].hint_string.split(";")[0].split(":")[-1].split(",")


## The last edit has caused a warning that holds this advice, and undoing it clears that.
func comes_and_goes(node: Node, advice: String):
	await soon(func(): return advice in warning(node), advice)
	await undo()
	await soon(func(): return not node.is_inside_tree() or advice not in warning(node), advice)


func _lists_the_scene(tree: Tree) -> bool:
	return tree.get_parent().is_class("SceneTreeEditor") and tree.is_visible_in_tree()


func _index_of(title: String, popup: PopupMenu) -> int:
	return range(popup.item_count).map(popup.get_item_text).find(title)


func _pick_in_scene_menu(title: String):
	var popup: PopupMenu = controls("PopupMenu", "Scene")[0]
	popup.id_pressed.emit(popup.get_item_id(_index_of(title, popup)))
	await settle()
