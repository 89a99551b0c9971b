extends FightCase
## Typed GDScript hands over its arguments unchecked, where `callv` has gdext convert them first.
## A panic on that path would end a game in a browser.

const CALL := """extends RefCounted
%s
func run(it: %s) -> void:
	it.%s(%s)
"""
const ODD := {
	TYPE_INT: [1 << 32, -(1 << 62), -1],
	TYPE_FLOAT: [NAN, -INF, 1e300],
	TYPE_STRING: ["res://", "user://..", "uid://"],
	TYPE_ARRAY: [[], [1], [null]],
	TYPE_DICTIONARY: [{1: null}, {"a": {}}, {"a": NAN}],
	TYPE_VECTOR2: [Vector2(NAN, INF)],
}


func _init():
	timeout_seconds = 200.0


func _declare(place: int, about: Dictionary) -> String:
	var type := type_string(about.type) if about.type != TYPE_NIL else "Variant"
	if about.type == TYPE_OBJECT and about.class_name != &"":
		type = about.class_name
	elif about.type == TYPE_ARRAY and about.hint_string != "":
		type = "Array[%s]" % about.hint_string
	return "var a%d: %s" % [place, type]


func _compile(type: String, method: Dictionary) -> RefCounted:
	var places := range(method.args.size())
	var members := "\n".join(places.map(func(it): return _declare(it, method.args[it])))
	var names := ", ".join(places.map(func(it): return "a%d" % it))
	var script := GDScript.new()
	script.source_code = CALL % [members, type, method.name, names]
	script.reload()
	return script.new()


## Makes the call with each odd value in each place, and returns how many calls that was.
func _call_oddly(node: Object, method: Dictionary) -> int:
	var calls := 0
	for place: int in method.args.size():
		var about: Dictionary = method.args[place]
		var caller := _compile(node.get_class(), method)
		if about.type == TYPE_NIL or ClassDB.is_parent_class(about.class_name, "Node"):
			var doomed: Node = _make(about.class_name)
			caller.set("a%d" % place, doomed)
			doomed.free()
			caller.run(node)
			caller.set("a%d" % place, null)
			calls += 1
		elif about.type == TYPE_ARRAY and about.hint_string != "":
			caller.get("a%d" % place).resize(1)
		caller.run(node)
		for value in ODD.get(about.type, []):
			caller.set("a%d" % place, value)
			caller.run(node)
			calls += 1
	return calls


func _classes() -> Array:
	var all := Array(ClassDB.get_inheriters_from_class("Node"))
	return all.filter(func(it): return ClassDB.class_get_api_type(it) == ClassDB.API_EXTENSION)


func _make(type: StringName) -> Node:
	return ClassDB.instantiate(type if type else &"BattleFighter")


func test_no_argument_of_the_right_type_makes_a_panic():
	expect_error("ERROR")
	var calls := 0
	for type in _classes():
		for method in ClassDB.class_get_method_list(type, true):
			if method.name.begins_with("_"):
				continue
			var node := _make(type)
			var body := new_body(Vector2.ZERO, [node])
			arena.add_child(body)
			calls += _call_oddly(node, method)
			body.free()
	expect_gt(calls, 500)


func test_a_setter_takes_a_node_and_refuses_a_freed_one():
	expect_error("the target has been freed")
	var brain := add_enemy(&"bandit", Vector2(3, 0))
	var player := add_player()
	var doomed := Node3D.new()
	doomed.free()
	brain.set_target(player)
	brain.set_target(doomed)
	expect_eq(brain.target, player)
	brain.set_target(null)
	expect_eq(brain.target, null)
