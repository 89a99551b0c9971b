class_name Synth
extends RefCounted
## Mixes simple voices into one mono sound. Pairs of hertz are glides, from x to y.

const RATE := 22050
const BELL: Array[float] = [1.0, 2.0, 3.01, 4.2]
const STEEL: Array[float] = [1.0, 1.007, 1.51, 2.32, 2.76, 3.94, 5.4]

## When the next voices start, in seconds.
var start := 0.0
## The share of a voice's length that it takes to swell.
var swell := 0.0
## The peak of the finished sound, which sets its place in the mix.
var level := 0.7

var _samples := PackedFloat32Array()
var _random := RandomNumberGenerator.new()


func _init(random_seed: int) -> void:
	_random.seed = random_seed


static func pitch(midi_note: float) -> float:
	return 440.0 * pow(2.0, (midi_note - 69.0) / 12.0)


func at(seconds: float, swell_share := 0.0) -> Synth:
	start = seconds
	swell = swell_share
	return self


func tone(seconds: float, hertz: Vector2, gain := 1.0) -> Synth:
	var wave := _silence(seconds)
	var phase := 0.0
	for index in wave.size():
		phase += TAU * _glide(hertz, float(index) / wave.size()) / RATE
		wave[index] = sin(phase)
	return _mix(wave, gain)


## Noise through a band-pass filter; more `focus` makes it whistle.
func hiss(seconds: float, hertz: Vector2, gain := 1.0, focus := 1.0) -> Synth:
	var wave := _silence(seconds)
	for index in wave.size():
		wave[index] = _random.randf_range(-1.0, 1.0)
	return _mix(_band(wave, hertz, focus), gain)


## A buzz through a moving formant: a throat, or a horn when `rasp` is 0.
func cry(seconds: float, hertz: Vector2, mouth: Vector2, rasp := 0.3, gain := 1.0) -> Synth:
	var wave := _silence(seconds)
	var phase := 0.0
	var waver := 1.0
	for index in wave.size():
		phase += _glide(hertz, float(index) / wave.size()) * waver / RATE
		if phase >= 1.0:
			phase -= 1.0
			waver = 1.0 + _random.randf_range(-rasp, rasp) * 0.4
		wave[index] = phase * 2.0 - 1.0 + _random.randf_range(-rasp, rasp) * 0.4
	_mix(_band(wave, mouth * 2.2, 5.0), gain * 0.35)
	return _mix(_band(wave, mouth, 3.0), gain)


## A struck body, whose higher partials die first.
func ring(seconds: float, hertz: float, gain := 1.0, partials := BELL) -> Synth:
	for ratio in partials:
		if hertz * ratio < RATE * 0.47:
			tone(seconds / sqrt(ratio), Vector2.ONE * hertz * ratio, gain / ratio)
	return self


func pluck(seconds: float, hertz: float, gain := 1.0) -> Synth:
	for harmonic in range(1, 7):
		var strength := sin(harmonic * 0.7) / pow(harmonic, 1.3)
		tone(seconds / pow(harmonic, 0.6), Vector2.ONE * hertz * harmonic, gain * strength)
	return self


## Bells one after another, from MIDI notes.
func chimes(notes: Array[int], gap: float, seconds: float, gain := 1.0) -> Synth:
	for note in notes:
		ring(seconds, pitch(note), gain)
		start += gap
	return self


## Short snaps scattered over `seconds`: splinters, sparks, gravel.
func crackle(seconds: float, count: int, hertz: float, gain := 1.0) -> Synth:
	var first := start
	for snap in count:
		var color := Vector2.ONE * hertz * _random.randf_range(0.6, 1.6)
		at(first + _random.randf() * seconds).hiss(0.04, color, gain * _random.randf(), 4.0)
	return at(first)


func drive(amount: float) -> Synth:
	var peak := _peak(_samples)
	for index in _samples.size():
		_samples[index] = tanh(_samples[index] / peak * amount)
	return self


func room(seconds: float, wet: float) -> Synth:
	_samples.resize(_samples.size() + int(seconds * RATE))
	var dry := _samples.duplicate()
	for delay: int in [653, 797, 947, 1123, 1361]:
		var echo := dry.duplicate()
		var feedback := pow(0.001, delay / (seconds * RATE))
		for index in range(delay + 1, echo.size()):
			var returned := (echo[index - delay] * 0.7 + echo[index - delay - 1] * 0.3) * feedback
			echo[index] += returned
			_samples[index] += returned * wet * 0.4
	return self


func to_stream() -> AudioStreamWAV:
	var wave := _trimmed()
	var scale := level * 32767.0 / _peak(wave)
	var bytes := PackedByteArray()
	bytes.resize(wave.size() * 2)
	for index in wave.size():
		bytes.encode_s16(index * 2, roundi(wave[index] * scale))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = bytes
	return stream


## The sound with a peak of 1, to mix into another.
func to_samples() -> PackedFloat32Array:
	var wave := _trimmed()
	var peak := _peak(wave)
	for index in wave.size():
		wave[index] /= peak
	return wave


func _trimmed() -> PackedFloat32Array:
	var quiet := _peak(_samples) * 0.002
	var end := _samples.size()
	while absf(_samples[end - 1]) < quiet:
		end -= 1
	return _samples.slice(0, end)


func _mix(wave: PackedFloat32Array, gain: float) -> Synth:
	var offset := int(start * RATE)
	var rise := maxf(swell * wave.size(), 24.0)
	_samples.resize(maxi(_samples.size(), offset + wave.size()))
	for index in wave.size():
		var left := (wave.size() - index) / (wave.size() - rise)
		var envelope := smoothstep(0.0, rise, index) if index < rise else left * left * left
		_samples[offset + index] += wave[index] * envelope * gain
	return self


## A state-variable band-pass filter, scaled to a peak of 1.
static func _band(input: PackedFloat32Array, hertz: Vector2, focus: float) -> PackedFloat32Array:
	var wave := input.duplicate()
	var band := 0.0
	var low := 0.0
	for index in wave.size():
		var slope := tan(PI * minf(_glide(hertz, float(index) / wave.size()) / RATE, 0.45))
		wave[index] = (band + slope * (input[index] - low)) / (1.0 + slope * (slope + 1.0 / focus))
		band = 2.0 * wave[index] - band
		low += 2.0 * slope * wave[index]
	var peak := _peak(wave)
	for index in wave.size():
		wave[index] /= peak
	return wave


static func _glide(hertz: Vector2, along: float) -> float:
	return hertz.x * pow(hertz.y / hertz.x, along)


static func _peak(wave: PackedFloat32Array) -> float:
	var peak := 0.0001
	for sample in wave:
		peak = maxf(peak, absf(sample))
	return peak


static func _silence(seconds: float) -> PackedFloat32Array:
	var wave := PackedFloat32Array()
	wave.resize(int(seconds * RATE))
	return wave
