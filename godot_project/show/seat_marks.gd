@tool
extends FeedbackOverlay
## Tells several players apart: a tag over each, which waits at the edge for one who is out of
## view, and each one's rumble on their own pad.

const RADIUS := 11.0
const OVERHEAD := Vector2(0.0, -24.0)
## Kept clear for the HUD: left and right, top, and bottom.
const MARGINS := Vector3(24.0, 24.0, 200.0)
const POINTS := 15

@export var rumble: FeedbackPart


func begin() -> void:
	fight.surveyed.connect(_share_out_pads)


func paint() -> void:
	if not Seats.are_several():
		return
	for seat: Seat in Seats.get_all():
		if FightFeedback.is_present(seat.fighter) and seat.fighter.is_alive():
			_paint_tag(seat)


func _paint_tag(seat: Seat) -> void:
	var screen := Rect2(Vector2.ZERO, view.get_visible_rect().size / zoom)
	var head := fight.head_of(seat.fighter)
	var at := project(head) + OVERHEAD
	var way := Vector2.DOWN
	if not at.is_finite() or not screen.grow(RADIUS).has_point(at):
		var frame := screen.grow_individual(-MARGINS.x, -MARGINS.y, -MARGINS.x, -MARGINS.z)
		var seen := view.get_camera_3d().to_local(head)
		way = Vector2(seen.x, -seen.y).normalized()
		var room := frame.size / 2.0 / way.abs()
		at = frame.get_center() + way * minf(room.x, room.y)
	canvas.draw_set_transform(at * zoom, 0.0, Vector2.ONE * zoom)
	var side := way.orthogonal() * RADIUS * 0.8
	canvas.draw_circle(Vector2.ZERO, RADIUS + 2.0, INK, true, -1.0, true)
	canvas.draw_colored_polygon([side, way * RADIUS * 1.9, -side], seat.get_color())
	canvas.draw_circle(Vector2.ZERO, RADIUS, seat.get_color(), true, -1.0, true)
	var font := ThemeDB.fallback_font
	var corner := Vector2(-RADIUS, POINTS * 0.37)
	var middle := HORIZONTAL_ALIGNMENT_CENTER
	canvas.draw_string_outline(font, corner, str(seat.id), middle, RADIUS * 2.0, POINTS, 1, INK)
	canvas.draw_string(font, corner, str(seat.id), middle, RADIUS * 2.0, POINTS, INK)


func _share_out_pads() -> void:
	var pads := PackedInt32Array()
	if Seats.get_local().size() > 1:
		pads.resize(fight.players.size())
		pads.fill(-1)
		for seat: Seat in Seats.get_local():
			if seat.fighter in fight.players:
				pads[fight.players.find(seat.fighter)] = maxi(seat.device, -1)
	rumble.set(&"devices", pads)
