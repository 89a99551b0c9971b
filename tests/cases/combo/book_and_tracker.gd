extends FightCase
## A ComboBook and a ComboTracker with nothing else.

const CATALOG := """(combos: [
	(id: "jab", name: "[b]JAB[/b]", style: "sword", keys: "ll", finisher: "heavy", power: 2),
])"""

var book: ComboBook
var tracker: ComboTracker


func before_each():
	super()
	book = ComboBook.new()
	tracker = ComboTracker.new()
	arena.add_child(tracker)
	arena.add_child(book)


func test_a_new_book_is_at_sword_level_one():
	expect_eq([book.style, book.specialty, book.get_styles().size()], [&"sword", &"", 6])
	expect_eq(book.get_combo_ids(&"sword").filter(book.knows), [&"rising_strike"])
	var combo := book.get_combo(&"heavens_edge")
	expect_eq([combo.name, combo.style, combo.tier], ["HEAVEN'S EDGE", &"sword", &"master"])
	expect_eq([combo.level, combo.keys, combo.finisher], [9, "G L* L* J H*", &"plunge"])
	expect_eq([combo.power, combo.effect], [2.8, &"sunder"])


func test_levels_teach_and_keys_match():
	var learned := record(book.combo_learned)
	book.specialty = &"sword"
	book.set_level(&"sword", 9)
	expect_eq(learned.size(), 9)
	expect_eq(book.match_keys("L L* H*"), &"river_of_steel")
	expect_eq(book.match_keys("L L* L* D L*"), &"")
	book.hold_policy = ComboBook.FIRE_AND_CONTINUE
	expect_eq(book.match_keys("L L* L* D L*"), &"dash_cut")


func test_presses_make_a_finisher_and_rank_it_up():
	var made := record(tracker.finisher_started)
	var ranks := record(book.ranked_up)
	for turn in 8:
		tracker.press(L)
		tracker.press(L, true)
		expect_eq(tracker.get_keys(), "L L*")
		expect_eq(tracker.get_hints()[0].id, &"rising_strike")
		expect_eq(tracker.press(H), &"rising_strike")
		book.record_landed(&"rising_strike")
	expect_eq([made.size(), tracker.get_keys()], [8, ""])
	expect_eq(ranks, [[&"rising_strike", 2]])
	expect_eq([book.get_mastery(&"rising_strike"), book.get_power(&"rising_strike")], [40, 1.1])


func test_time_a_new_style_and_a_call_each_break_the_string():
	var changes := record(tracker.string_changed)
	var breakers := [
		arena.advance.bind(0.000001), book.set_style.bind(&"axe"), tracker.break_string
	]
	for breaker in breakers:
		tracker.press(L)
		arena.advance(1.0)
		expect_eq(tracker.get_keys(), "L")
		breaker.call()
		expect_eq(tracker.get_keys(), "")
	expect_eq(changes.size(), 6)


func test_they_work_outside_the_tree_and_in_the_default_arena():
	var lone: ComboTracker = own(ComboTracker.new())
	lone.book = own(ComboBook.new())
	expect_eq([L, L, H].map(lone.press), [&"", &"", &"rising_strike"])
	add(lone)
	lone.press(L)
	await seconds(0.8)
	expect_eq(lone.get_keys(), "L")
	await seconds(0.4)
	expect_eq(lone.get_keys(), "")


func test_it_explains_a_miss():
	book.set_level(&"sword", 6)
	var player := add_fighter(Vector2.ZERO, 0)
	player.tracker = tracker
	play(player, [L, L])
	arena.advance(player.get_beat().closes_in + 0.045)
	player.tap(H)
	expect_eq(tracker.explain(), "H was 45 ms late")
	var parts := tracker.get_explanation(&"river_of_steel")
	expect_eq([parts.reason, parts.ms, parts.template.format(parts)], [&"late", 45, parts.text])
	expect_eq(tracker.explain(&"sky_breaker"), "learned at level 7")


func test_a_broken_catalog_leaves_the_one_before_in_use():
	book.catalog_path = write_file("own.ron", CATALOG)
	expect_eq([book.get_combo_ids(&"sword"), book.get_errors()], [[&"jab"], []])
	var message := 'broken.ron:2:72: combo "jab": unknown move "hevy"; did you mean "heavy"?'
	expect_error(message)
	book.catalog_path = write_file("broken.ron", CATALOG.replace("heavy", "hevy"))
	expect_eq(book.get_errors().size(), 1)
	expect_has(book.get_errors()[0], message)
	expect_error("no such file")
	book.catalog_path = "res://missing.ron"
	expect_eq(book.match_keys("L L"), &"jab")


func test_unknown_ids_and_bad_values_are_refused():
	var before := book.get_save_text()
	var calls := {
		'did you mean "rising_strike"': book.record_made.bind(&"rising_strke"),
		'unknown style "flail"': book.set_level.bind(&"flail", 3),
		"a level must be from 1 to 10": book.set_level.bind(&"sword", 11),
		"experience must be": book.add_experience.bind(&"sword", -5),
		'unknown key "X"': book.match_keys.bind("L X"),
		"-1 is not a key": tracker.press.bind(-1),
		"there is no ComboBook": own(ComboTracker.new()).press.bind(L),
	}
	for message in calls:
		expect_error(message)
		calls[message].call()
	expect_eq([book.get_save_text(), tracker.get_keys()], [before, ""])


func test_progress_is_saved_and_a_damaged_save_is_left_alone():
	const PATH := "user://deep/er/save.ron"
	expect_eq(book.load_progress(PATH), ERR_FILE_NOT_FOUND)
	for level in [3, 4]:
		book.set_level(&"axe", level)
		expect_eq(book.save_progress(PATH), OK)
	var other: ComboBook = own(ComboBook.new())
	expect_eq([other.load_progress(PATH), other.get_level(&"axe")], [OK, 4])

	var spoilt := {"(format: 1, sty": ERR_FILE_CORRUPT, "(format: 9)": ERR_FILE_UNRECOGNIZED}
	for text in spoilt:
		write_file("deep/er/save.ron", text)
		expect_error("ComboBook.load_progress")
		expect_error("ComboBook.save_progress")
		expect_eq(
			[other.load_progress(PATH), other.save_progress(PATH)], [spoilt[text], spoilt[text]]
		)
		expect_eq([other.get_level(&"axe"), FileAccess.get_file_as_string(PATH)], [4, text])
	expect_has(other.get_errors()[0], "save format 9")
	expect_eq([other.restore_backup(PATH), other.get_level(&"axe")], [OK, 3])


func test_a_reset_goes_back_to_the_style_and_specialty_of_the_scene():
	var drawn: ComboBook = own(ComboBook.new())
	drawn.style = &"axe"
	drawn.specialty = &"axe"
	var scene := PackedScene.new()
	scene.pack(drawn)
	var played: ComboBook = add(scene.instantiate())
	played.style = &"sword"
	played.specialty = &"sword"
	played.reset_progress()
	expect_eq([played.style, played.specialty], [&"axe", &"axe"])
