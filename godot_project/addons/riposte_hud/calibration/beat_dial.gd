class_name BeatDial
extends Control
## A ring that closes on a disc at each beat. It shows no verdict, which a player would correct for.

## How far the next beat has come, from 0 to 1.
var progress := 0.0:
	set(value):
		progress = value
		queue_redraw()


func _draw() -> void:
	var center := size / 2.0
	var outer := minf(size.x, size.y) / 2.0 - 2.0
	var inner := outer * 0.3
	var beat := get_theme_color(&"beat", &"Palette")
	draw_circle(center, inner, beat.darkened(0.45), true, -1.0, true)
	draw_circle(center, inner, get_theme_color(&"cream", &"Palette"), false, 2.0, true)
	var ring := Color(beat, minf(progress * 4.0, 1.0))
	draw_circle(center, lerpf(outer, inner, progress), ring, false, 3.0, true)
