extends FightCase


func _armor(element: StringName, most: float) -> BattleArmor:
	var armor := BattleArmor.new()
	armor.element = element
	armor.max_armor = most
	return armor


func test_a_bandit_in_frost_armour_shrugs_off_a_sword_until_fire_breaks_it():
	await in_both(
		func():
			var player := add_player()
			var armor := _armor(&"frost", 30.0)
			var brain := add_enemy(&"bandit", Vector2(1.5, 0), [armor])
			var bandit := brain.get_fighter()
			brain.attacks_by_itself = false
			brain.moves_body = false
			var hits := record(bandit.hit_taken)
			var worn := record(bandit.armor_worn)
			var broken := record(bandit.armor_broken)
			var slash := func() -> BattleHit:
				player.tap(L)
				run(2.0)
				return hits.back()[0]
			var soaked: float = slash.call().damage
			expect_eq(armor.armor, 30.0)
			effects.apply(&"fire_imbued", player, player, 0.0)
			expect_eq(slash.call().element, &"fire")
			expect_eq([worn, broken.size(), armor.armor], [[[30.0, 2.0]], 1, 0.0])
			expect_near(slash.call().damage, soaked / 0.15, 1e-3)
	)


func test_a_brain_with_no_fighter_beside_it_wears_armour_and_rolls():
	await in_both(
		func():
			var brain := EnemyBrain.new()
			var reactions := BattleReactions.new()
			var armor := _armor(&"storm", 500.0)
			brain.archetype = &"bandit"
			arena.add_child(new_body(Vector2.ZERO, [armor, reactions, brain]))
			expect_eq(brain.get_fighter().get_elemental_armor().weak_to, &"stone")
			var roll := reactions.roll(&"brace", &"fireball", null)
			expect_gt(roll.share, 0.0)
			expect_lt(armor.armor, 500.0)
	)


func test_the_node_replaces_an_archetypes_armour_until_it_is_removed():
	var wraith := add_enemy(&"frost_wraith", Vector2.ZERO).get_fighter()
	var native := wraith.get_elemental_armor()
	var armor := _armor(&"fire", 80.0)
	wraith.get_parent().add_child(armor)
	armor.armor = 20.0
	armor.max_armor = 90.0
	var worn := wraith.get_elemental_armor()
	expect_eq([worn.element, worn.amount, worn.most], [&"fire", 20.0, 90.0])
	expect_eq(worn.color, arena.get_elements()[0].color)
	armor.free()
	expect_eq([wraith.get_elemental_armor(), native.weak_to], [native, &"fire"])
	expect_eq(add_dummy(Vector2.ONE).get_elemental_armor(), {})


func test_careless_values_are_named_and_change_nothing():
	var armor := _armor(&"fire", 80.0)
	var fighter := add_fighter(Vector2.ZERO, 0, [armor])
	var before := fighter.get_elemental_armor()
	for mistake in [[&"max_armor", -1.0], [&"armor", NAN], [&"element", &"frots"]]:
		expect_error("BattleArmor." + mistake[0])
		armor.set(mistake[0], mistake[1])
	expect_eq(fighter.get_elemental_armor(), before)
