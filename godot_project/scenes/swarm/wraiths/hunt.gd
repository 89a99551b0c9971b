extends Node
## Points the wraiths that hunt the leader at whoever is led, so that their blows are the player's
## to answer, and a change of lead draws them off.

@export var party: Party
@export var swarms: Swarms


func _physics_process(_delta: float) -> void:
	for site: SwarmSite in swarms.get_standing():
		for foe: BattleFighter in site.swarm.get_enemies():
			var wraith: Wraith = foe.get_body()
			var quarry: Node = party.led if swarms.around(party.led) == site else null
			if wraith.hunts_leader and wraith.brain.target != quarry:
				wraith.brain.target = quarry
