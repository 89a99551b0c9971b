extends FeedbackCase
## The feedback with no setting up, over plain 2D and 3D bodies.

const SPARKS := {
	&"launch": "launch",
	&"sunder": "sunder",
	&"bleed": "bleeding",
	&"drain": "drain",
	&"shockwave": "shockwave",
	&"chain": "chain",
	&"mark": "marked",
}


func test_a_fight_is_warned_of_seen_heard_and_felt():
	await in_both(_fight_a_bandit)


func _fight_a_bandit():
	add_feedback()
	var player := add_player()
	var camera = Camera2D.new() if flat else Camera3D.new()
	camera.set("process_callback", Camera2D.CAMERA2D_PROCESS_PHYSICS)
	arena.add_child(camera)
	camera.make_current()
	var brain := add_enemy(&"bandit", Vector2(1.5, 0))
	await frames(2)
	run_until(func(): return not lit("telegraph").is_empty())
	expect_eq(fight.players, [player])
	expect_near(lit("telegraph")[0].position, brain.get_telegraph().origin)
	expect_has(fight.get_node("HealthBars").shown, brain.get_fighter().get_instance_id())
	run_until(func(): return lost(player) > 0.0)
	expect_eq([lit("hurt").size(), lit("smear").size()], [1, 1])
	expect_eq(texts(), ["%d" % roundi(lost(player))])
	expect_has(sounds, [&"warn_bandit"])
	expect_has(sounds, [&"hurt"])
	expect_ne(camera.offset.x if flat else camera.h_offset, 0.0)
	brain.get_parent().free()
	run(2.0)
	expect_eq(lit(), [])
	expect_eq(camera.offset.x if flat else camera.h_offset, 0.0)


func test_the_seven_effects_and_projectiles_have_their_lights():
	await in_both(_use_effects)


func _use_effects():
	var player := add_player()
	var target := add_dummy(Vector2(4, 0))
	add_dummy(Vector2(4, 2))
	add_feedback()
	for effect in SPARKS:
		effects.apply(effect, player, target, 20.0)
		expect_eq(lit(SPARKS[effect]).size(), 1, effect)
		run(7.0)
		expect_eq(lit(), [], effect)
	player.use_move(&"arrow_rain")
	run_until(func(): return not lit("arrow_rain").is_empty())
	var zone := arena.get_projectiles()[0]
	expect_near(lit("arrow_rain")[0].position, zone.position)
	expect_near(lit("arrow_rain")[0].scale.x, zone.radius / (PIXELS if flat else 1.0))


func test_it_finds_an_arena_beside_it_and_the_default_one():
	var player := add_player()
	var target := add_dummy(Vector2(2, 0))
	add_feedback(self)
	await frames(2)
	effects.apply(&"sunder", player, target, 20.0)
	expect_eq([fight.arena, lit("sunder").size()], [arena, 1])
	fight.free()
	arena.free()
	var alone := BattleFighter.new()
	add(new_body(Vector2.ZERO, [alone]))
	fight = add(FEEDBACK.instantiate())
	alone.take_hit(5.0, null)
	expect_eq([fight.arena, texts()], [BattleArena.get_default(), ["5"]])


func test_a_flash_covers_any_model_and_changes_none_of_its_properties():
	await in_both(_flash_models)


func _flash_models():
	add_feedback()
	var types := ["MeshInstance3D", "CSGBox3D", "Sprite3D", "AnimatedSprite3D"]
	for type in ["Sprite2D", "AnimatedSprite2D", "ColorRect", "Polygon2D"] if flat else types:
		for has_material in [false, true]:
			var model: Node = ClassDB.instantiate(type)
			if has_material and flat:
				model.material = CanvasItemMaterial.new()
			elif has_material:
				model.material_overlay = StandardMaterial3D.new()
			var label: Node = Label.new() if flat else Label3D.new()
			var fighter := add_fighter(Vector2.ZERO, 1, [model, label])
			var read := func():
				return (
					[
						"material",
						"material_overlay",
						"material_override",
						"modulate",
						"self_modulate"
					]
					. map(model.get)
				)
			var before: Array = read.call()
			await frames()
			fighter.take_hit(1.0, null)
			run(0.05)
			var flashing: Dictionary = fight.get_node("Flashes").flashing
			expect_eq(flashing[fighter.get_instance_id()].visuals, [model], type)
			expect_eq(read.call(), before, type)
			run(0.3)
			expect_eq(flashing.size(), 0, type)


func test_sparks_and_bars_fit_a_sprite_whose_origin_is_its_middle_or_its_feet():
	flat = true
	add_feedback()
	for top in [-12.0, -24.0]:
		var picture := ColorRect.new()
		picture.position = Vector2(-12, top)
		picture.size = Vector2(24, 24)
		var fighter := add_fighter(Vector2(3, 2), 1, [picture])
		fighter.take_hit(1.0, null)
		expect(picture.get_global_rect().has_point(lit("hit")[0].position))
		expect_near(fight.space.to_pixels(fight.head_of(fighter)).y, 64.0 + top)
		fighter.get_body().free()
		run(1.0)


func test_a_blade_with_two_markers_leaves_a_ribbon():
	await in_both(_swing_a_blade)


func _swing_a_blade():
	var player := add_player()
	for end in ["TrailBase", "TrailTip"]:
		var marker = Marker2D.new() if flat else Marker3D.new()
		marker.name = end
		marker.position = point(Vector2.RIGHT * end.length() * 0.1)
		player.get_body().add_child(marker)
	add_feedback()
	var ribbons = fight.get_node("Trails/Ribbons2D" if flat else "Trails/Ribbons3D")
	player.tap(L)
	run_until(func(): return ribbons.mesh.get_surface_count() == 1)
	expect(ribbons.visible)
	expect_eq(lit("smear"), [])
	run(1.0)
	expect_eq(ribbons.mesh.get_surface_count(), 0)


func test_a_shake_adds_to_the_cameras_own_offset():
	flat = true
	var player := add_player()
	var camera := Camera2D.new()
	camera.offset = Vector2(5, 7)
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	arena.add_child(camera)
	add_feedback()
	player.take_hit(5.0, null)
	run(0.05)
	expect_ne(camera.offset, Vector2(5, 7))
	camera.offset = Vector2(-40, 0)
	run(1.0)
	expect_eq(camera.offset, Vector2(-40, 0))


func test_each_player_has_a_ring_a_view_and_a_pad():
	var players := [add_player(), add_player(Vector2(5, 0))]
	add_feedback()
	var cameras := []
	for player in players:
		fight.views.append(add(SubViewport.new()))
		cameras.append(add(Camera3D.new(), fight.views[-1]))
	fight.get_node("Rumble").devices = [3, 1]
	var rumbles := record(fight.get_node("Rumble").rumbled)
	players[1].take_hit(5.0, null)
	run(0.05)
	expect_eq(cameras.map(func(it): return it.h_offset != 0.0), [false, true])
	expect(rumbles and rumbles.all(func(it): return it[0] == 1))
	expect_eq(
		fight.views.map(func(it): return it.get_child_count(true)),
		[5, 5],
		"a camera and four overlays"
	)
	run(1.0)
	for player in players:
		player.tap(H)
	run_until(func(): return lit("beat_ring").size() == 2)


func test_a_lone_players_pad_rumbles_only_while_it_is_in_use():
	var player := add_player()
	add_feedback()
	var rumbles := record(fight.get_node("Rumble").rumbled)
	var button := InputEventJoypadButton.new()
	button.device = 2
	for event in [button, InputEventKey.new()]:
		rumbles.clear()
		get_viewport().push_input(event)
		player.take_hit(5.0, null)
		expect_eq(rumbles.any(func(it): return it[0] == 2), event == button)


func test_any_part_may_be_deleted_and_the_whole_may_leave_the_tree():
	var player := add_player()
	player.immortal = true
	var foe := add_enemy(&"bandit", Vector2(1.5, 0)).get_fighter()
	foe.immortal = true
	add_feedback()
	arena.stepped.disconnect(fight.refresh)
	arena.remove_child(fight)
	effects.apply(&"mark", player, foe, 5.0)
	run(3.0)
	expect_eq([lit(), sounds], [[], []])
	arena.add_child(fight)
	arena.stepped.connect(fight.refresh)
	await frames(2)
	run_until(func(): return lit("telegraph") and lit("marked"))
	for part in fight.get_children():
		part.free()
		player.tap(L)
		effects.apply(&"bleed", player, foe, 5.0)
		run(0.7)
	run(1.0)
	expect_eq(lit(), [])


func test_a_snapshot_brings_back_its_telegraph_and_its_effects():
	var player := add_player()
	var brain := add_enemy(&"bandit", Vector2(1.5, 0))
	add_feedback()
	effects.apply(&"mark", player, brain.get_fighter(), 5.0)
	run_until(func(): return brain.get_telegraph().get("progress", 0.0) > 0.3)
	var progress: float = lit("telegraph")[0].progress
	var bytes := arena.snapshot()
	brain.attacks_by_itself = false
	run(8.0)
	expect_eq(lit("marked") + lit("telegraph"), [])
	arena.restore(bytes)
	fight.refresh(STEP)
	expect_eq(lit("marked").size(), 1)
	expect_near(lit("telegraph")[0].progress, progress)


func test_a_replay_shows_a_death():
	var player := add_player()
	var foe := add_fighter(Vector2(1.5, 0), 1)
	foe.health = 1.0
	add_feedback()
	arena.start_recording()
	player.tap(L)
	run(2.0)
	expect_eq(lit("fall"), [])
	expect_eq(arena.play_replay(arena.stop_recording()), OK)
	run_until(func(): return not lit("fall").is_empty(), 1.5)
	expect(arena.is_replaying())


func test_from_the_side_an_area_is_a_strip_as_tall_as_the_body():
	flat = true
	arena.view = BattleArena.VIEW_SIDE_ON
	add_feedback()
	var picture := ColorRect.new()
	picture.position = Vector2(-10, -24)
	picture.size = Vector2(20, 48)
	var model := fight.model_of(add_fighter(Vector2(2, 3), 1, [picture]))
	expect_near(fight.space.to_pixels(model.feet()), Vector2(64, 120))
	var raw := {
		"origin": Vector2(64, 96), "direction": Vector2.LEFT, "reach": 64.0, "degrees": 120.0
	}
	for case in [[&"arc", 64.0, 2.0], [&"circle", 128.0, 4.0]]:
		var area := model.area_in_meters(raw.merged({"shape": case[0]}))
		expect_eq([area.shape, area.reach, area.width], [&"lane", case[2], 1.5])
		expect_near(fight.space.to_pixels(area.origin), Vector2(case[1], 96))


func test_a_body_that_is_centred_on_its_origin_has_its_feet_and_sparks_in_place():
	await in_both(
		func():
			arena.view = BattleArena.VIEW_SIDE_ON
			var foe := add_fighter(Vector2(1.5, 0), 1, [], true)
			var collision = foe.get_parent().get_child(0)
			collision.shape = CapsuleShape2D.new() if flat else CapsuleShape3D.new()
			collision.shape.radius = 0.4 * PIXELS if flat else 0.4
			collision.shape.height = 1.4 * PIXELS if flat else 1.4
			var body := foe.get_body()
			arena.remove_child(body)
			collision.position *= 0.0
			body.position.y = -0.7 * PIXELS if flat else 0.7
			arena.add_child(body)
			var player := add_player()
			add_feedback()
			await frames(2)
			expect_near(foe.get_extent(), Vector2(-0.7, 0.7))
			var model := fight.model_of(foe)
			var heights := [model.feet(), model.head()].map(func(at): return at.y - at.z)
			expect_near(Vector2(heights[0], heights[1]), Vector2(0.0, 1.4))
			var hits := record(foe.hit_taken)
			player.tap(L)
			run_until(func(): return not hits.is_empty())
			var contact := fight.space.to_meters(hits[0][0].contact)
			expect(lit().any(func(each): return each.at.distance_to(contact) < 0.05))
	)


func test_an_enemy_that_has_only_a_brain_is_shown():
	await in_both(
		func():
			add_player()
			var brain := EnemyBrain.new()
			arena.add_child(new_body(Vector2(3, 0), [brain]))
			add_feedback()
			run_until(func(): return brain.get_state() == &"telegraph")
			run(0.1)
			expect_eq(lit("telegraph").size(), 1)
	)


func test_the_parry_window_allows_for_an_arrows_flight_and_is_empty_with_no_windup():
	var player := add_player()
	var brain := add_idle_enemy(&"archer", Vector2(9, 0))
	var archer := brain.get_fighter()
	expect_eq(player.get_parry_window(archer), {})
	expect_eq(player.get_parry_window(null), {})
	brain.order_attack(&"archer_shot")
	run_until(func(): return brain.get_telegraph().get("progress", 0.0) > 0.9)
	var window := player.get_parry_window(archer)
	var lands: float = arena.get_time() + window.closes_in
	expect_near(window.closes_in - window.opens_in, 0.2)
	expect_gt(window.closes_in, brain.get_telegraph().seconds_left + 0.1)
	expect_eq(archer.get_delivery(brain.get_telegraph().move), &"shot")
	run_until(func(): return lost(player) > 0.0)
	expect_near(arena.get_time(), lands, STEP * 1.5)
	expect_error("no_such_move")
	expect_eq(archer.get_delivery(&"no_such_move"), &"")
