extends RefCounted
## A jig for the cliffs, in six-eight. Each number is a MIDI note a quaver long, and 0 is a rest.

const JIG: Array[Array] = [
	[69, 0, 74, 74, 76, 77],
	[76, 0, 72, 67, 0, 72],
	[69, 0, 74, 74, 76, 77],
	[79, 77, 76, 81, 0, 0],
	[82, 0, 81, 79, 0, 77],
	[81, 0, 77, 72, 0, 77],
	[79, 77, 76, 72, 74, 76],
	[74, 0, 0, 0, 0, 0],
	[81, 0, 81, 84, 0, 81],
	[79, 0, 76, 72, 76, 79],
	[77, 0, 74, 70, 74, 77],
	[76, 0, 0, 69, 0, 0],
	[74, 76, 77, 81, 0, 77],
	[79, 0, 82, 86, 0, 82],
	[81, 79, 77, 76, 0, 72],
	[74, 0, 0, 0, 0, 0],
]
const ROOTS: Array[int] = [38, 36, 38, 45, 46, 41, 48, 38, 41, 48, 46, 45, 38, 43, 45, 38]


func music_cliffs(synth: Synth) -> void:
	var quaver := 0.21
	for step in JIG.size() * 6:
		var bar := floori(step / 6.0)
		var note: int = JIG[bar][step % 6]
		var harmony: int = ROOTS[bar] + [0, 19, 12, 7, 19, 12][step % 6]
		synth.at(step * quaver).pluck(0.9, Synth.pitch(harmony), 0.25 if step % 3 else 0.5)
		if note > 0:
			synth.at(step * quaver, 0.03).ring(0.8, Synth.pitch(note), 0.28, [1.0, 2.0, 3.0])
	synth.room(1.4, 0.4).loop = quaver * JIG.size() * 6
	synth.level = 0.55
