extends PanelContainer
## Beside the pause menu: what each of the leader's actions does, for those with no pointer.

const ROW := preload("res://scenes/swarm/hud/action_row.tscn")

@export var party: Party

## Of several players, the one who pressed something last.
var _seat: Seat


func _ready() -> void:
	visibility_changed.connect(_refresh)
	Seats.used.connect(_on_seat_used)


func _on_seat_used(seat: Seat) -> void:
	if seat != _seat:
		_seat = seat
		_refresh()


func _refresh() -> void:
	if not is_visible_in_tree():
		return
	var leader: PartyMember = _seat.fighter.get_body() if _seat and _seat.fighter else party.led
	%Leader.text = leader.get_title()
	%Role.text = tr(leader.lock_on.get_build().text)
	for row: Node in %Rows.get_children():
		row.free()
	var actions := leader.lock_on.get_actions()
	for slot: int in mini(actions.size(), Orders.ACTIONS.size()):
		var row := ROW.instantiate()
		row.get_node(^"%Key").action = Orders.ACTIONS[slot]
		row.get_node(^"%Name").text = tr(actions[slot].name)
		row.get_node(^"%Text").text = SwarmWords.explain(actions[slot])
		%Rows.add_child(row)
