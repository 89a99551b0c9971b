class_name FightLink
extends BattleSync
## A scene's BattleSync. It brings the other machines to the scene, and passes on a refusal.


func _ready() -> void:
	refused.connect(Online.report_refusal)
	Online.lead_to(owner.scene_file_path)


## On the host: calls an @rpc method on each machine that is in this fight. A plain `rpc` would also
## go to those that have yet to load the scene.
func tell(method: Callable, arguments := []) -> void:
	if not Online.is_guest():
		for peer: int in get_peers():
			multiplayer.rpc(peer, method.get_object(), method.get_method(), arguments)
