class_name LevelCase
extends Case
## A level laid out as other people do it: an arena that steps by itself, and capsules that are
## centred on their origins. Places are in metres with Y up, whatever the view.

enum View { SOLID, SIDE, TOP }

const L := ComboTracker.LIGHT_KEY
const H := ComboTracker.HEAVY_KEY
const D := ComboTracker.DODGE_KEY
const J := ComboTracker.JUMP_KEY
const G := ComboTracker.GUARD_KEY
const PIXELS := 32.0
const OWN_ENEMIES := """(format: 2,
	enemies: [
		(id: "bat", flies: true, speed: 4,
			patterns: [(id: "bite", moves: ["bandit_slash"], rest: (1, 1))]),
		(id: "slime", touch: "sting"),
	],
	moves: [(id: "sting", damage: 7, poise: 0, cooldown: 0.5)],
)"""

var arena: BattleArena
var effects: BattleEffects
var view := View.SOLID


func before_each():
	start_over()


## Runs the check once for each view, in a new arena.
func in_views(views: Array, check: Callable):
	for next in views:
		view = next
		start_over()
		await check.call()


func start_over():
	if arena:
		arena.free()
	arena = BattleArena.new()
	arena.view = BattleArena.VIEW_SIDE_ON if view == View.SIDE else BattleArena.VIEW_TOP_DOWN
	effects = BattleEffects.new()
	arena.add_child(effects)
	add(arena)


## A point or a velocity in the view's own units.
func point(at: Vector3) -> Variant:
	match view:
		View.SIDE:
			return Vector2(at.x, -at.y) * PIXELS
		View.TOP:
			return Vector2(at.x, at.z) * PIXELS
	return at


func metres(at: Variant) -> Vector3:
	match view:
		View.SIDE:
			return Vector3(at.x, -at.y, 0.0) / PIXELS
		View.TOP:
			return Vector3(at.x, 0.0, at.y) / PIXELS
	return at


## A new node of the view's kind: "StaticBody" gives a StaticBody2D or a StaticBody3D.
func make(type: String) -> Variant:
	return ClassDB.instantiate(type + ("3D" if view == View.SOLID else "2D"))


func box(size: Vector3) -> Node:
	var collision = make("CollisionShape")
	collision.shape = BoxShape3D.new() if view == View.SOLID else RectangleShape2D.new()
	collision.shape.size = point(size).abs()
	return collision


func block(centre: Vector3, size: Vector3, type := "StaticBody", parent: Node = arena) -> Node:
	var body = make(type)
	body.position = point(centre)
	body.add_child(box(size))
	parent.add_child(body)
	return body


## Ground whose top is at `level`, from one X to another. A top-down scene has none.
func ground(from := -40.0, to := 40.0, level := 0.0) -> Node:
	if view == View.TOP:
		return null
	return block(Vector3((from + to) / 2.0, level - 0.5, 0), Vector3(to - from, 1, 40))


## A CharacterBody that stands on `at` and faces +X, and is not in the tree yet.
func new_walker(at: Vector3, parts: Array, script: Script = null) -> Node:
	var body = make("CharacterBody")
	body.set_script(script)
	var collision = make("CollisionShape")
	collision.shape = make("CircleShape" if view == View.TOP else "CapsuleShape")
	collision.shape.radius = point(Vector3.RIGHT * 0.4).x
	if view != View.TOP:
		collision.shape.height = point(Vector3.RIGHT * 1.8).x
	body.position = point(at + Vector3.UP * 0.9)
	if view == View.SOLID:
		body.rotation.y = -PI / 2.0
	for part in [collision] + parts:
		body.add_child(part)
	return body


func walker(at: Vector3, team := 0, parts := [], script: Script = null) -> BattleFighter:
	var fighter := BattleFighter.new()
	fighter.team = team
	fighter.max_health = 5000.0
	arena.add_child(new_walker(at, [fighter] + parts, script))
	return fighter


## An enemy on a CharacterBody, or on a plain body whose origin is at its feet.
func enemy(archetype: StringName, at: Vector3, is_plain := false, parts := []) -> EnemyBrain:
	return with_brain(EnemyBrain.new(), archetype, at, is_plain, parts)


## One of OWN_ENEMIES.
func own_enemy(archetype: StringName, at: Vector3) -> EnemyBrain:
	var brain := EnemyBrain.new()
	brain.bestiary_path = write_file("own.ron", OWN_ENEMIES)
	return with_brain(brain, archetype, at)


## The navigation server builds its map on a thread, in real time.
func synced():
	for wait in 8:
		OS.delay_msec(8)
		await frames()


func with_brain(brain: EnemyBrain, archetype, at: Vector3, is_plain := false, parts := []):
	brain.archetype = archetype
	var body: Node
	if is_plain:
		body = make("Node")
		body.position = point(at)
		for part in [brain] + parts:
			body.add_child(part)
	else:
		body = new_walker(at, [BattleFighter.new(), brain] + parts)
	arena.add_child(body)
	return brain


## The feet of the body that a fighter or a brain is under.
func feet(part: Node) -> Vector3:
	var body := part.get_parent()
	var is_centred := view != View.TOP and body.get_class().begins_with("CharacterBody")
	return metres(body.global_position) - Vector3.UP * (0.9 if is_centred else 0.0)


func put(part: Node, at: Vector3):
	part.get_parent().global_position = point(at + Vector3.UP * 0.9)


func lost(fighter: BattleFighter) -> float:
	return fighter.max_health - fighter.health


## Returns an array that gains the name of each of these signals as it is emitted.
func names_heard(source: Object, signals: Array) -> Array:
	var heard := []
	for each in signals:
		source.connect(each, func(..._arguments): heard.append(each))
	return heard
