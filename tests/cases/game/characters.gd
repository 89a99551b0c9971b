extends Case
## The game's figures have every clip that a fighter asks for, and the clips are sound.

const LOOPS = "idle run guard fall rest"
const CREATURE = "idle run fall flinch knockback knockdown launched stagger death"
const HUMANOID = CREATURE + " guard guard_break open"
const STRING = "light_one light_two light_three heavy charged air_light"
const MELEE = "rising_edge whirlwind ground_wave"
const FORMS = "sweep thrust slam spin rush cast shoot ultimate"
const WEAPON_MOVES = {
	"sword": MELEE,
	"fists": MELEE,
	"axe": MELEE + " axe_full_spin",
	"spear": MELEE,
	"mace": MELEE,
	"staff": "spell_bolt spell_blast nova mend",
	"bow": "quick_shot aimed_shot volley leap_shot arrow_rain",
}
const BEAST_MOVES = {
	"rabbit": "rabbit_pounce", "wild_boar": "boar_charge", "direwolf": "wolf_pounce"
}
const SOLDIER_MOVES = {
	"bandit": "bandit_slash bandit_backhand bandit_lunge",
	"archer": "archer_shot archer_kick",
	"shield_bearer": "shield_bash shield_thrust",
}
const LEADER_MOVES = {
	"captain": "captain_cleave captain_sweep",
	"warlord":
	"warlord_cleave warlord_sweep warlord_stomp warlord_rush warlord_firebomb warlord_horn",
}


func test_the_hero_has_every_clip_with_every_weapon():
	var hero = _figure("hero")
	for weapon in WEAPON_MOVES:
		var moves = WEAPON_MOVES[weapon] + " plunge"
		for move in STRING.split(" "):
			moves += " " + (move if weapon == "sword" else weapon + "_" + move)
		_expect_clips(hero, HUMANOID + " jump dodge parry", moves, weapon)
		for clip in ["idle", "run", "guard"]:
			expect_eq(_find(hero, clip, weapon), weapon + "/" + clip)


func test_every_enemy_has_its_clips():
	for beast in BEAST_MOVES:
		_expect_clips(_figure(beast), CREATURE, BEAST_MOVES[beast])
	for soldier in SOLDIER_MOVES:
		_expect_clips(_figure(soldier), HUMANOID, SOLDIER_MOVES[soldier])
		_expect_clips(_figure("crowd/" + soldier), HUMANOID, SOLDIER_MOVES[soldier])
	for leader in LEADER_MOVES:
		var forms = " form_" + FORMS.replace(" ", " form_")
		_expect_clips(_figure(leader), HUMANOID, LEADER_MOVES[leader] + forms)
	_expect_clips(_figure("training_dummy"), CREATURE.replace(" run", ""), "")


func test_the_party_and_the_wraiths_have_their_clips():
	for member in [["warden", "mace"], ["ranger", "bow"], ["mystic", "staff"], ["monk", "spear"]]:
		var moves = WEAPON_MOVES[member[1]] + " mend"
		for move in STRING.split(" "):
			moves += " %s_%s" % [member[1], move]
		_expect_clips(_figure(member[0]), HUMANOID + " dodge parry", moves)
	for wraith in ["shade", "frost_wraith", "ember_wraith", "storm_wraith"]:
		var moves = "wraith_claw wraith_slam wraith_cast wraith_beam"
		_expect_clips(_figure(wraith), CREATURE + " rest", moves)


func test_a_crowd_figure_is_one_surface_with_no_shadow():
	for soldier in SOLDIER_MOVES:
		var meshes = _figure("crowd/" + soldier).find_children("*", "MeshInstance3D")
		expect_eq(meshes.size(), 1, soldier)
		expect_eq(meshes[0].mesh.get_surface_count(), 1, soldier)
		expect_eq(meshes[0].cast_shadow, GeometryInstance3D.SHADOW_CASTING_SETTING_OFF, soldier)


func test_spins_really_turn():
	for spin in [
		["hero", "whirlwind", 3],
		["hero", "fists/whirlwind", 3],
		["hero", "axe/axe_full_spin", 1],
		["captain", "form_spin", -2],
	]:
		var model = _figure(spin[0])
		var length = model.get_node("AnimationPlayer").get_animation(spin[1]).length
		var turned = 0.0
		var heading = _bone(model, spin[1], 0.0, "hips").basis.get_euler().y
		for step in range(1, 201):
			var next = _bone(model, spin[1], length * step / 200, "hips").basis.get_euler().y
			turned += angle_difference(heading, next)
			heading = next
		expect_near(turned / TAU, spin[2], 0.05, spin[1])


func test_a_blow_lands_with_the_blade_out_in_front():
	var hero = _figure("hero")
	for blow in [["sword", "light_one"], ["axe", "axe_heavy"], ["spear", "spear_light_one"]]:
		hero.show_weapon(blow[0])
		var clip = _find(hero, blow[1], blow[0])
		var active = hero.get_node("AnimationPlayer").get_animation(clip).get_marker_time("active")
		_bone(hero, clip, active, "hand_r")
		await frames(2)
		expect_lt(hero.get_blade()[1].global_position.z, -1.8, clip)


func test_the_hero_shows_one_weapon_at_a_time():
	var hero = _figure("hero")
	for weapon in WEAPON_MOVES:
		hero.show_weapon(weapon)
		hero.show_weapon("trombone")
		var shown = hero.get_node("Weapons").get_children().filter(func(mesh): return mesh.visible)
		expect_eq(shown.map(func(mesh): return mesh.name), [weapon])
		expect_eq(hero.get_blade().size(), 0 if weapon == "bow" else 2, weapon)


func test_a_tint_is_one_figures_own_and_a_glow_outlasts_a_flash():
	var bandit = _figure("bandit")
	var body = bandit.get_node("Skeleton/Body")
	bandit.set_glow(Color.NAVY_BLUE)
	bandit.flash(Color.WHITE)
	expect_eq(body.material_override.get_shader_parameter("flash"), Color.WHITE)
	expect_ne(
		body.material_override, _figure("bandit").get_node("Skeleton/Body").get_active_material(0)
	)
	await seconds(0.5)
	expect_eq(body.material_override.get_shader_parameter("glow"), Color.NAVY_BLUE)
	bandit.set_glow(Color.TRANSPARENT)
	expect_eq(body.material_override, null)


func _figure(file):
	return add(load("res://characters/%s.tscn" % file).instantiate())


## The fighter's own order: the weapon's library, then the default one.
func _find(model, clip, weapon):
	var own_clip = weapon + "/" + clip
	return own_clip if model.get_node("AnimationPlayer").has_animation(own_clip) else clip


func _bone(model, clip, time, bone):
	var player = model.get_node("AnimationPlayer")
	player.play(clip, 0.0, 0.0)
	player.seek(time, true)
	var skeleton = model.get_node("Skeleton")
	return skeleton.get_bone_global_pose(skeleton.find_bone(bone))


func _expect_clips(model, plain, moves, weapon = ""):
	var player = model.get_node("AnimationPlayer")
	for id in (plain + " " + moves).split(" ", false):
		var what = "%s %s %s" % [model.name, weapon, id]
		if not expect(player.has_animation(_find(model, id, weapon)), what):
			continue
		var clip = player.get_animation(_find(model, id, weapon))
		expect_eq(clip.loop_mode != Animation.LOOP_NONE, id in LOOPS.split(" "), what + " loops")
		_expect_every_bone_keyed(model.get_node("Skeleton"), clip, what)
		if id in moves.split(" "):
			expect_gt(clip.get_marker_time("active"), 0.0, what)
			expect_gt(clip.get_marker_time("recovery"), clip.get_marker_time("active"), what)
			expect_gt(clip.length, clip.get_marker_time("recovery"), what)


func _expect_every_bone_keyed(skeleton, clip, what):
	var keyed = {}
	for track in clip.get_track_count():
		if clip.track_get_key_count(track) > 0:
			keyed[skeleton.find_bone(clip.track_get_path(track).get_subname(0))] = true
	expect_eq(keyed.keys(), range(skeleton.get_bone_count()), what + " keys every bone")
