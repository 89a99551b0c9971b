class_name PlaceCase
extends FightCase
## A fight with places in it. A `post` is an enemy that stands still and never attacks.

const DATA := """(
	enemies: [(id: "post", health: 100, speed: 0, experience: 0)],
	swarms: [(
		id: "still", radius: (%s), speed: 2, escape: (time: 1, chance: 1),
		nexuses: [(at: (0.5, 0), wraiths: [("post", 2)], first_after: 0.5, every: 1)],
		reward: (experience: 40, items: {"coin": 5}),
	)],
	regions: [(id: "vale", holds_for: 10)],
	homes: [(id: "room", region: "vale", price: 50, rent: 10, rent_time: 20)],
)"""


func data_path(radius := 6.0) -> String:
	return write_file("places.ron", DATA % ("%s, %s" % [radius, radius]))


## A site that is not in the tree yet, and is not turned.
func new_site(at: Vector2, parts: Array) -> Node:
	var site = Node2D.new() if flat else Node3D.new()
	site.position = point(at)
	parts.map(site.add_child)
	return site


func make(type: String, properties := {}) -> Node:
	var node: Node = ClassDB.instantiate(type)
	for property in properties:
		node.set(property, properties[property])
	return node


func add_place(type: String, at: Vector2, properties := {}, parts := []) -> Node:
	var place := make(type, properties)
	arena.add_child(new_site(at, parts + [place]))
	return place


## It covers 14 to 26 along X.
func add_swarm(properties := {}) -> BattleSwarm:
	properties.merge({"swarm": &"still", "data_path": data_path(), "roam_range": 0.0})
	return add_place("BattleSwarm", Vector2(20, 0), properties)


func new_post(at: Vector2) -> Node:
	var brain := make("EnemyBrain", {"bestiary_path": data_path(), "archetype": &"post"})
	return new_body(at, [BattleFighter.new(), brain])


func put(node: Node, at: Vector2):
	node.get_parent().global_position = point(at)
	run(STEP)


func walk(fighter: BattleFighter, heading: Vector2, duration: float):
	fighter.move_direction = heading
	run(duration)
	fighter.move_direction = Vector2.ZERO


## Kills an encounter's or a swarm's enemies as they come.
func win(place: Node):
	run_until(
		func():
			for enemy in place.get_enemies():
				enemy.health = 0.0
			return place.get_state() == &"cleared"
	)


## Every signal of a node's own class, by name, in order.
func story(node: Node) -> Array:
	var heard := []
	for source in ClassDB.class_get_signal_list(node.get_class(), true):
		node.connect(source.name, func(..._arguments): heard.append(source.name))
	return heard
