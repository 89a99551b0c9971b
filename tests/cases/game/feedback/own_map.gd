extends FeedbackCase
## A designer's own scenes and sounds.


func test_a_move_an_element_an_effect_and_an_event_play_their_own_scenes():
	await in_both(_play_own_scenes)


func _play_own_scenes():
	var player := add_player()
	var target := add_dummy(Vector2(1.5, 0))
	add_feedback().map = FeedbackMap.new()
	fight.map.moves[&"whirlwind/hit"] = _cue("Whirl")
	fight.map.elements[&"fire"] = _cue("Flame")
	fight.map.effects[&"mark/lasting"] = _cue("Brand")
	fight.map.events[&"healed"] = _cue("Glow")
	target.take_move(&"whirlwind", player)
	expect_eq(_own(), ["Whirl"])
	expect_eq(lit("hit") + lit("heavy_hit"), [])
	expect(sounds.any(func(it): return it[0].begins_with("hit_")), "the sound is inherited")
	run(1.0)
	target.heal(5.0)
	effects.apply(&"mark", player, target, 5.0)
	target.take_move(&"fireball", player)
	expect_eq(_own(), ["Glow", "Brand", "Flame"])
	run(2.0)
	expect_eq(_own(), ["Brand"])


func test_a_scene_lasts_as_its_particles_do_is_reused_and_stops_with_the_fight():
	var player := add_player()
	add_feedback().map = FeedbackMap.new()
	fight.map.events[&"jump"] = _cue("Puff")
	for jump in 3:
		player.tap(J)
		run(0.3)
		expect_eq(_own(), ["Puff"])
		run(0.3)
		expect_eq(_own(), [])
		run(1.0)
	var puffs := fight.pool.find_children("Puff", "", true, false)
	expect_eq(puffs.size(), 1)
	player.tap(J)
	arena.paused = true
	fight.refresh(STEP)
	expect_eq(puffs[0].speed_scale, 0.0)


func test_a_scene_that_frees_itself_is_made_anew():
	var player := add_player()
	add_feedback().map = FeedbackMap.new()
	fight.map.events[&"jump"] = _cue("Puff")
	for jump in 2:
		player.tap(J)
		expect_eq(_own(), ["Puff"])
		fight.pool.find_child("Puff", true, false).free()
		run(2.0)


func test_an_empty_cue_that_inherits_nothing_is_silence():
	var player := add_player()
	add_feedback().map = FeedbackMap.new()
	fight.map.events[&"jump"] = FeedbackCue.new()
	fight.map.events[&"jump"].inherits = false
	player.tap(J)
	expect_eq([lit(), sounds], [[], []])


func test_a_misspelt_key_and_a_scene_of_the_wrong_kind_are_named():
	var player := add_player()
	add_feedback().map = FeedbackMap.new()
	expect_eq(fight.built_in.get_faults(), [])
	fight.map.events[&"parry"] = FeedbackCue.new()
	fight.map.effects[&"bleed/lasts"] = FeedbackCue.new()
	var warnings := "\n".join(fight._get_configuration_warnings())
	expect_has(warnings, "no event `parry`. Try `parried`")
	expect_has(warnings, "`bleed/lasts` in effects")
	fight.map.events[&"jump"] = _cue("Puff")
	fight.map.events[&"jump"].scene_3d = fight.map.events[&"jump"].scene_2d
	expect_error("its root must be a Node3D")
	player.tap(J)
	expect_eq(lit(), [])


func test_every_built_in_scene_has_a_twin():
	add_feedback()
	for table in FeedbackMap.MOMENTS:
		for key in fight.built_in.get(table):
			var cue: FeedbackCue = fight.built_in.get(table)[key]
			expect_eq(cue.scene_2d == null, cue.scene_3d == null, key)


func _cue(title: String) -> FeedbackCue:
	var cue := FeedbackCue.new()
	for particles in [CPUParticles2D.new(), CPUParticles3D.new()]:
		particles.name = title
		particles.lifetime = 0.5
		particles.explosiveness = 1.0
		var scene := PackedScene.new()
		scene.pack(particles)
		cue.set("scene_2d" if particles is Node2D else "scene_3d", scene)
		particles.free()
	return cue


func _own() -> Array:
	var holders := lit().filter(func(it): return it.scene_file_path.is_empty())
	return holders.map(func(it): return it.get_child(0).name)
