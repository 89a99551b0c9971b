extends Node
## Gives every button its sounds, and the focus when the pointer is over it.

@onready var _speaker: Speaker = $Speaker


func _ready() -> void:
	get_tree().node_added.connect(_adopt)
	for node: Node in get_tree().root.find_children("*", "Control", true, false):
		_adopt(node)
	get_viewport().gui_focus_changed.connect(_sound.bind(&"ui_move").unbind(1))


func _adopt(node: Node) -> void:
	if node.has_meta(&"has_feedback") or not node is Control:
		return
	node.set_meta(&"has_feedback", true)
	if node is ChoiceRow:
		node.chosen.connect(_sound.bind(&"ui_move").unbind(1))
	elif node is Button and node.focus_mode != Control.FOCUS_NONE:
		node.pressed.connect(_sound.bind(&"ui_accept"))
	elif node is MenuScreen:
		node.closed.connect(_sound.bind(&"ui_back"))
	if node is Button and node.focus_mode != Control.FOCUS_NONE:
		node.gui_input.connect(_follow_pointer.bind(node))


func _follow_pointer(event: InputEvent, button: Button) -> void:
	if event is InputEventMouseMotion and not button.has_focus():
		button.grab_focus()


func _sound(sound: StringName) -> void:
	_speaker.play(sound)
