extends Case
## A call from another thread on a node in the tree works, or gets one clear error.

const BusyLevel := preload("res://harness/busy_level.gd")
const ADVICE := "must be called on the main thread"


class Errors:
	extends Logger

	var texts := []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
		texts.append(code + rationale)


class Pusher:
	extends Node3D

	var fighter := BattleFighter.new()

	func _init():
		add_child(fighter)

	func _physics_process(_delta):
		fighter.set_deferred(&"move_direction", Vector2.RIGHT)


func _on_a_thread(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


## One that the main thread would not refuse, where that is easy to find.
func _argument(about: Dictionary, busy: BusyLevel) -> Variant:
	if "path" in about.name:
		return "user://threads.ron"
	if about.type == TYPE_ARRAY:
		var scenes: Array[PackedScene] = []
		var names: Array[StringName] = []
		return [names, scenes][int("scenes" in about.name)]
	var ids := {"style": &"axe", "effect": &"bleed", "move_id": &"heavy", "stat": &"speed"}
	var usual := {TYPE_NIL: busy.hero, TYPE_OBJECT: null, TYPE_INT: 1, TYPE_FLOAT: 1.0}
	return ids.get(about.name, usual.get(about.type, type_convert(null, about.type)))


func test_every_method_works_or_logs_one_error():
	var busy := BusyLevel.new()
	write_file("threads.ron", "()")
	add(busy.level)
	await frames(3)
	busy.arena.paused = true
	var errors := Errors.new()
	OS.add_logger(errors)
	var refused := 0
	for node in busy.nodes():
		expect_error(node.get_class() + ".")
		for method in ClassDB.class_get_method_list(node.get_class(), true):
			if method.name.begins_with("_") or method.name == "get_default":
				continue
			errors.texts.clear()
			_on_a_thread(node.callv.bind(method.name, method.args.map(_argument.bind(busy))))
			var told := "%s.%s %s" % [node.get_class(), method.name, errors.texts]
			expect(errors.texts.size() < 2 and not "caller thread" in told, told)
			refused += errors.texts.filter(func(it): return ADVICE in it).size()
			await frames()
	OS.remove_logger(errors)
	expect_error(ADVICE)
	expect_gt(refused, 200)
	busy.arena.advance(1.0)
	expect_gt(busy.arena.get_time(), 1.0)


func test_saving_on_a_worker_is_refused_and_writes_nothing():
	var busy := BusyLevel.new()
	add(busy.level)
	expect_error("ComboBook.save_progress")
	expect_eq(_on_a_thread(busy.book.save_progress.bind("user://worker.ron")), ERR_BUSY)
	expect(not FileAccess.file_exists("user://worker.ron"))
	var apart: ComboBook = own(ComboBook.new())
	expect_eq(_on_a_thread(apart.save_progress.bind("user://worker.ron")), OK)


func test_a_level_in_a_sub_thread_group_fights_as_any_other():
	var busy := BusyLevel.new()
	busy.level.process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD
	var pusher := Pusher.new()
	pusher.position.z = 30.0
	pusher.process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD
	busy.arena.add_child(pusher)
	var hits := record(busy.hero.hit_taken)
	add(busy.level)
	await seconds(2.0)
	expect_gt(pusher.position.x, 3.0)
	expect_eq([hits.is_empty(), busy.bag.get_count(&"coin") > 0], [false, true])


func test_a_level_that_was_streamed_out_can_be_freed_on_a_thread():
	var busy := BusyLevel.new()
	add(busy.level)
	await frames(3)
	var room := busy.fight.get_parent()
	busy.arena.remove_child(room)
	await frames(2)
	_on_a_thread(func(): room.free())
	await frames(3)
	expect_eq([busy.arena.get_fighters(), busy.bag.get_count(&"coin")], [[busy.hero], 1])


func test_an_arena_steps_in_its_place_among_the_nodes_that_process():
	var order := []
	var script := GDScript.new()
	script.source_code = "extends Node\nsignal ran\nfunc _physics_process(_d): ran.emit()"
	script.reload()
	var level := Node.new()
	for title in ["before", "arena", "after"]:
		var node: Node = BattleArena.new() if title == "arena" else script.new()
		node.connect("stepped" if title == "arena" else "ran", func(..._all): order.append(title))
		level.add_child(node)
	add(level)
	await frames(2)
	expect_eq(order.slice(0, 3), ["before", "arena", "after"])
	level.get_child(1).process_physics_priority = -1
	await frames(2)
	expect_eq(order.slice(-3), ["arena", "before", "after"])
