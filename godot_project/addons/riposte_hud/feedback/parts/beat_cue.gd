@tool
extends FeedbackPart
## A ring that closes on each player, and a tick, both at the middle of the beat. An honest press
## then has as much room to be early as to be late.

## Each key on the beat in a row rings one step higher, in semitones.
const SCALE: Array[int] = [0, 3, 5, 7, 10, 12]
const RINGS: Array[StringName] = [&"beat_ring", &"beat_mark", &"beat_now"]

## How long the ring takes to close.
@export_range(0.1, 1.0, 0.01, "suffix:s") var lead_seconds := 0.4
## How far into the sound of `beat_tick` its tick comes.
@export_range(0.0, 0.5, 0.01, "suffix:s") var sound_lead := 0.12

## By the player's instance id.
var _beats: Dictionary[int, Beat] = {}
var _streaks: Dictionary[int, int] = {}


class Beat:
	var due_in := -INF
	var has_ticked := false
	## A key is waiting its turn, so this beat needs no more cueing.
	var is_answered := false


func watch(fighter: BattleFighter) -> void:
	if not fighter.get_brain():
		listen(fighter.key_judged, _on_key_judged, fighter)


func update(delta: float) -> void:
	var before := _beats
	_beats = {}
	for player: Variant in fight.players:
		var window: Dictionary = player.get_beat() if FightFeedback.is_present(player) else {}
		if window:
			var id: int = player.get_instance_id()
			_beats[id] = before[id] if before.has(id) else Beat.new()
			_cue(player, _beats[id], window, delta)
	for id in before:
		if not _beats.has(id):
			for ring in RINGS:
				fight.pool.release([self, id, ring])


func _cue(player: BattleFighter, beat: Beat, window: Dictionary, delta: float) -> void:
	# The latency moves the window to where a press arrives. The cue stays where it is made.
	var due_in: float = (window.opens_in + window.closes_in) / 2.0 - player.input_latency
	if due_in > beat.due_in + 0.001:
		beat.has_ticked = false
		beat.is_answered = false
	beat.due_in = due_in
	var is_coming := due_in > 0.0 and due_in <= lead_seconds and not beat.is_answered
	var is_now: bool = due_in <= 0.0 and window.closes_in >= player.input_latency
	_show(player, &"beat_ring", is_coming, 1.0 - due_in / lead_seconds)
	_show(player, &"beat_mark", is_coming)
	_show(player, &"beat_now", is_now and not beat.is_answered)
	var pace := fight.arena.time_scale
	if is_coming and due_in <= (sound_lead + delta / 2.0) * pace and not beat.has_ticked:
		beat.has_ticked = true
		var moment := FeedbackMoment.new(player, fight.feet_of(player))
		# A quick move leaves less than the whole swell, so it is hurried to end on time.
		moment.pitch = clampf(sound_lead * pace / due_in, 1.0, 2.0)
		fight.give(fight.cues.event(&"beat_tick"), moment)


func _show(player: BattleFighter, ring: StringName, is_wanted: bool, progress := 0.0) -> void:
	var key := [self, player.get_instance_id(), ring]
	if not is_wanted:
		fight.pool.release(key)
		return
	var flourish := fight.hold(
		key, fight.cues.event(ring), fight.model_of(player).ring_center(), player
	)
	if flourish:
		flourish.seek(progress, fight.now)


func _on_key_judged(_key: int, on_beat: bool, _miss: float, fighter: BattleFighter) -> void:
	if not fight.is_player(fighter) or not fight.shows(fighter):
		return
	if _beats.has(fighter.get_instance_id()):
		_beats[fighter.get_instance_id()].is_answered = true
	var streak: int = _streaks.get(fighter.get_instance_id(), 0)
	if on_beat:
		var moment := FeedbackMoment.new(fighter, fight.model_of(fighter).ring_center())
		moment.pitch = pow(2.0, SCALE[streak] / 12.0)
		fight.give(fight.cues.event(&"on_beat"), moment)
	_streaks[fighter.get_instance_id()] = mini(streak + 1, SCALE.size() - 1) if on_beat else 0
