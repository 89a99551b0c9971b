class_name ReactionPanel
extends PanelContainer
## The blow that is coming at one seat's member, and each reaction's odds. Between blows it shows
## the last roll, and the odds against a plain blow.

const RESULT_SECONDS := 2.0

## When off, it is hidden between blows, to leave more of the fight in view.
@export var stays := true

var _result := {}
var _result_left := 0.0
var _hud: SwarmHud
var _orders: Orders


## The prompt that a choice is for: the soonest without one, or else the soonest. Or nothing.
static func find_prompt(reactions: BattleReactions) -> Dictionary:
	var prompts := reactions.get_prompts()
	for prompt: Dictionary in prompts:
		if not prompt.choice:
			return prompt
	return prompts[0] if prompts else {}


## With no orders, it is hidden.
func serve(hud: SwarmHud, orders: Orders) -> void:
	_orders = orders
	_result_left = 0.0
	if _hud != null:
		return
	_hud = hud
	hud.refreshed.connect(_refresh)
	for choice: ReactionChoice in %Choices.get_children():
		choice.clicked.connect(func() -> void: _orders.react(choice.get_index()))
	hud.party.meet_members(_meet_member)


func _meet_member(member: PartyMember) -> void:
	member.reactions.rolled.connect(_on_rolled.bind(member))
	member.reactions.prompted.connect(_sound.bind(&"beat_cue", member).unbind(1))
	member.reactions.choice_refused.connect(_sound.bind(&"refused", member).unbind(2))


func _is_ours(member: PartyMember) -> bool:
	return _orders != null and member == _orders.member


func _refresh(delta: float) -> void:
	if _orders == null:
		hide()
		return
	var leader := _orders.member
	var prompt := find_prompt(leader.reactions)
	var lingers := stays or _result_left > 0.0
	visible = not prompt.is_empty() or (lingers and _hud.swarms.around(leader) != null)
	_result_left -= delta
	if not visible:
		return
	self_modulate = Color.WHITE if prompt else Color(0.45, 0.45, 0.45)
	%Choices.modulate.a = 1.0 if prompt else 0.6
	%Mana.text = tr("Mana {mana}").format({"mana": floori(leader.fighter.mana)})
	%ClockKey.modulate.a = float(not Seats.are_several())
	%Clock.text = tr("Clock stops") if leader.reactions.stops_clock else tr("Clock runs")
	%TimeLeft.value = prompt.seconds_left / maxf(prompt.seconds, 0.01) if prompt else 0.0
	_show_choices(leader.reactions.get_odds(prompt.get("id", 0)), prompt.get("choice", &""))
	if prompt:
		_show_prompt(prompt, leader.reactions)
	else:
		_show_result()


func _show_choices(choices: Array[Dictionary], chosen: StringName) -> void:
	var least := INF
	for odds: Dictionary in choices:
		least = minf(least, odds.mean if odds.affordable else INF)
	for choice: ReactionChoice in %Choices.get_children():
		choice.visible = choice.get_index() < choices.size()
		if choice.visible:
			var odds := choices[choice.get_index()]
			choice.present(odds, odds.id == chosen, odds.mean == least)


func _show_prompt(prompt: Dictionary, reactions: BattleReactions) -> void:
	var facts := {"name": tr(prompt.name), "damage": roundi(prompt.damage)}
	facts["more"] = reactions.get_prompts().size() - 1
	var heading := tr("{name}: {damage} fatigue")
	if facts.more > 0:
		heading = tr("{name}: {damage} fatigue (+{more} more)")
	%Blow.text = heading.format(facts)
	%Blow.modulate = Color.WHITE
	var flags := PackedStringArray()
	for flag: Dictionary in prompt.flags:
		flags.append("%s · %s" % [tr(flag.name).to_upper(), tr(flag.text)])
	%Flags.text = "  ".join(flags) if flags else tr("A plain blow.")
	%Flags.modulate = SwarmWords.palette(self, &"beat" if flags else &"muted")
	%Waiting.visible = reactions.is_waiting()


func _show_result() -> void:
	%Waiting.hide()
	%Flags.modulate = SwarmWords.palette(self, &"muted")
	if _result_left <= 0.0:
		%Blow.text = tr("No blow is coming")
		%Blow.modulate = SwarmWords.palette(self, &"muted")
		%Flags.text = tr("The share of a plain blow that you would take:")
		return
	var facts := {"share": SwarmWords.percent(_result.share)}
	%Blow.text = tr(_result.outcome)
	%Blow.modulate = SwarmWords.palette(self, &"good" if _result.share < 0.5 else &"danger")
	%Flags.text = tr("You took {share} of the blow.").format(facts)
	if _result.returned > 0.0:
		%Flags.text = tr("You took {share} of the blow, and struck back.").format(facts)


func _on_rolled(result: Dictionary, member: PartyMember) -> void:
	if _is_ours(member):
		_result = result
		_result_left = RESULT_SECONDS


func _sound(id: StringName, member: PartyMember) -> void:
	if _is_ours(member):
		_hud.speaker.play(id)
