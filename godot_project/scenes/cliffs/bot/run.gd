class_name CliffsBotRun
extends Playthrough
## Has the bot play the cliffs that are its parent, from the shore to the beacon.

const GIVES_UP_SECONDS := 300.0
## With so many falls it has lost.
const MOST_FALLS := 3

var bounces := 0
## How often it started each move.
var moves: Dictionary[StringName, int] = {}

@onready var _cliffs: Cliffs = get_parent()


func _ready() -> void:
	var fighter := _cliffs.hero.fighter
	fighter.move_started.connect(
		func(move: StringName) -> void: moves[move] = moves.get(move, 0) + 1
	)
	fighter.bounced.connect(func() -> void: bounces += 1)
	_cliffs.hero.respawn.shrine_changed.connect(_on_brazier_lit.unbind(1))
	_cliffs.decided.connect(_on_decided, CONNECT_DEFERRED)
	if _options.bot_input:
		add_child(CliffsBot.new(_cliffs))


func _physics_process(_delta: float) -> void:
	if _get_seconds() > GIVES_UP_SECONDS:
		_say("gives up at tile %s" % CliffsRoute.tile_of(_cliffs.hero))
		_end(&"timeout")


func describe_fight() -> String:
	var tally := _cliffs.tally
	var counts := [tally.damage, tally.dealt, _cliffs.falls, bounces, moves.get(&"gale", 0)]
	return "damage=%d dealt=%d falls=%d bounces=%d gales=%d" % counts


func describe_outcome() -> String:
	return "%s combos=%d" % [super(), _cliffs.tally.combos]


func _get_seconds() -> float:
	return _cliffs.tally.seconds


func _on_brazier_lit(shrine: BattleShrine) -> void:
	_say("lights " + shrine.get_parent().name)


func _on_decided(won: bool) -> void:
	if won or _cliffs.falls >= MOST_FALLS:
		_end(&"won" if won else &"lost")
	else:
		_say("falls")
