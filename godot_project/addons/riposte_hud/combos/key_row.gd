class_name KeyRow
extends Control
## A combo's keys: gold when pressed, white for the next, grey for later, and a dot for the beat.

const LETTERS: Array[String] = ["L", "H", "D", "J", "G"]
## For `pressed`: a pattern that is only being shown, with every key white.
const NOT_BEING_MADE := -1
const CAP_SIZE := 24.0
const GAP := 4.0
const DOT_RADIUS := 3.0

## Each has `key` and `on_beat`, as in ComboBook.get_combo().
var steps: Array = []
var pressed := NOT_BEING_MADE


func _get_minimum_size() -> Vector2:
	return Vector2(maxf(steps.size() * (CAP_SIZE + GAP) - GAP, 0.0), CAP_SIZE + DOT_RADIUS * 3.0)


func _draw() -> void:
	var font := get_theme_font(&"font", &"KeyRow")
	var font_size := get_theme_font_size(&"font_size", &"KeyRow")
	var baseline := (CAP_SIZE + font.get_ascent(font_size) - font.get_descent(font_size)) / 2.0
	for index: int in steps.size():
		var left := index * (CAP_SIZE + GAP)
		var color := get_key_color(index)
		var cap: StyleBoxFlat = get_theme_stylebox(&"cap", &"KeyRow").duplicate()
		cap.border_color = color
		if index < pressed:
			cap.bg_color = color
			color = get_theme_color(&"ink", &"Palette")
		elif index == pressed:
			cap.set_border_width_all(2)
		draw_style_box(cap, Rect2(left, 0.0, CAP_SIZE, CAP_SIZE))
		var letter := tr(LETTERS[steps[index].key])
		var place := Vector2(left, baseline)
		draw_string(font, place, letter, HORIZONTAL_ALIGNMENT_CENTER, CAP_SIZE, font_size, color)
		if has_dot(index):
			var center := Vector2(left + CAP_SIZE / 2.0, CAP_SIZE + DOT_RADIUS * 1.8)
			draw_circle(center, DOT_RADIUS, get_theme_color(&"beat", &"Palette"), true, -1.0, true)


func show_steps(new_steps: Array, new_pressed := NOT_BEING_MADE) -> void:
	steps = new_steps
	pressed = new_pressed
	update_minimum_size()
	queue_redraw()


func get_key_color(index: int) -> Color:
	if index < pressed:
		return get_theme_color(&"key_pressed", &"Palette")
	var is_next := index == pressed or pressed == NOT_BEING_MADE
	return get_theme_color(&"key_next" if is_next else &"key_later", &"Palette")


func has_dot(index: int) -> bool:
	return steps[index].on_beat
