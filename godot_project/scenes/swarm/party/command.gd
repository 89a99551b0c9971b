class_name PartyCommand
extends Node
## Keeps an Orders for each seat at this screen, and holds what they share.

signal changed
## A member was sent to a point by a click.
signal sent(point: Vector3)

@export var party: Party
@export var followers: Followers
@export var swarms: Swarms
@export var homes: Node3D
@export var orders_scene: PackedScene

## In the seats' order.
var all: Array[Orders] = []


func _ready() -> void:
	party.led_changed.connect(_follow_leaders)
	_follow_leaders()


func _follow_leaders() -> void:
	var earlier := all
	all = []
	for leader: PartyMember in party.get_local_leaders():
		var place := earlier.find_custom(func(it: Orders) -> bool: return it.seat == leader.seat)
		var orders: Orders = earlier.pop_at(place) if place >= 0 else orders_scene.instantiate()
		orders.command = self
		orders.seat = leader.seat
		orders.input.device = leader.seat.device
		orders.input.fighter = leader.fighter
		all.append(orders)
		if place < 0:
			add_child(orders)
	for orders: Orders in earlier:
		remove_child(orders)
		orders.queue_free()
	changed.emit()
