extends MenuScreen
## Players take their seats, each by their own device, and then pick a scene to play.

signal chosen(scene: String)

var _last_device := BattleInput.DEVICE_KEYBOARD


func _ready() -> void:
	super()
	Online.leave()
	for card: SeatCard in %Cards.get_children():
		card.pressed.connect(_on_card_clicked.bind(card.get_index()))
	for way: Button in %Village.get_parent().get_children():
		way.pressed.connect(chosen.emit.bind(way.get_meta(&"scene")))
		if Platform.is_web:
			way.focus_neighbor_bottom = way.get_path_to(%Join)
	closed.connect(Online.leave)
	closed.connect(Seats.clear)
	%OnlineRow.seat_wanted.connect(_on_seat_wanted)
	Online.changed.connect(_refresh)
	Seats.changed.connect(_refresh)
	Prompts.device_changed.connect(_refresh)
	Input.joy_connection_changed.connect(_on_gamepad_changed)
	_refresh()


# Before the buttons, which a device works only once it has a seat.
func _input(event: InputEvent) -> void:
	if not is_visible_in_tree() or Online.is_guest() or get_tree().paused:
		return
	var device := Seats.device_of(event)
	_last_device = device if event.is_pressed() else _last_device
	var focused := get_viewport().gui_get_focus_owner()
	if focused is LineEdit and focused.is_editing() and event is InputEventKey:
		return
	var seat := Seats.find(device)
	if seat == null and event.is_action_pressed(&"ui_accept"):
		if focused != back_button and not (focused and %OnlineRow.is_ancestor_of(focused)):
			accept_event()
			_join(device)
	elif event.is_action_pressed(&"ui_cancel") and seat != null:
		accept_event()
		_leave(seat)


func _join(device: int) -> void:
	%Speaker.play(&"ui_accept" if Seats.take(device) else &"ui_back")


func _leave(seat: Seat) -> void:
	if Seats.get_local().size() == 1:
		Online.leave()
	Seats.leave(seat)
	Seats.close_up()
	%Speaker.play(&"ui_back")


func _refresh() -> void:
	for card: SeatCard in %Cards.get_children():
		var own := Seats.taken.filter(func(it: Seat) -> bool: return it.id == card.get_index() + 1)
		card.show_seat(own[0] if own else null)
	for way: Button in [%Village, %Swarm]:
		way.disabled = Online.is_guest() or not Seats.are_several()
	%Ladder.disabled = Online.is_on() or not Seats.are_several()


func _on_seat_wanted() -> void:
	if Seats.taken.is_empty():
		_join(_last_device)


func _on_card_clicked(place: int) -> void:
	if Online.is_guest():
		return
	var own := Seats.find(BattleInput.DEVICE_KEYBOARD)
	if own == null:
		_join(BattleInput.DEVICE_KEYBOARD)
	elif own.id == place + 1:
		_leave(own)


func _on_gamepad_changed(device: int, connected: bool) -> void:
	if not connected and Seats.find(device) != null:
		_leave(Seats.find(device))
