extends MenuScreen
## Words under a heading, a page at a time. A press shows the rest of a page, and then the next.

const PORTRAIT := "res://scenes/wilds/figures/portraits/%s.png"

@export var heading: Label
@export var words: Label
@export var portrait: TextureRect
## 0 shows each page at once.
@export var letters_per_second := 0.0

var _pages: PackedStringArray
var _letters := 0.0


func _process(delta: float) -> void:
	if visible and words.visible_ratio < 1.0:
		_letters += letters_per_second * delta
		words.visible_characters = int(_letters)


func _input(event: InputEvent) -> void:
	if not visible:
		return
	var clicks: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	var presses := event.is_action_pressed(&"ui_accept") or InputPrompts.presses(event, &"interact")
	if presses or (clicks and event.is_pressed()):
		accept_event()
		if words.visible_ratio < 1.0:
			words.visible_ratio = 1.0
		else:
			_turn_page()


func say(title: String, pages: PackedStringArray, figure := &"") -> void:
	heading.text = title
	if portrait:
		portrait.visible = ResourceLoader.exists(PORTRAIT % figure)
		if portrait.visible:
			portrait.texture = load(PORTRAIT % figure)
			portrait.custom_minimum_size = portrait.texture.get_size() * 4.0
	_pages = pages.duplicate()
	open()
	_turn_page()


func _turn_page() -> void:
	if _pages.is_empty():
		close()
		return
	words.text = _pages[0]
	_pages.remove_at(0)
	_letters = 0.0
	words.visible_ratio = 0.0 if letters_per_second > 0.0 else 1.0
