extends RefCounted
## Two loops of eight bars in D. Each number is a MIDI note an eighth long, and 0 is a rest.

const JIG: Array[Array] = [
	[74, 0, 76, 77, 0, 81],
	[79, 0, 76, 72, 0, 76],
	[74, 0, 77, 81, 79, 77],
	[76, 0, 0, 69, 0, 0],
	[77, 0, 79, 81, 0, 84],
	[83, 0, 79, 74, 0, 79],
	[81, 79, 77, 76, 0, 72],
	[74, 0, 0, 0, 0, 69],
]
const JIG_ROOTS: Array[int] = [50, 48, 50, 45, 53, 55, 45, 50]
const MARCH: Array[Array] = [
	[62, 0, 0, 0, 0, 0, 65, 64],
	[62, 0, 0, 0, 57, 0, 0, 0],
	[65, 0, 0, 0, 0, 0, 67, 65],
	[64, 0, 0, 0, 60, 0, 0, 0],
	[69, 0, 0, 0, 0, 0, 70, 69],
	[67, 0, 0, 0, 62, 0, 0, 0],
	[65, 0, 0, 0, 67, 0, 65, 0],
	[64, 0, 0, 0, 61, 0, 0, 0],
]
const MARCH_ROOTS: Array[int] = [38, 38, 46, 48, 38, 43, 46, 45]


func music_village(synth: Synth) -> void:
	var eighth := 0.3
	for step in 48:
		var bar := floori(step / 6.0)
		var note: int = JIG[bar][step % 6]
		var harmony: int = JIG_ROOTS[bar] + [0, 7, 12, 0, 12, 7][step % 6]
		synth.at(step * eighth).pluck(1.0, Synth.pitch(harmony), 0.5)
		synth.hiss(0.07, Vector2(6000, 5000), 0.05)
		if step % 3 == 0:
			synth.tone(0.25, Vector2(115, 60), 0.3)
		if note > 0:
			synth.at(step * eighth, 0.1).ring(0.9, Synth.pitch(note), 0.3, [1.0, 2.0])
	_close(synth, eighth * 48)


func music_battle(synth: Synth) -> void:
	var eighth := 0.23
	for step in 64:
		var bar := floori(step / 8.0)
		var note: int = MARCH[bar][step % 8]
		var bass: int = MARCH_ROOTS[bar] + [0, 12, 7, 0, 12, 7, 0, 7][step % 8]
		synth.at(step * eighth).pluck(0.5, Synth.pitch(bass), 0.7)
		if step % 8 in [0, 3, 6]:
			synth.tone(0.4, Vector2(110, 45), 0.6).hiss(0.1, Vector2(600, 250), 0.3)
		if step % 4 == 2:
			synth.hiss(0.12, Vector2(2600, 1800), 0.16)
		if note > 0:
			var hertz := Vector2.ONE * Synth.pitch(note)
			synth.at(step * eighth, 0.2).cry(
				1.4 if step % 4 == 0 else 0.5, hertz, hertz * 2.2, 0.0, 0.5
			)
	_close(synth, eighth * 64)


func _close(synth: Synth, seconds: float) -> void:
	synth.room(1.4, 0.45).loop = seconds
	synth.level = 0.6
