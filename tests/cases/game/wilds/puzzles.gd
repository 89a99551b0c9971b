extends WildsCase
## Each puzzle refuses the wrong answer, can't be spoiled, and opens the way for the right one.


func begin(regions: Array) -> void:
	await open(regions)
	add_bot()
	fighter.immortal = true


func test_only_a_boar_breaks_the_wall_and_another_comes_if_it_is_killed():
	await begin(["Tuskwood", "Quarry"])
	var boars: BattleEncounter = at("Tuskwood/BoarPuzzle/Boar/Encounter")
	await stand_by("Tuskwood/BoarPuzzle/CrackedWall", Vector2(0, 1.5))
	fell(boars)
	fighter.facing = Vector2.UP
	await pad(JOY_BUTTON_Y)
	await seconds(1.0)
	expect_has(words(), "Something much heavier might do.")
	expect(not can_walk_to("Quarry/Shrines/Shrine"))
	to.lure("Tuskwood/BoarPuzzle/CrackedWall", "Tuskwood/BoarPuzzle/Boar", Vector2.DOWN)
	await run_errands()
	await frames(2)
	expect(adventure.has_flag(&"wall_broken"))
	expect(can_walk_to("Quarry/Shrines/Shrine"))
	fell(boars)
	await seconds(boars.returns_after + 0.5)
	expect_eq(boars.get_enemies(), [], "no boar is needed any more")


func test_only_a_blast_trips_the_switch_and_the_store_has_more_bombs():
	await begin(["Quarry", "Keep"])
	await stand_by("Quarry/BombPuzzle/BombStore")
	await pad(JOY_BUTTON_A)
	expect(adventure.remove_item(&"bomb", 2), "the first two are wasted")
	await stand_by("Quarry/BombPuzzle/Switch", Vector2(0, 3))
	await fell_all(at("Quarry/BombPuzzle/Lookout/Encounter"))
	adventure.give({items = {bow = 1, arrow = 1}})
	fighter.facing = Vector2.UP
	await pad(JOY_BUTTON_RIGHT_SHOULDER)
	await seconds(1.0)
	expect_has(words(), "It wants a blast.")
	expect(not can_walk_to("Keep/Shrines/Shrine"))
	to.bomb("Quarry/BombPuzzle/Switch", Vector2.DOWN, "Quarry/BombPuzzle/BombStore")
	await run_errands(90.0)
	await frames(2)
	expect(adventure.has_flag(&"quarry_gate_open"))
	expect(can_walk_to("Keep/Shrines/Shrine"))


func test_only_a_foe_presses_the_plate_and_another_comes_if_he_dies_elsewhere():
	await begin(["Keep"])
	await stand_by("Keep/PlatePuzzle/Plate", Vector2.ZERO)
	fell(at("Keep/PlatePuzzle/Guard/Encounter"))
	await seconds(1.0)
	expect(not can_walk_to("Keep/Shrines/Shrine2"))
	to.knock_onto("Keep/PlatePuzzle/Plate", "Keep/PlatePuzzle/Guard")
	await run_errands()
	await frames(2)
	expect(adventure.has_flag(&"inner_gate_open"))
	expect(can_walk_to("Keep/Shrines/Shrine2"))
