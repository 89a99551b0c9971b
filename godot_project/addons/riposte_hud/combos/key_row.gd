class_name KeyRow
extends Control
## A combo's keys: gold when pressed, white for the next, grey for later. A dot marks a key that
## must be on the beat, and a dash one that must be off it. A step's arrows and keys share a cap.

## For `pressed`: a pattern that is only being shown, with every key white.
const NOT_BEING_MADE := -1
const CAP_SIZE := 24.0
const GAP := 4.0
const DOT_RADIUS := 3.0
## The width of an arrow or of a pad's shape, and the space between two signs.
const SIGN_SIZE := 14.0
const SIGN_GAP := 3.0
## A longer pattern goes on in another line, so that it fits a phone.
const MOST_WIDTH := 300.0

## Leaves no room under the keys unless there is a mark to put there.
@export var compact := false

## As in ComboBook.get_combo(). Only `key` and `on_beat` are needed.
var steps: Array = []
var pressed := NOT_BEING_MADE
## The places of the steps to press off the beat.
var off_beat: Array = []


func _ready() -> void:
	add_to_group(InputPrompts.GROUP)


func _get_minimum_size() -> Vector2:
	var whole := Rect2(0.0, 0.0, 0.0, CAP_SIZE)
	for cap: Rect2 in _lay_out():
		whole = whole.merge(cap)
	var has_marks := not off_beat.is_empty() or range(steps.size()).any(has_dot)
	return whole.size + Vector2(0.0, DOT_RADIUS * 3.0 if has_marks or not compact else 0.0)


func _draw() -> void:
	var caps := _lay_out()
	for index: int in caps.size():
		var cap := caps[index]
		_draw_key(index, cap)
		var under := Vector2(cap.get_center().x, cap.end.y + DOT_RADIUS * 1.8)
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
	return _text_of(steps[index].key)


## For a key or a word.
func _text_of(mark: Variant) -> String:
	if mark is String:
		return mark
	var key := HudKeys.find_key(self, "key", mark)
	var controls := HudControls.of(self)
	var bound := controls.describe(key.get("action", &"")) if controls.shows_bindings else ""
	return tr(key.get("id", "?")) if bound.is_empty() else bound


func _shape_of(mark: Variant) -> JoyButton:
	var controls := HudControls.of(self)
	if mark is not int or not controls.shows_bindings:
		return JOY_BUTTON_INVALID
	return controls.get_shape(HudKeys.find_key(self, "key", mark).get("action", &""))


func _lay_out() -> Array[Rect2]:
	var caps: Array[Rect2] = []
	var corner := Vector2.ZERO
	for step: Dictionary in steps:
		var width := maxf(CAP_SIZE, _span_of(StepSigns.of(step)) + GAP * 2.0)
		if corner.x > 0.0 and corner.x + width > MOST_WIDTH:
			corner = Vector2(0.0, corner.y + CAP_SIZE + DOT_RADIUS * 3.5)
		caps.append(Rect2(corner, Vector2(width, CAP_SIZE)))
		corner.x += width + GAP
	return caps


func _span_of(signs: Array) -> float:
	var font := get_theme_font(&"font", &"KeyRow")
	var font_size := get_theme_font_size(&"font_size", &"KeyRow")
	var span := SIGN_GAP * (signs.size() - 1)
	for mark: Variant in signs:
		if mark is Vector2 or _shape_of(mark) != JOY_BUTTON_INVALID:
			span += SIGN_SIZE
		else:
			span += font.get_string_size(_text_of(mark), HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	return span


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
	var signs := StepSigns.of(steps[index])
	var pen := Vector2(place.get_center().x - _span_of(signs) / 2.0, place.position.y)
	for mark: Variant in signs:
		_draw_sign(mark, pen, color)
		pen.x += _span_of([mark]) + SIGN_GAP


func _draw_sign(mark: Variant, corner: Vector2, color: Color) -> void:
	var center := corner + Vector2(SIGN_SIZE, CAP_SIZE) / 2.0
	if mark is Vector2:
		StepSigns.draw_arrow(self, mark, center, SIGN_SIZE / 2.0, color)
		return
	if _shape_of(mark) != JOY_BUTTON_INVALID:
		PadShapes.draw_on(self, _shape_of(mark), center, CAP_SIZE / 4.0, color)
		return
	var font := get_theme_font(&"font", &"KeyRow")
	var font_size := get_theme_font_size(&"font_size", &"KeyRow")
	var baseline := (CAP_SIZE + font.get_ascent(font_size) - font.get_descent(font_size)) / 2.0
	var ink := Color(color, color.a * 0.75) if mark is String else color
	var start := corner + Vector2(0.0, baseline)
	draw_string(font, start, _text_of(mark), HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, ink)
