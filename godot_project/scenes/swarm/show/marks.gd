@tool
extends FeedbackPart
## Rings on the ground: who is led, whom it has locked, what a click would pick, where it was sent.

@export var command: PartyCommand
@export var led: PackedScene
@export var locked: PackedScene
@export var hovered: PackedScene
@export var step: PackedScene
## The ring of a lone player. Several have their seats' colours.
@export var lone_color := Color(1, 0.8235, 0.2902)


func begin() -> void:
	command.sent.connect(func(point: Vector3) -> void: fight.play(step, point))
	command.party.meet_members(_meet_member)


func update(_delta: float) -> void:
	for member: PartyMember in command.party.members:
		var is_shown := member.seat != null and member.fighter.is_alive()
		var ring := _ring([led, member], led, member if is_shown else null)
		if ring != null:
			ring.tell(&"color", member.seat.get_color() if Seats.are_several() else lone_color)
		var foe: BattleFighter = member.lock_on.target if member.is_led_here() else null
		_ring([locked, member], locked, foe.get_body() if FightFeedback.is_present(foe) else null)
	var picked: Node3D = null
	for orders: Orders in command.all:
		picked = orders.hovered if orders.hovered else picked
	_ring(hovered, hovered, picked)


func _ring(key: Variant, look: PackedScene, body: Node3D) -> Flourish:
	if body == null:
		fight.pool.release(key)
		return null
	var ring := fight.pool.hold(key, look, Vector3.ZERO, fight.now)
	ring.at = body.get_global_transform_interpolated().origin
	ring.started = fight.now
	return ring


func _meet_member(member: PartyMember) -> void:
	member.lock_on.lock_changed.connect(_on_lock_changed.bind(member))


func _on_lock_changed(target: BattleFighter, member: PartyMember) -> void:
	if target != null and member.is_led_here():
		fight.sound(Speaker.find(&"lock_on"))
