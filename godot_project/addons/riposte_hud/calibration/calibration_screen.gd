@tool
class_name CalibrationScreen
extends HudModalScreen
## Measures how late the player's presses come, and sets the fighter's `input_latency` to match.
##
## Put it under a CanvasLayer and call `open()`. Keep what `calibrated` gives in your own settings.

## The player has accepted this latency, in seconds.
signal calibrated(latency: float)

const MIX_RATE := 22050
const TICK_SECONDS := 0.04
const TICK_HERTZ := 1320.0

## Gets the result. It may be unset, as on a title screen.
@export var fighter: BattleFighter
## A result outside these, in seconds, is refused.
@export var limits := Vector2(-0.1, 0.25)

var _gauge := LatencyGauge.new()
var _clock := 0.0
## When the buttons appear. The wait keeps one press too many from choosing one.
var _choice_at := INF


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	%Use.pressed.connect(_accept)
	%Again.pressed.connect(_start)
	%Cancel.pressed.connect(close)
	if %Tick.stream == null:
		%Tick.stream = _make_tick()


func _process(delta: float) -> void:
	if not _is_open:
		return
	var before := floori(_clock / LatencyGauge.BEAT_SECONDS)
	# Presses are late in real time, whatever slow motion the game was paused in.
	_clock += delta / maxf(Engine.time_scale, 0.001)
	if _clock >= _choice_at:
		_offer_choice()
	if not _gauge.is_done():
		%Dial.progress = fposmod(_clock / LatencyGauge.BEAT_SECONDS, 1.0)
		if floori(_clock / LatencyGauge.BEAT_SECONDS) > before:
			%Tick.play()


func _input(event: InputEvent) -> void:
	if not _is_open:
		return
	if _presses(event, &"ui_cancel"):
		close()
	elif not %Again.visible and not event is InputEventMouse and _is_beat_key(event):
		_press()
	else:
		return
	accept_event()


# Clicks and touches come this way, so that one on a button is not a press.
func _gui_input(event: InputEvent) -> void:
	if _is_open and event is InputEventMouseButton and event.is_pressed():
		if event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
			_press()


func open() -> void:
	_pause_and_show()
	_start()


func close() -> void:
	%Tick.stop()
	super()


func _is_beat_key(event: InputEvent) -> bool:
	var is_pressed := func(key: Dictionary) -> bool: return _presses(event, key.action)
	return _presses(event, &"ui_accept") or HudKeys.get_keys(self).any(is_pressed)


func _start() -> void:
	_gauge = LatencyGauge.new()
	_clock = 0.0
	_choice_at = INF
	%Use.hide()
	%Again.hide()
	%Cancel.focus_mode = Control.FOCUS_NONE
	_show_status()


# A fight, too, judges a press against the last frame that the player saw.
func _press() -> void:
	if _gauge.is_done():
		return
	_gauge.press(_clock)
	if _gauge.is_done():
		_choice_at = _clock + LatencyGauge.BEAT_SECONDS * 1.5
		%Dial.progress = 1.0
	_show_status()


func _is_usable() -> bool:
	var latency := _gauge.get_latency()
	return _gauge.is_steady() and is_equal_approx(latency, clampf(latency, limits.x, limits.y))


func _show_status() -> void:
	var facts := {
		"count": _gauge.get_presses_left(), "ms": roundi(absf(_gauge.get_latency()) * 1000)
	}
	var text := tr("Your presses come {ms} ms late.")
	if not _gauge.is_done():
		text = tr("Presses left: {count}")
	elif not _gauge.is_steady():
		text = tr("Your presses were too uneven to tell.")
	elif not _is_usable():
		text = tr("{ms} ms is too far from the beat.")
	elif facts.ms == 0:
		text = tr("Your presses are on time.")
	elif _gauge.get_latency() < 0.0:
		text = tr("Your presses come {ms} ms early.")
	%Status.text = text.format(facts)


func _offer_choice() -> void:
	_choice_at = INF
	%Use.visible = _is_usable()
	%Again.show()
	%Cancel.focus_mode = Control.FOCUS_ALL
	(%Use if %Use.visible else %Again).grab_focus()


func _accept() -> void:
	var latency := clampf(_gauge.get_latency(), limits.x, limits.y)
	if is_instance_valid(fighter):
		fighter.input_latency = latency
	calibrated.emit(latency)
	close()


func _make_tick() -> AudioStreamWAV:
	var count := int(MIX_RATE * TICK_SECONDS)
	var samples := PackedByteArray()
	samples.resize(count * 2)
	for index: int in count:
		var wave := sin(TAU * TICK_HERTZ * index / MIX_RATE) * (1.0 - float(index) / count) ** 2.0
		samples.encode_s16(index * 2, int(wave * 16000.0))
	var tick := AudioStreamWAV.new()
	tick.format = AudioStreamWAV.FORMAT_16_BITS
	tick.mix_rate = MIX_RATE
	tick.data = samples
	return tick
