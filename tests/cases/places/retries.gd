extends PlaceCase
## An encounter's enemies are as their scenes made them, at every attempt.

const MODEL := """[gd_scene format=3]
[sub_resource type="ViewportTexture" id="bar"]
viewport_path = NodePath("Viewport")
[sub_resource type="StandardMaterial3D" id="skin"]
resource_local_to_scene = true
albedo_texture = SubResource("bar")
[node name="Model" type="Node3D"]
[node name="Viewport" type="SubViewport" parent="."]
size = Vector2i(24, 8)
[node name="Mesh" type="MeshInstance3D" parent="."]
unique_name_in_owner = true
material_override = SubResource("skin")
"""
const GRUNT := """[gd_scene format=3]
[ext_resource type="PackedScene" path="user://model.tscn" id="model"]
[sub_resource type="GDScript" id="script"]
script/source = "extends Node3D\\n@export var lamp: Node\\n@export var posts: Array[Node]\\n"
[sub_resource type="Animation" id="idle"]
loop_mode = 1
tracks/0/type = "value"
tracks/0/path = NodePath("Model:position:y")
tracks/0/keys = {"times": PackedFloat32Array(0), "transitions": PackedFloat32Array(1), \
"update": 0, "values": [1.0]}
[sub_resource type="AnimationLibrary" id="clips"]
_data = {&"idle": SubResource("idle")}
[sub_resource type="AnimationNodeAnimation" id="state"]
animation = &"idle"
[sub_resource type="AnimationNodeStateMachine" id="machine"]
states/idle/node = SubResource("state")
[node name="Grunt" type="Node3D"]
script = SubResource("script")
[node name="Model" parent="." instance=ExtResource("model")]
[node name="Mesh" parent="Model" index="1"]
layers = 4
[node name="Tree" type="AnimationTree" parent="."]
libraries = {&"": SubResource("clips")}
tree_root = SubResource("machine")
[node name="Fighter" type="BattleFighter" parent="."]
max_health = %s
[node name="Brain" type="EnemyBrain" parent="."]
notice_range = 0.1
[editable path="Model"]
"""
const LEVEL := """[gd_scene format=3]
[ext_resource type="PackedScene" path="user://grunt.tscn" id="grunt"]
[node name="Site" type="Node3D"]
[node name="Lamp" type="Node3D" parent="."]
[node name="Fight" type="BattleEncounter" parent="."]
[node name="A" parent="." node_paths=PackedStringArray("lamp", "posts") \
instance=ExtResource("grunt")]
position = Vector3(30, 0, 0)
lamp = NodePath("../Lamp")
posts = [NodePath("../Lamp")]
[node name="B" parent="." instance=ExtResource("grunt")]
[connection signal="renamed" from="Lamp" to="A" method="set_visible" binds= [false]]
"""
const WAVE := """[gd_scene format=3]
[ext_resource type="PackedScene" path="user://grunt.tscn" id="grunt"]
[node name="Wave" type="Node3D"]
[node name="A" parent="." instance=ExtResource("grunt")]
position = Vector3(2, 0, 0)
[node name="B" parent="." instance=ExtResource("grunt")]
position = Vector3(0, 0, 3)
"""

var _usual_health: float


func before_each():
	super()
	_usual_health = own(BattleFighter.new()).max_health
	write_file("model.tscn", MODEL)
	write_file("grunt.tscn", GRUNT % _usual_health)


func _skin(enemy: BattleFighter) -> Material:
	return enemy.get_body().get_node("Model/%Mesh").material_override


func test_each_attempt_has_its_own_resources_clips_overrides_and_ties():
	var site: Node = load(write_file("level.tscn", LEVEL)).instantiate()
	var lamp := site.get_node("Lamp")
	arena.add_child(site)
	var encounter: BattleEncounter = site.get_node("Fight")
	for attempt in 3:
		run(0.2)
		var first: BattleFighter = encounter.get_enemies()[0]
		var body := first.get_body()
		expect_eq(
			encounter.get_enemies().map(func(it): return _skin(it).albedo_color.a), [1.0, 1.0]
		)
		_skin(first).albedo_color.a = 0.0
		expect_eq(_skin(encounter.get_enemies()[1]).albedo_color.a, 1.0)
		expect_eq(_skin(first).albedo_texture.get_size(), Vector2(24, 8))
		expect_eq([body.get_node("Model").position.y, body.get_node("Model/Mesh").layers], [1.0, 4])
		expect_eq(
			[body.lamp, body.posts, body.scene_file_path], [lamp, [lamp], "user://grunt.tscn"]
		)
		expect_eq(first.max_health, _usual_health, "set by hand to the class's default")
		lamp.name = "Lamp%d" % attempt
		expect(not body.visible)
		encounter.reset()
		await frames()


func test_scenes_are_waves_after_the_placed_ones():
	var player := add_player(Vector2(15, 0))
	var waves: Array[PackedScene] = [load(write_file("wave.tscn", WAVE)), load("user://grunt.tscn")]
	var encounter := add_place(
		"BattleEncounter", Vector2(20, 0), {"wave_scenes": waves}, [new_post(Vector2.ZERO)]
	)
	var spots := []
	encounter.enemy_entered.connect(func(it): spots.append(spot(it)))
	for attempt in 2:
		spots.clear()
		win(encounter)
		expect_eq(spots, [Vector2(20, 0), Vector2(22, 0), Vector2(20, 3), Vector2(20, 0)])
		expect_eq([encounter.get_wave_count(), encounter.get_enemy_total()], [3, 4])
		encounter.reset()
		await frames(2)
		expect_eq([arena.get_fighters(), encounter.get_parent().get_child_count()], [[player], 1])


func test_a_restore_brings_back_only_the_enemy_of_a_scene_that_is_gone():
	var waves: Array[PackedScene] = [load(write_file("wave.tscn", WAVE))]
	var encounter := add_place("BattleEncounter", Vector2(20, 0), {"wave_scenes": waves})
	run(0.1)
	var bytes := arena.snapshot()
	var kept: BattleFighter = encounter.get_enemies()[0]
	encounter.get_enemies()[1].get_body().free()
	arena.restore(bytes)
	run(0.1)
	expect_eq([arena.get_fighters().size(), encounter.get_enemies()[0]], [2, kept])
	expect_eq(encounter.get_enemies().map(spot), [Vector2(22, 0), Vector2(20, 3)])


func test_a_scene_with_no_enemy_is_named():
	expect_error('"user://model.tscn" has no node with an EnemyBrain')
	var waves: Array[PackedScene] = [null, load("user://model.tscn")]
	expect_eq(
		add_place("BattleEncounter", Vector2.ZERO, {"wave_scenes": waves}).get_wave_count(), 0
	)


func test_copies_refer_to_each_other_and_belong_to_their_level():
	var script := "extends Node3D\n@export var leader: Node\n@export var band: Array[Node]\n"
	write_file("guard.gd", script + "func _init():\n\tadd_child(Marker3D.new())\n")
	var text := """[gd_scene format=3]
[ext_resource type="Script" path="user://guard.gd" id="1"]
[node name="Camp" type="Node3D"]
[node name="Fight" type="BattleEncounter" parent="."]
[node name="Guard" type="Node3D" parent="." node_paths=PackedStringArray("leader", "band")]
script = ExtResource("1")
leader = NodePath("../Boss")
band = [NodePath("../Fight"), NodePath("../Boss/Brain")]
[node name="Brain" type="EnemyBrain" parent="Guard"]
[node name="Boss" type="Node3D" parent="."]
unique_name_in_owner = true
[node name="Brain" type="EnemyBrain" parent="Boss"]
"""
	var camp: Node = add(load(write_file("camp.tscn", text)).instantiate(), arena)
	var fight: BattleEncounter = camp.get_node("Fight")
	for attempt in 2:
		run(0.2)
		var guard: Node = fight.get_enemies()[0].get_body()
		var boss: Node = fight.get_enemies()[1].get_body()
		expect_eq([guard.leader, guard.band], [boss, [fight, boss.get_node("Brain")]])
		expect_eq([guard.owner, camp.get_node("%Boss")], [camp, boss])
		expect_eq(guard.find_children("*", "Marker3D", false, false).size(), 1)
		fight.reset()
