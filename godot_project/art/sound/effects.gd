extends RefCounted
## Healing, and the effects that finishers set off.


func heal(synth: Synth) -> void:
	synth.at(0.0, 0.08).chimes([74, 78, 81, 86], 0.07, 0.5).room(0.5, 0.4).level = 0.4


func launch(synth: Synth) -> void:
	synth.at(0.0, 0.4).hiss(0.55, Vector2(500, 6500), 1.0, 5.0).tone(0.5, Vector2(220, 1400), 0.3)
	synth.level = 0.6


func sunder(synth: Synth) -> void:
	synth.hiss(0.2, Vector2(5000, 2500), 1.6).tone(0.2, Vector2(200, 70))
	for shard in 9:
		synth.at(shard * 0.033).ring(0.22, 1900 + shard * 1237 % 2300, 0.35, Synth.STEEL)


func bleed(synth: Synth) -> void:
	synth.hiss(0.18, Vector2(4200, 700), 1.0, 3.0).level = 0.55
	for drop in 3:
		synth.at(0.13 + drop * 0.1).tone(0.07, Vector2(420, 950) * (1.0 - drop * 0.12), 0.5)


func drip(synth: Synth) -> void:
	synth.tone(0.07, Vector2(380, 900)).level = 0.18


func drain(synth: Synth) -> void:
	synth.at(0.0, 0.7).hiss(0.55, Vector2(3000, 500), 0.8, 6.0).tone(0.55, Vector2(220, 440), 0.3)
	synth.at(0.4).chimes([69, 76], 0.08, 0.4, 0.3).level = 0.5


func shockwave(synth: Synth) -> void:
	synth.tone(0.7, Vector2(120, 30)).hiss(0.7, Vector2(1500, 110), 0.9).ring(0.8, 147, 0.3)
	synth.drive(2.0).level = 0.85


func chain(synth: Synth) -> void:
	for arc in 3:
		synth.at(arc * 0.075).cry(0.16, Vector2(130, 80), Vector2(3800, 1400), 1.0)
	synth.at(0.0).crackle(0.35, 20, 5000, 0.7).drive(2.0).level = 0.6


func mark(synth: Synth) -> void:
	synth.at(0.0, 0.8).tone(0.25, Vector2(1760, 880), 0.3)
	synth.at(0.22).chimes([81, 88], 0.07, 0.5).level = 0.5
