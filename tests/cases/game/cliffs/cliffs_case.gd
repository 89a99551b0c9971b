class_name CliffsCase
extends ScreenCase
## For cases that play a part of the cliffs. They place the hero, and go on by a gamepad's events.

var cliffs: Cliffs
var hero: CliffsHero
var gamepad := BotGamepad.new()


func _init():
	timeout_seconds = 240.0


func after_each():
	gamepad.let_go()
	super()


## Opens the level with the hero on a tile, and with only the foes that are named.
func open(tile: Vector2, foes := []) -> void:
	cliffs = load(LaunchOptions.path_of("cliffs")).instantiate()
	cliffs.random_seed = 1
	for foe in cliffs.get_node("Arena/Foes").get_children():
		if String(foe.name) not in foes:
			foe.free()
	cliffs.get_node("%Hero").position = tile * Vector2(1, -1) * Cliffs.TILE
	Launch.show_scene(cliffs)
	hero = cliffs.hero
	arena = cliffs.arena
	fighter = hero.fighter
	await frames(6)


func put(tile: Vector2) -> void:
	hero.global_position = tile * Vector2(1, -1) * Cliffs.TILE
	hero.velocity = Vector2.ZERO
	await frames(3)


func at(path: String) -> Node:
	return arena.get_node(path)


func tile_of(node: Node2D = hero) -> Vector2:
	return CliffsRoute.tile_of(node)


## The highest tile that the hero reaches in so many seconds.
func peak(duration: float) -> float:
	var highest := -INF
	for frame in roundi(duration * 60):
		await frames()
		highest = maxf(highest, tile_of().y)
	return highest
