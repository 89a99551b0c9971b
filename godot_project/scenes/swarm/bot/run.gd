class_name ExpeditionRun
extends Playthrough
## Has the Tactician destroy every swarm.

const LIMIT_SECONDS := 900.0

var _seconds := 0.0

@onready var _scene: Expedition = get_parent()


func _ready() -> void:
	if hurries:
		get_window().size = Shots.SIZE
	_hurry()
	if _options.bot_input:
		var bot := Tactician.new(_scene)
		bot.policy = _options.policy
		add_child(bot)
	_scene.won.connect(_end.bind(&"won"), CONNECT_DEFERRED)
	_commentate()


# Counts real steps, since a clock that waits for a choice would never run out.
func _physics_process(delta: float) -> void:
	_seconds += delta
	if _seconds > LIMIT_SECONDS:
		_end(&"timeout")


func describe_fight() -> String:
	var tally := _scene.tally
	var counts := [roundi(tally.fatigue), tally.falls, tally.reactions, tally.predictable]
	counts.append_array([tally.armors_broken, tally.clashes, tally.finishers])
	var line := "fatigue=%d falls=%d reactions=%d predictable=%d armors=%d clashes=%d finishers=%d"
	return line % counts


func describe_outcome() -> String:
	return "%s actions=%d" % [super(), _scene.tally.actions]


func _get_seconds() -> float:
	return _scene.tally.seconds


func _commentate() -> void:
	for site: SwarmSite in _scene.swarms.sites:
		site.swarm.started.connect(_say.bind("== %s ==" % site.get_title()))
		site.swarm.destroyed.connect(_say.bind("destroys the swarm"))
		site.swarm.reformed.connect(_say.bind("the swarm is whole again"))
	var household := _scene.household
	household.home_gained.connect(func(id: StringName) -> void: _say("takes %s" % id))
	household.region_fell.connect(func(id: StringName) -> void: _say("%s falls" % id))
	household.burst.connect(func(who: BattleFighter) -> void: _say("the %s bursts" % who.build))
