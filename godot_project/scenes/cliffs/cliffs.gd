class_name Cliffs
extends Node2D
## A side-on level: won by felling its boss. A hero who falls tries again from the last brazier.

## The result is shown a moment later.
signal decided(won: bool)

const SAVE_SLOT := "cliffs.ron"
## Pixels in a tile, which is a metre.
const TILE := 16.0
## From the fanfare to the result. A win leaves time to see the beacon lit.
const WON_SECONDS := 2.5
const LOST_SECONDS := 0.3
const ENTRANCE_SECONDS := 0.5

@export var random_seed := Bout.ANY_SEED

var falls := 0

var _is_decided := false

@onready var arena: BattleArena = %Arena
@onready var hero: CliffsHero = %Hero
@onready var summit: BattleEncounter = %Encounter
@onready var tally: Tally = %Tally
@onready var _volume: float = %Music.volume_db
@onready var _climbing_music: AudioStream = %Music.stream


func _ready() -> void:
	arena.random_seed = randi() >> 1 if random_seed == Bout.ANY_SEED else random_seed
	Progress.attach(hero.book, SAVE_SLOT)
	hero.fighter.died.connect(_decide.bind(false))
	hero.respawn.shrine_changed.connect(_on_brazier_lit.unbind(2))
	summit.cleared.connect(_decide.bind(true))
	summit.started.connect(_on_summit_reached)
	summit.enemy_entered.connect(_fade_in)
	%Banner.announce(tr("Light the beacon"))


func _on_brazier_lit() -> void:
	hero.fighter.heal(hero.fighter.max_health)


func _on_summit_reached() -> void:
	%Speaker.play(&"wave_start")
	_play(Speaker.find(&"music_battle"))


func _fade_in(foe: BattleFighter) -> void:
	var body := foe.get_body()
	body.create_tween().tween_property(body, ^"modulate:a", 1.0, ENTRANCE_SECONDS).from(0.0)


func _decide(won: bool) -> void:
	if _is_decided:
		return
	_is_decided = true
	if won:
		tally.close()
		# A keg that is still in the air must not undo the victory.
		hero.fighter.immortal = true
	else:
		falls += 1
	decided.emit(won)
	var ending := Ending.play(arena, %Music, %Speaker, won, WON_SECONDS if won else LOST_SECONDS)
	ending.tween_callback(_show_result.bind(won))


func _show_result(won: bool) -> void:
	%Overlay.hide()
	var lines: PackedStringArray = [tr("The beacon burns, and the ships come home.")]
	if not won:
		lines = [tr("You have fallen."), tr("You will go on from the last brazier that you lit.")]
	lines.append("")
	lines.append_array(tally.describe(won))
	%Menus.show_result(won, lines, Callable() if won else _go_on)


# The hero's BattleRespawn has been waiting through the pause.
func _go_on() -> void:
	_is_decided = false
	%Overlay.show()
	_play(_climbing_music)
	# The last blows may have been traded.
	if summit.get_state() == &"cleared":
		_decide(true)


func _play(music: AudioStream) -> void:
	%Music.volume_db = _volume
	if %Music.stream != music:
		%Music.stream = music
		%Music.playing = Speaker.has_device()
