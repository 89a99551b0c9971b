class_name MenuScreen
extends Control
## One page of a menu. It takes the focus when it opens, and closes on cancel.

signal closed

@export var first_focus: Control
## The list whose last entry leads back to its first.
@export var looped_list: Container
@export var back_button: Button
@export var can_cancel := true


static func loop_focus(list: Container) -> void:
	var entries := list.get_children().filter(
		func(entry: Control) -> bool: return entry is Button and entry.visible
	)
	for entry: Control in entries:
		entry.focus_neighbor_top = ^""
		entry.focus_neighbor_bottom = ^""
	var first: Control = entries.front()
	var last: Control = entries.back()
	first.focus_neighbor_top = first.get_path_to(last)
	last.focus_neighbor_bottom = last.get_path_to(first)


func _ready() -> void:
	if looped_list != null:
		loop_focus(looped_list)
	if back_button != null:
		back_button.pressed.connect(close)


func _unhandled_input(event: InputEvent) -> void:
	if is_visible_in_tree() and can_cancel and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		close()


func open() -> void:
	show()
	if first_focus != null:
		first_focus.grab_focus()


func close() -> void:
	hide()
	closed.emit()


## Gives way to another screen, and comes back as it was when that one closes.
func visit(screen: Control) -> void:
	var focused := get_viewport().gui_get_focus_owner()
	hide()
	screen.closed.connect(_come_back.bind(focused), CONNECT_ONE_SHOT)
	screen.open()


func _come_back(focused: Control) -> void:
	show()
	(focused if is_instance_valid(focused) else first_focus).grab_focus()
