extends FightCase
## Long runs: random calls, and an hour of spawning.

const CLASSES := [
	"BattleArena",
	"BattleFighter",
	"EnemyBrain",
	"ComboBook",
	"ComboTracker",
	"BattleEffects",
	"BattleShape2D",
	"BattleShape3D"
]
const PLACES := [
	"BattleEncounter", "BattleSwarm", "BattleHazard", "BattleProp", "BattleShrine", "BattleRespawn"
]
const PLACE_IDS := ["", "nope", "gloom_swarm", "fire", "spike_trap", "lowlands", "inn_room", "a"]
const TACTICS := ["BattleLockOn", "BattleReactions", "BattleArmor"]
const TACTIC_IDS := [
	"", "nope", "mystic", "shade", "storm_beam", "fireball", "rally", "fire", "dodge", "counter"
]
const IDS := [
	"",
	"nope",
	"sword",
	"axe",
	"archery",
	"spear",
	"bow",
	"bleed",
	"chain",
	"launch",
	"sunder",
	"mark",
	"bandit",
	"warlord",
	"wild_boar",
	"captain",
	"archer",
	"slash",
	"heavy",
	"rising_strike",
	"flinch",
	"L L H",
	"雷"
]
const FLOATS := [0.0, 0.016, 0.016, 0.1, 0.3, 0.5, 1.0, 1.0, 2.0, 40.0, 500.0, -1.0, NAN, INF, 1e30]
const INTS := [0, 0, 1, 1, 2, 3, 4, 9, -1, 1 << 62]

var _dice := RandomNumberGenerator.new()
var _classes := CLASSES
var _ids := IDS
var _nodes := []
var _members := {}
var _calls := 0
var _depth := 0
var _signals := 0


func _init():
	timeout_seconds = 300.0


func _pick(choices: Array) -> Variant:
	return choices[_dice.randi() % choices.size()]


func _living(type := "Node") -> Node:
	for attempt in 30:
		var node = _pick(_nodes)
		if is_instance_valid(node) and node.is_class(type):
			return node
	return null


func _value(about: Dictionary) -> Variant:
	var paths := ["", "user://fuzz/save.ron", "user://fuzz/rules.ron", "user://fuzz", "uid://none"]
	var scenes := [[null] as Array[PackedScene], [PackedScene.new()] as Array[PackedScene]]
	var point = _pick([Vector2.ONE, Vector3.ONE]) * _pick(FLOATS)
	var values := {
		TYPE_BOOL: [true, true, false],
		TYPE_INT: INTS,
		TYPE_FLOAT:
		(
			FLOATS
			if about.name != "seconds"
			else FLOATS.filter(func(it): return it != 500.0 and it != 40.0)
		),
		TYPE_STRING: paths if "path" in about.name else _ids,
		TYPE_STRING_NAME: _ids,
		TYPE_NODE_PATH: [^"", ^"..", ^"nope"],
		TYPE_PACKED_STRING_ARRAY: [PackedStringArray(), PackedStringArray([_pick(_ids)])],
		TYPE_PACKED_BYTE_ARRAY: [PackedByteArray(), PackedByteArray([1, 2, 3])],
		TYPE_PACKED_FLOAT64_ARRAY: [PackedFloat64Array(), PackedFloat64Array([_pick(FLOATS)])],
		TYPE_DICTIONARY: [{}, {_pick(_ids): _pick(INTS)}],
		TYPE_VECTOR2: [Vector2(_pick(FLOATS), _pick(FLOATS)), Vector2.LEFT, Vector2.DOWN],
		TYPE_ARRAY:
		[[&"nope"] as Array[StringName]] if about.hint_string != "PackedScene" else scenes,
		TYPE_OBJECT: [_living(about.class_name), null],
		TYPE_NIL:
		[_living("BattleFighter"), _living("BattleFighter"), _pick(_nodes), null, 3, point],
	}
	return _pick(values[about.type])


func _call_something():
	var node := _living(_pick(_classes))
	if node == null:
		return
	var method: Dictionary = _pick(_members[node.get_class()])
	_calls += 1
	node.callv(method.name, method.args.map(_value))


func _on_signal(..._arguments):
	_signals += 1
	if _depth < 3 and _dice.randf() < 0.2:
		_depth += 1
		_call_something()
		_depth -= 1


func _make(type: String) -> Node:
	var node: Node = ClassDB.instantiate(type)
	for source in ClassDB.class_get_signal_list(type, true):
		node.connect(source.name, _on_signal)
	_nodes.append(node)
	return node


func _rearrange():
	var node := _living()
	var parent := _living("BattleArena" if _dice.randf() < 0.5 else "Node")
	parent = parent if parent != null else arena
	match _dice.randi() % 8 if node != null else 0:
		0, 1, 2:
			flat = _dice.randf() < 0.3
			var parts := _classes.filter(func(_type): return _dice.randf() < 0.6).map(_make)
			_nodes.append(new_body(Vector2(_dice.randf(), _dice.randf()) * 5.0, parts))
			(parent if parent is BattleArena else arena).add_child(_nodes.back())
		3, 4:
			node.free()
		5:
			node.process_mode = _pick([Node.PROCESS_MODE_DISABLED, Node.PROCESS_MODE_INHERIT])
		_:
			if node.get_parent() != null:
				node.get_parent().remove_child(node)
			if node != parent and not node.is_ancestor_of(parent) and _dice.randf() < 0.8:
				parent.add_child(node)
	while _nodes.size() > 80:
		_free(_nodes.pop_front())


func _free(node):
	if is_instance_valid(node):
		node.free()


func test_a_hundred_thousand_random_calls():
	_call_at_random(100_000)
	expect_gt(_signals, 10_000)
	expect_eq(arena.get_fighters(), [])


func test_random_calls_among_places():
	_classes = PLACES + ["BattleArena", "BattleFighter", "EnemyBrain", "ComboBook"]
	_ids = PLACE_IDS
	_call_at_random(10_000)
	expect_gt(_signals, 1_000)
	await frames(2)
	expect_eq(arena.get_fighters(), [])


func test_random_calls_among_tactics():
	_classes = TACTICS + ["BattleArena", "BattleFighter", "EnemyBrain", "ComboBook"]
	_ids = TACTIC_IDS
	_call_at_random(20_000)
	expect_gt(_signals, 2_000)
	expect_eq([arena.get_fighters(), arena.is_waiting()], [[], false])


func test_random_calls_among_adventures():
	_classes = ["BattleAdventure", "BattlePickup", "BattleArena", "BattleFighter", "ComboBook"]
	_ids = ["", "nope", "wood_axe", "ember_axe", "bomb", "might_tonic", "weapon", "rabbit"]
	_call_at_random(10_000)
	expect_gt(_signals, 1_000)
	await frames(2)
	expect_eq(arena.get_fighters(), [])


func _call_at_random(calls: int):
	for type in _classes:
		expect_error(type + ".")
		var methods := ClassDB.class_get_method_list(type, true)
		_members[type] = methods.filter(
			func(it): return not it.name.begins_with("_") and it.name != "get_default"
		)
	DirAccess.make_dir_recursive_absolute("user://fuzz")
	write_file("fuzz/rules.ron", '(combos: [], tuning: (buffer: 1), enemies: [(id: "bandit")])')
	_dice.seed = int(OS.get_environment("RIPOSTE_SEED"))
	_nodes = [null]
	while _calls < calls:
		_call_something()
		if _dice.randf() < 0.03:
			_rearrange()
		if _dice.randf() < 0.05:
			arena.advance(0.1)
	_depth = 3
	_nodes.map(_free)


## Godot's own count misses Rust's allocations, so the system's is added where it can be read.
func _memory() -> int:
	var status := FileAccess.open("/proc/self/statm", FileAccess.READ)
	var resident := int(status.get_line().split(" ")[1]) * 4096 if status != null else 0
	return OS.get_static_memory_usage() + resident


func test_an_hour_of_spawning_holds_memory_flat():
	var player := add_player()
	player.immortal = true
	player.style = &"archery"
	var kinds := [&"bandit", &"archer", &"direwolf", &"captain", &"wild_boar"]
	var living := []
	var settled := []
	for second in 3600:
		var brain := add_enemy(kinds[second % 5], spot(player) + Vector2(3, second % 3))
		effects.apply(&"bleed", player, brain.get_fighter(), 10.0)
		living.append(brain.get_parent())
		if living.size() > 3:
			living.pop_front().free()
		player.tap([L, L, H][second % 3])
		arena.advance(1.0)
		if second == 600:
			settled = [_memory(), Performance.get_monitor(Performance.OBJECT_COUNT)]
	expect_gt(player.tracker.book.get_experience(&"archery"), 1000)
	expect_eq(Performance.get_monitor(Performance.OBJECT_COUNT), settled[1])
	expect_lt(_memory() - settled[0], 256 * 1024)
