extends RefCounted
## Each enemy's warning, and the cries of the hurt and the dying.


func warn_rabbit(synth: Synth) -> void:
	for squeak in 2:
		synth.at(squeak * 0.12, 0.3).cry(0.1, Vector2(1100, 1700), Vector2(2200, 2900), 0.05)
	synth.level = 0.4


func warn_wild_boar(synth: Synth) -> void:
	for snort in 2:
		synth.at(snort * 0.2, 0.2).cry(0.18, Vector2(75, 50), Vector2(520, 300), 1.0)
	synth.at(0.4, 0.3).cry(0.4, Vector2(340, 620), Vector2(1000, 1700), 0.5, 0.7).level = 0.6


func warn_direwolf(synth: Synth) -> void:
	synth.at(0.0, 0.6).cry(0.5, Vector2(62, 105), Vector2(380, 850), 0.9).level = 0.6


func warn_bandit(synth: Synth) -> void:
	_shout(synth, 0.3, Vector2(150, 200), Vector2(620, 820))


func warn_archer(synth: Synth) -> void:
	synth.at(0.0, 0.8).cry(0.5, Vector2(28, 85), Vector2(1100, 1900), 0.2).drive(2.5).level = 0.5


func warn_shield_bearer(synth: Synth) -> void:
	for knock in 2:
		synth.at(knock * 0.15).ring(0.15, 210, 0.4, Synth.STEEL)
	_shout(synth, 0.26, Vector2(115, 135), Vector2(400, 520))


func warn_captain(synth: Synth) -> void:
	synth.at(0.0, 0.3).hiss(0.4, Vector2(2500, 6000), 0.3, 8.0)
	_shout(synth, 0.5, Vector2(110, 165), Vector2(480, 900))


func warn_warlord(synth: Synth) -> void:
	synth.at(0.0, 0.4).cry(0.8, Vector2(48, 62), Vector2(260, 420), 0.7)
	synth.cry(0.8, Vector2(82, 100), Vector2(420, 720), 0.5).drive(2.0).room(0.6, 0.4)


func form(synth: Synth) -> void:
	synth.ring(1.2, 196, 1.0, Synth.STEEL).at(0.0, 0.7).hiss(0.7, Vector2(800, 3500), 0.5, 6.0)
	synth.level = 0.55


func horn(synth: Synth) -> void:
	synth.at(0.0, 0.3).cry(0.45, Vector2(142, 147), Vector2(400, 650), 0.01)
	synth.at(0.28, 0.3).cry(1.2, Vector2(217, 221), Vector2(750, 550), 0.01).room(0.8, 0.5)


func hurt(synth: Synth) -> void:
	synth.at(0.0, 0.1).cry(0.24, Vector2(230, 140), Vector2(750, 480), 0.25).level = 0.55


func death(synth: Synth) -> void:
	synth.at(0.0, 0.1).cry(0.55, Vector2(170, 70), Vector2(720, 330), 0.4)
	synth.at(0.3).tone(0.2, Vector2(110, 45), 0.6).hiss(0.2, Vector2(600, 200), 0.4).level = 0.5


func _shout(synth: Synth, seconds: float, hertz: Vector2, mouth: Vector2) -> void:
	synth.at(0.0, 0.35).hiss(0.09, mouth * 2.0, 0.3).cry(seconds, hertz, mouth, 0.15).level = 0.55
