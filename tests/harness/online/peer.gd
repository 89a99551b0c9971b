extends SceneTree
## One process of a fight over ENet on loopback. It is the server, or offline, or a client of a
## `port`, as its arguments say. It reports in lines of JSON.

var settings := {}
var arena := BattleArena.new()
var sync := BattleSync.new()
var heroes := Node3D.new()
## This process's own.
var hero: BattleFighter
var dice := RandomNumberGenerator.new()


func _initialize():
	for argument in OS.get_cmdline_user_args():
		settings[argument.get_slice("=", 0)] = argument.get_slice("=", 1)
	await process_frame
	var spawner := MultiplayerSpawner.new()
	spawner.spawn_function = _new_hero
	spawner.spawn_path = ^"../Heroes"
	root.add_child(assemble(arena, "Arena", [sync, assemble(heroes, "Heroes"), spawner]))
	sync.peer_joined.connect(func(id): spawner.spawn(id).set_multiplayer_authority(id))
	sync.peer_left.connect(func(id): heroes.get_node(str(id)).queue_free())
	sync.message_dropped.connect(func(_peer, reason): say("dropped", reason))
	sync.control_changed.connect(func(it, _peer): _take(it))
	furnish()
	if settings.get("role") == "offline":
		heroes.add_child(_new_hero(1))
		_take(heroes.get_node("1/BattleFighter"))
		return
	var socket := ENetMultiplayerPeer.new()
	socket.set_bind_ip("127.0.0.1")
	if is_server():
		socket.create_server(0)
		say("port", socket.host.get_local_port())
	else:
		socket.create_client("127.0.0.1", int(settings.port))
	get_multiplayer().multiplayer_peer = socket


## Adds what every peer has from the start.
func furnish():
	pass


## Plays [member hero].
func play():
	pass


func is_server() -> bool:
	return settings.has("role")


func say(kind: String, what: Variant = true):
	print(JSON.stringify([kind, what]))


func wait(seconds: float):
	for frame in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame


func assemble(node: Node, node_name: String, parts := []) -> Node:
	node.name = node_name
	for part: Node in parts:
		if part.name.is_empty():
			part.name = part.get_class()
		node.add_child(part)
	return node


func new_enemy(node_name: String, archetype: StringName, at: Vector3) -> Node3D:
	var brain := EnemyBrain.new()
	brain.archetype = archetype
	var body: Node3D = assemble(Node3D.new(), node_name, [BattleFighter.new(), brain])
	body.position = at
	return body


func _new_hero(id: int) -> Node:
	var parts := [BattleFighter.new(), ComboBook.new(), ComboTracker.new()]
	parts[1].set_level(&"sword", 6)
	return assemble(Node3D.new(), str(id), parts)


func _take(fighter: BattleFighter):
	if fighter.is_local() and not hero and settings.get("role") != "server":
		hero = fighter
		say("playing", hero.get_body().name)
		play()
