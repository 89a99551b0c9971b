extends "res://art/wilds/puppet.gd"
## Paints a person from the side, with knees and elbows that bend to reach the pose.
##
## A figure has `head` (a drawing whose chin is at -11), `trunk` (polygons and rods, with the hip at
## the origin), `limbs LEG ARM SPINE` (lengths), `legs PAINT BOOTS WIDTH`, `arms PAINT GLOVE WIDTH`,
## `cloak PAINT LENGTH`, `holds`, `carries`, and `size`, a factor on the pixels of its poses.
## A pose has `hip` (from standing), `near` and `far` (the feet), `hand` and `off` (from the
## shoulder), `lean`, `blade` (degrees up from ahead), `cloak DEGREES RIPPLE`,
## `smear FROM TO RADIUS`, `holds`, `spin`, `tumble` and `lying`.

## The thickest part of a smear, as a share of its radius.
const SMEAR := 0.42


func _stand(_view: int) -> Canvas:
	_drawing.state = "side"
	var limbs := Sheet.vector(_setting("limbs"), 0)
	var hip := (Vector2.UP * (limbs.x - 0.5) + _spot("hip")).round()
	var spine := Transform2D(deg_to_rad(_value("lean").x), hip)
	var neck := (spine * (Vector2.UP * limbs.z)).round()
	var shoulder := spine * (Vector2.UP * limbs.z * 0.78)
	var whole := _new_canvas()
	_smear(whole, shoulder)
	var body := _new_canvas()
	_cloak(body, neck)
	_reach(body, shoulder + Vector2.RIGHT, shoulder + _spot("off"), "-")
	_leg(body, hip, _spot("far"), "-")
	_leg(body, hip, _spot("near"), "")
	_place(body, _setting("trunk")[0], spine)
	_drawing.paint(body, _setting("head")[0], neck + Vector2(0, 12))
	body.outline()
	whole.stamp(body)
	if _setting("carries"):
		whole.stamp(_carried(shoulder + _spot("off")))
	whole.stamp(_sword_arm(shoulder))
	return whole


func _leg(canvas: Canvas, hip: Vector2, foot: Vector2, dim: String) -> void:
	var legs := _setting("legs")
	var width := legs[2].to_float()
	var ankle := foot + Vector2.UP * width / 2.0
	var knee := _joint(hip, ankle, Sheet.vector(_setting("limbs"), 0).x - width / 2.0, 1.0)
	var toe := (ankle - knee).normalized().orthogonal() if foot.y < -1.0 else Vector2.RIGHT
	canvas.rod(legs[0] + dim, width + 0.6, [hip, knee, knee.lerp(ankle, 0.4)])
	canvas.rod(legs[1] + dim, width, [knee.lerp(ankle, 0.45), ankle, ankle + toe * width * 0.6])


func _reach(canvas: Canvas, shoulder: Vector2, hand: Vector2, dim: String) -> void:
	var arms := _setting("arms")
	var width := arms[2].to_float()
	var elbow := _joint(shoulder, hand, Sheet.vector(_setting("limbs"), 0).y, -1.0)
	canvas.rod(arms[0] + dim, width, [shoulder, elbow, hand])
	canvas.ball(arms[1] + dim, hand.round(), Vector2.ONE * (width * 0.5 + 0.4))


func _sword_arm(shoulder: Vector2) -> Canvas:
	var canvas := _new_canvas()
	var hand := (shoulder + _spot("hand")).round()
	var held: PackedStringArray = _pose.get("holds", _setting("holds"))
	_place(canvas, held[0], Transform2D(-deg_to_rad(_value("blade").x), hand))
	_reach(canvas, shoulder + Vector2.LEFT, hand, "")
	canvas.outline()
	return canvas


func _carried(hand: Vector2) -> Canvas:
	var canvas := _new_canvas()
	_drawing.paint(canvas, _setting("carries")[0], hand.round())
	canvas.outline()
	return canvas


func _cloak(canvas: Canvas, neck: Vector2) -> void:
	var cloak := _setting("cloak")
	if cloak.is_empty():
		return
	var length := cloak[1].to_float()
	var blown := _value("cloak")
	var outer := PackedVector2Array()
	var inner := PackedVector2Array()
	var way := Vector2.DOWN.rotated(deg_to_rad(blown.x))
	for step in 6:
		var along := step / 5.0
		var ripple := sin(along * 5.0 - blown.y * TAU / 4.0) * along * (0.6 + blown.x / 60.0)
		var middle := neck + Vector2(-2, 1) + way * length * along + way.orthogonal() * ripple
		var half := way.orthogonal() * length * (0.14 + along * 0.14)
		outer.append(middle - half)
		inner.insert(0, middle + half - way * along * 2.0)
	canvas.polygon(cloak[0] + "-", outer + inner)
	canvas.rod(cloak[0], length * 0.16, outer.slice(0, 5))


## A crescent that thickens toward where the blade has got to.
func _smear(canvas: Canvas, centre: Vector2) -> void:
	var smear := _value("smear")
	if smear.z == 0.0:
		return
	var radius := smear.z * _size()
	var middle := -deg_to_rad(smear.x + smear.y) / 2.0
	for layer: Array in [[_setting("gleam")[0] + "3", 1.0], ["white4", 0.55]]:
		var holds := func(at: Vector2) -> bool:
			var turn := angle_difference(middle, (at - centre).angle())
			var along := 0.5 + turn / deg_to_rad(smear.x - smear.y)
			var thick: float = minf(along * 1.2, (1.0 - along) * 6.0) * radius * SMEAR * layer[1]
			var depth := radius - at.distance_to(centre)
			return depth > 0.0 and depth < thick
		canvas.fill(layer[0], Rect2(centre, Vector2.ZERO).grow(radius), holds)


func _place(canvas: Canvas, drawing: String, place: Transform2D) -> void:
	_drawing.place = place
	_drawing.paint(canvas, drawing)
	_drawing.place = Transform2D.IDENTITY


func _spot(keyword: String) -> Vector2:
	return Vector2(_value(keyword).x, _value(keyword).y) * _size()


func _size() -> float:
	return _drawing.sheet.number(_figure, "size", 1.0)


## The middle joint of a limb of two equal bones. With a `bend` of 1 it points forward, as a knee.
static func _joint(from: Vector2, to: Vector2, length: float, bend: float) -> Vector2:
	var slack := sqrt(maxf(length * length - from.distance_squared_to(to), 0.0)) / 2.0
	return (from + to) / 2.0 + from.direction_to(to).orthogonal() * slack * bend
