@tool
extends "editor_case.gd"

const FOLDER := "res://addons/riposte/editor/scene/gizmos/"
const Front := preload(FOLDER + "front.gd")
const Gizmo3D := preload(FOLDER + "gizmo_3d.gd")
const Patrol := preload(FOLDER + "patrol.gd")
const Regions := preload(FOLDER + "regions.gd")


func outline(body: Node, kind: StringName):
	return Regions.outlines(body).filter(func(it): return it.kind == kind)[0]


func bounds(points: PackedVector2Array) -> Rect2:
	return Array(points).reduce(func(box, at): return box.expand(at), Rect2(points[0], Vector2()))


func side_on_arena() -> Node:
	var arena := attach(&"BattleArena")
	edit(arena, &"view", BattleArena.VIEW_SIDE_ON)
	return arena


func test_side_on_a_body_and_its_swings_stand_on_its_soles():
	await open_new("res://upright.tscn", "Node2D")
	var body := attach(&"CharacterBody2D", side_on_arena())
	var collision := attach(&"CollisionShape2D", body)
	collision.shape = RectangleShape2D.new()
	collision.shape.size = Vector2(32, 64)
	for type in [&"BattleFighter", &"ComboBook", &"ComboTracker"]:
		attach(type, body)
	body.get_node("BattleFighter").radius = 0.5
	await select(body)
	expect_eq(bounds(outline(body, &"radius").points), Rect2(-0.5, -1, 1, 2))
	var level := bounds(outline(body, &"reach").points)
	expect_eq([level.position, level.size.y], [Vector2(0, -1), 2.0])
	for move in [["up_slash", -1.0], ["down_slash", 1.0]]:
		var swing = Regions.outlines(body).filter(func(it): return move[0] in it.label)[0]
		expect_gt(bounds(swing.points).get_center().y * move[1], 0.5, move[0])


func test_side_on_3d_outlines_face_the_camera_and_are_mirrored():
	await open_new("res://upright_3d.tscn", "Node3D")
	var arena := side_on_arena()
	var body := attach(&"Node3D", arena)
	edit(attach(&"EnemyBrain", body), &"sight_degrees", 60.0)
	await select(body)
	var sight := bounds(outline(body, &"notices").points)
	expect_near(sight.size.y, sight.size.x * 2.0, 0.01, "it sees all that is ahead")
	for side in [1.0, -1.0]:
		body.rotation.y = -side * PI / 2.0
		var sheet: Transform3D = body.global_transform * Gizmo3D.sheet_of(body)
		expect_near(sheet * Vector3(2, -1, 0), Vector3(2 * side, 1, 0), 0.05)
	var site := attach(&"Node3D", arena)
	edit(attach(&"BattleHazard", site), &"size", Vector2(4, 1))
	expect_eq(bounds(outline(site, &"hazard").points).size, Vector2(4, 1))
	site.rotation.z = PI / 2.0
	var slope: Transform3D = site.global_transform * Gizmo3D.sheet_of(site)
	expect_near(slope * Vector3(2, 0, 0), Vector3(0, 2, 0), 0.05)


func test_senses_have_their_own_labels_and_sight_may_be_a_cone():
	await open_new("res://senses.tscn", "Node2D")
	var body := attach(&"Node2D")
	var brain := attach(&"EnemyBrain", body)
	await select(body)
	expect(Vector2.ZERO not in outline(body, &"notices").points)
	for kind in [&"hears", &"alarms"]:
		expect_has(outline(body, kind).label, kind)
		expect_gt(outline(body, kind).label_at.distance_to(outline(body, &"notices").label_at), 1.0)
	edit(brain, &"sight_degrees", 90.0)
	var cone = outline(body, &"notices")
	expect_has(cone.points, Vector2.ZERO)
	expect_near(cone.points[0].angle(), -PI / 4.0)
	expect_near(cone.label_at.angle(), PI / 4.0)


func test_the_scale_is_the_arenas_or_else_the_projects():
	await open_new("res://scales.tscn", "Node2D")
	set_world(BattleArena.VIEW_TOP_DOWN, 16.0)
	expect_eq(Regions.pixels_per_meter(scene), 16.0)
	expect_eq(Regions.pixels_per_meter(attach(&"Node2D", attach(&"BattleArena"))), 32.0)
	set_world(BattleArena.VIEW_TOP_DOWN, 32.0)


func test_a_patrol_shows_while_it_or_its_enemy_is_selected():
	await open_new("res://patrols.tscn", "Node3D")
	var body := attach(&"Node3D")
	var brain := attach(&"EnemyBrain", body)
	var round := attach(&"Node3D")
	round.position = Vector3.UP
	for at in [Vector3.LEFT, Vector3.RIGHT]:
		attach(&"Marker3D", round).position = at
	edit(brain, &"patrol", round)
	await select(scene)
	expect_eq(Patrol.new(body).line, [])
	for selected in [brain, round.get_child(0)]:
		await select(selected)
		expect_eq(Patrol.new(body).line, [Vector3(-1, 1, 0), Vector3(1, 1, 0), Vector3(-1, 1, 0)])
	var path := attach(&"Path3D")
	path.curve = Curve3D.new()
	for at in [Vector3.ZERO, Vector3.RIGHT, Vector3.BACK]:
		path.curve.add_point(at)
	edit(brain, &"patrol", path)
	await select(body)
	expect_eq(Patrol.new(body).stops, [Vector3.ZERO, Vector3.BACK])
	expect_has(Patrol.new(body).line, Vector3.RIGHT)


func test_a_figure_faces_as_its_skeleton_does_unless_front_is_set():
	await open_new("res://fronts.tscn", "Node3D")
	var body := attach(&"Node3D")
	var fighter := attach(&"BattleFighter", body)
	expect(not Front.is_reversed(body, fighter))
	var skeleton := attach(&"Skeleton3D", body)
	skeleton.set_bone_rest(skeleton.add_bone("hand.L"), Transform3D(Basis(), Vector3.RIGHT))
	expect(Front.is_reversed(body, fighter))
	skeleton.rotate_y(PI)
	expect(not Front.is_reversed(body, fighter))
	fighter.front = Front.BACK
	expect(Front.is_reversed(body, fighter))
