extends ShowPart
## A ring that closes on the player's feet as the beat comes, and lights while it is open.

## How long `beat_cue.wav` swells before its tick.
const SOUND_LEAD := 0.12
## Each key on the beat in a row rings one step higher, in semitones.
const SCALE: Array[int] = [0, 3, 5, 7, 10, 12]

@export var closing: PackedScene
@export var mark: PackedScene
@export var open: PackedScene
@export var on_beat: PackedScene
## How long before the beat the ring appears.
@export var lead_seconds := 0.4

var _sounded := false
var _streak := 0


func watch(fighter: BattleFighter) -> void:
	listen(fighter.key_judged, _on_key_judged, fighter)


func update() -> void:
	var beat := fight.player.get_beat() if FightShow.is_present(fight.player) else {}
	var opens_in: float = beat.get("opens_in", INF)
	var coming := opens_in > 0.0 and opens_in <= lead_seconds
	_show(closing, coming, 1.0 - opens_in / lead_seconds)
	_show(mark, coming)
	_show(open, opens_in <= 0.0 and beat.closes_in >= 0.0)
	var lead := SOUND_LEAD * fight.arena.time_scale + get_process_delta_time() / 2.0
	var due := opens_in > 0.0 and opens_in <= lead
	if due and not _sounded:
		# A quick move leaves less than the whole swell, so it is hurried to end on time.
		fight.speaker.play(&"beat_cue", 1.0, clampf(lead / opens_in, 1.0, 2.0))
	_sounded = due


func _show(look: PackedScene, wanted: bool, progress := 0.0) -> void:
	if not wanted:
		fight.pool.release(look)
		return
	var ring := fight.pool.hold(look, look, Vector3.ZERO, fight.now)
	ring.position = FightShow.feet_of(fight.player)
	ring.started = fight.now - progress * ring.seconds


func _on_key_judged(_key: int, timely: bool, _miss: float, fighter: BattleFighter) -> void:
	if fighter != fight.player:
		return
	if timely:
		fight.play(on_beat, FightShow.feet_of(fighter)).riding(fighter.get_body())
		fight.speaker.play(&"on_beat", 1.0, pow(2.0, SCALE[_streak] / 12.0))
	_streak = mini(_streak + 1, SCALE.size() - 1) if timely else 0
