class_name OnlinePulse
extends Node
## Hangs up on a WebSocket peer that has gone silent, as ENet does by itself. A hidden tab stops its
## game but keeps its connection.

const BEAT_MILLISECONDS := 1000

var patience_milliseconds := Sockets.SILENCE_MILLISECONDS

var _heard_at: Dictionary[int, int] = {}
var _sent_at := 0


func _process(_delta: float) -> void:
	var socket := multiplayer.multiplayer_peer as WebSocketMultiplayerPeer
	var now := Time.get_ticks_msec()
	if socket == null:
		_heard_at.clear()
	elif now - _sent_at >= BEAT_MILLISECONDS:
		_sent_at = now
		for peer: int in multiplayer.get_peers():
			if now - _heard_at.get_or_add(peer, now) > patience_milliseconds:
				_heard_at.erase(peer)
				socket.get_peer(peer).close(-1)
				# At once, or the fight would still send to it.
				multiplayer.poll()
				return
			if Sockets.is_open(socket, peer):
				_hear.rpc_id(peer)


@rpc("any_peer", "reliable")
func _hear() -> void:
	_heard_at[multiplayer.get_remote_sender_id()] = Time.get_ticks_msec()
