class_name WildsSparks
extends Node2D
## Square specks that fly, fall and shrink.

const MOST := 400
## For each look: how many, their speed, size, seconds and gravity, and then their colours.
const LOOKS: Dictionary[StringName, Array] = {
	&"hit": [8, 130.0, 2.0, 0.28, 120.0, ["ffffff", "fcd458", "fc8c20"]],
	&"hurt": [10, 100.0, 2.0, 0.4, 220.0, ["e8604a", "c03438", "ffffff"]],
	&"block": [8, 140.0, 1.5, 0.25, 200.0, ["f4fcff", "9ccaf4"]],
	&"dust": [7, 36.0, 4.0, 0.42, -26.0, ["eadcb0c0", "cdb890c0"]],
	&"step": [1, 10.0, 2.5, 0.3, -20.0, ["eadcb080"]],
	&"smoke": [14, 75.0, 7.0, 0.7, -50.0, ["d8d6ded0", "aaa6bcd0", "7c7490d0"]],
	&"rubble": [20, 150.0, 4.0, 0.6, 260.0, ["a2a6ac", "7a7e8c", "54566a"]],
	&"leaves": [12, 80.0, 2.5, 0.7, 60.0, ["96cc5a", "58a346", "21543a"]],
	&"sparkle": [14, 62.0, 2.0, 0.8, -70.0, ["fff6b0", "fcd458", "ffffff"]],
	&"heal": [12, 40.0, 2.0, 0.8, -90.0, ["b0e880", "62c464", "ffffff"]],
	&"blast": [22, 220.0, 3.0, 0.5, 120.0, ["fff8c0", "fccc3c", "dc4a1c"]],
	&"ember": [1, 24.0, 2.0, 0.55, -110.0, ["fccc3c", "fc8c20", "dc4a1c"]],
	&"venom": [1, 20.0, 2.0, 0.6, -60.0, ["b0e880", "a470d4"]],
	&"blood": [1, 22.0, 2.0, 0.4, 150.0, ["c03438", "7c2234"]],
	&"frost": [1, 26.0, 2.0, 0.6, 25.0, ["b0f0f4", "ffffff"]],
	&"might": [1, 28.0, 1.5, 0.5, -80.0, ["fcd458", "fff6b0"]],
}
const DRAG := 5.0

var specks: Array[Speck] = []


class Speck:
	var at: Vector2
	var velocity: Vector2
	var size: float
	var seconds: float
	var gravity: float
	var color: Color
	var age := 0.0


func _process(delta: float) -> void:
	if specks.is_empty():
		return
	for speck in specks:
		speck.age += delta
		speck.velocity += (Vector2.DOWN * speck.gravity - speck.velocity * DRAG) * delta
		speck.at += speck.velocity * delta
	specks = specks.filter(func(speck: Speck) -> bool: return speck.age < speck.seconds)
	queue_redraw()


func _draw() -> void:
	for speck in specks:
		var size := ceilf(speck.size * (1.0 - speck.age / speck.seconds))
		var area := Rect2((speck.at - Vector2.ONE * size / 2.0).round(), Vector2.ONE * size)
		if size > 2.0:
			draw_rect(area.grow_individual(1, -1, 1, -1), speck.color)
		draw_rect(area, speck.color)


func spray(look: StringName, at: Vector2, toward := Vector2.ZERO) -> void:
	var recipe := LOOKS[look]
	for _index in mini(recipe[0], MOST - specks.size()):
		var speck := Speck.new()
		var way := Vector2.from_angle(randf() * TAU) * randf_range(0.3, 1.0)
		speck.at = at + way * 4.0
		speck.velocity = (way + toward * 0.8) * recipe[1]
		speck.size = recipe[2]
		speck.seconds = recipe[3] * randf_range(0.7, 1.2)
		speck.gravity = recipe[4]
		speck.color = Color(recipe[5].pick_random())
		specks.append(speck)
