extends RefCounted
## Paints a figure in a pose. Its head and trunk are drawings, with the states `down`, `up` and
## `side`; its limbs and what it holds are placed by the pose.
##
## A figure has `head`, `trunk` (drawings), `legs PAINT BOOTS LENGTH WIDTH`, `feet ACROSS [ALONG]`
## (with ALONG, four of them), `arms PAINT WIDTH ACROSS HEIGHT`, `holds` and `carries` (drawings).
## A pose has `lean`, `dip`, `nod`, `step` (pixels), `hand` and `off` (degrees from ahead, reach,
## drop), `blade` (degrees from ahead and from level), `holds`, `spin` and `tumble` (quarter turns),
## and `lying`.

const Canvas := preload("res://art/wilds/canvas.gd")
const Drawing := preload("res://art/wilds/drawing.gd")
const Sheet := preload("res://art/characters/sheet.gd")
const SIZE := Vector2i(160, 160)
const ORIGIN := Vector2i(80, 108)
const VIEWS: PackedStringArray = ["down", "side", "up"]
## The ground is seen at a slant.
const SLANT := Vector2(1.0, 0.75)

var _drawing: Drawing
var _figure: String
var _pose: Dictionary
var _ahead: Vector2


func _init(drawing: Drawing, figure: String) -> void:
	_drawing = drawing
	_figure = figure


func paint(pose: Dictionary, view: int) -> Image:
	_pose = pose
	var tumble := int(_value("tumble").x)
	var turned := posmod(view + int(_value("spin").x), 4)
	if view != 1 and tumble in [1, 2]:
		turned = 2 - view
	if _value("lying").x:
		turned = 1
	var canvas := _stand(1 if turned == 3 else turned)
	if turned == 3:
		canvas.image.flip_x()
	if _value("lying").x:
		return _rotated(canvas, 2 if _is_beast() else 3, 3)
	if tumble:
		return _rotated(canvas, tumble if view == 1 else tumble & 2, 0)
	return canvas.image


func _stand(view: int) -> Canvas:
	_drawing.state = VIEWS[view]
	_ahead = [Vector2.DOWN, Vector2.RIGHT, Vector2.UP][view]
	var shift := (_ahead * SLANT * _value("lean").x + Vector2.DOWN * _value("dip").x).round()
	var nod := (_ahead * SLANT * _value("lean").x * 0.4 + Vector2.DOWN * _value("nod").x).round()
	var behind := _new_canvas()
	var body := _new_canvas()
	var before := _new_canvas()
	_legs(body, shift)
	var head_first := _is_beast() and view == 2
	for part: String in ["head", "trunk"] if head_first else ["trunk", "head"]:
		_drawing.paint(body, _setting(part)[0], shift + (nod if part == "head" else Vector2.ZERO))
	body.outline()
	if not _is_beast():
		_arm("off", -1.0, shift, behind, before)
		_arm("hand", 1.0, shift, behind, before)
	behind.stamp(body)
	behind.stamp(before)
	return behind


func _legs(canvas: Canvas, shift: Vector2) -> void:
	var legs := _setting("legs")
	var size := Sheet.vector(legs, 2)
	var feet := Sheet.vector(_setting("feet"), 0)
	var sideways := _ahead.x != 0.0
	for end: float in [-1.0, 1.0] if _is_beast() else [0.0]:
		for side: float in [-1.0, 1.0]:
			var stride := _value("step").x * (side if end == 0.0 else end)
			var hip := Vector2(side * feet.x, 0.0) + _ahead * end * feet.y * 0.4
			var foot := hip + Vector2(0.0, minf(stride, 0.0) * 0.7)
			if sideways:
				hip = Vector2(end * feet.y - side * feet.x * 0.55, 0.0)
				foot = hip + Vector2(stride * 1.2, -1.0 if absf(stride) > 2.0 else 0.0)
			hip += Vector2(shift.x, minf(shift.y - size.x - 1.0, -2.0))
			foot = (foot + Vector2(shift.x * 0.5, minf(shift.y + 1.0, 0.0) - 1.0)).round()
			var dim := "-" if sideways and side < 0.0 else ""
			canvas.rod(legs[0] + dim, size.y, [hip, foot])
			var boot := Rect2(foot.x - size.y / 2.0, foot.y - 1.0, size.y + float(sideways), 2.0)
			canvas.box(legs[1] + dim, Rect2(boot.position.round(), boot.size))


func _arm(which: String, side: float, shift: Vector2, behind: Canvas, before: Canvas) -> void:
	var arms := _setting("arms")
	var build := Sheet.vector(arms, 1)
	var pose := _value(which) * Vector3(side, build.y / 4.0, build.y / 4.0)
	var top := shift + Vector2.UP * build.z
	var shoulder := _ground(90.0 * side) * build.y * Vector2(1.0, 0.3)
	var reach := _ground(pose.x) * pose.y
	var hand := (top + reach * Vector2(1.0, 0.6) + Vector2.DOWN * pose.z).round()
	if which == "hand" and _ahead.x and _value("blade").y > 50.0 and _value("blade").x < 90.0:
		# Held upright, a weapon would hide the face.
		hand.x += 4.0
	var layer := _new_canvas()
	layer.rod(arms[0], build.x, [top + shoulder, hand])
	var held: PackedStringArray = _setting("carries")
	if which == "hand":
		held = _pose.get("holds", _setting("holds"))
		_hold(layer, held, hand)
		reach += _ground(_value("blade").x) * 3.0 if held else Vector2.ZERO
	layer.ball("skin+", hand, Vector2.ONE * (build.x * 0.5 + 0.2))
	if which == "off" and held:
		_drawing.paint(layer, held[0], hand)
	layer.outline()
	var hidden := reach.y < -1.5 if _ahead.x == 0.0 else side < 0.0 and not held
	(behind if hidden else before).stamp(layer)


func _hold(canvas: Canvas, held: PackedStringArray, hand: Vector2) -> void:
	if held.is_empty():
		return
	var blade := _value("blade")
	var pitch := deg_to_rad(blade.y)
	var along := _ground(blade.x) * cos(pitch) + Vector2.UP * sin(pitch)
	along = along.normalized() * maxf(along.length(), 0.8)
	# The edge leads: toward where the figure faces, unless the pose turns it over.
	var across := along.normalized().orthogonal() * (-1.0 if _ahead.x else 1.0)
	across *= -1.0 if blade.z else 1.0
	_drawing.place = Transform2D(along, across, hand)
	_drawing.paint(canvas, held[0])
	_drawing.place = Transform2D.IDENTITY


## A direction on the ground, in degrees from ahead toward the weapon's side.
func _ground(degrees: float) -> Vector2:
	return _ahead.rotated(deg_to_rad(degrees)) * SLANT


func _rotated(canvas: Canvas, quarters: int, sunk: int) -> Image:
	var cut := canvas.image.get_region(canvas.image.get_used_rect())
	if quarters == 2 and sunk:
		cut.flip_y()
	else:
		for _quarter in quarters:
			cut.rotate_90(CLOCKWISE)
	var image := _new_canvas().image
	var corner := ORIGIN - Vector2i(cut.get_width() >> 1, cut.get_height() - 1 - sunk)
	image.blit_rect(cut, Rect2i(Vector2i.ZERO, cut.get_size()), corner)
	return image


func _new_canvas() -> Canvas:
	var canvas := Canvas.new(SIZE, ORIGIN)
	var wears := _setting("wears")
	for index in range(0, wears.size(), 2):
		canvas.swaps[wears[index]] = wears[index + 1]
	return canvas


func _is_beast() -> bool:
	return _setting("feet").size() > 1


func _setting(keyword: String) -> PackedStringArray:
	return _drawing.sheet.setting(_figure, keyword)


func _value(keyword: String) -> Vector3:
	return Sheet.vector(_pose.get(keyword, PackedStringArray()), 0)
