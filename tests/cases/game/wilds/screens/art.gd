extends OutfitCase
## The art covers the data.

const FOES := [
	"rabbit",
	"wild_boar",
	"direwolf",
	"bandit",
	"archer",
	"shield_bearer",
	"gatewarden",
	"cinder_king",
]


func expect_clips(figure: WildsFigure, clips: Array) -> void:
	var player: AnimationPlayer = figure.get_node("AnimationPlayer")
	for clip in clips:
		for way in ["down", "up", "left", "right"]:
			expect(
				player.has_animation("%s_%s" % [clip, way]), "%s: %s" % [figure.get_parent(), clip]
			)


func test_every_item_and_skill_has_an_icon():
	adventure.data_path = "res://scenes/wilds/wilds.ron"
	var entries := adventure.get_all_items() + adventure.get_skills() + adventure.get_recipes()
	expect_gt(entries.size(), 90)
	for entry in entries:
		expect(WildsIcons.has(entry.icon), entry.id)


func test_every_foe_has_its_clips_four_ways():
	fighter.immortal = true
	arena.max_attackers = FOES.size()
	var starts := {}
	for archetype in FOES:
		var foe := add_foe(archetype, Vector2.from_angle(starts.size() * 0.78) * 70.0)
		starts[foe] = record(foe.fighter.move_started)
	await seconds(10.0)
	for foe in starts:
		expect_gt(starts[foe].size(), 0, foe.name)
		var moves: Array = starts[foe].map(func(start): return foe.fighter.get_move(start[0]).clip)
		expect_clips(foe.figure, moves + ["idle", "run", "flinch", "knockdown", "death"])


func test_the_hero_swings_each_way_with_a_picture_of_its_own():
	var sprite: Sprite2D = hero.get_node("Figure/Sprite")
	var pictures := {}
	for weapon in [&"axe", &"spear"]:
		fighter.weapon = weapon
		for way in [Vector2.DOWN, Vector2.UP, Vector2.LEFT, Vector2.RIGHT]:
			fighter.facing = way
			fighter.tap(ComboTracker.LIGHT_KEY)
			await until(func(): return fighter.get_timeline().get("phase") == &"active", 1.0)
			await frames(1)
			pictures[[sprite.frame, sprite.flip_h]] = true
			expect_eq(sprite.flip_h, way == Vector2.LEFT)
			await until(func(): return fighter.get_state() == &"idle", 2.0)
			HudPart.tracker_of(fighter).break_string()
	expect_eq(pictures.size(), 8)


func test_a_gate_blocks_until_it_is_opened():
	var gate: WildsProp = load("res://scenes/wilds/props/gate.tscn").instantiate()
	gate.position = hero.position + Vector2(0, -30)
	arena.add_child(gate)
	var foe := add_foe("bandit", Vector2(0, -60))
	await frames(2)
	expect(foe.test_move(Transform2D(0.0, gate.position + Vector2(0, -30)), Vector2(0, 40)))
	gate.turn_on()
	await frames(2)
	expect(not foe.test_move(Transform2D(0.0, gate.position + Vector2(0, -30)), Vector2(0, 40)))
