extends Case
## The looks and sounds of a fight, driven by real fighters.

const SHOW := preload("res://show/fight_show.tscn")
const CAMERA := preload("res://camera/fight_camera.tscn")
const LIGHTS := {
	&"launch": ["launch"],
	&"sunder": ["sunder"],
	&"bleed": ["bleed", "bleeding"],
	&"drain": ["drain"],
	&"shockwave": ["shockwave"],
	&"chain": ["chain"],
	&"mark": ["mark", "marked"],
}

var arena: BattleArena
var player: BattleFighter
var fight: FightFeedback
var camera: FightCamera
var sounds: Array


func before_each():
	arena = add(BattleArena.new())
	player = _fighter(Vector3.ZERO, 0)
	fight = SHOW.instantiate()
	fight.player = player
	arena.add_child(fight)
	camera = CAMERA.instantiate()
	camera.player = player
	arena.add_child(camera)
	sounds = record(fight.get_node("Sounds/Speaker").played)
	await frames(2)


func test_each_effect_has_a_light_a_name_and_a_sound_that_come_and_go():
	var target := _fighter(Vector3(0, 0, -2), 1)
	_fighter(Vector3(2, 0, -2), 1)
	for effect in LIGHTS:
		fight.effects.apply(effect, player, target, 20.0)
		await frames(3)
		for light in LIGHTS[effect]:
			expect_eq(_lit(light).size(), 1, light)
		expect_has(_texts(), effect.to_upper())
		expect_has(sounds, [effect])
		await seconds(7.0)
		expect_eq(_lit(), [], "after %s" % effect)
		expect_eq(_texts(), [], "after %s" % effect)


func test_a_lasting_light_is_worn_once_and_follows_its_target():
	var target := _fighter(Vector3(0, 0, -2), 1)
	fight.effects.apply(&"mark", player, target, 20.0)
	fight.effects.apply(&"mark", player, target, 20.0)
	target.move_direction = Vector2.RIGHT
	await seconds(2.0)
	expect_eq(_lit("marked").size(), 1)
	expect_near(_lit("marked")[0].position.x, target.get_body().position.x, 0.3)
	target.get_body().free()
	await frames(3)
	expect_eq(_lit("marked"), [])


func test_a_chain_draws_an_arc_to_each_foe_and_a_shockwave_is_as_wide_as_its_rule():
	var target := _fighter(Vector3(0, 0, -2), 1)
	for x in [-3, 2, 3, 4]:
		_fighter(Vector3(x, 0, -2), 1)
	fight.effects.apply(&"chain", player, target, 20.0)
	fight.effects.apply(&"shockwave", player, target, 20.0)
	expect_eq(_lit("chain").size(), 3)
	expect_near(_lit("shockwave")[0].scale.x, 3.5)


func test_blows_and_bleed_ticks_have_numbers():
	var target := _fighter(Vector3(0, 0, -2), 1)
	target.take_hit(17.0, player)
	player.take_hit(9.0, target)
	expect_eq(_texts(), ["17", "9"])
	fight.effects.apply(&"bleed", player, target, 40.0)
	await seconds(0.7)
	expect_has(_texts(), "3")


func test_a_hit_a_block_a_parry_and_a_dodge_differ():
	var brain := _enemy(&"bandit", Vector3(0, 0, -1.4))
	var answers := [
		[ComboTracker.GUARD_KEY, 9.0, "block", &"block"],
		[ComboTracker.GUARD_KEY, 0.03, "parry", &"parry"],
		[-1, 0.03, "hurt", &"hurt"],
		[ComboTracker.DODGE_KEY, 0.06, "evade", &"evade"],
	]
	for answer in answers:
		player.get_body().position = Vector3.ZERO
		player.facing = Vector2.UP
		brain.get_parent().position = Vector3(0, 0, -1.2)
		var hits := record(arena.hit_resolved)
		expect(brain.order_attack(brain.get_attacks()[0]))
		await until(func(): return brain.get_telegraph().get("seconds_left", INF) < answer[1])
		if answer[0] >= 0:
			player.move_direction = Vector2.UP * 0.5 if answer[2] == "evade" else Vector2.ZERO
			player.press(answer[0])
		await until(func(): return not hits.is_empty(), 3.0, answer[2])
		for other in answers:
			expect_eq(_lit(other[2]).size(), int(other == answer), "%s: %s" % [answer[2], other[2]])
		expect_has(sounds, [answer[3]])
		player.release(ComboTracker.GUARD_KEY)
		await seconds(5.0)


func test_a_telegraph_matches_the_brains_area_and_goes_with_the_brain():
	var brain := _enemy(&"wild_boar", Vector3(4, 0, -3))
	expect(brain.order_attack(brain.get_attacks()[0]))
	await until(func(): return brain.get_telegraph().get("progress", 0.0) > 0.3)
	arena.paused = true
	await frames(3)
	var telegraph := brain.get_telegraph()
	var shown = _lit("telegraph")[0]
	var paint: ShaderMaterial = shown.get_node("Area").material_override
	expect_near(shown.position, telegraph.origin)
	expect_near(Vector2(-shown.basis.z.x, -shown.basis.z.z), telegraph.direction)
	for key in ["reach", "width"]:
		expect_near(paint.get_shader_parameter(key), telegraph[key], 0.001, key)
	var window := player.get_parry_window(brain.get_fighter())
	var elapsed: float = brain.get_fighter().get_timeline().elapsed
	var whole: float = elapsed + (window.opens_in + window.closes_in) / 2.0
	expect_near(paint.get_shader_parameter(&"progress"), elapsed / whole)
	expect_has(sounds, [&"warn_wild_boar"])
	brain.get_parent().free()
	await frames(3)
	expect_eq(_lit("telegraph"), [])


func test_a_fight_between_others_draws_no_telegraph():
	var foe := _enemy(&"bandit", Vector3(9, 0, 0))
	var friend := _enemy(&"bandit", Vector3(10.2, 0, 0))
	friend.get_fighter().team = player.team
	foe.target = friend.get_fighter()
	for brain in [foe, friend]:
		expect(brain.order_attack(brain.get_attacks()[0]))
	await until(func(): return foe.get_telegraph() and friend.get_telegraph())
	await frames(3)
	expect_eq(_lit("telegraph"), [])


func test_the_beat_is_seen_and_heard_before_its_middle():
	player.tap(ComboTracker.HEAVY_KEY)
	await until(func(): return [&"beat_cue"] in sounds)
	expect_gt((player.get_beat().opens_in + player.get_beat().closes_in) / 2.0, 0.05)
	expect_eq([_lit("beat_ring").size(), _lit("beat_now").size()], [1, 0])
	await until(func(): return not _lit("beat_now").is_empty())
	player.tap(ComboTracker.LIGHT_KEY)
	expect_has(sounds, [&"on_beat"])
	await seconds(2.0)
	expect_eq(_lit(), [])


func test_an_arrow_is_drawn_while_it_flies():
	player.style = &"archery"
	player.tap(ComboTracker.LIGHT_KEY)
	await until(func(): return not _lit("arrow").is_empty())
	expect_near(_lit("arrow")[0].position, arena.get_projectiles()[0].position, 0.8)
	await seconds(4.0)
	expect_eq(_lit("arrow"), [])


func test_a_form_glows_in_a_crowd_until_it_is_answered():
	var brain := _enemy(&"captain", Vector3(0, 0, -2))
	for x in [-4, -2, 2, 4]:
		_enemy(&"bandit", Vector3(x, 0, -3))
	var figure: MeshInstance3D = (
		brain.get_parent().find_children("*", "MeshInstance3D", true, false)[0]
	)
	await seconds(0.5)
	var form := brain.get_form(brain.get_forms()[0])
	player.style = form.counter
	expect(brain.order_attack(form.id))
	await until(func(): return figure.material_override != null)
	var glow: Color = figure.material_override.get_shader_parameter(&"glow")
	expect_eq(Color(glow, 1.0), form.color)
	expect_ne(figure.material_overlay, null, "it shows through the crowd")
	var mark = fight.get_node("FormSigns").signs[brain.get_instance_id()]
	expect(mark.is_shown and not mark.is_answered)
	player.press(ComboTracker.GUARD_KEY)
	await until(func(): return not _lit("right_answer").is_empty())
	expect(mark.is_answered)
	await until(func(): return figure.material_override == null)
	expect_eq(figure.material_overlay, null)


func test_the_dial_after_each_wrong_answer_lasts_as_long_as_the_recovery():
	arena.telegraph_scale = 3.0
	var brain := _enemy(&"captain", Vector3(0, 0, -2))
	await seconds(0.5)
	var form := brain.get_form(brain.get_forms()[0])
	var recovering: Array = fight.get_node("Answers").recovering
	var answers := record(brain.form_answered)
	expect(brain.order_attack(form.id))
	await until(func(): return not brain.get_telegraph().is_empty())
	player.style = form.lineage
	player.tap(ComboTracker.GUARD_KEY)
	for count in [2, 3]:
		expect_eq(recovering, [player.get_instance_id()])
		expect_near(player.get_recovery().seconds, 0.4 * (count - 1))
		var ends: float = fight.get_time() + player.get_recovery().seconds_left
		player.style = form.lineage if count == 2 else form.counter
		await until(
			func():
				player.tap(ComboTracker.GUARD_KEY)
				return answers.size() == count
		)
		expect_near(fight.get_time(), ends, 0.04)
	await frames(2)
	expect_eq([recovering, player.get_recovery()], [[], {}])
	expect_eq([_lit("block").size(), _lit("right_answer").size()], [1, 0], "it opens nothing")


func test_only_the_players_figure_shows_through():
	var foe := _enemy(&"bandit", Vector3(0, 0, 9))
	var hero: Player = add(load("res://fighters/player.tscn").instantiate(), arena)
	var meshes := [hero, foe.get_parent()].map(
		func(body): return body.find_child("Body", true, false)
	)
	for led in [hero.fighter, player]:
		fight.player = led
		await seconds(0.5)
		expect_eq(meshes[0].material_overlay != null, led == hero.fighter)
		expect_eq(meshes[1].material_overlay, null)


func test_a_forms_card_takes_the_place_of_the_last_card_of_advice():
	var hud: FightHud = load("res://addons/riposte_hud/fight_hud.tscn").instantiate()
	get_window().size = Vector2i(1280, 720)
	hud.fighter = player
	add(hud)
	var cards := []
	for count in 3:
		cards.append(add(load("res://teaching/prompt_card.tscn").instantiate()))
		cards[-1].present("Heading", "Advice")
	var layers := func(): return cards.map(func(card): return card.visibility_layer)
	var brain := _enemy(&"captain", Vector3(0, 0, -2))
	await seconds(0.5)
	expect_eq(layers.call(), [1, 1, 0])
	expect(brain.order_attack(brain.get_forms()[0]))
	await until(func(): return layers.call() == [1, 0, 0])
	await until(func(): return layers.call() == [1, 1, 0])


func test_bars_are_for_the_hurt_and_the_close():
	var close := _fighter(Vector3(2, 0, 0), 1)
	var far := _fighter(Vector3(9, 0, 0), 1)
	await seconds(0.5)
	expect_eq(fight.get_node("HealthBars").shown.keys(), [close.get_instance_id()])
	far.take_hit(5.0, player)
	await frames(3)
	expect_has(fight.get_node("HealthBars").shown, far.get_instance_id())


func test_lights_wait_while_the_arena_is_paused():
	fight.effects.apply(&"sunder", player, _fighter(Vector3(0, 0, -2), 1), 20.0)
	arena.paused = true
	await seconds(3.0)
	expect_eq(_lit("sunder").size(), 1)
	arena.advance(1.0)
	await frames(3)
	expect_eq(_lit("sunder"), [])


func test_shake_and_flashes_can_be_turned_off():
	for wanted in [true, false]:
		fight.shake = wanted
		fight.flashes = wanted
		player.take_hit(5.0, null)
		await frames(2)
		expect_eq(camera.h_offset != 0.0, wanted, "shake")
		expect_eq(_lit("hurt")[0].get_node("Flash").visible, wanted, "flash")
		await seconds(1.0)


func test_a_crowd_is_capped_and_may_be_freed_at_once():
	var crowd := []
	for index in 200:
		crowd.append(_fighter(Vector3(index % 20 - 10, 0, -2 - index / 20.0), 1))
	for fighter in crowd:
		fighter.take_hit(1.0, player)
		fight.effects.apply(&"bleed", player, fighter, 20.0)
	await seconds(0.6)
	expect_lt(fight.pool.get_child_count(), 100)
	expect_lt(_texts().size(), 40)
	for fighter in crowd + [player]:
		fighter.get_body().free()
	await seconds(2.0)
	expect_eq(_lit(), [])


func test_the_camera_keeps_the_player_and_near_foes_in_view():
	get_window().size = Vector2i(1280, 720)
	var foes := [_fighter(Vector3(8, 0, 3), 1), _fighter(Vector3(-6, 0, -7), 1)]
	await seconds(3.0)
	for fighter in foes + [player]:
		expect(camera.is_position_in_frustum(fighter.get_body().position + Vector3.UP))
	expect_near(camera.global_basis.x, Vector3.RIGHT)


func test_every_place_has_a_start_and_gates_clear_of_its_walls():
	for id in ["village", "training_yard", "duel_ground", "battlefield"]:
		var place: Node3D = add(load("res://places/%s.tscn" % id).instantiate())
		await frames(2)
		var query := PhysicsShapeQueryParameters3D.new()
		query.shape = SphereShape3D.new()
		query.shape.radius = 0.9
		for marker in place.get_node("Gates").get_children() + [place.get_node("PlayerStart")]:
			query.transform.origin = marker.position + Vector3.UP
			var touching := place.get_world_3d().direct_space_state.intersect_shape(query)
			expect_eq(touching.size(), 0, "%s/%s" % [id, marker.name])
		place.free()


func _fighter(at: Vector3, team: int, brain: EnemyBrain = null) -> BattleFighter:
	var body := Node3D.new()
	body.position = at
	var fighter := BattleFighter.new()
	fighter.team = team
	body.add_child(fighter)
	if brain:
		body.add_child(brain)
		body.add_child(load("res://characters/%s.tscn" % brain.archetype).instantiate())
	else:
		fighter.max_health = 1000.0
		fighter.health = 1000.0
	arena.add_child(body)
	return fighter


func _enemy(archetype: StringName, at: Vector3) -> EnemyBrain:
	var brain := EnemyBrain.new()
	brain.archetype = archetype
	brain.attacks_by_itself = false
	_fighter(at, 1, brain)
	return brain


## The flourishes that are showing: those of one scene, or all.
func _lit(id := "") -> Array:
	return fight.pool.get_children().filter(
		func(each):
			return each.visible and id in ["", each.scene_file_path.get_file().get_basename()]
	)


func _texts() -> Array:
	return fight.get_node("Numbers").floating.map(func(floater): return floater.text)
