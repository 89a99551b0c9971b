extends RefCounted
## Two slow loops for the wilds. Each number is a MIDI note a beat long, and 0 is a rest.

const AIR: Array[Array] = [
	[74, 0, 79, 81],
	[83, 0, 0, 81],
	[79, 0, 76, 79],
	[74, 0, 0, 0],
	[76, 0, 79, 83],
	[86, 0, 83, 81],
	[79, 81, 83, 76],
	[81, 0, 0, 0],
	[83, 0, 86, 88],
	[86, 0, 83, 79],
	[81, 0, 76, 78],
	[79, 0, 0, 0],
]
const AIR_ROOTS: Array[int] = [43, 47, 48, 43, 40, 47, 48, 50, 40, 43, 50, 43]
const DIRGE: Array[Array] = [
	[69, 0, 0, 72],
	[71, 0, 0, 0],
	[0, 0, 76, 74],
	[70, 0, 0, 0],
	[69, 0, 0, 65],
	[64, 0, 0, 0],
	[0, 67, 65, 62],
	[64, 0, 0, 0],
]
const DIRGE_ROOTS: Array[int] = [45, 40, 45, 46, 41, 45, 38, 40]


func music_wilds(synth: Synth) -> void:
	var beat := 0.52
	for step in 48:
		var bar := floori(step / 4.0)
		var note: int = AIR[bar][step % 4]
		for half in 2:
			var harmony: int = AIR_ROOTS[bar] + [0, 7, 12, 7, 19, 12, 7, 12][step % 4 * 2 + half]
			synth.at((step + half / 2.0) * beat).pluck(1.2, Synth.pitch(harmony), 0.4)
		if note > 0:
			synth.at(step * beat, 0.2).ring(1.5, Synth.pitch(note), 0.3, [1.0, 2.0])
	synth.room(1.8, 0.5).loop = beat * 48
	synth.level = 0.55


func music_deep(synth: Synth) -> void:
	var beat := 0.7
	for step in 32:
		var bar := floori(step / 4.0)
		var note: int = DIRGE[bar][step % 4]
		if step % 4 == 0:
			synth.at(step * beat, 0.4).ring(
				3.6, Synth.pitch(DIRGE_ROOTS[bar]), 0.5, [1.0, 1.5, 2.0]
			)
		if step % 4 == 2:
			synth.at(step * beat).pluck(1.6, Synth.pitch(DIRGE_ROOTS[bar] + 7), 0.35)
		if note > 0:
			synth.at(step * beat).ring(2.0, Synth.pitch(note), 0.22, [1.0, 3.0])
	synth.room(2.6, 0.6).loop = beat * 32
	synth.level = 0.5
