@tool
extends FeedbackPart
## Comings and goings: wraiths, swarms, and a member who bursts and returns.

@export var swarms: Swarms
@export var household: BattleRespawn
@export var wisp: PackedScene
@export var dispel: PackedScene
@export var burst: PackedScene
@export var respawn: PackedScene


func begin() -> void:
	household.burst.connect(_show_member.bind(burst, &"burst", 1.1))
	household.respawned.connect(_show_member.bind(respawn, &"respawn", 0.0))
	household.shrine_changed.connect(_on_shrine_changed)
	for site: SwarmSite in swarms.sites:
		site.swarm.started.connect(fight.sound.bind(Speaker.find(&"swarm_enter")))
		site.swarm.sealed.connect(_on_sealed)
		site.swarm.enemy_entered.connect(_on_enemy_entered)
		site.swarm.destroyed.connect(_on_destroyed.bind(site))


func _show_member(
	fighter: BattleFighter, look: PackedScene, sound: StringName, height: float
) -> void:
	var member: PartyMember = fighter.get_body()
	var at := member.global_position + Vector3.UP * height
	fight.play(look, at).tell(&"color", member.color)
	fight.sound(Speaker.find(sound), at)


func _on_shrine_changed(shrine: BattleShrine, reason: StringName) -> void:
	if reason == &"chosen" and shrine != null:
		fight.play(respawn, shrine.get_parent().global_position).tell(&"color", HomeSite.CHOSEN)
		fight.sound(Speaker.find(&"respawn"))


func _on_sealed() -> void:
	fight.sound(Speaker.find(&"swarm_seal"))
	fight.jolt(0.4)


func _on_enemy_entered(fighter: BattleFighter) -> void:
	_puff(fighter)
	fighter.died.connect(_puff.bind(fighter))


func _puff(fighter: BattleFighter) -> void:
	fight.play(wisp, fighter.get_body().global_position + Vector3.UP)


func _on_destroyed(site: SwarmSite) -> void:
	fight.play(dispel, site.global_position).sized(site.swarm.get_radius())
	fight.sound(Speaker.find(&"swarm_end"))
	fight.jolt(0.6)
