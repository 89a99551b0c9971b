class_name BotRun
extends Playthrough
## Has the Bot play a bout, or the training yard.
##
## The training yard has no end of its own, so there the bot wins by landing combos in every style.

## Combat time after which it gives up.
const BOUT_SECONDS := 600.0
const DRILL_SECONDS := 120.0
const COMBOS_PER_STYLE := 3

var tally: Tally
var bot: Bot

var _player: Player
var _limit := BOUT_SECONDS
var _landed := 0


func _ready() -> void:
	var bout := get_parent() as Bout
	_player = get_parent().find_children("*", "Player", true, false)[0]
	if _options.bot_input:
		bot = Bot.new(_player, _options.policy)
		add_child(bot)
	if bout == null:
		_begin_drill()
	else:
		tally = bout.tally
		bout.decided.connect(_on_decided, CONNECT_DEFERRED)
		if bot != null:
			bot.quarry = bout.waves.encounter.get_enemies
	if prints:
		add_child(Commentary.new(_player, bout))


func _physics_process(_delta: float) -> void:
	if tally.seconds > _limit:
		_end(&"timeout")


func describe_fight() -> String:
	var counts := [roundi(tally.damage), roundi(tally.dealt), roundi(_player.fighter.health)]
	counts.append_array([tally.keys_on_beat, tally.dodges, tally.parries, tally.forms_countered])
	return "damage=%d dealt=%d health=%d on_beat=%d dodged=%d parried=%d countered=%d" % counts


func describe_outcome() -> String:
	return "%s combos=%d" % [super(), tally.combos]


func _get_seconds() -> float:
	return tally.seconds


func _begin_drill() -> void:
	_limit = DRILL_SECONDS
	tally = Tally.new()
	tally.player = _player
	add_child(tally)
	_player.fighter.finisher_landed.connect(_on_drill_landed.unbind(1))


func _on_drill_landed() -> void:
	_landed += 1
	var styles := _player.book.get_styles()
	var next := floori(float(_landed) / COMBOS_PER_STYLE)
	if next >= styles.size():
		_end(&"won")
	elif bot != null:
		bot.style = styles[next]


func _on_decided(won: bool) -> void:
	_end(&"won" if won else &"lost")
