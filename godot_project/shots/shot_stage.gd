class_name ShotStage
extends Node
## A group of shots, and the means of bringing a fight to the moment for one.

const SEED := 3
const ENEMY := "res://fighters/enemies/%s.tscn"
## Where a staged fight takes place, with the village's gate behind it.
const CENTRE := Vector3(-1.0, 0.0, -3.0)

var camera: ShotCamera
var bout: Bout


## Override: each shot's name, and the coroutine that takes it.
func list() -> Dictionary[String, Callable]:
	return {}


func open(scene: String) -> void:
	bout = Launch.open(scene, SEED)
	await get_tree().process_frame


func add_bot(scene: Node = bout) -> Bot:
	var bot := Bot.new(scene.find_children("*", "Player", true, false)[0])
	if scene is Bout:
		bot.quarry = scene.waves.encounter.get_enemies
	scene.add_child(bot)
	return bot


## The village with one wave of these archetypes, at these offsets from the player, who is
## ready to make the combo.
func stage_fight(foes: Dictionary[Vector2, StringName], combo := &"") -> void:
	bout = load(LaunchOptions.path_of("village")).instantiate()
	bout.random_seed = SEED
	bout.get_node(^"Lessons").free()
	bout.get_node(^"%Player").position = CENTRE
	if combo:
		# At the very level that teaches the combo, no longer one holds it back.
		var book: ComboBook = bout.get_node(^"%Player/Book")
		book.style = book.get_combo(combo).style
		book.set_level(book.style, book.get_combo(combo).level)
	var waves: Waves = bout.get_node(^"%Waves")
	var wave: Wave = waves.get_node(^"Pests")
	wave.delay = 0.0
	for placed: Node in wave.get_children():
		placed.free()
	for offset: Vector2 in foes:
		var enemy: Enemy = load(ENEMY % foes[offset]).instantiate()
		enemy.position = CENTRE + Vector3(offset.x, 0.0, offset.y)
		enemy.rotation.y = atan2(offset.x, offset.y)
		wave.add_child(enemy, true)
	for squad: Node in waves.get_children().slice(wave.get_index() + 1):
		if squad is Wave:
			break
		squad.free()
	Launch.show_scene(bout)
	bout.get_node(^"Overlay/Screen/Banner").hide()
	bout.get_node(^"Overlay/Screen/GoalPanel").hide()
	await until(func() -> bool: return not waves.standing.is_empty())


func wait(seconds: float) -> void:
	for frame: int in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


## The shot fails if the moment has not come within `limit` seconds.
func until(is_time: Callable, limit := 60.0) -> void:
	for frame: int in roundi(limit * Engine.physics_ticks_per_second):
		if is_time.call():
			return
		await get_tree().physics_frame
	camera.fail("its moment never came")


func until_signal(event: Signal, limit := 60.0) -> void:
	var heard: Array[bool] = []
	event.connect(func(..._arguments: Array) -> void: heard.append(true), CONNECT_ONE_SHOT)
	await until(func() -> bool: return not heard.is_empty(), limit)


## Has the bot play until a form is aimed at it, then lets the form wind up unanswered.
func play_until_form(bot: Bot, progress: float) -> void:
	var is_time := func() -> bool:
		if is_winding_up(0.0, true):
			bot.rest()
		else:
			bot.set_physics_process(true)
		return is_winding_up(progress, true)
	await until(is_time, 200.0)


## Whether a foe who must fall, and stands in good view, is this far through a telegraph.
func is_winding_up(progress: float, forms_only := false) -> bool:
	for enemy: Enemy in bout.waves.standing:
		var telegraph := enemy.brain.get_telegraph()
		if telegraph.get("progress", -1.0) >= progress:
			var is_mine := enemy.brain.get_current_target() == bout.player
			var hides_player := enemy.position.z > bout.player.position.z + 1.0
			var is_form := not enemy.brain.get_form(telegraph.move).is_empty()
			if is_mine and not hides_player and (is_form or not forms_only):
				return true
	return false
