extends OnlineCase
## Commands, signals and bodies, between a server and its clients.

const CONTROLLER := """extends %s
var wish := %s.ZERO
func _physics_process(_delta):
	velocity = $Fighter.adjust_velocity(wish)
	move_and_slide()
"""

## The server moves it, and a variable carries its position.
const SERVED := """extends CharacterBody3D
var wish := Vector3.ZERO
var synced_position := Vector3.ZERO
func _physics_process(_delta):
	if multiplayer.is_server():
		synced_position = position
	else:
		position = synced_position
	velocity = $Fighter.adjust_velocity(wish)
	move_and_slide()
"""

## What the server's synchronizer sends, if it has one.
var _served := ^""
var _has_controller := false
var _has_synchronizer := false


func new_hero(id: int) -> Node:
	var hero := super(id)
	hero.add_child(named(BattleInput.new(), "Input"))
	if not _has_controller:
		return hero
	var parts := hero.get_children()
	parts.map(hero.remove_child)
	hero.free()
	var script := GDScript.new()
	script.source_code = (
		CONTROLLER % (["CharacterBody2D", "Vector2"] if flat else ["CharacterBody3D", "Vector3"])
	)
	if _served:
		script.source_code = SERVED.replace("synced_position", _served.get_subname(0))
		script.source_code = script.source_code.replace("var position := Vector3.ZERO", "")
	script.reload()
	if _has_synchronizer:
		var config := SceneReplicationConfig.new()
		config.add_property(_served if _served else ^".:position")
		parts.append(named(MultiplayerSynchronizer.new(), "Mover", {"replication_config": config}))
		parts[-1].set_multiplayer_authority(1 if _served else id)
	hero = new_body(str(id), 0.0, parts, script.new())
	hero.motion_mode = 1
	return hero


func _combo(fighter: BattleFighter):
	for key in [L, L, H]:
		await until(func(): return fighter.get_beat().get("opens_in", -1.0) < -0.1)
		fighter.tap(key)
		await seconds(0.12)


func _every_peer_hears_the_same_fight():
	furnish = func(arena):
		arena.add_child(new_dummy("Dummy", 1.4))
		arena.add_child(new_enemy("Archer", -7.0, {}, &"archer"))
		arena.get_node("Archer").process_mode = Node.PROCESS_MODE_DISABLED
	host()
	var clients := [await join(), await join()]
	var stories := ([server] + clients).map(story)
	await _combo(clients[0].hero())
	await seconds(1.0)
	for peer in [server] + clients:
		peer.body("Archer").process_mode = Node.PROCESS_MODE_INHERIT
	await until(
		func():
			return (
				server.hero(clients[0]).health + server.hero(clients[1]).health
				< 2 * server.hero(clients[0]).max_health
			),
		15.0
	)
	server.fighter("Archer").take_hit(1000.0, server.hero(clients[1]))
	await seconds(3.0)
	for it in [
		"finisher_started",
		"finisher_landed",
		"effect_started",
		"projectile_ended",
		"telegraph_started",
		"died"
	]:
		expect_has(str(stories[0]), it)
	stories.map(func(it): it.sort())
	for client in 2:
		expect_eq(
			stories[0].filter(
				func(it): return stories[client + 1].count(it) != stories[0].count(it)
			),
			[]
		)
		expect_eq(stories[client + 1].filter(func(it): return it not in stories[0]), [])
		expect_eq(clients[client].fighter("Dummy").health, server.fighter("Dummy").health)


func test_every_signal_comes_once_on_every_peer_with_its_own_nodes():
	await in_both(_every_peer_hears_the_same_fight)


func test_it_works_over_websocket():
	uses_websocket = true
	await _every_peer_hears_the_same_fight()


func test_a_press_is_answered_in_the_same_call_and_only_for_ones_own_fighter():
	host(true)
	var client := await join()
	var started := record(client.hero().move_started)
	expect(client.hero().tap(L))
	expect_eq(started.size(), 1)
	await seconds(1.5)
	expect_eq([client.hero(server).tap(L), server.hero(client).tap(L)], [false, false])
	expect_eq([client.hero(server).is_local(), server.hero(client).is_local()], [false, false])
	expect(server.hero().tap(L), "the host plays")
	await until(func(): return client.hero(server).get_state() == &"attack")
	expect_eq(started.size(), 1)


func test_a_battle_input_drives_only_the_local_fighter():
	host()
	var clients := [await join(), await join()]
	# All the peers share one keyboard here, so only one of them is left its own input.
	clients[1].hero().get_input().enabled = false
	Input.action_press(&"move_right")
	await seconds(1.0)
	Input.action_release(&"move_right")
	await seconds(1.0)
	for peer in [server] + clients:
		expect(peer.hero(clients[0]).get_body().position.x > 3.0)
		expect_near(
			peer.hero(clients[0]).get_body().position,
			server.hero(clients[0]).get_body().position,
			0.02
		)
		expect_near(peer.hero(clients[1]).get_body().position.x, 0.0, 0.02)


func test_only_the_servers_calls_and_hooks_count():
	furnish = func(arena): arena.add_child(new_dummy("Dummy", 1.4))
	host()
	var client := await join()
	var asked := record(client.arena.hit_pending)
	server.arena.hit_pending.connect(func(hit): hit.damage = 7.0)
	client.fighter("Dummy").take_hit(500.0, null)
	client.hero().health = 1.0
	client.hero().tap(L)
	await seconds(1.0)
	expect_eq(asked, [])
	expect_eq(
		[client.fighter("Dummy").health, client.hero().health], [9993.0, client.hero().max_health]
	)
	expect_error("this peer is a client")
	expect_eq(client.arena.restore(client.arena.snapshot()), ERR_BUSY)


func test_use_move_needs_the_servers_leave():
	host()
	var client := await join()
	var dropped := record(server.sync.message_dropped)
	var started := record(server.hero(client).move_started)
	for allowed in 2:
		server.sync.allowed_moves.assign([&"bow_shot"] if allowed else [])
		client.hero().use_move(&"bow_shot")
		await seconds(2.0)
		expect_eq(started.size(), allowed)
	expect_eq(dropped, [[client.id, 'it uses "bow_shot", which is not among the allowed moves']])


func test_a_players_options_reach_the_server():
	host()
	var client := await join()
	client.hero().beat_scale = 2.0
	await seconds(0.5)
	client.hero().tap(L)
	await until(func(): return server.hero(client).get_beat().has("opens_in"))
	var beat := server.hero(client).get_beat()
	expect_near(beat.closes_in - beat.opens_in, 0.44, 0.001)


func test_a_controller_moves_its_body_on_its_own_peer_and_the_rest_follow():
	_has_controller = true
	await in_both(
		func():
			furnish = func(arena): arena.add_child(new_dummy("Dummy", 7.4))
			host()
			var clients := [await join(), await join()]
			var bodies := ([server] + clients).map(func(it): return it.hero(clients[0]).get_body())
			# The script runs on every peer, as one with no thought of multiplayer does.
			bodies.map(func(it): it.wish = point(6.0))
			await seconds(1.0)
			bodies.map(func(it): it.wish = point(0.0))
			await seconds(1.0)
			expect_near(bodies[1].position, point(6.0), 0.11 * (PIXELS if flat else 1.0))
			expect(metres(bodies[0], bodies[1]) < 0.02 and metres(bodies[2], bodies[1]) < 0.02)
			clients[0].hero().tap(L)
			await seconds(1.0)
			expect(server.fighter("Dummy").health < 10000.0)
			bodies[0].position = point(-40.0)
			await seconds(1.0)
			bodies.map(func(it): expect_near(it.position, point(-40.0), 0.5))
	)


func test_a_body_with_a_synchronizer_is_left_to_it():
	_has_controller = true
	_has_synchronizer = true
	furnish = func(arena): arena.add_child(new_dummy("Dummy", 7.4))
	host()
	var client := await join()
	client.hero().get_body().wish = point(6.0)
	await seconds(0.5)
	client.hero().get_body().get_node("Mover").replication_interval = 1000.0
	await seconds(0.5)
	client.hero().get_body().wish = point(0.0)
	await seconds(0.5)
	expect_near(
		server.hero(client).get_body().position.x, 3.0, 0.4, "only the synchronizer moves it"
	)
	client.hero().tap(L)
	await seconds(1.0)
	expect(server.fighter("Dummy").health < 10000.0, "it strikes from where its player has it")


func test_a_body_that_the_servers_script_moves_and_sends_is_left_to_it():
	_has_controller = true
	_has_synchronizer = true
	furnish = func(arena): arena.add_child(new_dummy("Dummy", 7.4))
	for property in [^".:position", ^".:synced_position"]:
		_served = property
		host()
		server.sync.peer_joined.connect(
			func(id): server.body("Spawned/%s/Mover" % id).set_multiplayer_authority(1)
		)
		var clients := [await join(), await join()]
		var bodies := ([server] + clients).map(func(it): return it.hero(clients[0]).get_body())
		bodies.map(func(it): it.wish = point(6.0))
		await seconds(1.0)
		bodies.map(func(it): it.wish = point(0.0))
		await seconds(0.5)
		bodies.map(func(it): expect_near(it.position, point(6.0), 0.11))
		clients[0].hero().tap(L)
		await seconds(1.0)
		expect(server.fighter("Dummy").health < 10000.0)
		await after_each()


func test_a_pause_on_the_server_stops_all_and_a_restore_takes_all_back():
	furnish = func(arena): arena.add_child(new_dummy("Dummy", 1.4))
	host()
	var client := await join()
	var comings := [
		record(server.sync.peer_joined), record(server.sync.peer_left), record(client.sync.left)
	]
	var bytes := server.arena.snapshot()
	client.hero().tap(L)
	await seconds(1.0)
	server.arena.paused = true
	await seconds(1.0)
	expect_near(client.arena.get_time(), server.arena.get_time(), 0.02)
	expect(client.fighter("Dummy").health < 10000.0)
	expect_eq(server.arena.restore(bytes), OK)
	server.arena.paused = false
	await seconds(2.0)
	expect_eq(client.fighter("Dummy").health, 10000.0)
	client.hero().tap(L)
	await seconds(1.0)
	expect(server.fighter("Dummy").health < 10000.0)
	expect_eq(comings, [[], [], []])


func test_a_server_records_a_fight_with_its_clients_in_it():
	furnish = func(arena): arena.add_child(new_enemy("Bandit", 2.0))
	host()
	server.arena.start_recording()
	var client := await join()
	await _combo(client.hero())
	await seconds(3.0)
	var file := server.arena.stop_recording()
	expect_error("other peers are in this fight")
	expect_eq(server.arena.play_replay(file), ERR_BUSY)
	drop(client)
	await until(func(): return server.sync.get_peers().is_empty())
	var ends := record(server.arena.replay_ended)
	expect_eq(server.arena.play_replay(file), OK)
	await until(func(): return not ends.is_empty(), 80.0)
	expect_eq(ends, [[true]])
