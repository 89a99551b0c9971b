extends TouchCase
## The game's scenes and menus on a phone, by fingers alone.

var scene: Node


func _init():
	timeout_seconds = 240.0


func before_each():
	await super()
	get_tree().root.size = PHONE


func after_each():
	await super()
	get_tree().call_group(Question.GROUP, &"dismiss")


func open(scene_name: String) -> void:
	scene = Launch.open(scene_name, 1)
	await settle()
	await wake()
	touch = scene.find_children("*", "TouchControls", true, false)[0]


func pause_and_resume() -> void:
	await tap(button("Menu/Pause"))
	expect(get_tree().paused and not touch.visible)
	await tap_words("Resume")
	expect(not get_tree().paused and touch.visible)


func test_the_village_to_its_result():
	await open("village")
	var presses := record(scene.player.input.pressed)
	var from: Vector3 = scene.player.position
	await put(0, stick())
	await slide(0, stick(Vector2.RIGHT))
	await seconds(0.5)
	expect_gt(scene.player.position.x, from.x + 0.5)
	await tap(button("Buttons/SpecialOne"), 1)
	await lift(0)
	expect_eq(presses, [[&"special_one"]])
	expect_eq(scene.player.input.aim_mode, BattleInput.AIM_AUTO)
	await pause_and_resume()
	await tap(button("Menu/Book"))
	expect(get_tree().paused)
	await tap(middle(scene.get_node("%Menus").get_node("%ComboBookScreen").get_node("%Close")))
	expect(not get_tree().paused)
	scene.get_node("%Menus").show_result(false, [])
	await settle()
	await tap(middle(scene.get_node("%Menus").get_node("%ResultTitle")))
	await until(func(): return "Together" in words())
	await tap_words("Controls")
	await tap_words("Space")
	await wake()
	expect_eq(InputPrompts.describe(&"jump", false), "Space", "a tap is not bound as a click")


func test_the_cliffs_jump_and_offer_no_styles():
	await open("cliffs")
	await until(scene.hero.is_on_floor)
	var floor_y: float = scene.hero.position.y
	await put(0, button("Buttons/Jump"))
	await seconds(0.3)
	expect_lt(scene.hero.position.y, floor_y - 30.0)
	await lift(0)
	expect_eq(TouchTarget.title_of(&"style_axe"), "")
	await pause_and_resume()


func test_the_training_yard():
	await open("training")
	await tap(button("Menu/Slow"))
	await tap(button("Menu/Freeze"))
	expect(scene.is_slow and scene.arena.paused)
	await tap(button("Menu/Setup"))
	expect(get_tree().paused)
	await tap(middle(scene.get_node("Overlay/Setup").back_button))
	expect(not get_tree().paused)


func test_the_wilds_and_the_satchel():
	await open("wilds")
	scene.screens.close()
	await settle()
	var presses := record(scene.hero.input.pressed)
	for path in [
		"Buttons/Tool", "Buttons/Potion", "Extras/NextTool", "Extras/NextPotion", "Extras/Swap"
	]:
		await tap(button(path))
	await tap(button("Buttons/Interact"))
	expect_eq(
		presses.map(func(it): return it[0]),
		["use_secondary", "use_item", "next_secondary", "next_item", "swap_weapon", "interact"]
	)
	expect(not touch.get_node("Buttons/Jump").visible)
	var over_a_button := middle(touch.get_node("Buttons/Light"))
	scene.screens.read("Sign", "Words")
	await settle()
	await tap(over_a_button)
	expect(not get_tree().paused)
	expect_eq(presses.size(), 6, "the tap that ends a reading presses nothing")
	var potion: StringName = scene.adventure.get_all_items(&"consumable")[0].id
	scene.adventure.add_item(potion, 2)
	var count: int = scene.adventure.get_count(potion)
	scene.hero.fighter.health = 10
	await tap(button("Menu/Satchel"))
	var slots: Array = scene.screens.page.get_node("%Bag").get_children()
	scene.screens.page.get_node("%Bag").get_child(-1).grab_focus()
	var slot: Button = slots.filter(func(it): return it.entry.get("id") == potion)[0]
	await tap(middle(slot))
	expect_eq(scene.adventure.get_count(potion), count, "the first tap only shows it")
	await tap(middle(slot))
	expect_eq(scene.adventure.get_count(potion), count - 1)
	await tap(middle(scene.screens.get_node("%Details").get_node("%Drop")))
	await tap_words("Drop one")
	expect_eq(scene.adventure.get_count(potion), count - 2)
	await tap(middle(scene.screens.get_node("Satchel/Panel/Page/Foot/Close")))
	await pause_and_resume()


func test_the_swarm_takes_a_tap_on_the_land_but_not_one_on_a_button():
	await open("swarm")
	var sent := record(scene.hud.command.sent)
	await tap(button("Menu/Clock"))
	expect(Settings.stops_clock)
	expect_eq(sent.size(), 0)
	await tap(get_viewport().get_visible_rect().size * Vector2(0.7, 0.5))
	expect_eq(sent.size(), 1)
	var led: PartyMember = scene.party.led
	await tap(middle(scene.hud.get_node("Screen/Left/Cards/Card2")))
	expect_ne(scene.party.led, led)
	await pause_and_resume()


func test_the_ladder_from_its_seed_to_a_fight():
	scene = Launch.open("ladder", 1)
	await settle()
	var dial: Button = scene.find_child("Seed")
	dial.value = 0
	for side in [0, -1, 1, 1]:
		await tap(middle(dial) + Vector2(side * 40, 0))
	expect_eq(dial.value, 2000)
	await tap(middle(scene.get_node("%Begin")))
	var offers := scene.find_children("*", "Control", true, false).filter(
		func(it): return it.scene_file_path.ends_with("offer.tscn") and it.is_visible_in_tree()
	)
	await tap(middle(offers[1]))
	await tap(middle(scene.get_node("%Fight")))
	await seconds(0.5)
	touch = get_tree().root.find_children("*", "TouchControls", true, false)[0]
	await pause_and_resume()
