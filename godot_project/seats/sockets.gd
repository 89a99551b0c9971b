class_name Sockets
extends RefCounted
## Opens connections: by ENet between desktops, and by WebSocket where a browser takes part.

const SCHEMES: Array[String] = ["ws://", "wss://"]
## By name, since a web build may have no such class.
const ENET := &"ENetMultiplayerPeer"
## More than there are seats, so that one too many can be told why.
const MOST_CALLERS := 8
## A machine that is loading a scene is silent too.
const SILENCE_MILLISECONDS := 15000
## Holds all that is sent to a machine while it is silent.
const BUFFER_BYTES := 1 << 21
const MOST_PORT := 65535


static func is_url(address: String) -> bool:
	return SCHEMES.any(address.to_lower().begins_with)


## The address with its scheme, and with the port unless it has one. A secure one has its own.
static func url_of(address: String, port: int) -> String:
	var parts := _split(address)
	if parts.is_empty():
		return ""
	var own_port := ":" + parts[2] if parts[2] else ("" if parts[0] == "wss" else ":%d" % port)
	return "%s://%s%s%s" % [parts[0], parts[1], own_port, parts[3]]


## The port that an address names, as in `host:7777`, or else `usual`.
static func port_of(address: String, usual: int) -> int:
	var parts := _split(address)
	if parts and parts[2]:
		return int(parts[2])
	return 443 if parts and parts[0] == "wss" else usual


## WebSocket can't tell which port it was given, so a free one is found first.
static func find_free_port(address: String) -> int:
	var probe := TCPServer.new()
	var port := probe.get_local_port() if probe.listen(0, address) == OK else 0
	probe.stop()
	return port


## Null if the port can't be opened.
static func listen(address: String, port: int, is_websocket: bool) -> MultiplayerPeer:
	if is_websocket:
		var websocket := _make_websocket()
		return websocket if websocket.create_server(port, address) == OK else null
	var socket: MultiplayerPeer = ClassDB.instantiate(ENET)
	socket.set_bind_ip(address)
	return socket if socket.create_server(port, MOST_CALLERS) == OK else null


## Null if the address is no good.
static func dial(address: String, port: int) -> MultiplayerPeer:
	if Platform.is_web or is_url(address):
		var url := url_of(address, port)
		var websocket := _make_websocket()
		return websocket if url and websocket.create_client(url) == OK else null
	var parts := _split(address)
	var found := IP.resolve_hostname(parts[1] if parts else address) if address else ""
	var socket: MultiplayerPeer = ClassDB.instantiate(ENET)
	return socket if found and socket.create_client(found, port) == OK else null


## Whether a peer that is still listed can be sent to.
static func is_open(socket: MultiplayerPeer, peer: int) -> bool:
	if socket is WebSocketMultiplayerPeer:
		return socket.get_peer(peer).get_ready_state() == WebSocketPeer.STATE_OPEN
	return socket.get_peer(peer).get_channels() > 0


static func _make_websocket() -> WebSocketMultiplayerPeer:
	var socket := WebSocketMultiplayerPeer.new()
	socket.inbound_buffer_size = BUFFER_BYTES
	socket.outbound_buffer_size = BUFFER_BYTES
	# A browser's first frames can be slow.
	socket.handshake_timeout = 8.0
	return socket


# The scheme, the host, the port and the path. Empty if it is no such address.
static func _split(address: String) -> PackedStringArray:
	var pattern := r"^(?i)(?:(wss?)://)?([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?(/\S*)?$"
	var found := RegEx.create_from_string(pattern).search(address)
	if found == null or int(found.get_string(3)) > MOST_PORT:
		return []
	var scheme := found.get_string(1).to_lower() if found.get_string(1) else "ws"
	return [scheme, found.get_string(2), found.get_string(3), found.get_string(4)]
