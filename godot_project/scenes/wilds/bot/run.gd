class_name WildsBotRun
extends Playthrough
## Has the bot play the story of the wilds that is its parent, from a new game to the ending.

## Game time that one errand may take, deaths included.
const ERRAND_SECONDS := 240.0

var bot: WildsBot

var _errands: WildsErrands
var _seconds := 0.0
var _gives_up_at := ERRAND_SECONDS
var _counts: Dictionary[String, float] = {"damage": 0, "dealt": 0, "deaths": 0, "combos": 0}

@onready var _wilds: Wilds = get_parent()


func _init(options: LaunchOptions) -> void:
	super(options)
	process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	var fighter := _wilds.hero.fighter
	fighter.hit_taken.connect(_on_hit.bind("damage"))
	fighter.hit_dealt.connect(_on_hit.bind("dealt"))
	fighter.finisher_landed.connect(_count.bind("combos").unbind(1))
	fighter.died.connect(_count.bind("deaths"))
	fighter.died.connect(_say.bind("falls"))
	_wilds.adventure.objective_completed.connect(_on_objective_completed)
	_wilds.finished.connect(_end.bind(&"won"), CONNECT_DEFERRED)
	_hurry()


func _physics_process(delta: float) -> void:
	# The tiles have no collisions to survey until they have had a frame.
	if bot == null and _options.bot_input and _seconds > delta * STEPS_PER_FRAME:
		bot = WildsBot.new(_wilds, _options.policy)
		bot.errand_done.connect(_on_errand_done)
		_errands = WildsErrands.new(_wilds, bot)
		_plan(_errands)
		add_child(bot)
	_seconds += delta
	if _seconds > _gives_up_at:
		var errand := bot.errands[0].title if bot != null and bot.errands else "nothing"
		_say("gives up at tile %s on: %s" % [WildsSurvey.cell_of(_wilds.hero.position), errand])
		_end(&"timeout")


func describe_fight() -> String:
	return "damage=%d dealt=%d deaths=%d" % [_counts.damage, _counts.dealt, _counts.deaths]


func describe_outcome() -> String:
	return "%s combos=%d" % [super(), _counts.combos]


func _get_seconds() -> float:
	return _seconds


func _plan(to: WildsErrands) -> void:
	to.cut("Meadow/Thicket/Bramble2")
	for find: String in ["TravellersChest", "Logs", "Ore", "Ore2"]:
		to.take("Meadow/Finds/" + find)
	to.use("Camp/People/Wren", &"met_wren")
	to.use("Camp/People/Bram", &"met_bram")
	to.craft("Camp/Stations/Anvil", &"iron_axe")
	to.learn(&"rolling_cleave")
	to.rest("Tuskwood/Shrines/Shrine")
	to.lure("Tuskwood/BoarPuzzle/CrackedWall", "Tuskwood/BoarPuzzle/Boar", Vector2.DOWN)
	to.win("Quarry/Encounters/WolfGap", &"wolf_gap")
	to.take("Quarry/Finds/DroversChest")
	to.rest("Quarry/Shrines/Shrine")
	to.win("Quarry/Encounters/Diggers", &"quarry_diggers")
	to.bomb("Quarry/BombPuzzle/Switch", Vector2.DOWN, "Quarry/BombPuzzle/BombStore")
	to.rest("Keep/Shrines/Shrine")
	to.win("Keep/Encounters/Yard", &"gatewarden_down")
	to.take("Keep/Door/LockedGate")
	to.knock_onto("Keep/PlatePuzzle/Plate", "Keep/PlatePuzzle/Guard")
	to.take("Keep/Finds/StokersChest")
	to.rest("Keep/Shrines/Shrine2")
	to.win("Hall/Encounters/Throne", &"king_down")
	to.take("Hall/Finds/Ember")
	to.use("Camp/People/Wren", &"hearth_lit")


func _on_errand_done(errand: WildsErrand) -> void:
	_gives_up_at = _seconds + ERRAND_SECONDS
	_say(errand.title)


func _on_objective_completed(id: StringName) -> void:
	_say("== %s ==" % _wilds.adventure.get_objective(id).name)


func _on_hit(hit: BattleHit, total: String) -> void:
	_counts[total] += hit.damage


func _count(total: String) -> void:
	_counts[total] += 1
