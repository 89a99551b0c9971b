extends ScreenCase
## The Together screen.

const KEYBOARD := SeatHands.KEYBOARD


func before_each():
	await super()
	await enter(FightMenus.TITLE)
	await choose("Together")


func after_each():
	super()
	get_tree().unload_current_scene()
	Seats.clear()


func press(device: int, action: StringName) -> void:
	SeatHands.tap(device, action)
	await settle()


func devices() -> Array:
	return Seats.taken.map(func(seat): return [seat.id, seat.device])


func test_devices_take_and_leave_seats_and_start_the_village():
	await press(3, &"ui_accept")
	await press(3, &"ui_accept")
	expect_eq(devices(), [[1, 3]])
	expect_has(words(), "TOGETHER", "one player can't start")
	for device in [KEYBOARD, 0, 1, 2]:
		await press(device, &"ui_accept")
	expect_eq(devices(), [[1, 3], [2, KEYBOARD], [3, 0], [4, 1]], "a fifth has no seat")
	expect_has(words(), "Player 2\nKeyboard and mouse")
	await press(3, &"ui_cancel")
	Input.joy_connection_changed.emit(0, false)
	expect_eq(devices(), [[1, KEYBOARD], [2, 1]])
	await press(1, &"ui_accept")
	expect_has(words(), "CHOOSE YOUR SPECIALTY")
	await press(1, &"ui_accept")
	await settle()
	var heroes: Array = get_tree().current_scene.heroes.all
	expect_eq(heroes.map(func(hero): return hero.input.device), [KEYBOARD, 1])
	await enter(FightMenus.TITLE)
	expect_eq(devices(), [], "the title is one player's again")


func test_the_mouse_takes_a_seat_and_picks_the_swarms():
	var screen := get_tree().current_scene.get_node("%TogetherScreen")
	var mouse := BotHands.new(get_viewport())
	for expected in [[[1, KEYBOARD]], [], [[1, KEYBOARD]]]:
		mouse.click_on(screen.get_node("%Cards").get_child(0))
		expect_eq(devices(), expected)
	await press(0, &"ui_accept")
	mouse.click_on(screen.get_node("%Swarm"))
	await settle()
	expect_eq(get_tree().current_scene.party.leaders.size(), 2)


func test_the_ladder_is_for_those_at_one_screen():
	var ladder: Button = get_tree().current_scene.get_node("%TogetherScreen").get_node("%Ladder")
	for device in [0, 1]:
		expect(ladder.disabled)
		await press(device, &"ui_accept")
	Online.listens_at = "127.0.0.1"
	Online.host(0)
	expect(ladder.disabled)
	Online.leave()
	await pad(JOY_BUTTON_DPAD_RIGHT, 2)
	for step in ["the ladder", "a specialty"]:
		await press(0, &"ui_accept")
	await settle()
	expect_eq(get_tree().current_scene.records.players, 2)


func test_a_device_with_no_seat_goes_back_and_frees_the_seats():
	await press(1, &"ui_accept")
	await press(0, &"ui_cancel")
	expect_eq([focused().text, devices()], ["Together", []])
