@tool
extends Control
## Labelled bars on one scale, in a block for each group. Blocks flow into as many columns as fit.

## Sizes in ems.
const BLOCK_WIDTH := 23.0
const LABEL_WIDTH := 10.0
const FIGURE_WIDTH := 4.5
const LINE := 1.35

var _groups: Dictionary[String, Array] = {}
var _most := 0.0


func _notification(what: int) -> void:
	if what == NOTIFICATION_RESIZED:
		_fit()


func _draw() -> void:
	var width := size.x / _columns()
	for index: int in _groups.size():
		@warning_ignore("integer_division")
		var at := Vector2(index % _columns() * width, index / _columns() * _block_height())
		at.x += 0.5 * _em()
		var title: String = _groups.keys()[index]
		_write(title, at, width, get_theme_font(&"bold", &"EditorFonts"))
		for bar: Dictionary in _groups[title]:
			at.y += LINE * _em()
			_draw_bar(bar, at, width - (LABEL_WIDTH + FIGURE_WIDTH) * _em())


## Each bar has a group, a label, a value, its text, and the value before. A value may be null.
func show_bars(bars: Array) -> void:
	_groups.clear()
	_most = 0.001
	for bar: Dictionary in bars:
		_groups.get_or_add(bar.group, []).append(bar)
		_most = max(_most, bar.value if bar.value else 0.0, bar.before if bar.before else 0.0)
	_fit()


func _fit() -> void:
	if _groups:
		custom_minimum_size.y = ceilf(_groups.size() / float(_columns())) * _block_height()
	queue_redraw()


func _draw_bar(bar: Dictionary, at: Vector2, longest: float) -> void:
	var font := get_theme_font(&"font", &"Label")
	var ink := get_theme_color(&"font_color", &"Editor")
	var track := Rect2(at + Vector2(LABEL_WIDTH, 0.25) * _em(), Vector2(longest, 0.9 * _em()))
	_write(bar.label, at, (LABEL_WIDTH - 0.4) * _em(), font)
	_write(bar.text, Vector2(track.end.x + 0.4 * _em(), at.y), -1, font)
	draw_rect(track, Color(ink, 0.08))
	if bar.value:
		var filled := Vector2(longest * bar.value / _most, track.size.y)
		draw_rect(Rect2(track.position, filled), get_theme_color(&"accent_color", &"Editor"))
	if bar.before != null:
		var x: float = track.position.x + longest * bar.before / _most
		draw_line(Vector2(x, track.position.y - 1), Vector2(x, track.end.y + 1), ink, _em() / 7.0)


func _write(text: String, at: Vector2, width: float, font: Font) -> void:
	var ink := get_theme_color(&"font_color", &"Editor")
	var baseline := at + Vector2(0, _em())
	draw_string(font, baseline, text, HORIZONTAL_ALIGNMENT_LEFT, width, int(_em() * 0.9), ink)


func _block_height() -> float:
	var most_bars: int = _groups.values().map(func(bars: Array) -> int: return bars.size()).max()
	return (most_bars + 1.6) * LINE * _em()


func _columns() -> int:
	return clampi(floori(size.x / (BLOCK_WIDTH * _em())), 1, maxi(_groups.size(), 1))


func _em() -> float:
	return get_theme_font_size(&"font_size", &"Label")
