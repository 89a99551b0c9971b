extends PanelContainer
## The swarm that the party is in: the time left to join, the wraiths left, and the way out.

var _last_second := 0

@onready var _hud: SwarmHud = owner


func _ready() -> void:
	_hud.refreshed.connect(_refresh)


func _refresh(_delta: float) -> void:
	var site := _find_site()
	visible = site != null
	%Countdown.visible = visible and site.swarm.get_state() == &"joining"
	if not visible:
		return
	var swarm := site.swarm
	var facts := {"left": swarm.get_enemies_left(), "total": swarm.get_enemy_total()}
	facts.merge({"inside": swarm.get_members().size(), "party": _hud.party.members.size()})
	%SwarmName.text = site.get_title()
	%Wraiths.value = float(facts.left) / facts.total
	%Seal.text = tr("Sealed · {left} of {total} wraiths left").format(facts)
	if %Countdown.visible:
		%Seal.text = tr("Open to join · {inside} of {party} inside").format(facts)
		_count_down(ceili(swarm.get_join_time_left()))


## Of two fights, one that can still be joined comes first.
func _find_site() -> SwarmSite:
	var found := _hud.swarms.around(_hud.party.led)
	for member: PartyMember in _hud.party.members:
		var site := _hud.swarms.around(member)
		if found == null or (site != null and site.swarm.get_state() == &"joining"):
			found = site
	return found


func _count_down(second: int) -> void:
	%Countdown.text = tr("SEALS IN {seconds}").format({"seconds": second})
	if second != _last_second:
		_last_second = second
		_hud.speaker.play(&"ui_move")
