class_name BindingRow
extends HBoxContainer
## One action, with a button for its keyboard control and one for its gamepad control.

signal picked(gamepad: bool)

var action: StringName


func _ready() -> void:
	%Name.text = Bindings.ACTIONS[action]
	for gamepad: bool in [false, true]:
		get_button(gamepad).pressed.connect(picked.emit.bind(gamepad))
	add_to_group(InputPrompts.GROUP)
	refresh()


func get_button(gamepad: bool) -> Button:
	return %Gamepad if gamepad else %Keyboard


func refresh() -> void:
	for gamepad: bool in [false, true]:
		var event := InputNames.event_for(action, gamepad)
		var button := get_button(gamepad)
		button.text = InputNames.name_of(event)
		button.disabled = event == null
		button.self_modulate.a = 1.0 if gamepad == InputPrompts.gamepad_in_use else 0.7
