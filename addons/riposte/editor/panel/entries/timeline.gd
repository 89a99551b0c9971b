@tool
extends Control
## A move's phases along a ruler, with handles to drag, and the beat and its windows beneath.

signal dragged(field: String, seconds: float)

const SNAP := 0.01
const CANCEL := "cancel_after"
## Heights from the top, in ems.
const BAR := Vector2(1.6, 4.4)
const CANCEL_LANE := Vector2(4.6, 5.9)
const BEAT_LANE := Vector2(6.1, 7.4)
## From one lane to the next.
const LANE_STEP := 1.5

## Each has a `title`, a `from` and, unless it lasts to the move's end, a `to`.
var windows: Array[Dictionary] = []

var _times: Dictionary[String, float] = {}
## The phases in order. An enemy's move starts with its telegraph.
var _phases: Array[String] = []
var _beat := Vector2.ZERO
var _hits := 1
var _span := 1.0
var _held := ""
var _hovered := ""
var _held_from := 0.0


func _notification(what: int) -> void:
	if what == NOTIFICATION_MOUSE_EXIT:
		_hovered = _held
		queue_redraw()


func show_times(move: Dictionary, tuning: Dictionary) -> void:
	if _held:
		return
	_phases = ["telegraph" if "telegraph" in move else "windup", "active", "recovery"]
	for field: String in _phases + [CANCEL]:
		_times[field] = move.get(field, 0.0)
	_beat = Vector2(tuning.get("beat_before", 0.0), tuning.get("beat_after", 0.0))
	_hits = clampi(move.get("hits", 1), 1, 100) if move.get("delivery") == "Swing" else 1
	var last := maxf(_end("recovery"), maxf(_end(CANCEL), _end("active") + _beat.y))
	windows.clear()
	for index: int in int(move.get("windows", 0)):
		var path := "windows/%d/" % index
		windows.append({title = move.get(path + "is", ""), from = move.get(path + "from", 0.0)})
		if path + "to" in move:
			windows[-1].to = move[path + "to"]
			last = maxf(last, windows[-1].to)
	_span = ceilf(last * 1.15 / 0.25 + 0.01) * 0.25
	custom_minimum_size.y = (_bottom() + 0.4) * _em()
	queue_redraw()


## Where a field's handle is drawn.
func handle_position(field: String) -> Vector2:
	var lane := CANCEL_LANE if field == CANCEL else BAR
	return Vector2(_x(_end(field)), (lane.x + lane.y) / 2.0 * _em())


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		if _held:
			var seconds: float = (event.position.x - _x(0.0)) / (_x(1.0) - _x(0.0)) - _start(_held)
			_times[_held] = maxf(snappedf(seconds, SNAP), SNAP if _held == "active" else 0.0)
		_hovered = _held if _held else _handle_at(event.position)
		mouse_default_cursor_shape = CURSOR_HSIZE if _hovered else CURSOR_ARROW
		queue_redraw()
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		var released := _held
		_held = _handle_at(event.position) if event.pressed else ""
		if _held:
			_held_from = _times[_held]
		elif released and _times[released] != _held_from:
			dragged.emit(released, _times[released])


func _draw() -> void:
	if _phases.is_empty():
		return
	draw_style_box(get_theme_stylebox(&"panel", &"Tree"), Rect2(Vector2.ZERO, size))
	_draw_ruler()
	var colors: Array[StringName] = [&"warning_color", &"error_color", &"accent_color"]
	for index: int in _phases.size():
		var field := _phases[index]
		var box := _draw_band(_start(field), _end(field), BAR, _color(colors[index]))
		_write(field.capitalize(), box.position + Vector2(0.5, 1.2) * _em(), box.end.x)
		_write("%.2f" % _times[field], box.position + Vector2(0.5, 2.3) * _em(), box.end.x)
	for hit: int in range(1, _hits):
		var x := _x(_start("active") + _times.active * hit / _hits)
		draw_line(
			Vector2(x, (BAR.y - 0.4) * _em()), Vector2(x, BAR.y * _em()), _color(&"font_color")
		)
	var cancels := maxf(_end("recovery"), _end(CANCEL))
	_draw_lane("Can cancel", _end(CANCEL), cancels, CANCEL_LANE, &"font_disabled_color")
	var opens := maxf(_end("active") - _beat.x, 0.0)
	_draw_lane("Beat", opens, _end("active") + _beat.y, BEAT_LANE, &"success_color")
	for index: int in windows.size():
		var window := windows[index]
		var closes: float = maxf(window.get("to", _end("recovery")), window.from)
		var lane := BEAT_LANE + Vector2.ONE * LANE_STEP * (index + 1)
		_draw_lane(window.title, window.from, closes, lane, &"property_color_z")
	for field: String in _handles():
		var grip := Vector2(0.36, 1.3 if field == CANCEL else 2.0) * _em()
		var color := _color(&"accent_color" if field == _hovered else &"font_color")
		draw_rect(Rect2(handle_position(field) - grip / 2.0, grip), color)


func _draw_ruler() -> void:
	var step := 0.1
	while _x(step) - _x(0.0) < 3.5 * _em() and step < _span:
		step *= 2.5 if is_equal_approx(step, 0.2) else 2.0
	for tick: int in floori(_span / step) + 1:
		var top := Vector2(_x(tick * step), 0.5 * _em())
		draw_line(top, Vector2(top.x, _bottom() * _em()), Color(_color(&"font_color"), 0.1))
		_write("%.1f s" % (tick * step), top + Vector2(0.25, 0.7) * _em(), size.x)


func _draw_lane(title: String, from: float, to: float, lane: Vector2, color: StringName) -> void:
	var box := _draw_band(from, to, lane, _color(color))
	var corner := box.position + Vector2(0.5, 1.0) * _em()
	if not _write("%s  %.2f to %.2f" % [title, from, to], corner, box.end.x):
		_write(title, corner, size.x)


func _draw_band(from: float, to: float, lane: Vector2, color: Color) -> Rect2:
	var box := Rect2(_x(from), lane.x * _em(), _x(to) - _x(from), (lane.y - lane.x) * _em())
	draw_rect(box, Color(color, 0.35))
	return box


## Writes nothing that wouldn't fit before [param limit], and says whether it did.
func _write(text: String, at: Vector2, limit: float) -> bool:
	var font := get_theme_font(&"font", &"Label")
	var font_size := roundi(_em() * 0.9)
	var fits := (
		at.x + font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x < limit
	)
	if fits:
		draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, _color(&"font_color"))
	return fits


func _handles() -> Array:
	return _phases + [CANCEL] if _phases else []


## Of handles that lie on each other, the later one, so that an empty phase can be pulled open.
func _handle_at(point: Vector2) -> String:
	var nearest := ""
	var least := 0.7 * _em()
	for field: String in _handles():
		var gap := (handle_position(field) - point).abs()
		if gap.x <= least and gap.y <= (0.8 if field == CANCEL else 1.4) * _em():
			nearest = field
			least = gap.x
	return nearest


func _start(field: String) -> float:
	var index := _phases.find("recovery" if field == CANCEL else field)
	return _end(_phases[index - 1]) if index > 0 else 0.0


func _end(field: String) -> float:
	return _start(field) + _times[field]


## Where the last lane ends, in ems.
func _bottom() -> float:
	return BEAT_LANE.y + LANE_STEP * windows.size()


func _x(seconds: float) -> float:
	return lerpf(0.7 * _em(), size.x - 0.7 * _em(), seconds / _span)


func _em() -> float:
	return get_theme_font_size(&"font_size", &"Label")


func _color(color: StringName) -> Color:
	return get_theme_color(color, &"Editor")
