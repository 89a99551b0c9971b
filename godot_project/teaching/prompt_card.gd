class_name PromptCard
extends PanelContainer
## A heading, a line of advice, and key caps that follow the device in use.

const FADE_SECONDS := 0.2

## When it is set, the key caps are those of this fighter's own device.
var fighter: BattleFighter

var _fade: Tween
var _heading := ""
var _advice := ""
var _names := {}


func _init() -> void:
	add_to_group(&"prompt_cards")


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_write()


## `names` fill the blanks of the advice. The card translates them all, so that it can follow a
## change of language.
func present(heading: String, advice: String, actions: Array[StringName] = [], names := {}) -> void:
	_heading = heading
	_advice = advice
	_names = names
	_write()
	%Mark.text = ""
	%Keys.visible = not actions.is_empty()
	for cap: Node in %Keys.get_children():
		cap.free()
	for action: StringName in actions:
		var cap := ActionPrompt.new()
		cap.theme_type_variation = &"KeyCap"
		cap.add_theme_font_size_override(&"font_size", 16)
		cap.action = action
		%Keys.add_child(cap)
	show()
	_fade_to(1.0).from(0.0)


## A note beside the heading, such as how far along the player is.
func mark(text: String, color: StringName) -> void:
	%Mark.text = text
	%Mark.modulate = get_theme_color(color, &"Palette")


func dismiss() -> void:
	_fade_to(0.0)
	_fade.tween_callback(hide)


func _write() -> void:
	var names := {}
	for blank: String in _names:
		names[blank] = tr(_names[blank])
	%Heading.text = tr(_heading)
	%Advice.text = tr(_advice).format(names)


func _fade_to(alpha: float) -> PropertyTweener:
	if _fade != null:
		_fade.kill()
	_fade = create_tween()
	return _fade.tween_property(self, ^"modulate:a", alpha, FADE_SECONDS)
