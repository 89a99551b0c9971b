class_name Bout
extends Node3D
## A fight with a beginning and an end: won by clearing its waves, lost when all heroes fall.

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

var _is_won := false
var _entered: Dictionary[StringName, int] = {}
var _tallies: Dictionary[Seat, Tally] = {}

@onready var arena: BattleArena = %Arena
@onready var heroes: Heroes = %Heroes
@onready var player: Player = heroes.first
@onready var waves: Waves = %Waves
@onready var tally: Tally = %Tally
@onready var menus: FightMenus = %Menus


func _ready() -> void:
	arena.random_seed = randi() >> 1 if random_seed == ANY_SEED else random_seed
	Progress.attach(player.book)
	for guest: Player in heroes.all.slice(1):
		_start_tally(guest)
	heroes.joined.connect(_start_tally)
	heroes.changed.connect(_match_party)
	_match_party()
	waves.wave_started.connect(%Speaker.play.bind(&"wave_start").unbind(1))
	waves.wave_cleared.connect(_on_wave_cleared)
	waves.encounter.enemy_entered.connect(_on_foe_entered)
	waves.encounter.cleared.connect(_decide.bind(true))
	arena.fighter_added.connect(_on_fighter_added)
	heroes.all_fell.connect(_decide.bind(false))
	player.fighter.died.connect(_on_player_fell)
	%Link.peer_joined.connect(_send_verdict.unbind(1))


## Gives each hero who stands a share of full health.
func heal(share: float) -> void:
	if share > 0.0 and not is_decided:
		for hero: Player in heroes.get_living():
			hero.fighter.heal(hero.fighter.max_health * share)


## All who have entered and are not yet freed, of both sides.
func get_troops() -> Array[Enemy]:
	var troops: Array[Enemy] = []
	troops.assign(waves.find_children("*", "Enemy", true, false))
	return troops


# An encounter's foes match its members, and it has none for a lone player: see Waves.
func _match_party() -> void:
	if heroes.all.size() > 1 and not Online.is_guest():
		waves.encounter.team = player.fighter.team


func _start_tally(guest: Player) -> void:
	var own := Tally.new()
	own.player = guest
	guest.add_child(own)
	decided.connect(own.close.unbind(1))
	_tallies[guest.seat] = own


func _on_wave_cleared(wave: Wave) -> void:
	if not is_decided:
		heroes.raise_fallen()
		heal(wave.healing)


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


# Several at one screen read it on their small HUDs.
func _on_player_fell() -> void:
	if not is_decided and Seats.get_local().size() == 1:
		var words := tr("{player} is back after this wave")
		%Banner.announce(words.format({"player": player.seat.get_title()}))


# For whoever came too late to see the last blow.
func _send_verdict() -> void:
	if is_decided:
		%Link.tell(_decide, [_is_won])


@rpc("reliable")
func _decide(won: bool) -> void:
	if is_decided:
		return
	is_decided = true
	_is_won = won
	waves.stop()
	tally.close()
	if won:
		_rout()
	decided.emit(won)
	var ending := Ending.play(arena, %Music, %Speaker, won, AFTERMATH_SECONDS)
	ending.tween_callback(_show_result.bind(won))


func _rout() -> void:
	# An arrow that is still in the air must not undo the victory.
	for hero: Player in heroes.all:
		hero.fighter.immortal = true
	for enemy: Enemy in get_troops():
		if enemy.fighter.team != player.fighter.team and enemy.fighter.is_alive():
			enemy.flee(heroes.get_centre())


func _show_result(won: bool) -> void:
	_send_verdict()
	%Overlay.hide()
	var lines: PackedStringArray = [tr(victory_text)] if won else %Downfall.explain()
	if heroes.all.size() == 1:
		lines.append("")
		lines.append_array(tally.describe(won))
	else:
		lines = [tr(victory_text) if won else tr("Everyone has fallen."), ""]
		for seat: Seat in Seats.get_all():
			lines.append(_tallies.get(seat, tally).describe_briefly(seat.get_title()))
	menus.show_result(won, lines)
