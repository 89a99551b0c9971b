extends HostingCase
## Host and Join, with the other player in a second engine, over loopback.

const VILLAGE := preload("res://scenes/village/village.tscn")

var folder: String


func before_each():
	await super()
	folder = Progress.path.get_base_dir().path_join("guest")
	DirAccess.make_dir_recursive_absolute(folder)
	hands = BotHands.new(get_viewport())
	await click_on_words("Together")


func host() -> void:
	expect(multiplayer.multiplayer_peer is OfflineMultiplayerPeer, "nothing is open unasked")
	hands.click_on(get_tree().current_scene.get_node("%TogetherScreen").get_node("%Host"))
	await settle()
	expect_has(words(), "Hosting at 127.0.0.1, port %d" % Online.port)


func join() -> void:
	if guest == null:
		guest = add(OtherMachine.new(self, folder))
	await guest.until('"TOGETHER" in words().to_upper()')
	await frames(4)
	if not guest.ask('"TOGETHER" in words()'):
		guest.ask('click("Together")')
		await frames(4)
	guest.ask("type_address(%d)" % Online.port)
	guest.ask('click("Join")')


func until_playing() -> void:
	await guest.until("is_playing()")
	await seconds(0.6)


func press_there(text: String) -> void:
	await frames(4)
	guest.ask('click("%s")' % text)
	await frames(4)


func read_save(path: String) -> ComboBook:
	var saved: ComboBook = own(ComboBook.new())
	expect_eq(saved.load_progress(path), OK)
	return saved


func test_a_guest_joins_the_village_in_mid_fight_drops_comes_back_and_keeps_their_own_book():
	var theirs: ComboBook = own(ComboBook.new())
	theirs.set_level(&"axe", 6)
	theirs.save_progress(folder.path_join("progress.ron"))
	await host()
	var bout: Bout = Launch.open("village", 1)
	bout.player.fighter.immortal = true
	bout.waves.start_within(0.0)
	var sweep = func():
		for foe in bout.waves.standing:
			foe.fighter.take_hit(100000.0, null)
		return bout.waves.index == 1
	await until(sweep, 30.0)
	await until(bout.waves.has_begun, 10.0)
	await join()
	await until_playing()
	expect_has(words(), "Player 2 has joined")
	expect_has(guest.ask("words()"), "WAVE 2 OF")
	expect_eq(guest.ask("scene.waves.standing.size()"), bout.waves.standing.size())
	var hero := bout.heroes.all[1]
	expect_eq([hero.book.get_level(&"axe"), bout.player.book.get_level(&"axe")], [6, 1])

	var host_swings := record(bout.player.fighter.move_started)
	var blows := record(hero.fighter.hit_dealt)
	var foe := bout.waves.standing[0]
	foe.fighter.health = 1.0
	for attempt in 8:
		if foe.fighter.is_alive():
			foe.global_position = hero.global_position + Vector3.FORWARD
			guest.ask('tap("attack_light")')
			await seconds(0.7)
	expect_gt(blows.size(), 0)
	expect_eq(host_swings, [])

	guest.ask('tap("pause")')
	var time := bout.arena.get_time()
	await seconds(0.5)
	expect_has(guest.ask("words()"), "The fight goes on without you.")
	expect_gt(bout.arena.get_time(), time + 0.2)
	var earned := hero.book.get_experience(&"sword")
	expect_gt(earned, 0)
	bout.menus.open_pause()
	await press_there("Quit to title")
	await until(func(): return bout.heroes.all.size() == 1)
	expect_has(words(), "Player 2 has left")
	expect_eq(read_save(folder.path_join("progress.ron")).get_experience(&"sword"), earned)

	await join()
	await until_playing()
	expect_has(guest.ask("words()"), "The host has paused the game")
	await click_on_words("Resume")
	await seconds(0.3)
	expect_eq(bout.heroes.all[1].book.get_experience(&"sword"), earned, "it is paid once")
	bout.player.fighter.immortal = false
	var fell = func():
		for each in bout.heroes.get_living():
			each.fighter.take_hit(100000.0, null)
		return bout.is_decided
	await until(fell)
	await guest.until_words("The host chooses whether to fight again.")
	await until(get_tree().is_paused)
	await click_on_words("Retry")
	await guest.until("not scene.is_decided")
	await until_playing()
	expect_has(guest.ask("words()"), "WAVE 2 OF", "both are at the host's checkpoint")
	await guest.until("scene.waves.standing.size() == 2")
	expect_eq(guest.ask("scene.waves.standing[0].brain.archetype"), &"bandit")
	PauseMenus.minds_focus = true
	get_tree().notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	PauseMenus.minds_focus = false
	expect(not get_tree().paused, "a host who looks at another window stops nobody")
	expect(guest.ask("own_fighter.is_alive() and own_fighter.is_local()"))

	await enter(FightMenus.TITLE)
	await guest.until_words("The host has left")
	var kept := read_save(folder.path_join("progress.ron"))
	expect_eq([kept.get_level(&"axe"), kept.get_experience(&"sword")], [6, earned])
	Progress.save()
	expect_eq(read_save(Progress.path).get_level(&"axe"), 1)


func test_a_guest_joins_a_swarm_in_its_five_seconds_escapes_and_is_paid_once():
	await host()
	await join()
	await guest.until_words("You have joined")
	await click_on_words("Swarm")
	await until_playing()
	scene = get_tree().current_scene
	party = scene.party
	arena = scene.arena
	arena.random_seed = 1
	var ranger := party.members[1]
	ranger.place_at(scene.get_home_sites()[0].get_doorstep())
	ranger.fighter.health = 100.0
	await seconds(0.5)
	guest.ask("own_fighter.interact()")
	await guest.until_words("The homes are the host's")
	expect(not get_tree().paused, "the shrine asks only its visitor")
	await press_there("Rest")
	expect_eq(ranger.fighter.health, ranger.fighter.max_health)
	var site := scene.swarms.sites[0]
	party.led.place_at(site.global_position)
	ranger.place_at(site.global_position + Vector3.BACK * (site.swarm.get_radius() + 2.5))
	await guest.until_words("SEALS IN")
	guest.ask('hold("move_up")')
	await until(site.swarm.is_member.bind(ranger.fighter), 3.0, "it has walked in")
	await seconds(0.4)
	guest.ask('hold("move_up", false)')
	await hurry_until(func(): return not site.swarm.get_enemies().is_empty(), "a wraith")
	await guest.until("scene.swarms.sites[0].swarm.get_enemies().size() > 0")
	expect_near(guest.ask("scene.swarms.sites[0].global_position"), site.global_position, 0.3)
	guest.ask('tap("next_foe")')
	await until(func(): return ranger.lock_on.target != null, 1.0, "its lock")
	var wraith: Wraith = site.swarm.get_enemies()[0].get_body()
	wraith.brain.target = ranger
	wraith.fighter.max_poise = 100000.0
	wraith.fighter.immortal = true
	await guest.until("scene.party.led.reactions.get_prompts().size() > 0", 10.0)
	guest.ask('tap("react_two")')
	await until(
		func(): return ranger.reactions.get_prompts().any(func(it): return it.choice == &"brace"),
		1.0
	)
	wraith.fighter.immortal = false

	while site.is_standing():
		await frames(8)
		for foe in site.swarm.get_enemies():
			foe.take_hit(100000.0, null)
		await frames()
		arena.advance(4.0)
	await guest.until_words("Swarms left: 4")
	await seconds(0.5)
	expect_eq(
		[scene.purse.get_count(&"coin"), guest.ask('scene.purse.get_count("coin")')], [40, 40]
	)
	site = await enter_swarm(2)
	await seconds(0.5)
	var escapes := record(site.swarm.escape_started)
	guest.ask('tap("escape_swarm")')
	await seconds(0.6)
	expect_eq(escapes, [[ranger.fighter]])
	guest.ask('tap("pause")')
	await press_there("Quit to title")
	await until(func(): return ranger.seat == null, 1.0, "it follows again")

	Seats.take(0)
	Seats.take(1)
	Seats.take(2)
	await join()
	await guest.until_words("The game is full")
	await press_there("Go on")
	Seats.leave(Seats.find(2))
	await join()
	await until_playing()
	expect(guest.ask('scene.party.led.name == "Monk" and own_fighter.is_local()'))
	guest.ask('tap("pause")')
	await press_there("Quit to title")
	await until(func(): return Seats.taken.size() == 3)
	Seats.leave(Seats.find(0))
	await join()
	await until_playing()
	expect_eq(guest.ask("scene.party.members.size()"), 4, "the monk, who has stayed")
	expect_has(guest.ask("words()"), "Swarms left: 4")
	expect_eq(guest.ask('scene.purse.get_count("coin")'), 40)
	# A win begins only the host's game anew.
	scene.get_node("%Link").tell(scene._win)
	await guest.until("scene._is_won")

	await enter(FightMenus.TITLE)
	await guest.until_words("The host has left")
	await press_there("Go on")
	await press_there("More to play")
	await press_there("Swarm")
	await guest.until_words("Swarms left: 5")
	expect_eq(guest.ask('scene.purse.get_count("coin")'), 40, "its own land, and its pay")


func test_a_game_that_differs_is_refused_in_words():
	await host()
	Launch.open("village", 1).arena.pixels_per_meter = 16.0
	await join()
	await guest.until_words("Your game is not the same as the host's.")
	expect_has(guest.ask("words()"), "pixels_per_meter is 16 on the server")
	await until(func(): return Seats.taken.size() == 1)


func test_a_host_that_does_not_answer_and_a_port_in_use_are_told_in_words():
	var silent := PacketPeerUDP.new()
	silent.bind(0, "127.0.0.1")
	Online.join("127.0.0.1", silent.get_local_port())
	await settle()
	expect_has(words(), "Calling 127.0.0.1")
	await until(func(): return "Nobody answers at 127.0.0.1" in words(), 10.0)
	await click_on_words("Go on")
	expect_error("Couldn't create an ENet host")
	Online.host(silent.get_local_port())
	expect_has(words(), "Another program may be using it.")
	expect(not Online.is_on())
