extends FightCase
## The gizmos must show what the rules do.


func region(node: Node, kind: StringName) -> Dictionary:
	var all := BattleArena.get_regions(node.get_parent())
	return all.filter(func(it): return it.kind == kind).back()


func test_an_enemy_notices_and_gives_up_where_its_regions_say():
	for notice_range in [0.0, 5.0, 40.0]:
		var brain := add_enemy(&"bandit", Vector2.ZERO)
		brain.notice_range = notice_range
		brain.moves_body = false
		var foe := add_dummy(Vector2(500, 0), 0).get_body()
		for step in [
			[&"notices", 1.0, null],
			[&"notices", -0.2, foe],
			[&"gives_up", -0.2, foe],
			[&"gives_up", 1.0, null],
		]:
			foe.position.x = region(brain, step[0]).reach + step[1]
			run(1.0)
			expect_eq(brain.get_current_target(), step[2], "%s %s" % [notice_range, step])
		foe.free()
		brain.get_parent().free()


func test_the_radius_is_the_one_in_force():
	var boar := add_enemy(&"wild_boar", Vector2.ZERO).get_fighter()
	for fighter in [boar, add_player()]:
		expect_near(region(fighter, &"radius").reach, fighter.radius)
		fighter.radius = 1.25
		expect_near(region(fighter, &"radius").reach, 1.25)


func test_a_players_reach_is_what_the_move_threatens():
	var player := add_player()
	var shortest: Dictionary = BattleArena.get_regions(player.get_body())[1]
	expect_eq(shortest.move, &"light_one")
	player.tap(L)
	expect_near(shortest.reach, player.get_attack_area().reach)


func test_what_is_no_body_has_none():
	var freed := Node3D.new()
	freed.free()
	for value in [null, 3, arena, freed]:
		expect_eq(BattleArena.get_regions(value), [])
