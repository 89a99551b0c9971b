class_name FightCase
extends Case
## A case with a hand-stepped arena, and fighters that stand on a plane measured in metres,
## whichever kind of body they have. A fighter starts facing along +X.

const L := ComboTracker.LIGHT_KEY
const H := ComboTracker.HEAVY_KEY
const D := ComboTracker.DODGE_KEY
const J := ComboTracker.JUMP_KEY
const G := ComboTracker.GUARD_KEY
const STEP := 1.0 / 60.0
const PIXELS := 32.0

var arena: BattleArena
var effects: BattleEffects
var flat := false


func before_each():
	_new_arena()


## Runs the check with 3D bodies, and again in a new arena with 2D ones.
func in_both(check: Callable):
	await check.call()
	arena.free()
	flat = true
	_new_arena()
	await check.call()


func run(duration: float):
	for step in roundi(duration / STEP):
		arena.advance(STEP)


func run_until(condition: Callable, limit := 20.0) -> bool:
	for step in roundi(limit / STEP):
		if condition.call():
			return true
		arena.advance(STEP)
	fail("still waiting after %s s of combat time" % limit)
	return false


## A body that is not in the tree yet. A solid one is a CharacterBody.
func new_body(at: Vector2, parts: Array, solid := false) -> Node:
	var body: Node
	if flat:
		body = CharacterBody2D.new() if solid else Node2D.new()
	else:
		body = CharacterBody3D.new() if solid else Node3D.new()
		body.rotation.y = -PI / 2.0
	body.position = point(at)
	if solid:
		var collision := box(Vector2.ONE)
		collision.shape = CircleShape2D.new() if flat else CylinderShape3D.new()
		collision.shape.radius = 0.4 * PIXELS if flat else 0.4
		body.add_child(collision)
	for part in parts:
		body.add_child(part)
	return body


func add_fighter(at: Vector2, team: int, parts := [], solid := false) -> BattleFighter:
	var fighter := BattleFighter.new()
	fighter.team = team
	arena.add_child(new_body(at, [fighter] + parts, solid))
	return fighter


func add_player(at := Vector2.ZERO, solid := false) -> BattleFighter:
	return add_fighter(at, 0, [ComboBook.new(), ComboTracker.new()], solid)


func add_dummy(at: Vector2, team := 1) -> BattleFighter:
	var dummy := add_fighter(at, team)
	dummy.max_health = 10000.0
	dummy.max_poise = 10000.0
	return dummy


func add_enemy(archetype: StringName, at: Vector2, parts := [], solid := false) -> EnemyBrain:
	var brain := EnemyBrain.new()
	brain.archetype = archetype
	arena.add_child(new_body(at, [BattleFighter.new(), brain] + parts, solid))
	return brain


func add_wall(at: Vector2, size: Vector2):
	var wall = StaticBody2D.new() if flat else StaticBody3D.new()
	wall.position = point(at)
	wall.add_child(box(size))
	arena.add_child(wall)
	await frames(2)


## A collision box that stands on the ground.
func box(size: Vector2) -> Node:
	var collision = CollisionShape2D.new() if flat else CollisionShape3D.new()
	collision.shape = RectangleShape2D.new() if flat else BoxShape3D.new()
	collision.shape.size = size * PIXELS if flat else Vector3(size.x, 2.0, size.y)
	if not flat:
		collision.position.y = 1.0
	return collision


func point(at: Vector2) -> Variant:
	return at * PIXELS if flat else Vector3(at.x, 0.0, at.y)


## Where the parent of a fighter or a brain stands.
func spot(node: Node) -> Vector2:
	var at = node.get_parent().global_position
	return at / PIXELS if flat else Vector2(at.x, at.z)


func lost(fighter: BattleFighter) -> float:
	return fighter.max_health - fighter.health


## Taps each key of a pattern in the middle of the beat before it.
func play(fighter: BattleFighter, keys: Array):
	for key in keys:
		run_until(func(): return fighter.get_beat().get("opens_in", -1.0) < -0.1)
		fighter.tap(key)
		run(0.12)


## Like `record`, with the combat time before each signal's arguments.
func timed(source: Signal) -> Array:
	var heard := []
	var clock := arena
	source.connect(func(...arguments): heard.append([clock.get_time()] + arguments))
	return heard


func _new_arena():
	arena = BattleArena.new()
	arena.update_mode = BattleArena.UPDATE_MANUAL
	effects = BattleEffects.new()
	arena.add_child(effects)
	add(arena)
