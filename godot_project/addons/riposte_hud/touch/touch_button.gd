@tool
class_name TouchButton
extends TouchSpot
## A round button that holds an action while it is touched.

## A combo key's letter, such as `L`. The data then gives its action and its title.
@export var key := "":
	set(value):
		key = value
		queue_redraw()
## A white picture, drawn in place of its words.
@export var icon: Texture2D:
	set(value):
		icon = value
		queue_redraw()

var _key_name := ""


func _draw() -> void:
	var center := size / 2.0
	var radius := minf(center.x, center.y)
	var ink := _palette(&"ink" if is_held() else &"cream")
	draw_circle(
		center, radius - 1.0, _palette(&"gold", 0.9) if is_held() else _palette(&"ink", 0.6)
	)
	draw_circle(center, radius - 1.0, _palette(&"gold", 0.8), false, 2.0, true)
	if icon != null:
		draw_texture_rect(icon, Rect2(center, Vector2.ZERO).grow(radius * 0.55), false, ink)
	elif key.is_empty():
		_write(get_title(), center.y, 15, ink)
	else:
		# Hints spell combos in these letters.
		_write(tr(key), center.y - radius * 0.22, roundi(radius * 0.75), ink)
		_write(get_title(), center.y + radius * 0.4, 12, ink)


func bind(actions: TouchActions) -> void:
	if key.is_empty():
		_take_up(actions.resolve(action, is_shared))
	else:
		var found := actions.find_key(key)
		_key_name = found.get("name", "")
		_take_up(actions.resolve(found.get("action", &"")))
	visible = not _mapped.is_empty()
	queue_redraw()


func get_title() -> String:
	return tr(title if title else _key_name)


func get_gap(point: Vector2) -> float:
	return point.distance_to(size / 2.0) - minf(size.x, size.y) / 2.0


func _write(text: String, middle: float, font_size: int, color: Color) -> void:
	var font := get_theme_font(&"font", &"Strong")
	var room := size.x - 10.0
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	var fitted := clampi(floori(font_size * room / maxf(width, 1.0)), 10, maxi(font_size, 10))
	var lines := PackedStringArray([text])
	if width > room and " " in text:
		# Under a letter, there is room for only one word.
		lines = text.split(" ", false, 1).slice(0, 1 if key else 2)
		fitted = 12
	for line: int in lines.size():
		var baseline := middle + (line - (lines.size() - 1) / 2.0 + 0.35) * fitted
		# A long word spills over the rim, which is better than losing its end.
		var start := Vector2(-size.x / 2.0, baseline)
		draw_string(
			font, start, lines[line], HORIZONTAL_ALIGNMENT_CENTER, size.x * 2, fitted, color
		)
