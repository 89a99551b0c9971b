class_name BotTrial
extends Node
## One bot in one fight, with nothing shown, until it is decided. This one is for any Bout.
##
## Run the engine with `--fixed-fps 60`, or it waits for the clock.

signal ended

const LONGEST_SECONDS := 600.0
## Nothing here bears on the fight, and without it a bout plays several times as fast.
const FOR_THE_EYE: Array[String] = ["Hud", "Camera", "Arena/Show"]
const STEPS_PER_FRAME := 32

var policy := Bot.Policy.READS
## Empty: the one that the hero starts in.
var style := &""
var level := 1
var telegraph_scale := 1.0
var random_seed := 1

var won := false
var damage := 0.0
var seconds := 0.0
## Waves that it cleared.
var waves := 0

var _arena: BattleArena
var _is_over := false


## Plays one of res://scenes. With a `part`, only that Squad of it.
func play(scene_name: String, part := "") -> void:
	var usual_steps := Engine.physics_ticks_per_second
	var usual_most := Engine.max_physics_steps_per_frame
	Engine.physics_ticks_per_second = usual_steps * STEPS_PER_FRAME
	Engine.max_physics_steps_per_frame = STEPS_PER_FRAME
	Engine.time_scale = float(Engine.physics_ticks_per_second) / Playthrough.STEPS_PER_SECOND
	var usual_scale := Settings.telegraph_scale
	Settings.telegraph_scale = telegraph_scale
	var scene: Node = load(LaunchOptions.path_of(scene_name)).instantiate()
	scene.random_seed = random_seed
	var hero := _stage(scene, part)
	for each: CanvasLayer in scene.find_children("*", "CanvasLayer"):
		each.propagate_call(&"set_process", [false])
	_arena = hero.get_arena()
	_arena.stepped.connect(_on_stepped)
	_arena.fighter_added.connect(_keep_still)
	_arena.get_fighters().map(_keep_still)
	# So that it need not look for its fighter at every step.
	hero.get_input().fighter = hero
	hero.damaged.connect(_on_damaged.unbind(1))
	await ended
	get_tree().unload_current_scene()
	Engine.physics_ticks_per_second = usual_steps
	Engine.max_physics_steps_per_frame = usual_most
	Engine.time_scale = 1.0
	Settings.telegraph_scale = usual_scale


## Override: whether it can play that part of a scene.
func can_play(scene: Node, part: String) -> bool:
	return scene is Bout and (not part or scene.get_node_or_null("%Waves/" + part) is Squad)


## Override: whether the hero has that style.
func has_style(id: StringName) -> bool:
	return InputMap.has_action(HudKeys.style_action(id))


# Override: shows the scene with a bot in it, has it call `_end`, and returns the hero.
func _stage(scene: Node, part: String) -> BattleFighter:
	var bout := scene as Bout
	for path: String in FOR_THE_EYE:
		bout.get_node(path).free()
	if part:
		_keep_only(bout.get_node("%Waves/" + part))
	Launch.show_scene(bout)
	bout.get_node(^"FormLesson").stop()
	bout.waves.start_within(0.0)
	var bot := Bot.new(bout.player, policy)
	bot.style = style if style else bot.style
	bot.quarry = bout.waves.encounter.get_enemies
	bout.player.book.set_level(bot.style, level)
	bout.add_child(bot)
	bout.waves.wave_cleared.connect(func(_wave: Wave) -> void: waves += 1)
	bout.decided.connect(_end)
	return bout.player.fighter


func _keep_only(squad: Squad) -> void:
	for other: Node in squad.get_parent().find_children("*", "Squad", false, false):
		if other != squad:
			other.free()
	if squad is not Wave:
		squad.set_script(Wave)


func _keep_still(fighter: BattleFighter) -> void:
	fighter.drives_animation = false
	for mixer: AnimationMixer in fighter.get_body().find_children("*", "AnimationMixer"):
		mixer.active = false


func _on_stepped(step: float) -> void:
	if not _is_over:
		seconds += step
	if seconds > LONGEST_SECONDS:
		_end(false)


func _on_damaged(amount: float) -> void:
	if not _is_over:
		damage += amount


func _end(has_won: bool) -> void:
	if not _is_over:
		_is_over = true
		won = has_won
		waves += int(won)
		ended.emit.call_deferred()
