extends FightCase

const OGRE := """(enemies: [(id: "%s", name: "Ogre", health: %s,
	patterns: [(id: "slash", moves: ["bandit_slash"], rest: (1, 2))])])"""
const COMBO := """(combos: [(id: "mine", name: "MINE", style: "sword", tier: Basic, level: 1,
	keys: "G G H", finisher: "heavy", power: %s)])"""
const FAULT := "Riposte keeps the old data in play"


## The files are looked at by the wall clock.
func soon(condition: Callable) -> bool:
	return await until(
		func():
			OS.delay_msec(20)
			return condition.call()
	)


func a_while():
	var end := Time.get_ticks_msec() + 900
	await soon(func(): return Time.get_ticks_msec() > end)


func add_ogre(path: String) -> EnemyBrain:
	var brain := EnemyBrain.new()
	brain.bestiary_path = path
	brain.archetype = &"ogre"
	arena.add_child(new_body(Vector2(50, 0), [brain]))
	return brain


func test_a_saved_catalog_comes_into_play_and_progress_stays():
	var book := add_player().tracker.book
	book.catalog_path = write_file("catalog.ron", COMBO % 1.5)
	book.set_level(&"sword", 4)
	book.record_made(&"mine")
	var progress := book.get_save_text()
	write_file("catalog.ron", COMBO % 2.5)
	await soon(func(): return book.get_combo(&"mine").power == 2.5)
	expect_eq(book.get_save_text(), progress)


func test_a_boss_keeps_its_phase_forms_and_health():
	var boss := add_enemy(&"warlord", Vector2(3, 0))
	boss.bestiary_path = write_file("boss.ron", OGRE % ["ogre", 300])
	var ogre := add_ogre(boss.bestiary_path)
	add_dummy(Vector2.ZERO, 0)
	boss.get_fighter().take_hit(boss.get_fighter().max_health / 2.0, null)
	run_until(func(): return boss.get_phase() > 0)
	var look := func(): return [boss.get_phase(), boss.get_forms(), boss.get_fighter().health]
	var before = look.call()
	write_file("boss.ron", OGRE % ["ogre", 400])
	await soon(func(): return ogre.get_fighter().max_health == 400)
	expect_eq(look.call(), before)


func test_a_book_outside_the_tree_reloads_too():
	var book: ComboBook = own(ComboBook.new())
	book.catalog_path = write_file("loose.ron", COMBO % 1.5)
	write_file("loose.ron", COMBO % 2.5)
	await soon(func(): return book.get_combo(&"mine").power == 2.5)


func test_a_saved_effect_comes_into_play():
	var data := '(effects: [(id: "burn", name: "%s", parts: [])])'
	effects.effects_path = write_file("effects.ron", data % "BURN")
	write_file("effects.ron", data % "FIRE")
	await soon(func(): return effects.get_effect(&"burn").name == "FIRE")


func test_a_broken_edit_keeps_the_old_data_and_shows_the_fault_until_it_is_mended():
	var overlay: BattleOverlay = add(BattleOverlay.new())
	var path := write_file("broken.ron", OGRE % ["ogre", 300])
	var first := add_ogre(path)
	expect_error(FAULT)
	write_file("broken.ron", OGRE % ["ogre", "lots"])
	await soon(func(): return not first.get_errors().is_empty())
	expect_has(first.get_errors()[0], "broken.ron:1")
	expect_has(overlay.get_text(), "broken.ron:1")
	var second := add_ogre(path)
	for ogre in [first, second]:
		expect_eq(ogre.get_fighter().max_health, 300)

	write_file("broken.ron", OGRE % ["ogre", 500])
	await soon(func(): return first.get_errors().is_empty())
	for ogre in [first, second]:
		expect_eq(ogre.get_fighter().max_health, 500)
	expect_has(overlay.get_text(), "Reloaded user://broken.ron")
	expect("broken.ron:1" not in overlay.get_text())


func test_an_edit_that_drops_an_enemy_in_play_is_refused():
	var ogre := add_ogre(write_file("renamed.ron", OGRE % ["ogre", 300]))
	expect_error("the enemy `ogre` is gone")
	write_file("renamed.ron", OGRE % ["troll", 400])
	await soon(func(): return not ogre.get_errors().is_empty())
	expect_eq(ogre.archetype, &"ogre")
	expect_eq(ogre.get_fighter().max_health, 300)


func test_a_save_by_deleting_and_renaming_is_followed_without_a_fault():
	var path := write_file("swapped.ron", OGRE % ["ogre", 300])
	var ogre := add_ogre(path)
	DirAccess.remove_absolute(path)
	await a_while()
	expect_eq(ogre.get_errors(), [])
	DirAccess.rename_absolute(write_file("swapped.tmp", OGRE % ["ogre", 400]), path)
	await soon(func(): return ogre.get_fighter().max_health == 400)


func test_a_file_that_is_unchanged_or_no_longer_used_is_left_alone():
	var book := add_player().tracker.book
	book.catalog_path = write_file("left.ron", COMBO % 1.5)
	book.catalog_path = write_file("kept.ron", COMBO % 1.5)
	var changes := record(book.progress_changed)
	write_file("left.ron", "(")
	await a_while()
	expect_eq(changes, [])
