extends Playthrough
## Has the bot play one run of the ladder.

## Combat time on one rung after which it gives up.
const RUNG_SECONDS := 600.0

@onready var _ladder: Ladder = get_parent()


func _ready() -> void:
	var climber := LadderClimber.new()
	climber.policy = _options.policy
	climber.fight_began.connect(_on_fight_began)
	_ladder.add_child.call_deferred(climber)
	_ladder.run_ended.connect(func(run: LadderRun) -> void: _end(&"won" if run.lives else &"lost"))
	_hurry()


func _physics_process(_delta: float) -> void:
	if is_instance_valid(_ladder.fight) and _ladder.fight.tally.seconds > RUNG_SECONDS:
		_end(&"timeout")


func describe_fight() -> String:
	var met := FormsPage.count_met(_ladder.book.get_forms())
	return "rungs=%d lives=%d forms_met=%d" % [_ladder.run.climbed, _ladder.run.lives, met]


func _get_seconds() -> float:
	return _ladder.run.seconds if _ladder.run else 0


func _on_fight_began(fight: RungFight, bot: Bot) -> void:
	if not _options.bot_input:
		bot.rest()
	var number := _ladder.run.climbed + 1
	fight.decided.connect(
		func(won: bool) -> void: _say("rung %d %s" % [number, "won" if won else "lost"])
	)
