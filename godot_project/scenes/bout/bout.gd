class_name Bout
extends Node3D
## A fight with a beginning and an end: won by clearing its waves, lost by falling.

## The fight is decided. The result is shown a moment later.
signal decided(won: bool)

const ANY_SEED := -1
## The last blow plays out at this speed, for so many real seconds.
const LAST_BLOW_SPEED := 0.3
const LAST_BLOW_SECONDS := 0.9
const AFTERMATH_SECONDS := 1.5

## The first line of the result.
@export var victory_text := ""
@export var random_seed := ANY_SEED

var is_decided := false

@onready var arena: BattleArena = %Arena
@onready var player: Player = %Player
@onready var waves: Waves = %Waves
@onready var tally: Tally = %Tally
@onready var menus: FightMenus = %Menus


func _ready() -> void:
	arena.random_seed = randi() >> 1 if random_seed == ANY_SEED else random_seed
	Progress.attach(player.book)
	waves.wave_started.connect(%Speaker.play.bind(&"wave_start").unbind(1))
	waves.all_cleared.connect(_decide.bind(true))
	player.fighter.died.connect(_decide.bind(false))


func _decide(won: bool) -> void:
	if is_decided:
		return
	is_decided = true
	waves.running = false
	tally.close()
	if won:
		_rout()
	decided.emit(won)
	arena.time_scale = LAST_BLOW_SPEED
	var ending := create_tween()
	ending.tween_property(%Music, ^"volume_linear", 0.0, LAST_BLOW_SECONDS)
	ending.tween_callback(arena.set.bind(&"time_scale", 1.0))
	ending.tween_callback(%Speaker.play.bind(&"victory" if won else &"defeat"))
	ending.tween_interval(AFTERMATH_SECONDS)
	ending.tween_callback(_show_result.bind(won))


func _rout() -> void:
	# An arrow that is still in the air must not undo the victory.
	player.fighter.immortal = true
	for enemy: Enemy in waves.troops.get_children():
		if enemy.fighter.team != player.fighter.team and enemy.fighter.is_alive():
			enemy.flee(player.global_position)


func _show_result(won: bool) -> void:
	%Overlay.hide()
	var lines: PackedStringArray = [tr(victory_text)] if won else %Downfall.explain()
	lines.append("")
	lines.append_array(tally.describe(won))
	menus.show_result(won, lines)
