extends RefCounted
## The band. Each note is rendered once, in mono, and kept for whenever it is played again.

## For each instrument: where it sits, from -1 on the left to 1 on the right, and how loud it is.
const SEATS: Dictionary[StringName, Vector2] = {
	&"flute": Vector2(0.05, 0.3),
	&"fiddle": Vector2(-0.45, 0.24),
	&"horn": Vector2(0.2, 0.32),
	&"strings": Vector2(0.0, 0.085),
	&"bell": Vector2(0.25, 0.3),
	&"lute": Vector2(-0.55, 0.24),
	&"harp": Vector2(0.6, 0.2),
	&"bass": Vector2(0.0, 0.34),
	&"drum": Vector2(0.0, 0.42),
	&"tom": Vector2(-0.45, 0.26),
	&"snare": Vector2(0.3, 0.2),
	&"shaker": Vector2(0.7, 0.07),
}
## The harmonics of those that hold a note. The rest are struck, and ring for their own time.
const HELD: Dictionary[StringName, Array] = {
	&"flute": [1.0, 0.3, 0.12, 0.03],
	&"fiddle": [1.0, 0.55, 0.45, 0.25, 0.22, 0.12, 0.08, 0.04],
	&"horn": [1.0, 0.8, 0.55, 0.3, 0.16, 0.07, 0.03],
	&"strings": [1.0, 0.5, 0.3, 0.2, 0.12, 0.08, 0.05],
}
const CYCLE := 2048

var _notes: Dictionary[Array, PackedFloat32Array] = {}


## With a peak of 1.
func play(instrument: StringName, note: int, seconds: float) -> PackedFloat32Array:
	var key := [instrument, note, snappedf(seconds, 0.01) if instrument in HELD else 0.0]
	if key not in _notes:
		var hertz := Synth.pitch(note)
		var is_held := instrument in HELD
		_notes[key] = _hold(instrument, hertz, seconds) if is_held else _strike(instrument, hertz)
	return _notes[key]


func _strike(instrument: StringName, hertz: float) -> PackedFloat32Array:
	var synth := Synth.new(instrument.hash())
	match instrument:
		&"bell":
			synth.ring(1.8, hertz, 1.0, [1.0, 2.0, 3.0])
		&"lute":
			synth.pluck(0.8, hertz)
		&"harp":
			synth.ring(1.4, hertz, 1.0, [1.0, 2.0]).pluck(0.4, hertz, 0.5)
		&"bass":
			synth.pluck(0.7, hertz).tone(1.0, Vector2.ONE * hertz, 0.6)
		&"drum":
			synth.tone(0.4, Vector2(110, 45)).hiss(0.1, Vector2(600, 250), 0.5)
		&"tom":
			synth.tone(0.28, Vector2(190, 110)).hiss(0.05, Vector2(1200, 600), 0.4)
		&"snare":
			synth.hiss(0.16, Vector2(2600, 1800)).tone(0.08, Vector2(230, 180), 0.5)
		&"shaker":
			synth.at(0.0, 0.2).hiss(0.08, Vector2(6000, 5000))
	return synth.to_samples()


## Two players a little out of tune, whose vibrato grows as the note goes on.
func _hold(instrument: StringName, hertz: float, seconds: float) -> PackedFloat32Array:
	var cycle := _draw_cycle(HELD[instrument], hertz)
	var is_section := instrument == &"strings"
	var rise := (0.45 if is_section else 0.04) * Synth.RATE
	var fall := (0.6 if is_section else 0.1) * Synth.RATE
	var second := 0.4 if is_section else 0.12
	var wave := PackedFloat32Array()
	wave.resize(int(seconds * Synth.RATE + fall * 0.7))
	var phase := 0.0
	for index in wave.size():
		var time := float(index) / Synth.RATE
		phase += hertz * CYCLE / Synth.RATE * (1.0 + 0.004 * minf(time, 1.0) * sin(time * 33.0))
		var both := lerpf(cycle[int(phase) % CYCLE], cycle[int(phase * 1.004) % CYCLE], second)
		var edges := smoothstep(0.0, rise, index) * smoothstep(0.0, fall, wave.size() - index)
		wave[index] = both * edges / (1.0 + time * 0.3)
	return wave


func _draw_cycle(harmonics: Array, hertz: float) -> PackedFloat32Array:
	var cycle := PackedFloat32Array()
	cycle.resize(CYCLE)
	var whole: float = harmonics.reduce(func(sum: float, each: float) -> float: return sum + each)
	for number in mini(harmonics.size(), floori(Synth.RATE * 0.45 / hertz)):
		for index in CYCLE:
			cycle[index] += sin(TAU * (number + 1) * index / CYCLE) * harmonics[number] / whole
	return cycle
