class_name SwarmTile
extends PanelContainer
## A panel that can be clicked. It never takes the focus, so the gamepad stays with the party.

signal clicked

var is_hovered := false


func _ready() -> void:
	mouse_entered.connect(self.set.bind(&"is_hovered", true))
	mouse_exited.connect(self.set.bind(&"is_hovered", false))


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		accept_event()
		clicked.emit()


func light(is_chosen: bool) -> void:
	var look := &"ChosenTile" if is_chosen else &"Tile"
	if theme_type_variation != look:
		theme_type_variation = look
	self_modulate = Color(1.6, 1.6, 1.6) if is_hovered else Color.WHITE
