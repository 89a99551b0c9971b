class_name ExpeditionRun
extends Node
## Has the Tactician play the scene that is its parent to an outcome: won or timeout.

signal ended

const LIMIT_SECONDS := 900.0
const STEPS_PER_SECOND := 30
const STEPS_PER_FRAME := 8

var outcome := &""
var prints := true
## Takes several steps to a frame, as it does when nobody can watch.
var hurries := DisplayServer.get_name() == "headless"

var _options: LaunchOptions
var _seconds := 0.0
var _usual_steps := Engine.physics_ticks_per_second

@onready var _scene: Expedition = get_parent()


func _init(options: LaunchOptions) -> void:
	_options = options


func _ready() -> void:
	if hurries:
		get_window().size = Shots.SIZE
		Engine.physics_ticks_per_second = _usual_steps * STEPS_PER_FRAME
		Engine.time_scale = float(Engine.physics_ticks_per_second) / STEPS_PER_SECOND
	if _options.bot_input:
		var bot := Tactician.new(_scene)
		bot.policy = _options.policy
		add_child(bot)
	_scene.won.connect(_end.bind(&"won"), CONNECT_DEFERRED)
	if prints:
		_commentate()


# Counts real steps, since a clock that waits for a choice would never run out.
func _physics_process(delta: float) -> void:
	_seconds += delta
	if _seconds > LIMIT_SECONDS:
		_end(&"timeout")


func describe_fight() -> String:
	var tally := _scene.tally
	var counts := [roundi(tally.fatigue), tally.falls, tally.reactions, tally.predictable]
	counts.append_array([tally.armors_broken, tally.clashes])
	return "fatigue=%d falls=%d reactions=%d predictable=%d armors=%d clashes=%d" % counts


func describe_outcome() -> String:
	var facts := [_options.scene, outcome, _scene.tally.seconds, _scene.tally.actions]
	return "scene=%s outcome=%s seconds=%.1f actions=%d" % facts


func _commentate() -> void:
	for site: SwarmSite in _scene.swarms.sites:
		site.swarm.started.connect(_say.bind("== %s ==" % site.get_title()))
		site.swarm.destroyed.connect(_say.bind("destroys the swarm"))
		site.swarm.reformed.connect(_say.bind("the swarm is whole again"))
	var household := _scene.household
	household.home_gained.connect(func(id: StringName) -> void: _say("takes %s" % id))
	household.region_fell.connect(func(id: StringName) -> void: _say("%s falls" % id))
	household.burst.connect(func(who: BattleFighter) -> void: _say("the %s bursts" % who.build))


func _say(text: String) -> void:
	print("%6.1f  %s" % [_scene.arena.get_time(), text])


func _end(how: StringName) -> void:
	if outcome.is_empty():
		outcome = how
		Engine.physics_ticks_per_second = _usual_steps
		Engine.time_scale = 1.0
		ended.emit()
