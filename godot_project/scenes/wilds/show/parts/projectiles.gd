extends WildsShowPart
## Whatever flies, and the bombs, traps and clouds that lie on the ground.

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
@export var clouds: Dictionary[StringName, Color] = {
	&"smoke": Color(0.8, 0.8, 0.86, 0.7), &"spores": Color(0.6, 0.8, 0.3, 0.5)
}
@export var rings: Dictionary[StringName, Color] = {
	&"howl": Color(0.7, 0.95, 1.0), &"pull": Color(0.8, 0.6, 1.0), &"echo": Color.GOLD
}
## Sounds for the looks that have none of their own name.
@export var sounds: Dictionary[StringName, StringName] = {
	&"bomb": &"jump",
	&"jaw_trap": &"equip",
	&"blast_trap": &"equip",
	&"caltrops": &"equip",
	&"hook": &"swing_spear",
	&"thrown_spear": &"swing_spear",
	&"wave": &"quake",
	&"howl": &"warn_direwolf",
	&"smoke": &"dodge",
}

var _shown: Array[Dictionary] = []
## By id, for as long as each lasts.
var _ages: Dictionary[int, float] = {}
var _thrown_from: Dictionary[int, Vector2] = {}


func begin() -> void:
	fight.arena.projectile_launched.connect(_on_launched)
	fight.arena.projectile_ended.connect(_on_ended)


func update(delta: float) -> void:
	_shown = fight.arena.get_projectiles()
	var before := _ages
	_ages = {}
	for it in _shown:
		_ages[it.id] = before.get(it.id, 0.0) + delta
		_mark(it, _ages[it.id])
	queue_redraw()


func _mark(it: Dictionary, age: float) -> void:
	var area := WildsMarks.circle(it.position, it.radius)
	if clouds.has(it.look):
		area.reach *= minf(age * 5.0, 1.0)
		fight.air.paint(WildsMarks.Look.CLOUD, area, clouds[it.look], age)
	elif rings.has(it.look):
		var turn := fposmod(age * 4.0, 1.0)
		turn = 1.0 - turn if it.look == &"pull" else turn
		fight.air.paint(WildsMarks.Look.RING, area, rings[it.look], turn)
	elif it.look == &"fire":
		fight.ground.paint(WildsMarks.Look.CLOUD, area, Color(0.75, 0.22, 0.08, 0.45), age)
	elif it.look in placed:
		var tint := Color(1.0, 0.95, 0.75, 0.9) if it.look == &"bomb" else Color(1, 1, 1, 0.25)
		fight.ground.paint(WildsMarks.Look.RING, area, tint, 1.0)
	elif it.velocity == Vector2.ZERO:
		if it.look != &"burst":
			fight.ground.paint(WildsMarks.Look.WARNING, area, Color.ORANGE, fposmod(age, 1.0))
	elif it.look not in [&"arrow", &"thrown_spear", &"hook"]:
		var way: Vector2 = it.velocity.normalized()
		area = {"shape": &"arc", "direction": way, "reach": it.radius + 8.0, "degrees": 150.0}
		area.origin = it.position - way * 8.0 + FLIGHT / 2.0
		fight.air.paint(WildsMarks.Look.SMEAR, area, Color(0.6, 0.9, 1.0), 0.3)
		fight.sparks.spray(&"step", it.position)


func _draw() -> void:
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
	draw_polyline(points, INK, 2.5)
	draw_polyline(points, IRON, 1.0)


func _draw_caltrops(it: Dictionary, age: float) -> void:
	for at in _scatter(it, 14, minf(age / THROW_SECONDS, 1.0)):
		_draw_iron(CALTROP, at)


func _draw_hook(it: Dictionary) -> void:
	var way: Vector2 = it.velocity.normalized()
	var tip: Vector2 = it.position + FLIGHT
	if FightShow.is_present(fight.player):
		var hand := WildsShow.feet_of(fight.player) + FLIGHT + way * 9.0
		draw_line(hand, tip, INK, 2.0)
		draw_dashed_line(hand, tip, SHAFT, 1.0, 2.0)
	_draw_iron([Vector2(-6, 0), Vector2(2, 0)], tip, way.angle())
	_draw_iron(GRAPNEL, tip, way.angle())


func _draw_placed(it: Dictionary, age: float) -> void:
	var flown := minf(age / THROW_SECONDS, 1.0)
	var at: Vector2 = _thrown_from.get(it.id, it.position).lerp(it.position, flown)
	at.y -= sin(flown * PI) * 14.0
	var blinks: bool = it.look == &"bomb" and Settings.flashes and sin(age * age * 22.0) > 0.3
	var tint := Color(3.0, 1.2, 1.0) if blinks else Color.WHITE
	draw_texture(WildsIcons.of(it.look), (at - Vector2(8, 11)).round(), tint)


func _draw_fire(it: Dictionary, age: float) -> void:
	var size := FIRE.get_size() / Vector2(FIRE_FRAMES, 1)
	var flames := _scatter(it, maxi(1, roundi(it.radius * it.radius / 170.0)))
	for index in flames.size():
		var at := flames[index]
		var frame := Rect2(Vector2(size.x * (int(age * 10.0 + index) % FIRE_FRAMES), 0), size)
		draw_texture_rect_region(FIRE, Rect2((at - size * Vector2(0.5, 0.7)).round(), size), frame)


func _draw_shaft(it: Dictionary) -> void:
	var way: Vector2 = it.velocity.normalized()
	var tip: Vector2 = it.position + FLIGHT
	var tail := tip - way * (26.0 if it.look == &"thrown_spear" else 12.0)
	draw_line(tail - FLIGHT, tip - FLIGHT, WildsFigure.SHADOW, 1.5)
	draw_line(tail - way, tip + way, INK, 3.0)
	draw_line(tail, tip, SHAFT, 1.0)
	if it.look == &"arrow":
		draw_line(tail, tail + way * 3.0, Color("e8604a"), 2.5)
	var barb := way.orthogonal() * 2.5
	draw_colored_polygon(
		[tip + way * 3.0, tip - way * 2.0 + barb, tip - way * 2.0 - barb], Color.WHITE
	)


func _on_launched(it: Dictionary) -> void:
	fight.sound(sounds.get(it.look, it.look), it.position)
	if it.look == &"burst":
		fight.burst(&"blast", it.position, it.radius)
	elif it.look == &"bomb" and fight.sees(fight.player) and it.team == fight.player.team:
		_thrown_from[it.id] = WildsShow.chest_of(fight.player)


func _on_ended(it: Dictionary) -> void:
	_thrown_from.erase(it.id)
	if it.look == &"bomb" or (it.look == &"blast_trap" and it.end == &"hit"):
		fight.burst(&"blast", it.position, it.radius)
	elif it.look == &"jaw_trap" and it.end == &"hit":
		fight.burst(&"block", it.position)
		fight.sound(&"guard_break", it.position)
	elif it.end == &"wall":
		fight.burst(&"dust", it.position + FLIGHT)
		fight.sound(&"land", it.position)
