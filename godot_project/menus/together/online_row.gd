extends VBoxContainer
## Host and Join, and how the connection stands.

## Hosting needs a player at this screen.
signal seat_wanted

const MOST_PORT := Sockets.MOST_PORT


func _ready() -> void:
	%Host.visible = not Platform.is_web
	%Browsers.visible = not Platform.is_web
	%Browsers.toggled.connect(_refresh.unbind(1))
	_show_address()
	%Host.pressed.connect(_on_host_pressed)
	%Join.pressed.connect(_on_join_pressed)
	%Address.text_submitted.connect(_on_join_pressed.unbind(1))
	%Port.text_changed.connect(_refresh.unbind(1))
	Online.changed.connect(_on_online_changed)
	Seats.changed.connect(_refresh)
	_refresh()


func _show_address() -> void:
	%Address.text = Online.address
	%Port.text = str(Online.port)


# The command line may have made the connection.
func _on_online_changed() -> void:
	if Online.is_guest():
		_show_address()
	elif Online.is_on():
		%Browsers.set_pressed_no_signal(Online.is_over_websocket())
	_refresh()


func _refresh() -> void:
	var is_hosting := Online.state == Online.State.HOSTING
	%Host.text = tr("Stop hosting") if is_hosting else tr("Host")
	%Join.text = tr("Leave") if Online.is_guest() else tr("Join")
	%Host.disabled = Online.is_guest() or not _has_port()
	%Join.disabled = is_hosting or Seats.get_local().size() > 1 or not _has_port()
	%Browsers.text = tr("Browsers: on") if %Browsers.button_pressed else tr("Browsers: off")
	%Browsers.disabled = Online.is_on()
	%Address.editable = not Online.is_on()
	%Port.editable = not Online.is_on()
	%Status.text = _describe()


func _has_port() -> bool:
	return %Port.text.is_valid_int() and int(%Port.text) >= 0 and int(%Port.text) <= MOST_PORT


func _describe() -> String:
	var facts := {"address": Online.address, "port": Online.port, "most": MOST_PORT}
	match Online.state:
		Online.State.HOSTING:
			facts["address"] = ", ".join(Online.get_own_addresses())
			var words := tr("Hosting at {address}, port {port}. Others can also join in mid-fight.")
			return words.format(facts)
		Online.State.DIALLING:
			return tr("Calling {address}...").format(facts)
		Online.State.JOINED:
			return tr("You have joined. The host picks where to fight.")
	if not _has_port():
		return tr("A port is a number up to {most}.").format(facts)
	return _describe_ways()


func _describe_ways() -> String:
	if Platform.is_web:
		return tr("Or, alone at this screen, join a desktop game that hosts for browsers.")
	if Seats.get_local().size() > 1:
		return tr("You can host for more. To join a host, play alone at this screen.")
	return tr("Or play on several machines: one hosts, and the others join its address.")


func _on_host_pressed() -> void:
	if Online.is_on():
		Online.leave()
	else:
		seat_wanted.emit()
		Online.host(int(%Port.text), %Browsers.button_pressed)


func _on_join_pressed() -> void:
	if Online.is_guest():
		Online.leave()
	elif not %Join.disabled:
		%Join.grab_focus()
		Online.join(%Address.text.strip_edges(), int(%Port.text))
