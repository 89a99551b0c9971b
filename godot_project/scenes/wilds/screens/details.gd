class_name WildsDetails
extends PanelContainer
## All about the entry that has the focus, and what can be done with it.

const TAP_SIZE := Vector2(96, 56)

var _line_count := 0


func _ready() -> void:
	%Accept.gui_input.connect(_on_deed_input.bind(&"ui_accept"))
	%Drop.gui_input.connect(_on_deed_input.bind(&"ui_discard"))


## Starts afresh with an entry's `icon`, `name` and `text`. The caption is already translated.
func begin(entry: Dictionary, caption := "") -> void:
	%Head.visible = not entry.is_empty()
	%Rule.visible = %Head.visible
	%Picture.texture = WildsIcons.of(entry.get("icon", &""))
	%Name.text = entry.get("name", "")
	%Caption.text = caption
	%Text.text = entry.get("text", "")
	%Text.visible = not %Text.text.is_empty()
	_line_count = 0
	WildsLine.fill(%Lines, 0)
	offer("")
	%Drop.hide()
	%Drop.custom_minimum_size = TAP_SIZE if InputPrompts.touch_in_use else Vector2.ZERO


func add_line(icon: StringName, words: String, amount := "", color := &"cream") -> void:
	_line_count += 1
	var line: WildsLine = WildsLine.fill(%Lines, _line_count)[-1]
	line.get_node(^"Words").autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	line.show_line(icon, words, amount, color)


func add_reward(reward: Dictionary) -> void:
	if reward.items or reward.experience:
		add_line(&"", tr("Reward"), "", &"gold")
	for item: Dictionary in reward.items:
		add_line(item.icon, tr(item.name), str(item.count) if item.count > 1 else "")
	if reward.experience:
		add_line(&"experience", tr("Experience"), str(reward.experience))


## Names what accepting does, or else why it can't be done. Both are already translated.
func offer(deed: String, refusal := "") -> void:
	%Deed.text = deed
	%Accept.visible = deed and not refusal
	%Refusal.text = refusal
	%Refusal.visible = not refusal.is_empty()


func offer_drop() -> void:
	%Drop.show()


func refuse(reason: String) -> void:
	offer("", reason)
	create_tween().tween_property(%Refusal, ^"modulate:a", 1.0, 0.3).from(0.0)


# A click or a tap on a deed is a press of its key.
func _on_deed_input(event: InputEvent, action: StringName) -> void:
	var click := event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		for is_down: bool in [true, false]:
			var press := InputEventAction.new()
			press.action = action
			press.pressed = is_down
			Input.parse_input_event(press)
