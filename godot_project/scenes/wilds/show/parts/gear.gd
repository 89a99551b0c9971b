@tool
extends FeedbackPart
## Draws arrows, hooks, bombs, traps and flames. The map has their rings and their sounds.

const INK := Color("14101c")
const FIRE := preload("res://scenes/wilds/props/fire.png")
const FIRE_FRAMES := 6
const FLIGHT := Vector2(0.0, -9.0)
const THROW_SECONDS := 0.3
const SHAFT := Color("d9ac6c")
const IRON := Color("c9d3e4")
const GRAPNEL: PackedVector2Array = [
	Vector2(-4, -4), Vector2(0, -3.5), Vector2(2, 0), Vector2(0, 3.5), Vector2(-4, 4)
]
const CALTROP: PackedVector2Array = [
	Vector2(0, -2), Vector2.ZERO, Vector2(-2, 1), Vector2.ZERO, Vector2(2, 1)
]

## Looks that lie on the ground. All but caltrops show as the icon of their name.
@export var placed: Array[StringName] = [&"bomb", &"jaw_trap", &"blast_trap", &"caltrops"]

var _shown: Array[Dictionary] = []
## By id, for as long as each lasts.
var _ages: Dictionary[int, float] = {}
var _thrown_from: Dictionary[int, Vector2] = {}

@onready var canvas: Node2D = $Canvas


func begin() -> void:
	canvas.draw.connect(_on_draw)
	fight.arena.projectile_launched.connect(_on_launched)
	fight.arena.projectile_ended.connect(func(it: Dictionary) -> void: _thrown_from.erase(it.id))


func update(delta: float) -> void:
	_shown = fight.arena.get_projectiles()
	var before := _ages
	_ages = {}
	for it in _shown:
		_ages[it.id] = before.get(it.id, 0.0) + delta
	canvas.queue_redraw()


func _on_draw() -> void:
	for it in _shown:
		if it.look == &"caltrops":
			_draw_caltrops(it, _ages[it.id])
		elif it.look in placed:
			_draw_placed(it, _ages[it.id])
		elif it.look == &"fire":
			_draw_fire(it, _ages[it.id])
		elif it.look == &"hook":
			_draw_hook(it)
		elif it.look in [&"arrow", &"thrown_spear"]:
			_draw_shaft(it)


## An even spread of so many points over a zone.
func _scatter(it: Dictionary, count: int, spread := 1.0) -> PackedVector2Array:
	var points := PackedVector2Array()
	for index in count:
		var out: float = it.radius * 0.85 * spread * sqrt(float(index) / count)
		points.append(it.position + Vector2.from_angle(index * 2.4) * out)
	return points


func _draw_iron(shape: PackedVector2Array, at: Vector2, angle := 0.0) -> void:
	var points := Transform2D(angle, at.round()) * shape
	canvas.draw_polyline(points, INK, 2.5)
	canvas.draw_polyline(points, IRON, 1.0)


func _draw_caltrops(it: Dictionary, age: float) -> void:
	for at in _scatter(it, 14, minf(age / THROW_SECONDS, 1.0)):
		_draw_iron(CALTROP, at)


func _draw_hook(it: Dictionary) -> void:
	var way: Vector2 = it.velocity.normalized()
	var tip: Vector2 = it.position + FLIGHT
	if FightFeedback.is_present(fight.player):
		var hand := fight.space.to_pixels(fight.feet_of(fight.player)) + FLIGHT + way * 9.0
		canvas.draw_line(hand, tip, INK, 2.0)
		canvas.draw_dashed_line(hand, tip, SHAFT, 1.0, 2.0)
	_draw_iron([Vector2(-6, 0), Vector2(2, 0)], tip, way.angle())
	_draw_iron(GRAPNEL, tip, way.angle())


func _draw_placed(it: Dictionary, age: float) -> void:
	var flown := minf(age / THROW_SECONDS, 1.0)
	var at: Vector2 = _thrown_from.get(it.id, it.position).lerp(it.position, flown)
	at.y -= sin(flown * PI) * 14.0
	var blinks: bool = it.look == &"bomb" and fight.flashes and sin(age * age * 22.0) > 0.3
	var tint := Color(3.0, 1.2, 1.0) if blinks else Color.WHITE
	canvas.draw_texture(WildsIcons.of(it.look), (at - Vector2(8, 11)).round(), tint)


func _draw_fire(it: Dictionary, age: float) -> void:
	var size := FIRE.get_size() / Vector2(FIRE_FRAMES, 1)
	var flames := _scatter(it, maxi(1, roundi(it.radius * it.radius / 170.0)))
	for index in flames.size():
		var at := flames[index]
		var frame := Rect2(Vector2(size.x * (int(age * 10.0 + index) % FIRE_FRAMES), 0), size)
		canvas.draw_texture_rect_region(
			FIRE, Rect2((at - size * Vector2(0.5, 0.7)).round(), size), frame
		)


func _draw_shaft(it: Dictionary) -> void:
	var way: Vector2 = it.velocity.normalized()
	var tip: Vector2 = it.position + FLIGHT
	var tail := tip - way * (26.0 if it.look == &"thrown_spear" else 12.0)
	canvas.draw_line(tail - FLIGHT, tip - FLIGHT, WildsFigure.SHADOW, 1.5)
	canvas.draw_line(tail - way, tip + way, INK, 3.0)
	canvas.draw_line(tail, tip, SHAFT, 1.0)
	if it.look == &"arrow":
		canvas.draw_line(tail, tail + way * 3.0, Color("e8604a"), 2.5)
	var barb := way.orthogonal() * 2.5
	canvas.draw_colored_polygon(
		[tip + way * 3.0, tip - way * 2.0 + barb, tip - way * 2.0 - barb], Color.WHITE
	)


func _on_launched(it: Dictionary) -> void:
	if it.look == &"bomb" and fight.shows(fight.player) and it.team == fight.player.team:
		_thrown_from[it.id] = fight.space.to_pixels(fight.chest_of(fight.player))
