extends RefCounted
## Swings, shots and spells.


func swing_sword(synth: Synth) -> void:
	synth.at(0.0, 0.3).hiss(0.24, Vector2(3400, 900), 1.0, 3.0).ring(0.25, 2600, 0.03)
	synth.level = 0.42


func swing_fists(synth: Synth) -> void:
	synth.at(0.0, 0.35).hiss(0.14, Vector2(600, 1700), 1.0, 1.5).level = 0.36


func swing_axe(synth: Synth) -> void:
	synth.at(0.0, 0.3).hiss(0.36, Vector2(1400, 320), 1.0, 3.0).level = 0.5


func swing_spear(synth: Synth) -> void:
	synth.at(0.0, 0.4).hiss(0.18, Vector2(900, 4200), 1.0, 5.0).level = 0.42


func swing_mace(synth: Synth) -> void:
	synth.at(0.0, 0.35).hiss(0.42, Vector2(650, 170), 1.0, 2.5).tone(0.4, Vector2(130, 70), 0.2)
	synth.level = 0.55


func swing_staff(synth: Synth) -> void:
	synth.at(0.0, 0.15).hiss(0.25, Vector2(1200, 4000), 0.7, 7.0).tone(0.2, Vector2(500, 1300), 0.3)
	synth.level = 0.3


func swing_bow(synth: Synth) -> void:
	synth.pluck(0.22, 165).hiss(0.03, Vector2(1800, 900)).level = 0.45


func arrow(synth: Synth) -> void:
	synth.at(0.0, 0.15).hiss(0.28, Vector2(4800, 1900), 1.0, 8.0).level = 0.3


func spark(synth: Synth) -> void:
	synth.tone(0.16, Vector2(1900, 600), 0.6).crackle(0.1, 5, 4500).level = 0.35


func bolt(synth: Synth) -> void:
	synth.cry(0.35, Vector2(700, 160), Vector2(2600, 600), 0.1).crackle(0.2, 8, 4000, 0.5)
	synth.room(0.4, 0.4).level = 0.5


func blast(synth: Synth) -> void:
	synth.tone(0.4, Vector2(220, 55)).at(0.0, 0.1).hiss(0.6, Vector2(2200, 250)).drive(2.0)
	synth.room(0.4, 0.3).level = 0.55


func fire(synth: Synth) -> void:
	synth.at(0.0, 0.1).hiss(0.9, Vector2(300, 800), 1.0, 0.8).crackle(0.7, 22, 3000, 0.5)
	synth.level = 0.55


func quake(synth: Synth) -> void:
	synth.tone(0.6, Vector2(95, 35)).hiss(0.8, Vector2(260, 80)).crackle(0.45, 16, 800, 0.4)
	synth.drive(2.0).level = 0.65


func charge(synth: Synth) -> void:
	synth.at(0.0, 0.25).tone(0.3, Vector2(300, 600), 0.5).at(0.05).ring(0.45, 1175, 0.5)
	synth.level = 0.45


func equip(synth: Synth) -> void:
	synth.at(0.0, 0.5).hiss(0.12, Vector2(2500, 6000), 1.0, 4.0)
	synth.at(0.07).ring(0.2, 1900, 0.25, Synth.STEEL).level = 0.3
