@tool
extends "editor_case.gd"

const FOLDER := "res://addons/riposte/editor/scene/gizmos/"
const Front := preload(FOLDER + "front.gd")
const Patrol := preload(FOLDER + "patrol.gd")
const Regions := preload(FOLDER + "regions.gd")


func outline(body: Node, kind: StringName):
	return Regions.outlines(body).filter(func(it): return it.kind == kind)[0]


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
