extends PlaceCase

const SCENE := """[gd_scene format=3]
[ext_resource type="PackedScene" path="%s" id="1"]
[node name="Level" type="Node2D"]
[node name="Lamp" type="Node2D" parent="."]
[node name="Clearing" type="Node2D" parent="."]
position = Vector2(640, 0)
[node name="Wave" type="Node2D" parent="Clearing"]
[node name="Chief" parent="Clearing/Wave" groups=["chiefs"] instance=ExtResource("1")]
position = Vector2(64, 32)
[node name="Fighter" parent="Clearing/Wave/Chief" index="0"]
max_health = 77.0
[node name="Encounter" type="BattleEncounter" parent="Clearing"]
[connection signal="died" from="Clearing/Wave/Chief/Fighter" to="Lamp" method="hide"]
[editable path="Clearing/Wave/Chief"]
"""
const ENEMY := """[gd_scene format=3]
[node name="Enemy" type="Node2D"]
[node name="Fighter" type="BattleFighter" parent="."]
[node name="Brain" type="EnemyBrain" parent="."]
archetype = &"captain"
[connection signal="died" from="Fighter" to="." method="queue_free"]
"""


func add_clearing(properties := {}) -> BattleEncounter:
	var first := new_site(Vector2(1, 0), [new_post(Vector2(1, 2)), new_post(Vector2(1, 4))])
	var second := new_site(Vector2.ZERO, [new_post(Vector2(3, 0))])
	return add_place("BattleEncounter", Vector2(20, 0), properties, [first, second])


func test_placed_enemies_come_in_waves_where_they_were_put():
	await in_both(
		func():
			var player := add_player()
			var added := record(arena.fighter_added)
			var encounter := add_clearing({"reward_experience": 25})
			var heard := story(encounter)
			run(0.1)
			expect_eq(encounter.get_enemies().map(spot), [Vector2(22, 2), Vector2(22, 4)])
			expect_eq(added.size(), 2, "the originals never join")
			expect_eq([encounter.get_wave_count(), encounter.get_enemy_total()], [2, 3])
			expect_eq(encounter.get_area().radius, 8.0 * (PIXELS if flat else 1.0))
			heard.clear()
			put(player, Vector2(13, 0))
			expect(encounter.is_member(player))
			win(encounter)
			var opening := ["started", "wave_started", "joined"]
			expect_eq(heard, opening + ["wave_started", "enemy_entered", "cleared", "rewarded"])
			expect_eq(player.tracker.book.get_experience(&"sword"), 25)
	)


func test_failing_clears_the_field_and_brings_the_first_wave_back():
	await in_both(
		func():
			var player := add_player(Vector2(15, 0))
			var encounter := add_clearing()
			var failures := record(encounter.failed)
			run(0.1)
			var old := encounter.get_enemies()
			old[0].health = 0.0
			old[1].health = 1.0
			player.health = 0.0
			run(0.1)
			expect_eq([failures.size(), encounter.get_state()], [1, &"waiting"])
			expect_eq(encounter.get_enemies().map(lost), [0.0, 0.0])
			expect_eq(arena.get_fighters().size(), 3)
			await frames()
			expect(not is_instance_valid(old[0]) and not is_instance_valid(old[1]))
	)


func test_every_copy_has_what_the_editor_gave_the_original():
	flat = true
	var text := SCENE % write_file("chief.tscn", ENEMY)
	var level: Node = load(write_file("level.tscn", text)).instantiate()
	arena.add_child(level)
	var encounter: BattleEncounter = level.get_node("Clearing/Encounter")
	var forms := []
	for attempt in 2:
		level.get_node("Lamp").show()
		run(0.1)
		var chief: BattleFighter = encounter.get_enemies()[0]
		expect_eq([chief.max_health, spot(chief)], [77.0, Vector2(22, 1)])
		expect(chief.get_parent().is_in_group("chiefs"))
		forms.append(chief.get_parent().get_node("Brain").get_forms())
		chief.health = 0.0
		expect(not level.get_node("Lamp").visible and chief.get_parent().is_queued_for_deletion())
		encounter.reset()
	expect_eq(forms[0], forms[1])


func test_an_ambush_can_be_started_from_a_physics_callback():
	flat = true
	var player := add_player(Vector2(15, 0), true)
	var wave := new_site(Vector2.ZERO, [new_body(Vector2(3, 0), [EnemyBrain.new()], true)])
	var tripwire := Area2D.new()
	tripwire.add_child(box(Vector2(12, 1)))
	var properties := {"first_wave_waits": false, "starts_by_itself": false, "seals": true}
	var encounter := add_place("BattleEncounter", Vector2(20, 0), properties, [wave, tripwire])
	tripwire.body_entered.connect(func(_body): encounter.start())
	await until(func(): return encounter.get_state() == &"joining")
	run(0.1)
	expect_eq([encounter.get_state(), encounter.get_enemies().size()], [&"sealed", 1])
	walk(player, Vector2.LEFT, 1.5)
	expect_gt(spot(player).x, 12.0)


func test_handlers_may_reset_it_or_free_what_they_are_told_of():
	var deeds := [
		func(encounter, _enemy): encounter.reset(),
		func(_encounter, enemy): enemy.get_parent().free(),
		func(encounter, _enemy): encounter.get_parent().queue_free(),
	]
	var player := add_player(Vector2(15, 0))
	for deed in deeds:
		var encounter := add_clearing()
		encounter.enemy_entered.connect(func(it): deed.call(encounter, it), CONNECT_ONE_SHOT)
		run(0.1)
		await frames()
		if is_instance_valid(encounter):
			win(encounter)
			encounter.get_parent().free()
		expect_eq(arena.get_fighters(), [player])


func test_a_cleared_one_is_kept_whether_the_load_comes_before_or_after():
	var book := add_player(Vector2(15, 0)).tracker.book
	var fresh := book.get_save_text()
	var encounter := add_clearing({"save_id": &"clearing"})
	win(encounter)
	encounter.get_parent().free()
	var saved := book.get_save_text()
	for early in [true, false]:
		book.load_save_text(saved if early else fresh)
		encounter = add_clearing({"save_id": &"clearing"})
		var heard := story(encounter)
		await frames()
		if not early:
			run(0.1)
			expect_eq(encounter.get_state(), &"fighting")
			book.load_save_text(saved)
		expect_eq([encounter.get_state(), heard.back()], [&"cleared", "restored"])
		run(0.1)
		expect(not heard.has("rewarded") and arena.get_fighters().size() == 1)
		encounter.get_parent().free()


func test_bad_values_are_refused_and_the_old_ones_stay():
	var encounter := add_clearing()
	for property in ["radius", "wave_delay", "next_wave_at", "reward_experience"]:
		expect_error("BattleEncounter." + property)
		var before = encounter.get(property)
		encounter.set(property, -1)
		expect_eq(encounter.get(property), before)
	expect_error("must be in the tree")
	expect(not own(BattleEncounter.new()).start())
	expect_error("same arena")
	expect(not encounter.add_enemy(own(BattleFighter.new())))


func test_its_enemies_grow_with_the_party():
	await in_both(
		func():
			var encounter := add_clearing({"health_for_each_ally": 0.5})
			run(0.1)
			var enemy := encounter.get_enemies()[0]
			var alone := enemy.health
			for ally in 3:
				add_player(Vector2(17, ally))
			run(0.1)
			expect_near(enemy.health, 2.0 * alone)
	)
