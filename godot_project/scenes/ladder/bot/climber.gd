class_name LadderClimber
extends Node
## Takes the ladder that is its parent by gamepad events: it accepts whatever a screen offers first,
## and has a Bot play each fight.

signal fight_began(fight: RungFight, bot: Bot)

var policy := Bot.Policy.READS

var _gamepad := BotGamepad.new()

@onready var _ladder: Ladder = get_parent()


func _ready() -> void:
	_ladder.fight_made.connect(_on_fight_made)
	_ladder.run_ended.connect(set_process.bind(false).unbind(1))


func _process(_delta: float) -> void:
	press_on()


func press_on() -> void:
	if not is_instance_valid(_ladder.fight):
		_gamepad.tap(&"ui_accept")


func _on_fight_made(fight: RungFight) -> void:
	await fight.ready
	var bot := Bot.new(fight.player, policy)
	bot.quarry = fight.waves.encounter.get_enemies
	fight.add_child(bot)
	fight_began.emit(fight, bot)
