extends FightCamera
## A fight's camera that keeps the whole of a swarm's fight clear of the panels.

const PLATE_HEIGHT := 3.2
## A player who is farther than this from the edge of every fight is left out of view while it
## lasts. One who returns to a far shrine would otherwise shrink the fight to nothing.
const ONLOOKER_METRES := 16.0
## Metres to the south, which lift the fight above several players' panels.
const SHARED_LEAN := 2.0

@export var party: Party
## In place of `clear` while several players fight, and their panels fill the bottom of the screen.
@export var shared_clear := Vector3(0.66, 0.74, 0.34)

@onready var _lone_clear := clear
@onready var _air := get_world_3d().environment


func _process(delta: float) -> void:
	clear = shared_clear if companions and _get_fights() else _lone_clear
	super(delta)
	_push_fog_back(maxf(_framing.z - max_distance, 0.0))


func _get_shown() -> Array[BattleFighter]:
	var shown := super()
	var near := shown.filter(_is_near_a_fight)
	return near if near else shown


func _frame(feet: Vector3) -> Vector3:
	var sites := _get_fights()
	if sites.is_empty():
		return Vector3(0.0, 0.0, distance) if _get_shown()[0].is_alive() else _wanted
	var bounds := Rect2()
	var places: Array[Vector3] = []
	for site: SwarmSite in sites:
		for fighter: BattleFighter in site.swarm.get_members() + site.swarm.get_enemies():
			places.append(fighter.get_body().global_position - feet)
			bounds = bounds.expand(Vector2(places[-1].x, places[-1].z))
	var lean := bounds.get_center().limit_length(max_lean)
	lean.y += SHARED_LEAN if companions else 0.0
	var needed := _distance_to_show(places, aim + Vector3(lean.x, 0.0, lean.y), PLATE_HEIGHT)
	return Vector3(lean.x, lean.y, minf(needed, max_distance))


func _get_fights() -> Array[SwarmSite]:
	var sites: Array[SwarmSite] = []
	for leader: PartyMember in party.get_local_leaders():
		var site := party.swarms.around(leader)
		if site != null and site not in sites:
			sites.append(site)
	return sites


func _is_near_a_fight(fighter: BattleFighter) -> bool:
	for site: SwarmSite in _get_fights():
		var metres := site.global_position.distance_to(fighter.get_body().global_position)
		if metres < site.swarm.get_radius() + ONLOOKER_METRES:
			return true
	return false


# The land's fog is made for a near view, and would hide players who are far apart.
func _push_fog_back(metres: float) -> void:
	if environment == null and metres > 0.0:
		environment = _air.duplicate()
	if environment != null:
		environment.fog_depth_begin = _air.fog_depth_begin + metres
		environment.fog_depth_end = _air.fog_depth_end + metres
