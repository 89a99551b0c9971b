@tool
extends Case
## For cases that drive the Riposte panel in the editor, through its controls.

var plugin: EditorPlugin
var panel: Control


func before_each() -> void:
	plugin = get_tree().root.find_children("*", "BattleEditorPlugin", true, false)[0].get_node(
		"Panel"
	)
	EditorInterface.set_main_screen_editor("Riposte")
	panel = plugin.get_panel()
	await settle()


## Writes a data file of this test's own, and opens it as the FileSystem dock does.
func open(contents: Variant) -> String:
	var path := "res://data_%d.ron" % Time.get_ticks_usec()
	write(path, contents)
	EditorInterface.get_resource_filesystem().update_file(path)
	EditorInterface.edit_resource(load(path))
	await settle()
	return path


func write(path: String, contents: Variant) -> void:
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_buffer(contents if contents is PackedByteArray else contents.to_utf8_buffer())


## The open file as it is in the panel, saved or not.
func text() -> String:
	return plugin.shelf.current.document.get_text()


## Finds a control by the unique names of the scenes that it is nested in.
func part(names: String) -> Node:
	return panel.get_node(names)


## Goes through the subjects until the page's tab shows, and presses it.
func page(title: String) -> Control:
	var tab: Button = part("%Tabs").get_node(title)
	for index: int in part("%Tabs/%Subject").item_count:
		if not tab.visible:
			await pick_subject(index)
	await press(tab)
	return part("%Pages").get_node(title)


func pick_subject(index: int) -> void:
	part("%Tabs/%Subject").get_popup().index_pressed.emit(index)
	await settle()


func press(button: BaseButton) -> void:
	expect(button.is_visible_in_tree() and not button.disabled, "%s can be pressed" % button.name)
	button.pressed.emit()
	await settle()


func save() -> void:
	await press(part("%FileBar/%Save"))


## Ctrl and a key, sent to the editor's window.
func shortcut(key: Key, shift := false) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = pressed
		event.command_or_control_autoremap = true
		event.shift_pressed = shift
		get_tree().root.push_input(event)
	await settle()


func settle() -> void:
	for frame: int in 3:
		await get_tree().process_frame


## Waits for a thread, which takes real time. The case's own limit ends a wait that never does.
func wait_while(busy: Callable) -> void:
	await settle()
	while busy.call():
		OS.delay_msec(10)
		await get_tree().process_frame
