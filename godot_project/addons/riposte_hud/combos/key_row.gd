class_name KeyRow
extends Control
## A combo's keys: gold when pressed, white for the next, grey for later. A dot marks a key that
## must be on the beat, and a dash one that must be off it.

## For `pressed`: a pattern that is only being shown, with every key white.
const NOT_BEING_MADE := -1
const CAP_SIZE := 24.0
const GAP := 4.0
const DOT_RADIUS := 3.0

## Leaves no room under the keys unless there is a mark to put there.
@export var compact := false

## Each has `key` and `on_beat`, as in ComboBook.get_combo().
var steps: Array = []
var pressed := NOT_BEING_MADE
## The places of the steps to press off the beat.
var off_beat: Array = []


func _ready() -> void:
	add_to_group(InputPrompts.GROUP)


func _get_minimum_size() -> Vector2:
	var width := -GAP
	for index: int in steps.size():
		width += _width_of(index) + GAP
	var has_marks := not off_beat.is_empty() or range(steps.size()).any(has_dot)
	var height := CAP_SIZE + DOT_RADIUS * 3.0 if has_marks or not compact else CAP_SIZE
	return Vector2(maxf(width, 0.0), height)


func _draw() -> void:
	var left := 0.0
	for index: int in steps.size():
		var cap := Rect2(left, 0.0, _width_of(index), CAP_SIZE)
		left = cap.end.x + GAP
		_draw_key(index, cap)
		var under := Vector2(cap.get_center().x, CAP_SIZE + DOT_RADIUS * 1.8)
		if has_dot(index):
			draw_circle(under, DOT_RADIUS, get_theme_color(&"beat", &"Palette"), true, -1.0, true)
		elif index in off_beat:
			var arm := Vector2(DOT_RADIUS * 2.5, 0.0)
			draw_line(under - arm, under + arm, get_theme_color(&"cool", &"Palette"), DOT_RADIUS)


func show_steps(new_steps: Array, new_pressed := NOT_BEING_MADE) -> void:
	steps = new_steps
	pressed = new_pressed
	refresh()


func refresh() -> void:
	update_minimum_size()
	queue_redraw()


func get_key_color(index: int) -> Color:
	if index < pressed:
		return get_theme_color(&"key_pressed", &"Palette")
	var is_next := index == pressed or pressed == NOT_BEING_MADE
	return get_theme_color(&"key_next" if is_next else &"key_later", &"Palette")


func has_dot(index: int) -> bool:
	return steps[index].on_beat


## The key's letter, or what is bound to it.
func get_key_text(index: int) -> String:
	var key := HudKeys.get_keys()[steps[index].key]
	var controls := HudControls.of(self)
	var bound := controls.describe(key.action) if controls.shows_bindings else ""
	return tr(key.letter) if bound.is_empty() else bound


func _shape_of(index: int) -> JoyButton:
	var controls := HudControls.of(self)
	if not controls.shows_bindings:
		return JOY_BUTTON_INVALID
	return controls.get_shape(HudKeys.get_keys()[steps[index].key].action)


func _width_of(index: int) -> float:
	if _shape_of(index) != JOY_BUTTON_INVALID:
		return CAP_SIZE
	var font_size := get_theme_font_size(&"font_size", &"KeyRow")
	var text := get_theme_font(&"font", &"KeyRow").get_string_size(
		get_key_text(index), HORIZONTAL_ALIGNMENT_LEFT, -1, font_size
	)
	return maxf(CAP_SIZE, text.x + GAP * 2.0)


func _draw_key(index: int, place: Rect2) -> void:
	var color := get_key_color(index)
	var cap := get_theme_stylebox(&"cap", &"KeyRow")
	if cap is StyleBoxFlat:
		cap = cap.duplicate()
		cap.border_color = color
		if index < pressed:
			cap.bg_color = color
			color = get_theme_color(&"ink", &"Palette")
		elif index == pressed:
			cap.set_border_width_all(2)
	draw_style_box(cap, place)
	if _shape_of(index) != JOY_BUTTON_INVALID:
		PadShapes.draw_on(self, _shape_of(index), place.get_center(), CAP_SIZE / 4.0, color)
		return
	var font := get_theme_font(&"font", &"KeyRow")
	var font_size := get_theme_font_size(&"font_size", &"KeyRow")
	var baseline := (CAP_SIZE + font.get_ascent(font_size) - font.get_descent(font_size)) / 2.0
	var start := Vector2(place.position.x, baseline)
	var text := get_key_text(index)
	draw_string(font, start, text, HORIZONTAL_ALIGNMENT_CENTER, place.size.x, font_size, color)
