class_name OnlineCase
extends Case
## Several peers in one engine, over real sockets on loopback. Each is a viewport with a world and a
## multiplayer API of its own, and a level that `furnish` fills in the same way for all.

const L := ComboTracker.LIGHT_KEY
const H := ComboTracker.HEAVY_KEY
const PIXELS := 32.0
## Hooks, which run on the server alone, and signals of each peer's own clock and tree.
const UNTOLD := [
	"hit_outgoing",
	"hit_pending",
	"hit_incoming",
	"stepped",
	"stat_changed",
	"fighter_added",
	"fighter_removed"
]

var flat := false
var uses_websocket := false
## It is given each new peer's arena, before that is in the tree.
var furnish := func(_arena): pass
var server: Peer
var _port := 0
var _peers: Array[Peer] = []


class Peer:
	var root: SubViewport
	var api := SceneMultiplayer.new()
	var arena := BattleArena.new()
	var sync := BattleSync.new()
	var spawner := MultiplayerSpawner.new()
	var id: int:
		get:
			return api.get_unique_id()

	func body(path: String) -> Node:
		return arena.get_node_or_null(path)

	func fighter(path: String) -> BattleFighter:
		return arena.get_node_or_null(path + "/Fighter")

	func hero(of: Peer = self) -> BattleFighter:
		return fighter("Spawned/%s" % of.id)


func after_each():
	for peer in _peers.duplicate():
		drop(peer)
	await frames(2)


func in_both(check: Callable):
	await check.call()
	await after_each()
	flat = true
	await check.call()


func point(x: float, z := 0.0) -> Variant:
	return Vector2(x, z) * PIXELS if flat else Vector3(x, 0.0, z)


func metres(one: Node, other: Node) -> float:
	return one.global_position.distance_to(other.global_position) / (PIXELS if flat else 1.0)


func named(node: Node, node_name: String, properties := {}) -> Node:
	node.name = node_name
	for property in properties:
		node.set(property, properties[property])
	return node


func new_body(body_name: String, x: float, parts := [], body: Node = null) -> Node:
	body = named(body if body else Node2D.new() if flat else Node3D.new(), body_name)
	body.position = point(x)
	if not flat:
		body.rotation.y = -PI / 2.0
	for part in parts:
		body.add_child(part)
	return body


func new_enemy(body_name: String, x: float, properties := {}, archetype := &"bandit") -> Node:
	var brain := named(EnemyBrain.new(), "Brain", {"archetype": archetype})
	return new_body(body_name, x, [named(BattleFighter.new(), "Fighter", properties), brain])


func new_dummy(body_name: String, x: float, health := 10000.0) -> Node:
	var properties := {"team": 1, "max_health": health, "max_poise": 10000.0}
	return new_body(body_name, x, [named(BattleFighter.new(), "Fighter", properties)])


func new_hero(id: int) -> Node:
	var parts := [named(BattleFighter.new(), "Fighter"), named(ComboBook.new(), "Book")]
	return new_body(str(id), 0.0, parts + [named(ComboTracker.new(), "Tracker")])


## What every peer's spawner makes: a hero for a peer's id, or an enemy for a name.
func spawn(what: Variant) -> Node:
	return new_hero(what) if what is int else new_enemy(what, 30.0)


func host(plays := false) -> Peer:
	server = new_peer()
	server.sync.host_plays = BattleSync.HOST_PLAYS_YES if plays else BattleSync.HOST_PLAYS_AUTO
	server.sync.peer_joined.connect(
		func(id): server.spawner.spawn(id).set_multiplayer_authority(id)
	)
	var socket: MultiplayerPeer
	if uses_websocket:
		socket = WebSocketMultiplayerPeer.new()
		_port = 20000 + OS.get_process_id() % 10000
		while socket.create_server(_port, "127.0.0.1") != OK:
			_port += 1
	else:
		socket = ENetMultiplayerPeer.new()
		socket.set_bind_ip("127.0.0.1")
		socket.create_server(0)
		_port = socket.host.get_local_port()
		# ENet drops packets when real time is uneven, as it is on a busy machine. This tells both ends.
		socket.peer_connected.connect(_stop_throttle.bind(socket.get_instance_id()))
	server.api.multiplayer_peer = socket
	return server


func _stop_throttle(id: int, socket: int):
	instance_from_id(socket).get_peer(id).throttle_configure(5000, 32, 0)


func dial(peer: Peer):
	var socket: MultiplayerPeer
	if uses_websocket:
		socket = WebSocketMultiplayerPeer.new()
		socket.create_client("ws://127.0.0.1:%s" % _port)
	else:
		socket = ENetMultiplayerPeer.new()
		socket.create_client("127.0.0.1", _port)
	peer.api.multiplayer_peer = socket


## A client, once its hero answers to it.
func join(peer: Peer = null) -> Peer:
	peer = peer if peer else new_peer()
	dial(peer)
	await until(func(): return peer.hero() and peer.hero().is_local(), 60.0, "it has joined")
	await seconds(0.5)
	return peer


func new_peer() -> Peer:
	var peer := Peer.new()
	peer.root = add(named(SubViewport.new(), "Peer%s" % randi(), {"own_world_3d": true}))
	get_tree().set_multiplayer(peer.api, peer.root.get_path())
	peer.arena.name = "Arena"
	peer.arena.add_child(named(peer.sync, "Sync"))
	peer.arena.add_child(named(BattleEffects.new(), "Effects"))
	peer.arena.add_child(named(Node.new(), "Spawned"))
	peer.arena.add_child(named(peer.spawner, "Spawner", {"spawn_path": ^"../Spawned"}))
	peer.spawner.spawn_function = spawn
	furnish.call(peer.arena)
	for child in peer.arena.get_children():
		child.owner = peer.arena
	peer.root.add_child(peer.arena)
	_peers.append(peer)
	return peer


func drop(peer: Peer):
	_peers.erase(peer)
	var path := peer.root.get_path()
	peer.api.multiplayer_peer.close()
	peer.api.multiplayer_peer = OfflineMultiplayerPeer.new()
	peer.root.free()
	get_tree().set_multiplayer(null, path)


## Every signal of the fight under a peer's arena from now on, with paths in place of nodes.
func story(peer: Peer) -> Array:
	var heard := []
	var spell := func(it):
		if it is BattleHit:
			return [it.damage, it.answer, peer.arena.get_path_to(it.target)]
		if it is Dictionary:
			return it.get("id")
		return (
			peer.arena.get_path_to(it)
			if it is Node and it.is_inside_tree()
			else typeof(it) if it is Array else it
		)
	var listen := func(node: Node):
		if (
			not node.get_class().begins_with("Battle")
			and node.get_class() not in ["EnemyBrain", "ComboTracker"]
		):
			return
		var path := peer.arena.get_path_to(node)
		for source in ClassDB.class_get_signal_list(node.get_class(), true):
			if node is not BattleSync and source.name not in UNTOLD:
				node.connect(
					source.name,
					func(...all): heard.append(str([path, source.name, all.map(spell)]))
				)
	([peer.arena] + peer.arena.find_children("*", "", true, false)).map(listen)
	get_tree().node_added.connect(func(node): _listen_below(node, peer.arena, listen))
	return heard


func _listen_below(node: Node, arena: Variant, listen: Callable):
	if is_instance_valid(arena) and arena.is_ancestor_of(node):
		listen.call(node)
