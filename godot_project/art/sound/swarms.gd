extends RefCounted
## Swarms and their wraiths, and the party's comings and goings.


func warn_shade(synth: Synth) -> void:
	_wail(synth, 0.35, Vector2(520, 760))


func warn_frost_wraith(synth: Synth) -> void:
	_wail(synth, 0.6, Vector2(110, 160))
	synth.at(0.1).crackle(0.4, 8, 5200, 0.5)


func warn_ember_wraith(synth: Synth) -> void:
	_wail(synth, 0.5, Vector2(330, 240))
	synth.at(0.0).crackle(0.5, 14, 1800, 0.6)


func warn_storm_wraith(synth: Synth) -> void:
	_wail(synth, 0.8, Vector2(150, 440))
	synth.at(0.0, 0.9).tone(0.8, Vector2(200, 1600), 0.2)


func lock_on(synth: Synth) -> void:
	synth.pluck(0.06, Synth.pitch(74)).at(0.05).pluck(0.1, Synth.pitch(86)).level = 0.3


func swarm_enter(synth: Synth) -> void:
	synth.at(0.0, 0.5).hiss(0.9, Vector2(250, 1500), 1.0, 4.0).tone(0.9, Vector2(55, 73)).level = 0.6


func swarm_seal(synth: Synth) -> void:
	synth.tone(0.8, Vector2(110, 36)).ring(1.1, 147, 0.7).ring(1.1, 208, 0.4).level = 0.75


func swarm_end(synth: Synth) -> void:
	synth.hiss(0.8, Vector2(3000, 200), 0.6).at(0.2).chimes([62, 69, 74, 78, 81], 0.11, 0.7)
	synth.level = 0.6


func burst(synth: Synth) -> void:
	synth.hiss(0.4, Vector2(5000, 600), 0.7).chimes([86, 81, 77, 74, 69], 0.06, 0.35).level = 0.55


func respawn(synth: Synth) -> void:
	synth.at(0.0, 0.2).chimes([62, 69, 74, 81, 86], 0.08, 0.45).level = 0.45


func _wail(synth: Synth, seconds: float, hertz: Vector2) -> void:
	synth.at(0.0, 0.55).cry(seconds, hertz, Vector2(500, 1100), 0.25, 0.7)
	synth.hiss(seconds, hertz * 4.0, 0.8, 6.0).level = 0.45
