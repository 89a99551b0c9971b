extends RefCounted
## Hits, and the answers to them.


func hit_light(synth: Synth) -> void:
	synth.tone(0.11, Vector2(290, 100)).hiss(0.09, Vector2(3200, 1100), 1.2).drive(2.0).level = 0.55


func hit_medium(synth: Synth) -> void:
	synth.tone(0.19, Vector2(220, 65)).hiss(0.16, Vector2(2400, 500), 1.2).drive(2.6).level = 0.68


func hit_heavy(synth: Synth) -> void:
	synth.tone(0.36, Vector2(160, 38)).hiss(0.26, Vector2(1900, 200), 1.2)
	synth.crackle(0.12, 6, 1300, 0.5).drive(3.2).room(0.35, 0.25).level = 0.8


func block(synth: Synth) -> void:
	synth.ring(0.18, 340, 0.6, Synth.STEEL).hiss(0.05, Vector2(1600, 800), 1.5).drive(1.5)
	synth.level = 0.55


## A crack, a thump, steel sliding off steel, and then a fifth that rings on.
func parry(synth: Synth) -> void:
	synth.hiss(0.035, Vector2(6000, 3000), 3.0).tone(0.2, Vector2(190, 55), 1.4)
	synth.ring(0.5, 1175, 0.8, Synth.STEEL).drive(1.8)
	synth.at(0.02, 0.2).hiss(0.35, Vector2(3500, 8500), 0.35, 9.0)
	synth.at(0.0).ring(1.3, 1175, 0.22).at(0.06).ring(1.4, 1760, 0.26).ring(1.4, 1766, 0.1)
	synth.room(1.0, 0.5).level = 0.95


func dodge(synth: Synth) -> void:
	synth.at(0.0, 0.3).hiss(0.3, Vector2(1100, 400), 1.0, 0.9)
	synth.at(0.17).tone(0.1, Vector2(130, 70), 0.3).level = 0.35


func evade(synth: Synth) -> void:
	synth.at(0.0, 0.25).hiss(0.4, Vector2(1500, 6000), 1.0, 6.0).ring(0.4, 1568, 0.12).level = 0.45


func jump(synth: Synth) -> void:
	synth.at(0.0, 0.2).hiss(0.17, Vector2(500, 1500)).tone(0.13, Vector2(160, 320), 0.4).level = 0.3


func land(synth: Synth) -> void:
	synth.tone(0.11, Vector2(140, 60)).hiss(0.1, Vector2(900, 400), 0.6).level = 0.32


func guard(synth: Synth) -> void:
	synth.hiss(0.06, Vector2(1200, 2400)).ring(0.08, 760, 0.2, Synth.STEEL).level = 0.24


func guard_break(synth: Synth) -> void:
	synth.ring(0.4, 230, 0.7, Synth.STEEL).tone(0.45, Vector2(420, 70)).crackle(0.3, 18, 2600, 1.6)
	synth.drive(2.2).room(0.4, 0.3).level = 0.8


func right_answer(synth: Synth) -> void:
	parry(synth)
	synth.at(0.1).chimes([74, 81, 86, 90], 0.06, 0.8, 0.25)


func wrong_answer(synth: Synth) -> void:
	for hertz: float in [147.0, 156.0]:
		synth.cry(0.45, Vector2(hertz, hertz * 0.8), Vector2(800, 350), 0.0)
	synth.level = 0.6
