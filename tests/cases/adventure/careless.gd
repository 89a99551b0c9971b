extends "res://harness/adventure_case.gd"


func test_bad_arguments_are_named_and_change_nothing():
	add_hero({"ore": 2})
	var before := book.get_save_text()
	var calls := {
		"add_item at /root": adventure.add_item.bind(&"oer"),
		'unknown recipe "cote"; did you mean "coat"': adventure.craft.bind(&"cote"),
		'unknown skill "sowing"': adventure.learn.bind(&"sowing"),
		'unknown enemy "hare"': adventure.report_kill.bind(&"hare"),
		'unknown slot "hat"; expected one of weapon': adventure.cycle.bind(&"hat"),
		'unknown item kind "junk"': adventure.get_items.bind(&"junk"),
		"a count must be from 0": adventure.remove_item.bind(&"ore", -1),
		"the name is empty": adventure.set_flag.bind(&""),
		'a reward has no "xp"': adventure.give.bind({items = {"ore": 1}, xp = 5}),
		'the count of "ore" must be a whole': adventure.give.bind({items = {"ore": 1.5}}),
		"items must be a Dictionary": adventure.give.bind({items = ["ore"]}),
		'unknown effect "tuff"': adventure.give.bind({experience = 1, passives = ["tuff"]}, &"key"),
		"bag_slots must be from 0": adventure.set.bind(&"bag_slots", -1),
		"BattlePickup.take at": add_pickup(Vector2(9, 9), {items = {"oer": 1}}).take,
	}
	for message in calls:
		expect_error(message)
		expect(not calls[message].call(), message)
	expect_eq(book.get_save_text(), before)


func test_typed_dictionaries_are_taken_as_plain_ones_are():
	var typed: Dictionary[StringName, int] = {&"gold": 2}
	add_hero(typed)
	var pickup := add_pickup(Vector2(9, 9), {items = {"ore": 1}, cost = typed})
	pickup.items = typed
	pickup.items[&"ore"] = 3
	pickup.cost = {gold = 1}
	pickup.recipes = [&"coat"]
	expect(pickup.take() and adventure.get_recipe(&"coat").known)
	expect_eq([adventure.get_count(&"gold"), adventure.get_count(&"ore")], [3, 3])


func test_a_faulty_file_leaves_the_data_before_it():
	add_hero({"ore": 2})
	expect_error("broken.ron:1")
	adventure.data_path = write_file("broken.ron", '(items: [(id: "a", ammo: 3)])')
	expect_eq([adventure.get_count(&"ore"), adventure.get_errors().size()], [2, 1])


func test_a_pickup_with_no_adventure_says_so_and_stays():
	var pickup := add_pickup(Vector2.ZERO, {items = {"coin": 1}})
	await frames(2)
	expect_error("there is no BattleAdventure")
	expect(not pickup.take() and not pickup.is_taken())


func test_handlers_may_call_back_and_see_the_change_whole():
	add_hero({"ore": 2})
	adventure.give({recipes = ["coat"]})
	adventure.station = &"forge"
	var seen := []
	adventure.item_lost.connect(
		func(id, _count):
			seen.append([id, adventure.get_count(&"coat"), adventure.craft(&"coat")])
			book.save_progress(SAVE)
	)
	expect(adventure.craft(&"coat"))
	expect_eq(seen, [[&"ore", 1, false]])
	var pickup := add_pickup(Vector2(9, 9), {items = {"gold": 1}})
	adventure.item_gained.connect(func(_id, _count): pickup.take())
	pickup.take()
	expect_eq(adventure.get_count(&"gold"), 1)


func test_handlers_that_feed_each_other_are_cut_short():
	add_hero()
	adventure.item_gained.connect(func(id, _count): adventure.add_item(id))
	expect_error("signal handlers have called each other")
	adventure.add_item(&"gold")
	expect_lt(adventure.get_count(&"gold"), 100)


func test_any_of_its_company_may_be_freed_at_any_signal():
	for victim in 5:
		for moment in [&"experience_gained", &"item_gained", &"changed", &"loaded"]:
			add_hero({"pike": 1, "coat": 1})
			var body := hero.get_parent()
			var pickup := add_pickup(Vector2(9, 9), {items = {"gold": 1}, adventure = adventure})
			var doomed: Node = [hero, book, pickup.get_parent(), adventure, body][victim]
			var ends := doomed.queue_free if victim >= 3 else func(): doomed.free()
			adventure.connect(moment, func(..._all): ends.call(), CONNECT_ONE_SHOT)
			kill(&"rabbit")
			adventure.start_anew()
			run(0.1)
			expect(adventure.add_item(&"ore"))
			await frames(2)
			expect(not is_instance_valid(doomed), moment)
			if is_instance_valid(body):
				body.free()
