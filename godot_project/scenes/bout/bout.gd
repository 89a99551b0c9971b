class_name Bout
extends Node3D
## A fight with a beginning and an end: won by clearing its waves, lost by falling.

## The fight is decided. The result is shown a moment later.
signal decided(won: bool)
## Anyone with a body of their own, whether or not they must fall.
signal enemy_entered(enemy: Enemy)

const ANY_SEED := -1
const FOES := 1
const AFTERMATH_SECONDS := 1.5

## The first line of the result.
@export var victory_text := ""
@export var random_seed := ANY_SEED

var is_decided := false

var _entered: Dictionary[StringName, int] = {}

@onready var arena: BattleArena = %Arena
@onready var player: Player = %Player
@onready var waves: Waves = %Waves
@onready var tally: Tally = %Tally
@onready var menus: FightMenus = %Menus


func _ready() -> void:
	arena.random_seed = randi() >> 1 if random_seed == ANY_SEED else random_seed
	Progress.attach(player.book)
	waves.wave_started.connect(%Speaker.play.bind(&"wave_start").unbind(1))
	waves.wave_cleared.connect(func(wave: Wave) -> void: heal(wave.healing))
	waves.encounter.enemy_entered.connect(_on_foe_entered)
	waves.encounter.cleared.connect(_decide.bind(true))
	arena.fighter_added.connect(_on_fighter_added)
	player.fighter.died.connect(_decide.bind(false))


## Gives the player back a share of full health.
func heal(share: float) -> void:
	if share > 0.0 and not is_decided:
		player.fighter.heal(player.fighter.max_health * share)


## All who have entered and are not yet freed, of both sides.
func get_troops() -> Array[Enemy]:
	var troops: Array[Enemy] = []
	troops.assign(waves.find_children("*", "Enemy", true, false))
	return troops


func _on_fighter_added(fighter: BattleFighter) -> void:
	var enemy := fighter.get_body() as Enemy
	if enemy == null:
		return
	# Consecutive numbers give captains different lineages.
	var kind := enemy.brain.archetype
	_entered[kind] = _entered.get(kind, 0) + 1
	enemy.brain.identity = "%s_%s_%d" % [name.to_snake_case(), kind, _entered[kind]]
	enemy_entered.emit(enemy)


func _on_foe_entered(foe: BattleFighter) -> void:
	foe.died.connect(heal.bind(waves.get_wave().healing_per_foe))


func _decide(won: bool) -> void:
	if is_decided:
		return
	is_decided = true
	waves.stop()
	tally.close()
	if won:
		_rout()
	decided.emit(won)
	var ending := Ending.play(arena, %Music, %Speaker, won, AFTERMATH_SECONDS)
	ending.tween_callback(_show_result.bind(won))


func _rout() -> void:
	# An arrow that is still in the air must not undo the victory.
	player.fighter.immortal = true
	for enemy: Enemy in get_troops():
		if enemy.fighter.team != player.fighter.team and enemy.fighter.is_alive():
			enemy.flee(player.global_position)


func _show_result(won: bool) -> void:
	%Overlay.hide()
	var lines: PackedStringArray = [tr(victory_text)] if won else %Downfall.explain()
	lines.append("")
	lines.append_array(tally.describe(won))
	menus.show_result(won, lines)
