class_name LadderRungs
extends Node
## Deals foes and grounds to the rungs under it. A seed always deals the same.

@export var captains: Array[PackedScene] = []
@export var warlords: Array[PackedScene] = []
@export var grounds: Array[PackedScene] = []
@export var last_ground: PackedScene

var all: Array[LadderRung]:
	get:
		return Array(get_children(), TYPE_OBJECT, &"Node", LadderRung)


func deal(random_seed: int) -> void:
	var places := _shuffle(grounds, random_seed)
	for rung: LadderRung in all:
		rung.champions.clear()
		rung.ground = places[rung.get_index() % places.size()]
	all[-1].ground = last_ground
	var captains_rungs: Array[LadderRung] = []
	for rung: LadderRung in all:
		for captain: int in rung.captains:
			captains_rungs.append(rung)
	var warlords_rungs := all.filter(func(rung: LadderRung) -> bool: return rung.has_warlord)
	_seat(warlords, warlords_rungs, "ladder_warlord_%d", random_seed)
	_seat(captains, captains_rungs, "ladder_captain_%d", random_seed)


# The numbers run on from one seed to the next, and consecutive numbers differ in lineage. So two
# seeds in a row deal all six ultimates.
func _seat(pool: Array[PackedScene], seats: Array, identity: String, random_seed: int) -> void:
	var order := _shuffle(pool, random_seed)
	for place: int in seats.size():
		var number := random_seed * seats.size() + place
		seats[place].champions[StringName(identity % number)] = order[place % order.size()]


# By a hash, since the engine's own dice may change between its versions.
func _shuffle(pool: Array[PackedScene], random_seed: int) -> Array[PackedScene]:
	var rank := func(scene: PackedScene) -> String:
		return ("%d %s" % [random_seed, scene.resource_path.get_file()]).md5_text()
	var order := pool.duplicate()
	order.sort_custom(
		func(a: PackedScene, b: PackedScene) -> bool: return rank.call(a) < rank.call(b)
	)
	return order
