extends PlaceCase
## Random calls and changes of the tree, among encounters and an adventure. Rewards equal real
## victories, and saved progress never goes down.

const SAVE := "user://rearranging/save.ron"
const ROOMS := 12
const ENEMIES := 3
const ROOM := """
[node name="Room{n}" type="Node3D" parent="."]
position = Vector3({x}, 0, 0)
[node name="Fight" type="BattleEncounter" parent="Room{n}"]
save_id = &"room{n}"
wave_delay = 0.1
seals = {seals}
reward_items = {"coin": 100}
[node name="Chest" type="Node3D" parent="Room{n}"]
[node name="Pickup" type="BattlePickup" parent="Room{n}/Chest"]
items = {"coin": 1}
[node name="A" parent="Room{n}" instance=ExtResource("1")]
[node name="Later" type="Node3D" parent="Room{n}"]
[node name="B" parent="Room{n}/Later" instance=ExtResource("1")]
[node name="C" parent="Room{n}/Later" instance=ExtResource("1")]
"""
## A boar drops no coins.
const ENEMY := """[gd_scene format=3]
[node name="Enemy" type="Node3D"]
[node name="Brain" type="EnemyBrain" parent="."]
archetype = &"wild_boar"
"""

var _dice := RandomNumberGenerator.new()
var _scene: PackedScene
var _level: Node
var _hero: BattleFighter
var _book: ComboBook
var _bag: BattleAdventure
## What is out of the tree, with the parent that it had.
var _away := []
## The rooms whose every enemy died in one attempt.
var _won := {}
var _rewards := 0
var _saved := {"coins": 0, "done": []}


func _init():
	timeout_seconds = 240.0


func _pick(choices: Array) -> Variant:
	return choices[_dice.randi() % choices.size()] if choices else null


func _fights() -> Array:
	return _level.find_children("Fight", "BattleEncounter", true, false)


func _watch(fight: BattleEncounter):
	var dead := {}
	var id := fight.save_id
	var on_death := func(enemy_id: int):
		dead[enemy_id] = true
		if dead.size() == ENEMIES:
			_won[id] = true
	fight.enemy_entered.connect(func(it): it.died.connect(on_death.bind(it.get_instance_id())))
	fight.failed.connect(func(): dead.clear())
	fight.rewarded.connect(func(_fighters): _rewards += 1)


func _change_scene(scene: PackedScene):
	for entry in _away:
		if is_instance_valid(entry[0]):
			entry[0].free()
	_away.clear()
	if is_instance_valid(_level):
		_level.free()
	_level = scene.instantiate()
	_level.name = "Level%d" % _dice.randi()
	_fights().map(_watch)
	arena.add_child(_level)


func _some_part() -> Node:
	var fights := _fights()
	var fight: BattleEncounter = _pick(
		fights.filter(func(it): return it.is_member(_hero)) + [_pick(fights)]
	)
	var parts := [_level, _hero.get_body(), _hero]
	if fight:
		parts += [fight, fight.get_parent(), fight.get_parent().get_node_or_null("Later")]
		for enemy in fight.get_enemies():
			parts += [enemy.get_body(), enemy.get_brain()]
	return _pick(parts.filter(func(it): return it != null and it.is_inside_tree()))


func _rearrange(part: Node):
	var is_body := part is Node3D and part != _level
	match _dice.randi() % 16:
		0, 1, 2:
			part.process_mode = _pick([PROCESS_MODE_DISABLED, PROCESS_MODE_PAUSABLE])
			get_tree().paused = _dice.randf() < 0.3
		3, 4, 5:
			if is_body:
				_away.append([part, part.get_parent()])
				part.get_parent().remove_child(part)
		6, 7:
			if is_body and (part == _hero.get_body() or part.has_node("Brain")):
				part.reparent(arena if part == _hero.get_body() else _level)
		8:
			if part.name == &"Later" or part.has_node("Fight"):
				part.free()
		9:
			var packed := PackedScene.new()
			if _away.is_empty() and packed.pack(_level) == OK:
				_change_scene(_scene if _dice.randf() < 0.5 else _without_chests(packed))
		_:
			_wake()


## A level packed in play has no file, so its chests are other chests.
func _without_chests(packed: PackedScene) -> PackedScene:
	var level := packed.instantiate()
	level.find_children("Chest").map(func(it): it.free())
	packed.pack(level)
	level.free()
	return packed


func _wake():
	get_tree().paused = false
	for entry in _away:
		if is_instance_valid(entry[0]) and is_instance_valid(entry[1]):
			entry[1].add_child(entry[0])
		elif is_instance_valid(entry[0]):
			_level.add_child(entry[0])
	_away.clear()
	for node in arena.find_children("*", "", true, false):
		if not node.is_queued_for_deletion():
			node.process_mode = PROCESS_MODE_INHERIT


func _play():
	var fight: BattleEncounter = _pick(_fights())
	var foes := arena.get_fighters().filter(func(it): return it != _hero)
	var near := foes.filter(func(it): return it.get_brain().get_current_target() != null)
	match _dice.randi() % 24:
		0:
			if fight and fight.is_inside_tree():
				_hero.get_body().position = fight.get_parent().position
		1:
			_hero.health = _pick([0.0, 50.0, 50.0, 50.0, 50.0, 50.0])
		2:
			_book.load_progress(SAVE)
		3, 4, 5, 6:
			if near:
				_pick(near).health = 0.0
		_:
			_hero.tap(_dice.randi() % 5)


func _check_the_save():
	var text := FileAccess.get_file_as_string(SAVE)
	var coins := RegEx.create_from_string('"coin": (\\d+)').search(text)
	var done := RegEx.create_from_string("done: \\[[^\\]]*").search(text)
	var rooms := RegEx.create_from_string("room\\d+").search_all(done.get_string() if done else "")
	var now := {"coins": int(coins.get_string(1)) if coins else 0}
	now.done = rooms.map(func(it): return StringName(it.get_string()))
	expect(
		now.coins >= _saved.coins and _saved.done.all(func(it): return it in now.done),
		"%s after %s" % [now, _saved]
	)
	expect(_won.has_all(now.done), "%s are saved, and %s were won" % [now.done, _won.keys()])
	expect(now.coins % 100 <= ROOMS and now.coins / 100 <= _won.size(), "%d coins" % now.coins)
	_saved = now


func test_rewards_equal_victories_and_the_save_never_goes_down():
	process_mode = PROCESS_MODE_ALWAYS
	var text := '[gd_scene format=3]\n[ext_resource type="PackedScene" path="%s" id="1"]\n'
	text = text % write_file("enemy.tscn", ENEMY) + '[node name="Level" type="Node3D"]'
	for number in ROOMS:
		text += ROOM.format({"n": number, "x": number * 80, "seals": number % 2 == 0})
	_scene = load(write_file("rooms.tscn", text))
	for attempt in 4:
		_dice.seed = int(OS.get_environment("RIPOSTE_SEED")) + attempt
		await _run_once()


func _run_once():
	DirAccess.remove_absolute(SAVE)
	_won.clear()
	_rewards = 0
	_saved = {"coins": 0, "done": []}
	_book = ComboBook.new()
	_bag = BattleAdventure.new()
	_hero = add_fighter(Vector2(-40, 0), 0, [_book, _bag])
	_book.save_progress(SAVE)
	_book.progress_changed.connect(_book.save_progress.bind(SAVE))
	_change_scene(_scene)
	for turn in 1500:
		_play()
		var part := _some_part() if _dice.randf() < 0.15 else null
		if part:
			_rearrange(part)
		elif _dice.randf() < 0.05:
			_wake()
		arena.advance(0.1)
		if turn % 3 == 0:
			await frames()
			_check_the_save()
	_wake()
	run(0.5)
	expect_gt(_rewards, 2)
	expect_eq([_bag.get_count(&"coin") / 100, _saved.done.size() <= _rewards], [_rewards, true])
	expect(_rewards <= _won.size(), "%d rewards for %d victories" % [_rewards, _won.size()])
	_hero.get_body().free()
	_level.free()
