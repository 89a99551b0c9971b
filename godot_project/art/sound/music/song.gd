class_name Song
extends RefCounted
## Arranges sections into one stereo loop.
##
## A line of music is bars split by "|". The words of a bar share its time equally: "." holds the
## last note, and "-" is a rest. A line that is shorter than its section goes round again.

const Instruments := preload("res://art/sound/music/instruments.gd")
const LETTERS := "C D EF G A B"
## The delays of the hall's echoes, in samples. The two sides differ, which makes it wide.
const ECHOES: Array[Vector2i] = [
	Vector2i(887, 971), Vector2i(1153, 1061), Vector2i(1327, 1451), Vector2i(1721, 1607)
]
## The root mean square of a finished song, unless that would take its peak over MOST_PEAK.
const LOUDNESS := 0.13
const MOST_PEAK := 0.85

var bar_seconds := 2.0
## How long the hall rings, and how much of it is heard.
var hall_seconds := 1.6
var hall_share := 0.3

var _band := Instruments.new()
var _random := RandomNumberGenerator.new()
var _frames := PackedVector2Array()
## Of the open section: the bar at which it starts, a chord for each bar, and its loudness.
var _first_bar := 0
var _chords := PackedStringArray()
var _force := 1.0


func _init(random_seed: int) -> void:
	_random.seed = random_seed


## Opens the next section, with a chord for each bar, such as "Dm Bb C".
func section(chords: String, force := 1.0) -> Song:
	_first_bar += _chords.size()
	_chords = chords.split(" ", false)
	_force = force
	return self


## A melody, in MIDI notes.
func tune(instrument: StringName, line: String, shift := 0) -> Song:
	return _play(instrument, line, func(note: int, _bar: int) -> int: return note + shift)


## A second voice: for each note of a melody, the chord's nearest that is a third or more below.
func second(instrument: StringName, line: String, shift := 0) -> Song:
	var below := func(note: int, bar: int) -> int:
		var lower := note - 3
		while not range(3).any(
			func(tone: int) -> bool: return (lower - _tone(tone, bar)) % 12 == 0
		):
			lower -= 1
		return lower + shift
	return _play(instrument, line, below, 0.6)


## An accompaniment, in tones of the chord: 0 is its root, 1 its third, 2 its fifth, 3 the octave.
func figure(instrument: StringName, line: String, shift := 0) -> Song:
	return _play(
		instrument, line, func(tone: int, bar: int) -> int: return _tone(tone, bar) + shift
	)


## The chords, held by strings that sit from left to right.
func pad(shift := 12) -> Song:
	for tone in 3:
		var pitch := func(_word: int, bar: int) -> int: return _tone([0, 2, 4][tone], bar) + shift
		_play(&"strings", "0", pitch, 1.0, [-0.8, 0.8, -0.2][tone])
	return self


## Strokes of a drum, from 1, the softest, to 9.
func beat(instrument: StringName, line: String) -> Song:
	return _play(instrument, line, Callable())


func to_stream() -> AudioStreamWAV:
	var frames := _in_hall(_wrapped())
	var power := 0.0
	var peak := Vector2.ZERO
	for frame in frames:
		power += frame.length_squared()
		peak = peak.max(frame.abs())
	var gain := minf(LOUDNESS / sqrt(power / frames.size() / 2.0), MOST_PEAK / maxf(peak.x, peak.y))
	var bytes := PackedByteArray()
	bytes.resize(frames.size() * 4)
	for index in frames.size():
		var frame := frames[index] * gain * 32767.0
		bytes.encode_s16(index * 4, int(frame.x))
		bytes.encode_s16(index * 4 + 2, int(frame.y))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = Synth.RATE
	stream.stereo = true
	stream.data = bytes
	return stream


## Roots lie in the octave from F2.
func _tone(tone: int, bar: int) -> int:
	var chord := _chords[bar]
	var root := LETTERS.find(chord[0]) + int("#" in chord) - int("b" in chord)
	var third := 3 if chord.ends_with("m") else 4
	return wrapi(root, 41, 53) + [0, third, 7][tone % 3] + 12 * floori(tone / 3.0)


## `pitch` turns a word's number and its bar into a note. With none, the number is a drum's force.
func _play(instrument: StringName, line: String, pitch: Callable, gain := 1.0, pan := 0.0) -> Song:
	var bars := line.split("|")
	var seat := Instruments.SEATS[instrument]
	var sides := Vector2.from_angle((seat.x + pan + 1.0) * PI / 4.0) * seat.y * gain * _force
	for bar in _chords.size():
		var words := bars[bar % bars.size()].split(" ", false)
		var step := bar_seconds / words.size()
		for index in words.size():
			if not words[index].is_valid_int():
				continue
			var length := 1
			while index + length < words.size() and words[index + length] == ".":
				length += 1
			var number := words[index].to_int()
			var note: int = pitch.call(number, bar) if pitch.is_valid() else 0
			var stress := (1.0 if index == 0 else 0.85) if pitch.is_valid() else number / 9.0
			# No player is quite even, or quite on time.
			var start := (_first_bar + bar) * bar_seconds + index * step + _random.randf() * 0.012
			stress *= _random.randf_range(0.88, 1.05)
			_mix(_band.play(instrument, note, length * step), start, sides * stress)
	return self


func _mix(wave: PackedFloat32Array, seconds: float, sides: Vector2) -> void:
	var at := int(seconds * Synth.RATE)
	_frames.resize(maxi(_frames.size(), at + wave.size()))
	for sample in wave:
		_frames[at] += sides * sample
		at += 1


## What rings on past the last bar is heard over the first, so the loop has no seam.
func _wrapped() -> PackedVector2Array:
	var length := int((_first_bar + _chords.size()) * bar_seconds * Synth.RATE)
	var frames := _frames.slice(0, length)
	frames.resize(length)
	for index in range(length, _frames.size()):
		frames[index - length] += _frames[index]
	return frames


func _in_hall(dry: PackedVector2Array) -> PackedVector2Array:
	var frames := dry.duplicate()
	var ring := int(hall_seconds * Synth.RATE)
	for delays in ECHOES:
		var feedback := pow(0.001, float(delays.x) / ring)
		var echo := dry.duplicate()
		var dulled := Vector2.ZERO
		# It starts before the end, where indices are negative, to be ringing as the loop comes round.
		for index in range(-ring, dry.size()):
			var crossed := Vector2(echo[index - delays.x].y, echo[index - delays.y].x)
			dulled = dulled.lerp(crossed * feedback, 0.6)
			echo[index] = dry[index] + dulled
			if index >= 0:
				frames[index] += dulled * hall_share * 0.5
	return frames
