extends Node
## The connection to other machines. Autoloaded as Online. No port is open until `host` or `join`.
##
## The host gives each machine that joins one seat, and tells it who plays and which scene is open.
## The fight itself is the business of that scene's FightLink.

signal changed

enum State { OFF, HOSTING, DIALLING, JOINED }

const SCENES: Array[String] = ["res://scenes/village/village.tscn", "res://scenes/swarm/swarm.tscn"]
const USUAL_PORT := 7777

var state := State.OFF
## The one address of this machine at which it hosts, or * for all of them.
var listens_at := "*"
## Where it hosts, or whom it last called.
var address := ""
var port := USUAL_PORT
## Whether nobody is at this host, which must then begin each fight again by itself.
var is_unattended := false

var _socket: MultiplayerPeer
## Of SCENES, or -1 at the title.
var _scene := -1
## The Wave at which the host's scene began, by name.
var _wave := ""
var _was_paused := false

@onready var _notices: OnlineNotices = $Notices
@onready var _patience: Timer = $Patience


func _ready() -> void:
	(multiplayer as SceneMultiplayer).server_relay = false
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	multiplayer.connection_failed.connect(_on_no_answer)
	multiplayer.server_disconnected.connect(_on_host_gone)
	_patience.timeout.connect(_on_no_answer)
	Seats.changed.connect(_send_seats)


func _process(_delta: float) -> void:
	if state == State.HOSTING and _was_paused != (get_tree().paused and _scene >= 0):
		_was_paused = not _was_paused
		_tell_all(&"_hear_pause", [_was_paused])


func _exit_tree() -> void:
	if _socket != null:
		_socket.close()


func is_on() -> bool:
	return state != State.OFF


## Whether the fight is another machine's.
func is_guest() -> bool:
	return state in [State.DIALLING, State.JOINED]


func is_over_websocket() -> bool:
	return _socket is WebSocketMultiplayerPeer


## With port 0, the system picks one. Browsers can join only `over_websocket`, and can't host.
func host(at_port: int, over_websocket := false) -> void:
	if Platform.is_web:
		return
	if over_websocket and at_port == 0:
		at_port = Sockets.find_free_port(listens_at)
	var socket := Sockets.listen(listens_at, at_port, over_websocket)
	if socket == null:
		var why := tr("Port {port} can't be opened. Another program may be using it.")
		_explain(tr("Could not host"), why.format({"port": at_port}))
		return
	port = at_port if over_websocket else socket.host.get_local_port()
	_take_up(socket, State.HOSTING)


## It goes by WebSocket in a browser, or to an address such as `ws://host`. A port in that wins.
func join(host_address: String, at_port: int) -> void:
	address = host_address
	port = Sockets.port_of(address, at_port)
	var socket := Sockets.dial(address, port)
	if socket == null:
		_explain(tr("Could not join"), tr("Check the host's address and port."))
		return
	_patience.start()
	_take_up(socket, State.DIALLING)


## Not for a fight: open the title, which calls it.
func leave() -> void:
	if not is_on():
		return
	var was_guest := is_guest()
	_socket.close()
	_socket = null
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	state = State.OFF
	_scene = -1
	_was_paused = false
	_patience.stop()
	_notices.clear()
	for seat: Seat in Seats.taken.duplicate():
		if was_guest or not seat.is_local:
			Seats.leave(seat)
	Seats.close_up()
	changed.emit()


## The host has opened a scene, or opened it again. The others follow.
func lead_to(path: String) -> void:
	if state == State.HOSTING:
		_scene = SCENES.find(path)
		_tell_all(&"_hear_scene", [_scene, _wave])


## Every machine must begin a bout at the same wave, so a guest gets the host's for its own.
func agree_on_wave(own: String) -> String:
	if not is_guest():
		_wave = own
	return _wave


## BattleSync has found that the two games differ. `reason` is its own, and not translated.
func report_refusal(peer: int, reason: String) -> void:
	if is_guest():
		var why := tr("Your game is not the same as the host's.")
		_give_up.call_deferred(tr("Could not join"), why, reason)
	elif Seats.find_peer(peer) != null:
		_announce(tr("{player} has another version of the game"), Seats.find_peer(peer))


## What the others can type to reach this machine.
func get_own_addresses() -> PackedStringArray:
	var found := [listens_at]
	if listens_at == "*":
		found = Array(IP.get_local_addresses()).filter(
			func(own: String) -> bool: return ":" not in own and not own.begins_with("127.")
		)
	var scheme := "ws://" if is_over_websocket() else ""
	return found.map(func(own: String) -> String: return scheme + own)


func _take_up(socket: MultiplayerPeer, new_state: State) -> void:
	_socket = socket
	multiplayer.multiplayer_peer = socket
	state = new_state
	changed.emit()


func _give_up(heading: String, why: String, detail := "") -> void:
	if not is_guest():
		return
	var is_in_fight := _scene >= 0
	if is_in_fight:
		# The scene closes first, or its fight would become this machine's own, and be saved.
		_change_scene(PauseMenus.TITLE)
	leave()
	if is_in_fight:
		await get_tree().scene_changed
	_explain(heading, why, detail)


# At the title, the seats' cards say it.
func _announce(words: String, seat: Seat) -> void:
	if _scene >= 0:
		_notices.tell(words, seat)


func _explain(heading: String, why: String, detail := "") -> void:
	Question.ask(self, heading, why, detail, {&"cancel": tr("Go on")})


func _change_scene(path: String) -> void:
	get_tree().call_group(Question.GROUP, &"dismiss")
	get_tree().change_scene_to_file(path)
	get_tree().paused = false


func _tell_all(method: StringName, arguments: Array) -> void:
	for seat: Seat in Seats.taken:
		if not seat.is_local and _is_reachable(seat.peer):
			multiplayer.rpc(seat.peer, self, method, arguments)


# Of two who leave together, the second is still listed as the first is told of.
func _is_reachable(peer: int) -> bool:
	return peer in multiplayer.get_peers() and Sockets.is_open(_socket, peer)


func _send_seats() -> void:
	if state == State.HOSTING:
		_tell_all(&"_hear_seats", [Seats.get_peers()])


func _on_peer_connected(peer: int) -> void:
	if _socket == null:
		return
	if not is_over_websocket():
		var silence := Sockets.SILENCE_MILLISECONDS
		_socket.get_peer(peer).set_timeout(0, silence, silence)
	if state != State.HOSTING:
		return
	var seat := Seats.take(BattleInput.DEVICE_ANY, peer)
	if seat == null:
		_hear_full.rpc_id(peer)
		return
	_announce(tr("{player} has joined"), seat)
	_hear_scene.rpc_id(peer, _scene, _wave)
	_hear_pause.rpc_id(peer, _was_paused)


func _on_peer_disconnected(peer: int) -> void:
	var seat := Seats.find_peer(peer)
	if state == State.HOSTING and seat != null:
		_announce(tr("{player} has left"), seat)
		Seats.leave(seat)


func _on_no_answer() -> void:
	var why := tr("Nobody answers at {address}, port {port}.")
	_give_up.call_deferred(tr("Could not join"), why.format({"address": address, "port": port}))


func _on_host_gone() -> void:
	var why := tr("The host has left, or the connection is lost. You keep what you have earned.")
	_give_up.call_deferred(tr("The game is over"), why)


@rpc("reliable")
func _hear_full() -> void:
	_give_up.call_deferred(tr("Could not join"), tr("The game is full: it has four players."))


@rpc("reliable")
func _hear_seats(peers: PackedInt32Array) -> void:
	if multiplayer.get_unique_id() not in peers:
		return
	var before := Seats.taken.duplicate()
	Seats.copy(peers)
	if state == State.DIALLING:
		state = State.JOINED
		_patience.stop()
		changed.emit()
		return
	for seat: Seat in before + Seats.taken:
		if (seat in before) != (seat in Seats.taken):
			var words := tr("{player} has left") if seat in before else tr("{player} has joined")
			_announce(words, seat)


@rpc("reliable")
func _hear_scene(scene: int, wave: String) -> void:
	if state == State.JOINED and scene >= 0 and scene < SCENES.size():
		_scene = scene
		_wave = wave
		_change_scene(SCENES[scene])


@rpc("reliable")
func _hear_pause(is_paused: bool) -> void:
	_notices.is_host_paused = is_paused
