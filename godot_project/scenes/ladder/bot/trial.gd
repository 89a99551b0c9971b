extends BotTrial
## A whole run of the ladder. Its `waves` are the rungs that were won.

var _ladder: Ladder


func can_play(_scene: Node, part: String) -> bool:
	return part.is_empty()


func _stage(scene: Node, _part: String) -> BattleFighter:
	_ladder = Launch.show_scene(scene)
	style = style if style else _ladder.book.style
	_ladder.book.specialty = style
	_ladder.book.set_level(style, level)
	_ladder.fight_made.connect(_strip)
	_ladder.run_ended.connect(_on_run_ended)
	var climber := LadderClimber.new()
	climber.policy = policy
	climber.fight_began.connect(_on_fight_began)
	_ladder.add_child(climber)
	# Begin, take an artifact, and fight.
	for press: int in 3:
		climber.press_on()
	return _ladder.fight.player.fighter


func _strip(fight: RungFight) -> void:
	for path: String in FOR_THE_EYE:
		fight.get_node(path).free()


func _on_fight_began(fight: RungFight, bot: Bot) -> void:
	bot.style = style
	fight.get_node(^"FormLesson").stop()
	# `play` follows the first fight itself.
	if _ladder.run.seconds > 0:
		fight.get_node(^"%Overlay").propagate_call(&"set_process", [false])
		fight.arena.stepped.connect(_on_stepped)
		fight.arena.fighter_added.connect(_keep_still)
		_keep_still(fight.player.fighter)
		fight.player.fighter.damaged.connect(_on_damaged.unbind(1))


func _on_stepped(_step: float) -> void:
	if _ladder.fight.tally.seconds > LONGEST_SECONDS and not _is_over:
		push_error("Rung %d of seed %d never ended." % [_ladder.run.climbed + 1, random_seed])
		_on_run_ended(_ladder.run)


func _on_run_ended(run: LadderRun) -> void:
	_end(run.climbed == _ladder.rungs.all.size())
	waves = run.climbed
	seconds = run.seconds
