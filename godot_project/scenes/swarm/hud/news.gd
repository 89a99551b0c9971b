extends PanelContainer
## Announces what befalls the swarms, the homes and the regions, one thing at a time.

const SECONDS := 2.8
const FADE_SECONDS := 0.25
const REFUSALS: Dictionary[StringName, String] = {
	&"cannot_afford": "You have too few coins. Destroy a swarm to earn more.",
	&"region_fallen": "Its region has fallen. Destroy the swarm that holds it.",
	&"not_yours": "Rent or buy the home first.",
}

## Each is a heading, a line and a colour.
var _waiting: Array[Array] = []
var _left := 0.0

@onready var _hud: SwarmHud = owner


func _ready() -> void:
	for site: SwarmSite in _hud.swarms.sites:
		site.swarm.rewarded.connect(_on_rewarded.bind(site))
		site.swarm.reformed.connect(_on_reformed.bind(site))
		site.swarm.turned_away.connect(_on_turned_away.bind(site))
	_hud.household.shrine_changed.connect(_on_shrine_changed)
	_hud.household.refused.connect(_on_refused)
	_hud.household.rent_ended.connect(_on_rent_ended)
	_hud.household.region_fell.connect(_on_region_changed.bind(true))
	_hud.household.region_freed.connect(_on_region_changed.bind(false))


func _process(delta: float) -> void:
	_left -= delta
	if _left <= 0.0 and not _waiting.is_empty():
		var next: Array = _waiting.pop_front()
		%Headline.text = next[0]
		%Story.text = next[1]
		%Headline.modulate = SwarmWords.palette(self, next[2])
		_left = SECONDS
	visible = _left > 0.0
	modulate.a = clampf(minf(_left, SECONDS - _left) / FADE_SECONDS, 0.0, 1.0)


func announce(heading: String, line: String, color: StringName) -> void:
	if [heading, line, color] not in _waiting and (_left <= 0.0 or %Headline.text != heading):
		_waiting.append([heading, line, color])


func _on_rewarded(_fighters: Array, reward: Dictionary, site: SwarmSite) -> void:
	var facts := {"name": site.get_title(), "coins": reward.items.get(Expedition.COIN, 0)}
	announce(tr("{name} destroyed").format(facts), tr("+{coins} coins").format(facts), &"gold")


func _on_reformed(site: SwarmSite) -> void:
	var heading := tr("{name} is whole again").format({"name": site.get_title()})
	announce(heading, tr("Nobody was left inside."), &"effect")


func _on_turned_away(fighter: BattleFighter, site: SwarmSite) -> void:
	if fighter.get_body() is PartyMember and fighter.get_body().is_led_here():
		var line := tr("Nobody can enter until its fight is over.")
		if site.swarm.is_barred(fighter):
			line = tr("Whoever left can't return while others are inside.")
		announce(tr("The swarm is shut"), line, &"effect")


func _on_shrine_changed(shrine: BattleShrine, reason: StringName) -> void:
	if reason != &"loaded":
		var site: HomeSite = (shrine if shrine else _hud.household.get_shrine()).get_parent()
		var line := tr("Whoever falls now returns to: {name}").format({"name": site.get_title()})
		if reason == &"chosen":
			announce(tr("Shrine chosen"), line, &"good")
		else:
			announce(tr("Your shrine is lost"), line, &"danger")


func _on_refused(_id: StringName, reason: StringName) -> void:
	_hud.speaker.play(&"refused")
	announce(tr("Not yet"), tr(REFUSALS.get(reason, "")), &"danger")


func _on_rent_ended(id: StringName) -> void:
	announce(tr("The rent has run out"), tr(_hud.household.get_home(id).name), &"danger")


func _on_region_changed(id: StringName, fell: bool) -> void:
	var facts := {"name": tr(_hud.household.get_region(id).name)}
	if fell:
		_hud.speaker.play(&"horn")
		announce(
			tr("{name} has fallen").format(facts), tr("Destroy its swarm to free it."), &"danger"
		)
	else:
		announce(tr("{name} is free").format(facts), tr("Its homes are open again."), &"good")
