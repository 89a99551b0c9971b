extends Control
## The land from above, with its swarms, its shrines and the party.

const WITCHLIGHT := Color(1.0, 0.42, 0.84)
const GLOOM := Color(0.16, 0.07, 0.3, 0.9)

## The part of the world that it shows, in metres.
@export var land := Rect2(-50, -56, 100, 104)
## Pairs of ends.
@export var roads: PackedVector2Array

@onready var _hud: SwarmHud = owner


func _ready() -> void:
	_hud.refreshed.connect(queue_redraw.unbind(1))


func _draw() -> void:
	var ink := SwarmWords.palette(self, &"ink")
	draw_rect(Rect2(Vector2.ZERO, size), Color(0.3, 0.42, 0.22, 0.75))
	for end: int in range(0, roads.size() - 1, 2):
		var from := _place(Vector3(roads[end].x, 0.0, roads[end].y))
		var to := _place(Vector3(roads[end + 1].x, 0.0, roads[end + 1].y))
		draw_line(from, to, Color(0.7, 0.58, 0.42), 2.5, true)
	for site: SwarmSite in _hud.swarms.get_standing():
		var radius := site.swarm.get_radius() * size.x / land.size.x
		draw_circle(_place(site.global_position), radius, GLOOM)
		draw_arc(_place(site.global_position), radius, 0.0, TAU, 28, WITCHLIGHT, 1.5, true)
	for home: HomeSite in _hud.command.homes.get_children():
		var frame := Rect2(_place(home.global_position), Vector2.ZERO).grow(6.0)
		draw_texture_rect(SwarmWords.glyph(&"home"), frame.grow(2.0), false, ink)
		draw_texture_rect(SwarmWords.glyph(&"home"), frame, false, home.get_color())
	for member: PartyMember in _hud.party.get_living():
		if member.seat == null:
			draw_circle(_place(member.global_position), 3.0, member.color, true, -1.0, true)
	for leader: PartyMember in _hud.party.leaders:
		draw_circle(_place(leader.global_position), 5.0, Color.WHITE, true, -1.0, true)
		draw_circle(_place(leader.global_position), 3.5, leader.color, true, -1.0, true)


func _place(point: Vector3) -> Vector2:
	return (Vector2(point.x, point.z) - land.position) / land.size * size
