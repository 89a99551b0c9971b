extends "res://art/wilds/puppet.gd"
## Paints what flies: a `trunk` and a `wing`, both of polygons and rods about its `middle` height.
## A pose has `lean` (degrees, nose down), `dip`, `swell` (a factor on the trunk's height) and
## `flap` (factors on the wing's height and width, and its sweep back).


func _stand(_view: int) -> Canvas:
	var middle := Vector2(0.0, _value("dip").x - _drawing.sheet.number(_figure, "middle", 0.0))
	var place := Transform2D(deg_to_rad(_value("lean").x), middle)
	var flap := _value("flap")
	var wing := Transform2D(Vector2(flap.y, 0.0), Vector2(flap.z, flap.x), Vector2.ZERO)
	var swell := _value("swell").x
	var whole := _new_canvas()
	var parts: Dictionary[String, Transform2D] = {
		"trunk": place.scaled_local(Vector2(1.0 / swell, swell)), "wing": place * wing
	}
	for part in parts:
		var canvas := _new_canvas()
		_drawing.place = parts[part]
		_drawing.paint(canvas, _setting(part)[0])
		canvas.outline()
		whole.stamp(canvas)
	_drawing.place = Transform2D.IDENTITY
	return whole
