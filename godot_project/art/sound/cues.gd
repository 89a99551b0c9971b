extends RefCounted
## The beat, the menus and the fanfares, all in D so that they sit with the music.


## Swells for 0.12 s and then ticks, so the tick can be timed to mark the middle of the beat.
func beat_cue(synth: Synth) -> void:
	synth.at(0.0, 0.9).tone(0.125, Vector2(587, 880), 0.25)
	synth.at(0.12).tone(0.05, Vector2(1760, 1760)).hiss(0.02, Vector2(3500, 3500), 0.6).level = 0.3


func on_beat(synth: Synth) -> void:
	synth.ring(0.45, Synth.pitch(81)).room(0.3, 0.3).level = 0.45


func refused(synth: Synth) -> void:
	synth.pluck(0.12, 110).at(0.07).pluck(0.14, 104).level = 0.3


func ui_move(synth: Synth) -> void:
	synth.pluck(0.08, Synth.pitch(81)).level = 0.22


func ui_accept(synth: Synth) -> void:
	synth.chimes([74, 81], 0.06, 0.25).level = 0.38


func ui_back(synth: Synth) -> void:
	synth.chimes([69, 62], 0.06, 0.2).level = 0.34


func learned(synth: Synth) -> void:
	synth.chimes([74, 76, 81, 86], 0.08, 0.7).room(0.6, 0.4).level = 0.55


func rank_up(synth: Synth) -> void:
	synth.chimes([69, 74, 78, 81, 86, 90], 0.055, 0.7).room(0.6, 0.4).level = 0.55


func wave_start(synth: Synth) -> void:
	for beat: float in [0.0, 0.16, 0.32]:
		synth.at(beat).tone(0.3, Vector2(130, 55)).hiss(0.08, Vector2(700, 300), 0.5)
	_brass(synth, 0.32, 0.9, [50, 57])
	synth.room(0.7, 0.4)


func victory(synth: Synth) -> void:
	for step in 3:
		_brass(synth, step * 0.16, 0.25, [[57, 62, 66][step]])
	_brass(synth, 0.5, 1.6, [50, 62, 66, 69])
	synth.at(0.5).chimes([81, 86, 90], 0.09, 1.0, 0.2).room(0.9, 0.4)


func defeat(synth: Synth) -> void:
	for step in 3:
		_brass(synth, step * 0.35, 0.55, [[57, 53, 52][step]])
	_brass(synth, 1.05, 1.4, [38, 50, 53])
	synth.room(0.9, 0.4).level = 0.6


func _brass(synth: Synth, start: float, seconds: float, notes: Array[int]) -> void:
	for note in notes:
		var hertz := Vector2.ONE * Synth.pitch(note)
		synth.at(start, 0.15).cry(seconds, hertz, hertz * Vector2(3.2, 2.0), 0.0, 0.7)
