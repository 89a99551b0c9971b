extends OnlineCase
## What a client can read and is told as things first reach it.

const MONK := '(format: 2, builds: [(id: "monk", name: "Monk", weapon: "spear")])'


func _add_camp(arena: Node):
	var settings := {"starts_by_itself": false, "first_wave_waits": false}
	var parts := [named(BattleEncounter.new(), "Fight", settings), new_enemy("Foe", 0.0)]
	arena.add_child(new_body("Site", 20.0, parts))


func test_a_fighter_that_comes_later_has_the_data_of_its_book():
	var path := write_file("own.ron", MONK)
	host()
	var client := await join()
	for peer in [client, server]:
		var parts := [named(BattleFighter.new(), "Fighter", {"build": &"monk"})]
		parts.append(named(ComboBook.new(), "Book", {"catalog_path": path}))
		peer.arena.add_child(new_body("Monk", 3.0, parts))
		await seconds(0.5)
	server.fighter("Monk").health = 17.0
	await seconds(0.5)
	expect_eq([client.fighter("Monk").health, client.fighter("Monk").weapon], [17.0, &"spear"])


func test_a_foe_that_dies_as_it_enters_is_shown_even_to_one_who_joins_later():
	furnish = _add_camp
	host()
	var client := await join()
	var entered := record(client.body("Site/Fight").enemy_entered)
	server.body("Site/Fight").enemy_entered.connect(func(it): it.take_hit(1e5, null))
	server.body("Site/Fight").start()
	await seconds(1.0)
	expect_eq(entered, [[client.fighter("Site/Foe")]])
	for peer in [client, await join()]:
		expect_eq(peer.fighter("Site/Foe").is_alive(), false)


func test_the_whole_fight_can_be_read_at_joined_even_in_a_pause():
	furnish = func(arena):
		for number in 120:
			arena.add_child(new_dummy("Dummy%s" % number, 50.0 + number))
		_add_camp(arena)
	host()
	await frames(2)
	server.body("Site/Fight").start()
	server.fighter("Dummy119").health = 5.0
	await seconds(0.5)
	for is_paused in [false, true]:
		server.arena.paused = is_paused
		var client := new_peer()
		var fight := client.body("Site/Fight")
		var seen := []
		var look := func():
			seen.append_array([fight.get_state(), fight.get_enemies().size()])
			seen.append(client.fighter("Dummy119").health)
		client.sync.joined.connect(look)
		await join(client)
		expect_eq(seen, [&"fighting", 1, 5.0])
