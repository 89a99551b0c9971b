extends VBoxContainer
## Host and Join, and how the connection stands.

## Hosting needs a player at this screen.
signal seat_wanted

const MOST_PORT := 65535


func _ready() -> void:
	%Address.text = Online.address
	%Port.text = str(Online.port)
	%Host.pressed.connect(_on_host_pressed)
	%Join.pressed.connect(_on_join_pressed)
	%Address.text_submitted.connect(_on_join_pressed.unbind(1))
	%Port.text_changed.connect(_refresh.unbind(1))
	Online.changed.connect(_refresh)
	Seats.changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	var is_hosting := Online.state == Online.State.HOSTING
	%Host.text = tr("Stop hosting") if is_hosting else tr("Host")
	%Join.text = tr("Leave") if Online.is_guest() else tr("Join")
	%Host.disabled = Online.is_guest() or not _has_port()
	%Join.disabled = is_hosting or Seats.get_local().size() > 1 or not _has_port()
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
	if Seats.get_local().size() > 1:
		return tr("You can host for more. To join a host, play alone at this screen.")
	return tr("Or play on several machines: one hosts, and the others join its address.")


func _on_host_pressed() -> void:
	if Online.is_on():
		Online.leave()
	else:
		seat_wanted.emit()
		Online.host(int(%Port.text))


func _on_join_pressed() -> void:
	if Online.is_guest():
		Online.leave()
	elif not %Join.disabled:
		%Join.grab_focus()
		Online.join(%Address.text.strip_edges(), int(%Port.text))
