extends Node
## Turns the music to battle, and the daylight to dusk, while a player here is inside a swarm.

const FADE_SECONDS := 1.2

@export var party: Party
@export var calm: AudioStreamPlayer
@export var battle: AudioStreamPlayer
@export var sun: DirectionalLight3D
@export var dusk := Color(0.92, 0.8, 0.95)

var _tension := 0.0

@onready var _daylight := sun.light_color
@onready var _volume := battle.volume_linear


func _ready() -> void:
	for music: AudioStreamPlayer in [calm, battle]:
		music.volume_linear = 0.0
		if Speaker.has_device():
			music.play()


func _process(delta: float) -> void:
	var is_inside := party.get_local_leaders().any(party.swarms.around)
	_tension = move_toward(_tension, float(is_inside), delta / FADE_SECONDS)
	calm.volume_linear = _volume * (1.0 - _tension)
	battle.volume_linear = _volume * _tension
	sun.light_color = _daylight.lerp(dusk, _tension)
