extends Node
## Points the wraiths that hunt a leader at whoever is led, so that their blows are the players'
## to answer, and a change of lead draws them off. Several leaders share them.

@export var party: Party
@export var swarms: Swarms

var _turn := 0


func _ready() -> void:
	set_physics_process(not Online.is_guest())


func _physics_process(_delta: float) -> void:
	for site: SwarmSite in swarms.get_standing():
		for foe: BattleFighter in site.swarm.get_enemies():
			var wraith: Wraith = foe.get_body()
			if wraith.hunts_leader:
				_point(wraith.brain, party.get_leaders_in(site))


func _point(brain: EnemyBrain, leaders: Array[PartyMember]) -> void:
	if leaders.is_empty():
		if brain.target != null:
			brain.target = null
	elif brain.target not in leaders:
		brain.target = leaders[_turn % leaders.size()]
		_turn += 1
