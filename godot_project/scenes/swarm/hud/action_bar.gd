extends VBoxContainer
## One seat's actions and what pays for them. It says why one is refused.

const REASONS: Dictionary[StringName, String] = {
	&"overdrive": "{name} needs {cost} overdrive. Basic attacks earn it.",
	&"morale": "{name} needs {morale} morale. Attacks that succeed earn it.",
	&"cooldown": "{name} is ready again in {wait} s.",
	&"no_target": "{name} needs a target. Lock on to a foe first.",
	&"out_of_range": "The target is out of range of {name}.",
	&"sealed": "{name} can't cross the edge of a sealed swarm.",
	&"dead": "The fallen can't act.",
	&"mana": "{name} needs more mana.",
	&"stamina": "{name} needs more stamina.",
}
const REFUSAL_SECONDS := 2.5

var _refusal := ""
var _refusal_left := 0.0
var _hud: SwarmHud
var _orders: Orders


## With no orders, it is hidden.
func serve(hud: SwarmHud, orders: Orders) -> void:
	_orders = orders
	visible = orders != null
	if _hud != null:
		return
	_hud = hud
	hud.refreshed.connect(_refresh)
	for slot: ActionSlot in %Slots.get_children():
		slot.clicked.connect(func() -> void: _orders.use_action(slot.get_index()))
	hud.party.meet_members(_meet_member)


func _meet_member(member: PartyMember) -> void:
	member.lock_on.action_refused.connect(_on_refused.bind(member))
	member.lock_on.action_started.connect(_on_started.bind(member).unbind(2))


func _is_ours(member: PartyMember) -> bool:
	return _orders != null and member == _orders.member


func _refresh(delta: float) -> void:
	if _orders == null:
		return
	var lock_on := _orders.member.lock_on
	var actions := lock_on.get_actions()
	var about := ""
	for slot: ActionSlot in %Slots.get_children():
		slot.visible = slot.get_index() < actions.size()
		if slot.visible:
			var action := actions[slot.get_index()]
			slot.present(action, lock_on, _hud.get_element(action.element))
			if slot.is_hovered:
				about = SwarmWords.explain(action)
	%Overdrive.value = lock_on.overdrive / lock_on.get_max_overdrive()
	%Morale.value = lock_on.morale / lock_on.get_max_morale()
	%OverdriveAmount.text = str(floori(lock_on.overdrive))
	%MoraleAmount.text = str(floori(lock_on.morale))
	_refusal_left -= delta
	%Why.text = _refusal if _refusal_left > 0.0 else about
	%WhyPlate.visible = not %Why.text.is_empty()
	%Why.modulate = SwarmWords.palette(self, &"danger") if _refusal_left > 0.0 else Color.WHITE


func _on_refused(id: StringName, reason: StringName, member: PartyMember) -> void:
	for action: Dictionary in member.lock_on.get_actions():
		if _is_ours(member) and action.id == id and REASONS.has(reason):
			var facts := {"name": tr(action.name), "wait": ceili(action.cooldown_left)}
			facts.merge({"cost": roundi(action.cost), "morale": roundi(action.morale)})
			_refusal = tr(REASONS[reason]).format(facts)
			_refusal_left = REFUSAL_SECONDS
			_hud.speaker.play(&"refused")


func _on_started(member: PartyMember) -> void:
	if _is_ours(member):
		_refusal_left = 0.0
