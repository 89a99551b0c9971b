class_name SeatCard
extends Button
## One seat of the Together screen: who has it, or how to take it.


func show_seat(seat: Seat) -> void:
	var muted := get_theme_color(&"muted", &"Palette")
	%Livery.color = seat.get_color() if seat else Color(muted, 0.2)
	%Name.text = seat.get_title() if seat else tr("Free")
	%Name.modulate = seat.get_color() if seat else muted
	%Device.text = _name_device(seat) if seat else ""
	%How.text = ""
	if not Online.is_guest() and (seat == null or seat.is_local):
		%How.text = _tell_how_to_leave(seat) if seat else _tell_how_to_join()


func _name_device(seat: Seat) -> String:
	if not seat.is_local:
		return tr("The host") if seat.peer == 1 else tr("Online")
	if seat.device == BattleInput.DEVICE_ANY:
		return tr("You")
	if seat.has_mouse():
		return tr("Keyboard and mouse")
	return tr("Gamepad {number}").format({"number": seat.device + 1})


func _tell_how_to_leave(seat: Seat) -> String:
	var pad := InputNames.pad_of(maxi(seat.device, 0))
	var key := InputPrompts.describe(&"ui_cancel", not seat.has_mouse(), pad)
	return tr("{key} to leave").format({"key": key})


func _tell_how_to_join() -> String:
	var keys := {"button": InputPrompts.describe(&"ui_accept", true)}
	keys["key"] = InputPrompts.describe(&"ui_accept", false)
	if Seats.find(BattleInput.DEVICE_KEYBOARD) != null:
		return tr("Press {button} to join").format(keys)
	return tr("Press {button} or {key}, or click, to join").format(keys)
