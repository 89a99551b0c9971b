extends Label
## Whose HUD this is, and when a fallen player comes back.

var seat: Seat


func _process(_delta: float) -> void:
	modulate = seat.get_color().lightened(0.35)
	text = seat.get_title()
	if seat.fighter != null and not seat.fighter.is_alive():
		text = tr("{player} is back after this wave").format({"player": text})
