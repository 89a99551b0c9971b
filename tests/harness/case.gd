class_name Case
extends Node
## The base of every file under tests/cases. Each [code]func test_*[/code] gets a new instance,
## in the tree, and may await. Expectations return whether they held, and the test goes on.

## Real seconds that a test may take. Change it in [code]_init[/code].
var timeout_seconds := 60.0
## How many expectations the test has made. With none, it fails.
var expectations := 0

var _owned: Array = []


## Tells the Rust side something, on the stream that errors use so that the order holds.
static func report(word: String, value: Variant) -> void:
	printerr("@case %s %s" % [word, JSON.stringify(value)])


## Runs before each test, and may await.
func before_each() -> void:
	pass


## Runs after each test, and may await.
func after_each() -> void:
	pass


func expect(condition: bool, what := "") -> bool:
	return _judge(condition, "expected true", what)


## Like [code]==[/code], but it looks into arrays and dictionaries, typed or packed alike,
## and values of unrelated types are unequal instead of a script error.
func expect_eq(actual: Variant, expected: Variant, what := "") -> bool:
	return _compare(_same(actual, expected), actual, "", expected, what)


func expect_ne(actual: Variant, unwanted: Variant, what := "") -> bool:
	return _compare(not _same(actual, unwanted), actual, "anything but ", unwanted, what)


## For numbers and vectors.
func expect_near(actual: Variant, expected: Variant, tolerance := 0.001, what := "") -> bool:
	var gap: Variant = actual - expected
	var distance: float = absf(gap) if gap is float or gap is int else gap.length()
	return _compare(distance <= tolerance, actual, "within %s of " % tolerance, expected, what)


func expect_gt(actual: Variant, bound: Variant, what := "") -> bool:
	return _compare(actual > bound, actual, "more than ", bound, what)


func expect_lt(actual: Variant, bound: Variant, what := "") -> bool:
	return _compare(actual < bound, actual, "less than ", bound, what)


## For an array's element, a dictionary's key or a part of a text.
func expect_has(whole: Variant, part: Variant, what := "") -> bool:
	return _compare(part in whole, whole, "something that holds ", part, what)


## Declares that an error or warning holding [param text] is logged during this test, once or
## more. Any other fails it. A panic, a script error or a leak cannot be declared.
func expect_error(text: String) -> void:
	if _judge(not text.is_empty(), "expect_error needs some of the error's text", ""):
		report("declared", text)


func fail(why: String) -> void:
	_judge(false, why, "")


## Puts [param node] in the tree, under [param parent] or the case, and frees it after the test.
func add(node: Node, parent: Node = null) -> Variant:
	(parent if parent else self).add_child(own(node))
	return node


## Frees [param object] after the test, if it still lives, without putting it in the tree.
func own(object: Object) -> Variant:
	_owned.append(object)
	return object


## Returns an array that gains the arguments, as an array, each time [param source] is emitted.
func record(source: Signal) -> Array:
	var emissions := []
	source.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


## Waits for [param count] physics frames, of which there are 60 in a second of game time.
func frames(count := 1) -> void:
	for frame: int in count:
		await (Engine.get_main_loop() as SceneTree).physics_frame


## Waits for game time, which passes as fast as the machine allows.
func seconds(duration: float) -> void:
	await frames(ceili(duration * Engine.physics_ticks_per_second))


## Waits until [param condition] returns true, and fails after [param limit] seconds of game time.
func until(condition: Callable, limit := 5.0, what := "") -> bool:
	var frames_left := ceili(limit * Engine.physics_ticks_per_second)
	var met: bool = condition.call()
	while not met and frames_left > 0:
		frames_left -= 1
		await frames()
		met = condition.call()
	return _judge(met, "still false after %s s" % limit, what)


## Writes text or bytes to a scratch file and returns its path.
func write_file(file_name: String, contents: Variant) -> String:
	var path := "user://".path_join(file_name)
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_buffer(contents if contents is PackedByteArray else str(contents).to_utf8_buffer())
	return path


func free_owned() -> void:
	while not _owned.is_empty():
		var object: Variant = _owned.pop_back()
		if is_instance_valid(object) and object is not RefCounted:
			object.free()


func _compare(held: bool, actual: Variant, relation: String, other: Variant, what: String) -> bool:
	var why := "" if held else "expected %s%s, got %s" % [relation, _show(other), _show(actual)]
	return _judge(held, why, what)


func _judge(held: bool, why: String, what: String) -> bool:
	expectations += 1
	if not held:
		report("failure", "%s%s%s" % [_caller(), what + ": " if what else "", why])
	return held


func _caller() -> String:
	var trace: ScriptBacktrace = Engine.capture_script_backtraces()[0]
	for frame: int in trace.get_frame_count():
		var file := trace.get_frame_file(frame)
		if file not in ["res://harness/case.gd", "res://harness/runner.gd"]:
			return "tests/%s:%d: " % [file.trim_prefix("res://"), trace.get_frame_line(frame)]
	return ""


static func _show(value: Variant) -> String:
	return '"%s"' % value if value is String or value is StringName else str(value)


static func _same(left: Variant, right: Variant) -> bool:
	if _family(left) != _family(right):
		return false
	if _family(left) not in [TYPE_ARRAY, TYPE_DICTIONARY]:
		return left == right
	if left.size() != right.size():
		return false
	for key: Variant in left.keys() if left is Dictionary else range(left.size()):
		if (right is Dictionary and key not in right) or not _same(left[key], right[key]):
			return false
	return true


## Types that can be compared with each other share a family.
static func _family(value: Variant) -> int:
	var alike := {TYPE_INT: TYPE_FLOAT, TYPE_STRING_NAME: TYPE_STRING, TYPE_NIL: TYPE_OBJECT}
	return TYPE_ARRAY if typeof(value) >= TYPE_ARRAY else alike.get(typeof(value), typeof(value))
