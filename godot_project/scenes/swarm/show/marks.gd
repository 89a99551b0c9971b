@tool
extends FeedbackPart
## Rings on the ground: who is led, whom it has locked, what a click would pick, where it was sent.

@export var orders: Orders
@export var led: PackedScene
@export var locked: PackedScene
@export var hovered: PackedScene
@export var step: PackedScene


func begin() -> void:
	orders.sent.connect(func(point: Vector3) -> void: fight.play(step, point))
	for member: PartyMember in orders.party.members:
		member.lock_on.lock_changed.connect(_on_lock_changed.bind(member))


func update(_delta: float) -> void:
	var leader := orders.party.led
	var foe: BattleFighter = leader.lock_on.target
	_ring(led, leader if leader.fighter.is_alive() else null)
	_ring(locked, foe.get_body() if FightFeedback.is_present(foe) else null)
	_ring(hovered, orders.hovered)


func _ring(look: PackedScene, body: Node3D) -> void:
	if body == null:
		fight.pool.release(look)
	else:
		var ring := fight.pool.hold(look, look, Vector3.ZERO, fight.now)
		ring.at = body.get_global_transform_interpolated().origin
		ring.started = fight.now


func _on_lock_changed(target: BattleFighter, member: PartyMember) -> void:
	if target != null and member == orders.party.led:
		fight.sound(Speaker.find(&"lock_on"))
