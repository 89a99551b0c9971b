class_name WildsPage
extends MenuScreen
## One page of the satchel: buttons that each hold an `entry`, and the details of the focused one.

const SLOT := preload("res://scenes/wilds/hud/slot.tscn")
const ROW := preload("res://scenes/wilds/screens/row.tscn")
const WALKING: Dictionary[StringName, Side] = {
	&"move_left": SIDE_LEFT,
	&"move_right": SIDE_RIGHT,
	&"move_up": SIDE_TOP,
	&"move_down": SIDE_BOTTOM
}

var adventure: BattleAdventure
var details: WildsDetails

var _buttons: Array[Button] = []
## A finger can't hover, so its first tap on an entry only shows the details.
var _is_only_looking := false


func _init() -> void:
	can_cancel = false


# The keys that walk also move the focus, since the player's hand is on them.
func _unhandled_key_input(event: InputEvent) -> void:
	for action in WALKING:
		if focused() and event.is_action_pressed(action, true):
			var next := focused().find_valid_focus_neighbor(WALKING[action])
			if next:
				next.grab_focus()


func open() -> void:
	_buttons.clear()
	_lay_out()
	first_focus = _buttons[0] if _buttons else null
	super()
	_describe_focused()
	# The focus was followed before the list had been laid out.
	if has_node(^"Scroll"):
		$Scroll.scroll_vertical = 0


## Shows the adventure as it now is. The focus stays with its entry, if that is still shown.
func refresh() -> void:
	var before := focused()
	var id: StringName = before.entry.get("id", &"") if before else &""
	var place := maxi(_buttons.find(before), 0)
	_buttons.clear()
	_lay_out()
	if _buttons and not (before in _buttons and before.entry.get("id") == id):
		var same := _buttons.find_custom(func(it: Button) -> bool: return it.entry.get("id") == id)
		_buttons[same if same >= 0 else mini(place, _buttons.size() - 1)].grab_focus()
	_describe_focused()


func focused() -> Button:
	var control := get_viewport().gui_get_focus_owner()
	return control if control is Button and control in _buttons else null


## Shows `count` buttons of the scene in the list, and returns them.
func buttons(list: Node, count: int, scene: PackedScene) -> Array[Node]:
	var shown := WildsLine.fill(list, count, scene)
	for button: Button in shown:
		if not button.focus_entered.is_connected(_describe_focused):
			button.focus_entered.connect(_describe_focused)
			button.focus_entered.connect(_on_focused)
			# So that a finger on it can drag the list.
			button.mouse_filter = Control.MOUSE_FILTER_PASS
			button.pressed.connect(_on_pressed.bind(button))
		_buttons.append(button)
	return shown


func out_of(count: int, most: int) -> String:
	return "%d / %d" % [count, most]


## The reason in words, or nothing for no reason.
func why_not(refusal: StringName) -> String:
	return tr(adventure.get_refusal_text(refusal)) if refusal else ""


# Override: fills the page, through `buttons`.
func _lay_out() -> void:
	pass


# Override: fills `details`.
func _describe(_entry: Dictionary) -> void:
	pass


# Override: the entry's button was pressed.
func _choose(_entry: Dictionary) -> void:
	pass


func _describe_focused() -> void:
	details.begin({})
	if focused() and focused().entry:
		_describe(focused().entry)


func _on_focused() -> void:
	_is_only_looking = (
		InputPrompts.touch_in_use and Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	)


func _on_pressed(button: Button) -> void:
	if _is_only_looking and InputPrompts.touch_in_use:
		_is_only_looking = false
	elif button.entry:
		_choose(button.entry)
