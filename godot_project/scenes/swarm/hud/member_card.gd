extends SwarmTile
## One of the party: its fatigue, overdrive, morale and statuses. A click takes the lead.

@onready var _hud: SwarmHud = owner


func _ready() -> void:
	_hud.refreshed.connect(_refresh)
	super()
	clicked.connect(func() -> void: _hud.party.lead(_get_member()))


func _refresh(_delta: float) -> void:
	visible = get_index() < _hud.party.members.size()
	if not visible:
		return
	var member := _get_member()
	var lock_on := member.lock_on
	var build := lock_on.get_build()
	var members := _hud.party.members
	var is_next := members[(get_index() + members.size() - 1) % members.size()] == _hud.party.led
	light(member.seat != null)
	%Face.modulate.a = 1.0 if member.fighter.is_alive() else 0.5
	%Livery.color = member.color
	%Sign.texture = SwarmWords.glyph(build.element)
	%Sign.modulate = _hud.get_element(build.element).color
	%Name.text = tr(build.name)
	%Key.modulate.a = float(is_next and not Seats.are_several())
	%Seat.visible = member.seat != null and Seats.are_several()
	if %Seat.visible:
		%Seat.text = member.seat.get_tag()
		%Seat.modulate = member.seat.get_color()
	%Fatigue.value = member.reactions.get_fatigue()
	%Tiredness.text = tr("Fatigue {share}").format({"share": SwarmWords.percent(%Fatigue.value)})
	%Overdrive.value = lock_on.overdrive / lock_on.get_max_overdrive()
	%Morale.value = lock_on.morale / lock_on.get_max_morale()
	%State.text = _describe(member)


func _get_member() -> PartyMember:
	return _hud.party.members[get_index()]


func _describe(member: PartyMember) -> String:
	if not member.fighter.is_alive():
		return tr("RETURNING")
	if _hud.swarms.around(member) == null:
		return tr("OUTSIDE") if _hud.party.members.any(_hud.swarms.around) else ""
	var names := PackedStringArray()
	for effect: StringName in _hud.effects.get_effects(member.fighter):
		names.append(tr(_hud.effects.get_effect(effect).name))
	return " ".join(names)
