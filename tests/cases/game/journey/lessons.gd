extends BoutCase
## Lessons last until they are learned.

const VILLAGE := preload("res://scenes/village/village.tscn")


func until_card(text: String, limit := 3.0) -> void:
	var card := bout.get_node("Overlay/Screen/Cards/Lesson")
	await until(func(): return text in words(card), limit, text)
	await frames(2)


func open_knowing(lessons: Array, scene := "village") -> void:
	Journey.open()
	lessons.map(Journey.learn)
	await open(scene)
	bout.waves.stop()


func test_a_beginner_who_has_gained_levels_still_gets_the_rest_even_in_a_later_fight():
	await open_knowing(["Move", "Strike"])
	book.set_level(&"sword", 7)
	for scene in ["village", "duel"]:
		await open(scene)
		await until_card("Find the beat")


func test_a_lesson_that_gave_way_comes_back_in_the_next_wave_after_those_not_yet_seen():
	await open_knowing(["Move", "Strike", "Beat", "Combo", "Parry", "Book", "Style", "Special"])
	for lesson in bout.get_node("Lessons").get_children():
		lesson.patience = 0.5
	await until_card("Roll")
	await until_card("Charge a blow")
	bout.waves.wave_started.emit(bout.waves.get_wave())
	for heading in ["Strike from the air", "Roll"]:
		await until_card(heading, 0.6)
	expect("Dodge" not in Journey.record.lessons)


func test_a_veteran_has_no_wait_and_is_taught_charging_and_jumping():
	await open("village")
	book.set_level(&"mace", 5)
	await open("village")
	await until(bout.waves.has_begun, 1.0)
	fell_the_standing()
	bout.waves.stop()
	await until_card("Charge a blow")
	SeatHands.tap(0, &"attack_heavy")
	await seconds(1.5)
	expect("Charge" not in Journey.record.lessons, "a tap is no charge")
	SeatHands.hold(0, &"attack_heavy")
	await until_card("Strike from the air")
	SeatHands.hold(0, &"attack_heavy", false)
	await seconds(1.5)
	SeatHands.tap(0, &"attack_light")
	await seconds(1.0)
	SeatHands.tap(0, &"jump")
	await seconds(0.2)
	expect("Jump" not in Journey.record.lessons, "it takes an attack in the air")
	SeatHands.tap(0, &"attack_heavy")
	await until_card("Parry")


func test_the_combo_that_is_taught_is_of_the_style_in_hand():
	await open_knowing(["Move", "Strike", "Beat", "Dodge"])
	await until_card("RISING STRIKE")
	await key(KEY_4)
	await until_card("BONEBREAKER")
	SeatHands.tap(0, &"attack_light")
	await seconds(0.6)
	SeatHands.tap(0, &"attack_heavy")
	await until(func(): return "Combo" in Journey.record.lessons, 1.0)
