extends Case
## The harness's own conveniences. That it fails what it should is shown by tests/harness/failing.

signal rang(times: int, who: String)

var _prepared := false


func before_each():
	await frames(2)
	_prepared = true


func test_waits_for_before_each():
	expect(_prepared)


func test_the_extension_is_loaded():
	expect(GDExtensionManager.is_extension_loaded("res://addons/riposte/riposte.gdextension"))


func test_compares_across_kindred_types():
	expect_eq(1, 1.0)
	expect_eq(&"sword", "sword")
	expect_eq(PackedStringArray(["a"]), [&"a"])
	expect_eq({"hits": [1, 2]}, {&"hits": [1.0, 2.0]})
	expect_ne(1, "1")
	expect_ne(null, self)
	expect_ne({"a": 1}, {"b": 1})
	expect_near(Vector2(1, 1), Vector2(1, 1.05), 0.1)


func test_records_signals():
	var rings := record(rang)
	rang.emit(2, "bell")
	expect_eq(rings, [[2, "bell"]])


func test_a_declared_error_passes():
	expect_error("on its second line")
	push_error("An error\non its second line")


func test_waits_in_game_time():
	var start := Engine.get_physics_frames()
	await seconds(2.0)
	expect_eq(Engine.get_physics_frames() - start, 120)
	await until(func(): return Engine.get_physics_frames() > start + 130)


func test_frees_what_was_added_or_owned():
	var node: Node = add(Node.new())
	expect(node.is_inside_tree())
	remove_child(node)
	own(Object.new())


func test_files_go_to_a_scratch_folder():
	expect(not FileAccess.file_exists("user://note.txt"), "nothing is left from an earlier run")
	expect_eq(FileAccess.get_file_as_string(write_file("note.txt", "é")), "é")
