extends MenuScreen
## Players take their seats, each by their own device, and then pick a scene to play.

signal chosen(scene: String)


func _ready() -> void:
	super()
	for card: SeatCard in %Cards.get_children():
		card.pressed.connect(_on_card_clicked.bind(card.get_index()))
	for way: Button in [%Village, %Swarm]:
		way.pressed.connect(chosen.emit.bind(way.get_meta(&"scene")))
	closed.connect(Seats.clear)
	Seats.changed.connect(_refresh)
	Prompts.device_changed.connect(_refresh)
	Input.joy_connection_changed.connect(_on_gamepad_changed)
	_refresh()


# Before the buttons, which a device works only once it has a seat.
func _input(event: InputEvent) -> void:
	if not is_visible_in_tree():
		return
	var device := Seats.device_of(event)
	var seat := Seats.find(device)
	if seat == null and event.is_action_pressed(&"ui_accept"):
		if not back_button.has_focus():
			accept_event()
			_join(device)
	elif event.is_action_pressed(&"ui_cancel") and seat != null:
		accept_event()
		_leave(seat)


func _join(device: int) -> void:
	%Speaker.play(&"ui_accept" if Seats.take(device) else &"ui_back")


func _leave(seat: Seat) -> void:
	Seats.leave(seat)
	Seats.close_up()
	%Speaker.play(&"ui_back")


func _refresh() -> void:
	for card: SeatCard in %Cards.get_children():
		var place := card.get_index()
		card.show_seat(Seats.taken[place] if place < Seats.taken.size() else null)
	for way: Button in [%Village, %Swarm]:
		way.disabled = not Seats.are_several()


func _on_card_clicked(place: int) -> void:
	var own := Seats.find(BattleInput.DEVICE_KEYBOARD)
	if own == null:
		_join(BattleInput.DEVICE_KEYBOARD)
	elif own.id == place + 1:
		_leave(own)


func _on_gamepad_changed(device: int, connected: bool) -> void:
	if not connected and Seats.find(device) != null:
		_leave(Seats.find(device))
