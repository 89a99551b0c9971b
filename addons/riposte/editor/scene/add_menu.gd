@tool
extends MenuButton
## The toolbar's menu that adds a ready player or enemy. The command palette has the same.

const Starter := preload("starter.gd")

var _is_flat: bool
var _enemies := PopupMenu.new()
var _commands: Array[String] = []


func _init(is_flat := false) -> void:
	_is_flat = is_flat
	name = "AddFighter2D" if is_flat else "AddFighter3D"
	text = "Add Fighter"
	tooltip_text = "Add a player or an enemy that is ready to fight."
	switch_on_hover = true
	theme_type_variation = &"FlatMenuButton"
	flat = false
	get_popup().add_item("Player")
	get_popup().add_submenu_node_item("Enemy", _enemies)
	get_popup().index_pressed.connect(_add_player.unbind(1))
	about_to_popup.connect(_list_enemies)
	_enemies.index_pressed.connect(
		func(index: int) -> void: _add_enemy(_enemies.get_item_metadata(index))
	)


func _enter_tree() -> void:
	var commands := {"Player": _add_player, "Enemy": _add_usual_enemy}
	for role: String in commands:
		var title := "Add %s %s" % ["2D" if _is_flat else "3D", role]
		_commands.append("riposte/" + title.to_lower().replace(" ", "_"))
		EditorInterface.get_command_palette().add_command(title, _commands[-1], commands[role])


func _exit_tree() -> void:
	while _commands:
		EditorInterface.get_command_palette().remove_command(_commands.pop_back())


func _list_enemies() -> void:
	var brain := EnemyBrain.new()
	brain.bestiary_path = Starter.bestiary_in(EditorInterface.get_edited_scene_root())
	_enemies.clear()
	for property: Dictionary in brain.get_property_list():
		if property.name == "archetype":
			for id: String in property.hint_string.split(",", false):
				brain.archetype = id
				_enemies.add_item(brain.get_archetype_name())
				_enemies.set_item_metadata(-1, StringName(id))
	brain.free()


func _add_player() -> void:
	if _has_scene():
		Starter.new(_is_flat).add_player()


## The bandit, unless the project's data has left it out.
func _add_usual_enemy() -> void:
	if not _has_scene():
		return
	_list_enemies()
	var ids := range(_enemies.item_count).map(_enemies.get_item_metadata)
	_add_enemy(&"bandit" if ids.is_empty() or &"bandit" in ids else ids[0])


func _add_enemy(archetype: StringName) -> void:
	if _has_scene():
		Starter.new(_is_flat).add_enemy(archetype)


func _has_scene() -> bool:
	if EditorInterface.get_edited_scene_root():
		return true
	var advice := "A fighter needs a scene. Click 2D Scene or 3D Scene in the Scene dock first."
	EditorInterface.get_editor_toaster().push_toast(advice, EditorToaster.SEVERITY_WARNING)
	return false
