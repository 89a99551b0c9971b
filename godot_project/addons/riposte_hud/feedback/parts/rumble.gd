@tool
extends FeedbackPart
## Rumbles the pad of each player who feels a cue.

## A pad was set rumbling.
signal rumbled(device: int, strength: float)

## Each player's pad in turn, or -1 for none. Empty, a lone player has the pad that was last used
## unless a key was pressed since, and several have the connected pads in order.
@export var devices := PackedInt32Array()
## A factor on every rumble.
@export_range(0.0, 2.0) var strength := 1.0
## How long the hardest rumble lasts.
@export_range(0.05, 1.0, 0.01, "suffix:s") var seconds := 0.3

var _last_used := -1


func _input(event: InputEvent) -> void:
	if event is InputEventJoypadButton or (event is InputEventJoypadMotion and event.is_pressed()):
		_last_used = event.device
	elif event is InputEventKey or event is InputEventMouseButton:
		_last_used = -1


func begin() -> void:
	fight.cued.connect(_on_cued)


func _device_of(seat: int) -> int:
	if devices.is_empty() and fight.players.size() == 1:
		return _last_used
	var pads := devices if devices else PackedInt32Array(Input.get_connected_joypads())
	return pads[seat] if seat < pads.size() else -1


func _on_cued(moment: FeedbackMoment) -> void:
	var force := minf(moment.cue.rumble * strength, 1.0)
	if not fight.rumble or force <= 0.0 or fight.arena.is_replaying():
		return
	for seat in fight.players.size():
		var device := _device_of(seat)
		if device >= 0 and fight.roster.is_felt(moment, seat):
			Input.start_joy_vibration(device, force, force * force, seconds * maxf(force, 0.25))
			rumbled.emit(device, force)
