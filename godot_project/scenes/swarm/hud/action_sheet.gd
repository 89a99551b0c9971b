extends PanelContainer
## Beside the pause menu: what each of the leader's actions does, for those with no pointer.

const ROW := preload("res://scenes/swarm/hud/action_row.tscn")

@export var party: Party


func _ready() -> void:
	visibility_changed.connect(_refresh)


func _refresh() -> void:
	if not is_visible_in_tree():
		return
	%Leader.text = party.led.get_title()
	%Role.text = tr(party.led.lock_on.get_build().text)
	for row: Node in %Rows.get_children():
		row.free()
	var actions := party.led.lock_on.get_actions()
	for slot: int in mini(actions.size(), Orders.ACTIONS.size()):
		var row := ROW.instantiate()
		row.get_node(^"%Key").action = Orders.ACTIONS[slot]
		row.get_node(^"%Name").text = tr(actions[slot].name)
		row.get_node(^"%Text").text = SwarmWords.explain(actions[slot])
		%Rows.add_child(row)
