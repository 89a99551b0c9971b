extends RefCounted
## Elemental shots and armour, and the statuses.


func seeker(synth: Synth) -> void:
	synth.at(0.0, 0.3).hiss(0.45, Vector2(700, 2600), 1.0, 7.0).level = 0.4


func fireball(synth: Synth) -> void:
	synth.at(0.0, 0.15).hiss(0.4, Vector2(1100, 260)).crackle(0.35, 8, 2000, 0.4).level = 0.5


func storm_arrow(synth: Synth) -> void:
	synth.pluck(0.12, 196).crackle(0.25, 16, 4200).tone(0.2, Vector2(2400, 500), 0.3).level = 0.5


func beam(synth: Synth) -> void:
	synth.cry(0.5, Vector2(98, 82), Vector2(2600, 700), 0.3).tone(0.4, Vector2(1800, 300), 0.4)
	synth.crackle(0.4, 18, 3800, 0.5).drive(2.0).level = 0.6


func clash(synth: Synth) -> void:
	synth.at(0.0, 0.7).cry(0.8, Vector2(73, 147), Vector2(600, 3000), 0.5).crackle(0.8, 30, 3500)
	synth.at(0.7).tone(0.6, Vector2(130, 32)).hiss(0.6, Vector2(2500, 150)).drive(2.0).level = 0.8


func armor_wear(synth: Synth) -> void:
	synth.ring(0.2, 2350, 0.6, Synth.STEEL).crackle(0.12, 5, 4500).level = 0.4


func armor_break(synth: Synth) -> void:
	synth.tone(0.25, Vector2(240, 60)).hiss(0.3, Vector2(7000, 2500), 1.2)
	for shard in 12:
		synth.at(shard * 0.035).ring(0.25, 2200 + shard * 1571 % 3100, 0.3)
	synth.level = 0.7


func chilled(synth: Synth) -> void:
	synth.chimes([98, 93, 89], 0.05, 0.3).hiss(0.3, Vector2(7000, 4000), 0.4).level = 0.3


func dazzled(synth: Synth) -> void:
	synth.chimes([93, 94, 93, 94], 0.05, 0.15).level = 0.3


func scorched(synth: Synth) -> void:
	synth.hiss(0.4, Vector2(3000, 1200), 0.6).crackle(0.4, 12, 2200).level = 0.35


func fortified(synth: Synth) -> void:
	synth.tone(0.2, Vector2(140, 70)).ring(0.5, 294, 0.7, Synth.STEEL).level = 0.5


func focused(synth: Synth) -> void:
	synth.at(0.0, 0.5).tone(0.3, Vector2(587, 1175), 0.4).at(0.25).ring(0.3, 1175).level = 0.35


func rallied(synth: Synth) -> void:
	for note in 2:
		var hertz := Vector2.ONE * Synth.pitch(62 + note * 7)
		synth.at(note * 0.14, 0.15).cry(0.2 + note * 0.2, hertz, Vector2(900, 1400), 0.0)
	synth.level = 0.45
