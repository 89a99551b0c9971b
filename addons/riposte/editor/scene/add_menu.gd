@tool
extends MenuButton
## The toolbar's menu that adds a ready player or enemy, or turns the selected body into one. The
## command palette has the same.

enum Item { PLAYER, ENEMY, SEPARATOR, INTO_PLAYER, INTO_ENEMY }

const Advice := preload("convert/advice.gd")
const AdviceDialog := preload("convert/advice_dialog.gd")
const Candidate := preload("convert/candidate.gd")
const Conversion := preload("convert/conversion.gd")
const Starter := preload("starter.gd")

## Both menus show the one dialog.
static var _dialog: AdviceDialog

var _is_flat: bool
var _enemies := PopupMenu.new()
var _into_enemies := PopupMenu.new()
var _commands: Array[String] = []


func _init(is_flat := false) -> void:
	_is_flat = is_flat
	name = "AddFighter2D" if is_flat else "AddFighter3D"
	text = "Add Fighter"
	tooltip_text = "Add a player or an enemy that is ready to fight, or turn your own body into one."
	switch_on_hover = true
	theme_type_variation = &"FlatMenuButton"
	flat = false
	get_popup().add_item("Player")
	get_popup().add_submenu_node_item("Enemy", _enemies)
	get_popup().add_separator()
	get_popup().add_item("")
	get_popup().add_submenu_node_item("", _into_enemies)
	get_popup().index_pressed.connect(_pick)
	about_to_popup.connect(_list_enemies)
	about_to_popup.connect(_name_selected)
	_into_enemies.index_pressed.connect(
		func(index: int) -> void: _convert(_into_enemies.get_item_metadata(index))
	)
	_enemies.index_pressed.connect(
		func(index: int) -> void: _add_enemy(_enemies.get_item_metadata(index))
	)


func _enter_tree() -> void:
	var space := "2D" if _is_flat else "3D"
	var commands := {
		"Add %s Player" % space: _add_player,
		"Add %s Enemy" % space: func() -> void: _add_enemy(_usual_enemy()),
	}
	# The body says whether it is 2D or 3D, so one menu lists these for both.
	if not _is_flat:
		commands["Turn Selected Body into a Player"] = _convert
		commands["Turn Selected Body into an Enemy"] = func() -> void: _convert(_usual_enemy())
	for title: String in commands:
		_commands.append("riposte/" + title.to_lower().replace(" ", "_"))
		EditorInterface.get_command_palette().add_command(title, _commands[-1], commands[title])


func _exit_tree() -> void:
	while _commands:
		EditorInterface.get_command_palette().remove_command(_commands.pop_back())
	if is_instance_valid(_dialog):
		_dialog.queue_free()


func _pick(index: int) -> void:
	if index == Item.PLAYER:
		_add_player()
	elif index == Item.INTO_PLAYER:
		_convert()


func _name_selected() -> void:
	var body := Candidate.selected()
	var roles := {Item.INTO_PLAYER: "a Player", Item.INTO_ENEMY: "an Enemy"}
	for item: Item in roles:
		var objection := Candidate.objection(body, item == Item.INTO_ENEMY)
		var title: String = "Selected Body" if objection else body.name
		get_popup().set_item_text(item, "Turn %s into %s" % [title, roles[item]])
		get_popup().set_item_disabled(item, objection != "")
		get_popup().set_item_tooltip(item, objection)


func _list_enemies() -> void:
	var brain := EnemyBrain.new()
	brain.bestiary_path = Starter.bestiary_in(EditorInterface.get_edited_scene_root())
	_enemies.clear()
	_into_enemies.clear()
	for property: Dictionary in brain.get_property_list():
		if property.name == "archetype":
			for id: String in property.hint_string.split(",", false):
				brain.archetype = id
				for list: PopupMenu in [_enemies, _into_enemies]:
					list.add_item(brain.get_archetype_name())
					list.set_item_metadata(-1, StringName(id))
	brain.free()


func _add_player() -> void:
	if _has_scene():
		Starter.new(_is_flat).add_player()


## The bandit, unless the project's data has left it out.
func _usual_enemy() -> StringName:
	_list_enemies()
	var ids := range(_enemies.item_count).map(_enemies.get_item_metadata)
	return &"bandit" if ids.is_empty() or &"bandit" in ids else ids[0]


func _add_enemy(archetype: StringName) -> void:
	if _has_scene():
		Starter.new(_is_flat).add_enemy(archetype)


## With no archetype it becomes a player.
func _convert(archetype := &"") -> void:
	var body := Candidate.selected()
	var objection := Candidate.objection(body, archetype != &"")
	if objection:
		EditorInterface.get_editor_toaster().push_toast(objection, EditorToaster.SEVERITY_WARNING)
		return
	var conversion := Conversion.new(body)
	conversion.run(archetype)
	if not is_instance_valid(_dialog):
		_dialog = preload("convert/advice_dialog.tscn").instantiate()
		EditorInterface.get_base_control().add_child(_dialog)
	var heading := "%s is %s" % [body.name, "an enemy" if archetype else "a player"]
	_dialog.show_advice(heading, Advice.new(conversion).text())


func _has_scene() -> bool:
	if EditorInterface.get_edited_scene_root():
		return true
	var advice := "A fighter needs a scene. Click 2D Scene or 3D Scene in the Scene dock first."
	EditorInterface.get_editor_toaster().push_toast(advice, EditorToaster.SEVERITY_WARNING)
	return false
