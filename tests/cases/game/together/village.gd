extends BoutCase
## Several heroes in the village.

## Held, so that it is loaded once for all of the tests.
const SCENE := preload("res://scenes/village/village.tscn")
const KEYBOARD := SeatHands.KEYBOARD

var heroes: Array[Player]:
	get:
		return bout.heroes.all


func after_each():
	super()
	get_tree().unload_current_scene()
	Seats.clear()


func open_for(devices: Array) -> void:
	for device in devices:
		Seats.take(device)
	await open("village")


func huds() -> Array:
	var shown := get_tree().get_nodes_in_group(&"fight_huds").filter(func(hud): return hud.fighter)
	return shown.map(func(hud): return hud.fighter)


func fell(hero: Player) -> void:
	hero.fighter.take_hit(100000.0, null)
	await frames(2)


func expect_each_controls_only_their_own(devices: Array) -> void:
	await open_for(devices)
	expect_eq(huds(), heroes.map(func(hero): return hero.fighter))
	var swings := heroes.map(func(hero): return record(hero.fighter.move_started))
	for place in devices.size():
		var starts := heroes.map(func(hero): return hero.position.z)
		SeatHands.hold(devices[place], &"move_down")
		await frames(10)
		SeatHands.hold(devices[place], &"move_down", false)
		var walked := heroes.filter(func(it): return it.position.z > starts[heroes.find(it)] + 0.2)
		expect_eq(walked, [heroes[place]])
		SeatHands.tap(devices[place], &"style_axe")
		SeatHands.tap(devices[place], &"attack_light")
		await seconds(0.9)
		for other in devices.size():
			expect_eq(swings[other].size(), int(other <= place), "swings of %d" % other)
			expect_eq(heroes[other].book.style, &"axe" if other <= place else &"sword")


func test_two_players_each_control_only_their_own_hero():
	await expect_each_controls_only_their_own([1, 0])


func test_four_players_each_control_only_their_own_hero():
	await expect_each_controls_only_their_own([2, KEYBOARD, 0, 5])


func test_a_guest_has_a_book_of_their_own_that_is_never_saved():
	await open_for([0, 1])
	book.set_level(&"axe", 4)
	heroes[1].book.set_level(&"sword", 7)
	Progress.save()
	var saved: ComboBook = own(ComboBook.new())
	expect_eq(saved.load_progress(Progress.path), OK)
	expect_eq([saved.get_level(&"axe"), saved.get_level(&"sword")], [4, 1])
	await open("village")
	expect_eq(heroes.map(func(hero): return hero.book.get_level(&"axe")), [4, 1])
	expect_eq(heroes.map(func(hero): return hero.book.get_level(&"sword")), [1, 7], "a retry")
	SeatHands.hold(1, &"combo_book_hold")
	SeatHands.tap(1, &"combo_book")
	SeatHands.hold(1, &"combo_book_hold", false)
	var screen: ComboBookScreen = bout.menus.get_node("%ComboBookScreen")
	expect_eq([screen.visible, screen.fighter], [true, heroes[1].fighter])


func test_the_fallen_are_back_after_the_wave_and_it_is_lost_only_when_all_fall():
	await open_for([0, 1, 2])
	var verdicts := record(bout.decided)
	bout.waves.get_wave().healing = 0.25
	bout.waves.start_within(0.0)
	heroes[1].fighter.health = 30.0
	await fell(heroes[0])
	await fell(heroes[2])
	await until_words("Player 1 is back after this wave")
	var foe := await first_foe()
	await until(func(): return foe.brain.get_current_target() == heroes[1], 3.0, "its turning")
	expect_eq(verdicts, [])
	await fell_until(func(): return bout.waves.index == 1)
	expect_eq(heroes.map(func(hero): return hero.fighter.health), [225.0, 105.0, 225.0])
	for hero in heroes:
		expect_eq(verdicts, [])
		await fell(hero)
	expect_eq(verdicts, [[false]])
	await until_result()
	expect_has(words(), "Everyone has fallen.")
	expect_has(words(), "Player 3 · Dealt 0")


func test_a_shared_defeat_goes_back_to_the_partys_own_checkpoint_with_everything_whole():
	await open_for([0, 1])
	bout.waves.start_within(0.0)
	await fell_until(func(): return bout.waves.index == 1)
	var foe := await first_foe()
	await frames(2)
	var whole := [foe.fighter.health, bout.waves.count_left()]
	foe.fighter.take_hit(20.0, null)
	await fell(bout.heroes.all[0])
	bout.waves.standing[1].fighter.take_hit(100000.0, null)
	await fell(heroes[1])
	await until_result()
	await seconds(0.6)
	await choose("Retry from wave 2")
	bout = get_tree().current_scene
	expect_eq(heroes.map(func(hero): return hero.fighter.health), [300.0, 300.0])
	foe = await first_foe()
	await frames(2)
	expect_eq([foe.fighter.health, bout.waves.count_left()], whole)
	expect_eq([bout.waves.index, bout.get_troops().size(), bout.is_decided], [1, 2, false])
	await fell_until(func(): return bout.waves.index == 2)
	await enter(FightMenus.TITLE)
	expect_eq([Journey.record.checkpoints, Journey.party_record.checkpoints], [{}, {}])


func test_foes_have_more_health_for_each_player_after_the_first():
	var healths := []
	for devices in [[0], [1, 2]]:
		await open_for(devices)
		bout.waves.start_within(0.0)
		var foe := await first_foe()
		await frames(2)
		healths.append(foe.fighter.health)
	expect_near(healths[1] / healths[0], 2.2)


func test_the_camera_keeps_everyone_in_view():
	await open_for([0, 1, 2, 3])
	var corners := [Vector3(-11, 0, 8), Vector3(11, 0, 8), Vector3(-9, 0, -9), Vector3(9, 0, -9)]
	for place in 4:
		heroes[place].position = corners[place]
	await seconds(0.7)
	for hero in heroes:
		expect(get_viewport().get_camera_3d().is_position_in_frustum(hero.position), hero.name)


func test_seats_come_and_go_in_mid_fight_and_only_local_ones_have_input_and_a_hud():
	await open_for([0])
	bout.waves.start_within(0.0)
	await first_foe()
	var remote := Seats.take(BattleInput.DEVICE_ANY, 2)
	expect_eq([heroes.size(), huds()], [2, [fighter]])
	var guest := Seats.take(1)
	await settle()
	expect_eq(huds(), [fighter, guest.fighter])
	var swings := heroes.map(func(hero): return record(hero.fighter.move_started))
	SeatHands.tap(1, &"attack_light")
	await settle()
	expect_eq(swings.map(func(each): return each.size()), [0, 0, 1])
	Seats.leave(guest)
	await fell(heroes[0])
	expect_eq([heroes.size(), huds(), bout.is_decided], [2, [fighter], false])
	Seats.leave(remote)
	await settle()
	expect(bout.is_decided, "the last who stood has left")
