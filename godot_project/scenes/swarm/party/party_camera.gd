extends FightCamera
## A fight's camera that keeps the whole of a swarm's fight clear of the panels, and glides from
## one member of the party to the next.

## Beyond these metres it cuts.
const GLIDE_METRES := 30.0
## The shares of half the view that the panels leave: across, above the middle, and below it.
const CLEAR := Vector3(0.66, 0.74, 0.48)
const PLATE_HEIGHT := 3.2

@export var party: Party


func pass_to(fighter: BattleFighter) -> void:
	var glides := (
		_placed and _followed.distance_to(fighter.get_body().global_position) < GLIDE_METRES
	)
	player = fighter
	_placed = glides


func _frame(feet: Vector3) -> Vector3:
	var site := party.swarms.around(party.led)
	if site == null:
		return Vector3(0.0, 0.0, distance) if player.is_alive() else _wanted
	var bounds := Rect2()
	var places: Array[Vector3] = []
	for fighter: BattleFighter in site.swarm.get_members() + site.swarm.get_enemies():
		places.append(fighter.get_body().global_position - feet)
		bounds = bounds.expand(Vector2(places[-1].x, places[-1].z))
	var lean := bounds.get_center().limit_length(max_lean)
	var focus := aim + Vector3(lean.x, 0.0, lean.y)
	var slope := tan(deg_to_rad(fov) / 2.0)
	var aspect := get_viewport().get_visible_rect().size.aspect()
	var needed := distance
	for place: Vector3 in places:
		for height: float in [0.0, PLATE_HEIGHT]:
			var seen := (place + Vector3.UP * height - focus) * _pitch()
			var off := maxf(
				absf(seen.x) / aspect / CLEAR.x, maxf(seen.y / CLEAR.y, -seen.y / CLEAR.z)
			)
			needed = maxf(needed, seen.z + off / slope)
	return Vector3(lean.x, lean.y, minf(needed, max_distance))
