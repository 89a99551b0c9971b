extends OnlineCase
## Spawning, places, books, and peers that come, go or differ.

const SAVE := "user://online.ron"
const DATA := """(
	format: 2,
	enemies: [(id: "post", health: 100, speed: 0, experience: 0)],
	swarms: [(
		id: "still", radius: (6, 6), speed: 2, escape: (time: 1, chance: 1),
		nexuses: [(at: (0.5, 0), wraiths: [("post", 2)], first_after: 0.5, every: 1)],
		reward: (experience: 40),
	)],
)"""


func _book(peer: Peer, of: Peer = peer) -> ComboBook:
	return peer.hero(of).get_node("../Book")


func _add_encounter(arena: Node):
	var waves := []
	for wave in 2:
		waves.append(
			new_body(
				"Wave%s" % wave,
				0.0,
				[
					new_enemy("Bandit", 3.0, {"move_speed": 0.01}),
					new_enemy("Other", 4.0, {"move_speed": 0.01})
				]
			)
		)
	var fight := named(
		BattleEncounter.new(),
		"Fight",
		{"reward_experience": 40, "starts_by_itself": false, "radius": 20.0}
	)
	arena.add_child(new_body("Site", 9.0, waves + [fight]))


func _kill_enemies(place: Node):
	for enemy in place.get_enemies():
		enemy.health = 0.0


func test_an_encounter_is_shown_to_all_even_to_one_who_joins_in_mid_fight():
	await in_both(
		func():
			furnish = _add_encounter
			host()
			var first := await join()
			var fights := [server.body("Site/Fight"), first.body("Site/Fight")]
			var entered := record(fights[1].enemy_entered)
			fights[0].start()
			await seconds(0.5)
			_kill_enemies(fights[0])
			await until(func(): return fights[0].get_enemies().size() == 2)
			fights[0].get_enemies()[0].health = 50.0
			var late := new_peer()
			await seconds(0.5)
			await join(late)
			fights.append(late.body("Site/Fight"))
			var rewards := fights.map(func(it): return record(it.rewarded))
			for peer in [first, late]:
				expect_eq(peer.body("Site/Fight").get_wave(), 1)
				expect_eq(
					peer.body("Site/Fight").get_enemies().map(func(it): return it.health),
					[50.0, 200.0]
				)
				expect_eq(peer.fighter("Site/Wave1/Bandit").health, 50.0)
				expect_eq(peer.arena.get_fighters().size(), server.arena.get_fighters().size())
			expect_eq(entered.map(func(it): return it[0].get_parent().name), [&"Bandit", &"Other"])
			_kill_enemies(fights[0])
			await seconds(1.0)
			expect_eq(rewards.map(func(it): return it.size()), [1, 1, 1])
			expect_eq(rewards[2][0][0], [late.hero(first), late.hero()])
			expect_eq(
				[_book(first), _book(late)].map(func(it): return it.get_experience(&"sword")),
				[40, 40]
			)
	)


func test_a_second_player_joins_a_swarm_in_its_five_seconds_and_a_client_can_escape():
	var path := write_file("swarm.ron", DATA)
	furnish = func(arena):
		arena.add_child(
			new_body(
				"Site",
				20.0,
				[
					named(
						BattleSwarm.new(),
						"Swarm",
						{"data_path": path, "swarm": &"still", "roam_range": 0.0}
					)
				]
			)
		)
	host()
	var clients := [await join(), await join(), await join()]
	var swarms := ([server] + clients).map(func(it): return it.body("Site/Swarm"))
	for index in 3:
		server.hero(clients[index]).get_body().position = point(17.0, index)
		await seconds(3.0)
	for swarm in swarms:
		expect_eq(
			[swarm.get_state(), swarm.get_members().size(), swarm.get_enemies().size()],
			[&"sealed", 2, 2]
		)
	var escaped := record(swarms[3].escaped)
	swarms[2].attempt_escape(clients[1].hero(clients[0]))
	swarms[2].attempt_escape(clients[1].hero())
	await seconds(2.5)
	expect_eq(escaped, [[clients[2].hero(clients[1])]])
	_kill_enemies(swarms[0])
	await seconds(1.0)
	expect_eq(
		swarms.map(func(it): return it.get_state()),
		[&"cleared", &"cleared", &"cleared", &"cleared"]
	)
	expect_eq(clients.map(func(it): return _book(it).get_experience(&"sword")), [40, 0, 0])


func test_a_spawned_enemy_that_is_freed_as_it_dies_still_dies_on_the_clients():
	host()
	var client := await join()
	var enemy: Node = server.spawner.spawn("Raider")
	await seconds(0.5)
	var heard := []
	var shown := client.fighter("Spawned/Raider")
	shown.died.connect(func(): heard.append([shown.is_inside_tree(), shown.health]))
	enemy.get_node("Fighter").died.connect(enemy.queue_free)
	enemy.get_node("Fighter").take_hit(1000.0, null)
	await seconds(0.5)
	expect_eq(heard, [[true, 0.0]])
	expect_eq(client.body("Spawned/Raider"), null)


func test_a_placed_enemy_that_the_server_has_freed_goes_on_every_client():
	furnish = func(arena): ["A", "B"].map(func(it): arena.add_child(new_dummy(it, 9.0)))
	host()
	var early := await join()
	server.body("A").queue_free()
	await seconds(1.0)
	for client in [early, await join()]:
		expect_eq([client.body("A") != null, client.body("B") != null], [false, true])


func test_a_node_that_a_client_lacks_is_named():
	host()
	var client := await join()
	server.arena.add_child(new_dummy("Unspawned", 5.0))
	expect_error('the server has a node at "Unspawned", and this peer has none')
	await seconds(5.0)
	client.arena.add_child(new_dummy("Unspawned", 0.0))
	await seconds(1.0)
	expect_near(client.body("Unspawned").position, point(5.0), 0.02)


func test_each_keeps_their_own_book_and_nobody_saves_anothers():
	furnish = func(arena): arena.add_child(new_dummy("Dummy", 1.4))
	host(true)
	await frames(2)
	var client := new_peer()
	client.spawner.spawned.connect(func(hero): hero.get_node("Book").set_level(&"axe", 4))
	await join(client)
	_book(client).style = &"axe"
	var earned := _book(client).get_experience(&"axe")
	client.hero().tap(L)
	await seconds(1.5)
	expect(_book(client).get_experience(&"axe") > earned)
	expect_eq(_book(server, client).get_save_text(), _book(client).get_save_text())
	expect_eq([_book(server).get_level(&"axe"), _book(client, server).get_level(&"axe")], [1, 1])
	expect_eq(_book(server, client).save_progress(SAVE), ERR_UNAUTHORIZED)
	expect_eq(_book(client, server).save_progress(SAVE), ERR_UNAUTHORIZED)
	expect(not FileAccess.file_exists(SAVE))
	expect_eq(_book(client).save_progress(SAVE), OK)
	_book(client).reset_progress()
	await seconds(0.5)
	expect_eq([_book(client).get_level(&"axe"), _book(server, client).get_level(&"axe")], [1, 1])


func test_a_book_outside_the_body_stays_the_hosts():
	furnish = func(arena):
		arena.add_child(new_dummy("Dummy", 1.4))
		arena.add_child(named(ComboBook.new(), "Own"))
		arena.get_node("Spawned").child_entered_tree.connect(
			func(hero): hero.get_node("Tracker").book = arena.get_node("Own")
		)
	host(true)
	var client := new_peer()
	client.body("Own").set_level(&"sword", 5)
	await join(client)
	var before: int = client.body("Own").get_experience(&"sword")
	client.hero().tap(L)
	await seconds(1.5)
	expect(client.body("Own").get_experience(&"sword") > before)
	expect_eq(server.body("Own").get_experience(&"sword"), 0)
	expect_eq(
		[server.body("Own").save_progress(SAVE), client.body("Own").save_progress(SAVE)], [OK, OK]
	)


func test_a_fighter_waits_for_one_who_drops_and_is_handed_to_them_again():
	furnish = func(arena):
		var hero := new_hero(0)
		arena.add_child(named(hero, "Placed"))
	host()
	var hand_over := func(id): server.body("Placed").set_multiplayer_authority(id)
	server.sync.peer_joined.connect(hand_over)
	var left := record(server.sync.peer_left)
	for visit in 2:
		var client := new_peer()
		client.body("Placed/Book").set_level(&"sword", 3 + visit)
		var changes := record(client.sync.control_changed)
		await join(client)
		expect_has(changes, [client.fighter("Placed"), client.id])
		expect_eq(
			[
				client.body("Placed/Book").get_level(&"sword"),
				server.body("Placed/Book").get_level(&"sword")
			],
			[3 + visit, 3 + visit]
		)
		client.fighter("Placed").press(ComboTracker.GUARD_KEY)
		await seconds(0.5)
		expect_eq(server.fighter("Placed").get_state(), &"guard")
		drop(client)
		await seconds(1.0)
		expect_eq([left.size(), server.fighter("Placed").get_state()], [visit + 1, &"idle"])


func test_a_client_whose_server_goes_runs_the_fight_itself():
	furnish = func(arena): arena.add_child(new_dummy("Dummy", 1.4))
	host()
	var client := await join()
	var left := record(client.sync.left)
	drop(server)
	await seconds(1.0)
	expect_eq([left.size(), client.sync.is_client()], [1, false])
	client.fighter("Dummy").take_hit(10.0, null)
	expect_eq(client.fighter("Dummy").health, 9990.0)


func test_other_rules_are_refused_by_name_and_comments_are_not():
	var texts := [
		DATA, "// Ours\n" + DATA.replace("\t", "  "), DATA.replace("health: 100", "health: 1")
	]
	furnish = func(arena):
		var path := "user://peer%s/rules.ron" % texts.size()
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		var file := FileAccess.open(path, FileAccess.WRITE)
		file.store_string(texts.pop_front())
		file.close()
		var post := new_enemy("Post", 9.0)
		post.get_node("Brain").bestiary_path = path
		arena.add_child(post)
	host()
	var alike := await join()
	var other := new_peer()
	var refusals := [record(server.sync.refused), record(other.sync.refused)]
	dial(other)
	await seconds(2.0)
	var why := 'rules.ron is not the same on both: enemies "post" differs'
	expect_eq(refusals, [[[other.id, why]], [[1, why]]])
	expect_eq(server.sync.get_peers(), [alike.id])


func test_bad_packets_are_dropped_and_a_client_cannot_pass_for_the_server():
	furnish = func(arena): arena.add_child(new_dummy("Dummy", 1.4))
	host()
	var clients := [await join(), await join()]
	var dropped := record(server.sync.message_dropped)
	var packets := record(clients[0].api.peer_packet)
	await seconds(0.2)
	var mark: PackedByteArray = packets[0][1].slice(0, 4)
	clients[0].api.send_bytes(mark + PackedByteArray([200, 1, 2]), 1)
	clients[0].api.send_bytes("the game's own".to_utf8_buffer(), 1)
	# From the server this would be a fault, and logged.
	clients[0].api.send_bytes(mark + PackedByteArray([200, 1, 2]), clients[1].id)
	await seconds(1.0)
	expect_eq(dropped, [[clients[0].id, "it is malformed"]])
	var faults := record(clients[1].sync.message_dropped)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for sent in packets.slice(0, 60):
		var bytes: PackedByteArray = sent[1].duplicate()
		bytes[random.randi_range(4, bytes.size() - 1)] = random.randi() % 256
		server.api.send_bytes(bytes, clients[1].id)
	await seconds(2.0)
	expect(not faults.is_empty())
	clients[0].hero().tap(L)
	await seconds(1.0)
	expect(server.fighter("Dummy").health < 10000.0)
