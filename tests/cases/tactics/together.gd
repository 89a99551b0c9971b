extends FightCase
## The three nodes on one fighter, as scenes, pools and scripts treat them.

const DATA := """(
	builds: [(id: "monk", weapon: "%s", health: %s, modifiers: [(stat: Dodge, times: %s)])],
	defences: [(id: "brace", name: "Brace", kind: Brace,
		outcomes: [(name: "Held", chance: 1, takes: (%s, 1))])],
	enemies: [(id: "golem", health: 9000, elemental_armor: (element: "%s", amount: %s))])"""

var hero: BattleFighter
var lock: BattleLockOn
var reactions: BattleReactions
var armor: BattleArmor


func _parts() -> Array:
	hero = BattleFighter.new()
	lock = BattleLockOn.new()
	reactions = BattleReactions.new()
	armor = BattleArmor.new()
	return [hero, lock, reactions, armor]


func _set_up(foe: BattleFighter):
	hero.build = &"mystic"
	lock.overdrive = 40.0
	lock.morale = 30.0
	lock.target = foe
	reactions.fallback = &"best"
	armor.element = &"frost"
	armor.armor = 50.0


func _state() -> Array:
	var choices := reactions.get_odds().map(func(it): return it.id)
	return [hero.weapon, lock.overdrive, lock.morale, armor.armor, choices]


func test_a_party_beats_each_wraith():
	await in_both(
		func():
			var party := []
			for build in [&"warden", &"ranger", &"mystic"]:
				arena.add_child(new_body(Vector2(0, party.size() * 2), _parts(), true))
				hero.build = build
				lock.retargets = true
				reactions.fallback = &"best"
				party.append(lock)
			var foes := []
			for kind in [&"frost_wraith", &"ember_wraith", &"storm_wraith"]:
				foes.append(add_enemy(kind, Vector2(8, foes.size() * 3)).get_fighter())
			var worn := record(foes[0].armor_worn)
			for member in party:
				member.target = foes[0]
			var act := func():
				for member in party:
					for action in member.get_actions():
						if action.aim == &"foe" and action.refusal == &"":
							member.use_action(action.id)
				arena.advance(0.5)
				return foes.all(func(foe): return foe.health == 0.0)
			run_until(act, 5.0)
			expect_has(worn.map(func(it): return it[1]), 2.0)
	)


func test_properties_may_be_set_at_any_time_and_nodes_come_in_any_order():
	var foe := add_dummy(Vector2(5, 0))
	for moment in 3:
		for first in 4:
			var parts := _parts()
			if moment == 0:
				_set_up(foe)
			var body := new_body(Vector2.ZERO, parts.slice(first) + parts.slice(0, first))
			if moment == 1:
				_set_up(foe)
			arena.add_child(body)
			if moment == 2:
				_set_up(foe)
			var choices := [&"dodge", &"ward", &"counter_beam"]
			expect_eq(_state(), [&"staff", 40.0, 30.0, 50.0, choices], str([moment, first]))
			expect_eq(lock.target, foe)


func test_each_node_can_join_and_leave_a_running_fight():
	await in_both(
		func():
			var parts := _parts()
			arena.add_child(new_body(Vector2.ZERO, [hero]))
			hero.immortal = true
			var foe := add_enemy(&"storm_wraith", Vector2(4, 0)).get_fighter()
			var rolls := record(reactions.rolled)
			run(1.0)
			parts.slice(1).map(hero.get_parent().add_child)
			_set_up(foe)
			run_until(func(): return lost(foe) > 0.0 and not rolls.is_empty())
			parts.slice(1).map(own).map(hero.get_parent().remove_child)
			run(2.0)
			var before := [lost(foe), rolls.size()]
			run(8.0)
			expect_eq([lost(foe), rolls.size()], before)
			expect_eq([hero.get_elemental_armor(), lock.target], [{}, null])
	)


func test_a_pooled_fighter_holds_up_nobody_and_keeps_its_bars_its_lock_and_its_prompt():
	for by_disabling in [false, true]:
		_new_arena()
		var body := new_body(Vector2.ZERO, _parts())
		arena.add_child(body)
		_set_up(add_enemy(&"shade", Vector2(2, 0)).get_fighter())
		reactions.stops_clock = true
		run_until(arena.is_waiting)
		var before := _state()
		var closed := record(reactions.prompt_closed)
		var locks := record(lock.lock_changed)
		if by_disabling:
			body.process_mode = Node.PROCESS_MODE_DISABLED
			expect(not arena.is_waiting())
			body.process_mode = Node.PROCESS_MODE_INHERIT
		else:
			arena.remove_child(body)
			expect(not arena.is_waiting())
			arena.add_child(body)
		await frames()
		expect_eq([_state(), closed, locks, arena.is_waiting()], [before, [], [], true])


func _fight_with(listen: Callable):
	arena.add_child(new_body(Vector2.ZERO, _parts()))
	hero.immortal = true
	hero.max_mana = 1000.0
	var foe := add_enemy(&"storm_wraith", Vector2(4, 0)).get_fighter()
	foe.immortal = true
	listen.call()
	_set_up(foe)
	for step in 100:
		if is_instance_valid(lock) and is_instance_valid(hero):
			if step % 30 == 1:
				lock.use_action(&"fireball" if step < 60 else &"sunfall")
			elif step == 45:
				lock.move_to(point(Vector2(0, 1)))
		if is_instance_valid(reactions) and is_instance_valid(hero):
			reactions.choose(&"counter_beam")
		arena.advance(0.1)


func _signals() -> Array:
	var all := [hero.armor_worn]
	for node in [lock, reactions]:
		for about in ClassDB.class_get_signal_list(node.get_class(), true):
			all.append(Signal(node, about.name))
	return all


func test_any_node_can_be_called_from_any_signal():
	var heard := {}
	var meddling := [false]
	var meddle := func(source: Signal):
		heard[source.get_name()] = true
		if not meddling[0]:
			meddling[0] = true
			lock.overdrive += 1.0
			lock.retargets = not lock.retargets
			reactions.stops_clock = false
			reactions.roll(&"dodge", &"shade_claw", lock.target)
			armor.max_armor += 1.0
			hero.build = lock.get_build().id
			meddling[0] = false
	_fight_with(
		func():
			for source in _signals():
				source.connect(func(..._arguments): meddle.call(source))
	)
	expect_eq(heard.size(), 12, str(heard))


func test_a_handler_may_free_any_of_them():
	for victim in [&"hero", &"lock", &"reactions", &"armor"]:
		for signal_name in ["prompted", "rolled", "action_started", "overdrive_changed"]:
			_new_arena()
			var on_lock: bool = signal_name in ["action_started", "overdrive_changed"]
			var is_emitter: bool = victim == (&"lock" if on_lock else &"reactions")
			var dispose := func(..._arguments):
				if not is_instance_valid(get(victim)) or arena.get_time() == 0.0:
					return
				if is_emitter:
					get(victim).queue_free()
				else:
					get(victim).free()
			_fight_with(func(): (lock if on_lock else reactions).connect(signal_name, dispose))
			await frames()
			expect(not is_instance_valid(get(victim)), victim + " at " + signal_name)
			arena.free()


func test_a_saved_file_changes_odds_builds_and_armour_in_a_running_fight():
	var path := write_file("live.ron", DATA % ["spear", 400, 1, 0.5, "frost", 100])
	var book := ComboBook.new()
	var brain := EnemyBrain.new()
	book.catalog_path = path
	brain.bestiary_path = path
	brain.archetype = &"golem"
	arena.add_child(new_body(Vector2.ZERO, _parts() + [book]))
	arena.add_child(new_body(Vector2(2, 0), [brain]))
	var golem := brain.get_fighter()
	hero.build = &"monk"
	lock.target = golem
	run_until(func(): return lost(golem) > 0.0)
	var look := func():
		var odds := reactions.get_odds()
		var shell := golem.get_elemental_armor()
		return [hero.weapon, hero.max_health, odds[0].edge, odds[1].mean, shell.element, shell.most]
	expect_eq(look.call(), [&"spear", 400.0, 1.0, 0.75, &"frost", 100.0])

	write_file("live.ron", DATA % ["mace", 600, 4, 0, "fire", 250])
	await until(
		func():
			OS.delay_msec(20)
			return hero.max_health == 600.0
	)
	expect_eq(look.call(), [&"mace", 600.0, 4.0, 0.5, &"fire", 250.0])
	expect_eq([lock.target, lock.overdrive], [golem, 8.0])
	var moves := record(hero.move_started)
	run(3.0)
	expect_has(moves.back()[0], "mace")
