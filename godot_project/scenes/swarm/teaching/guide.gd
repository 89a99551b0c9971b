class_name Guide
extends Teacher
## Says when each of its child steps is due, and when it is passed. Passes are kept in the save.
##
## The clock stops for the first reactions, so that there is time to read the odds. The cards are
## for a lone player: with several none is shown, and none is passed.

const WALK_METRES := 4.0
const TIRED := 0.65
## A card is not replaced sooner than this, unless it is passed or the clock is waiting.
const READING_SECONDS := 3.0

@export var party: Party
@export var household: BattleRespawn
@export var purse: BattleAdventure
@export var hud: SwarmHud

var _steps: Dictionary[GuideStep.Topic, GuideStep] = {}
var _has_fallen := false

@onready var _start := party.led.global_position


func _ready() -> void:
	super()
	card = hud.get_node(^"%Lesson")
	for step: GuideStep in get_children():
		_steps[step.topic] = step
	household.burst.connect(self.set.bind(&"_has_fallen", true).unbind(1))
	household.home_gained.connect(pass_topic.bind(GuideStep.Topic.HOME).unbind(1))
	for site: SwarmSite in party.swarms.sites:
		site.swarm.started.connect(pass_topic.bind(GuideStep.Topic.ENTER))
		site.swarm.sealed.connect(pass_topic.bind(GuideStep.Topic.JOIN))
		site.swarm.escape_started.connect(pass_topic.bind(GuideStep.Topic.ESCAPE).unbind(1))
	party.meet_members(_meet_member)


## A topic that has no card counts as passed.
func is_passed(topic: GuideStep.Topic) -> bool:
	return topic not in _steps or _steps[topic].is_finished()


func pass_topic(topic: GuideStep.Topic) -> void:
	if topic in _steps and not Seats.are_several():
		_steps[topic].finish()


func _look() -> void:
	if party.led.global_position.distance_to(_start) > WALK_METRES:
		pass_topic(GuideStep.Topic.WALK)
	if _is_shown(GuideStep.Topic.LOCK) and party.led.lock_on.target != null:
		pass_topic(GuideStep.Topic.LOCK)
	var is_learning := not is_passed(GuideStep.Topic.VARY) or _is_beam_new()
	if party.is_learning != is_learning:
		party.is_learning = is_learning
	super()


func _get_reading_seconds() -> float:
	return 0.0 if party.led.reactions.is_waiting() else READING_SECONDS


func _is_shown(topic: GuideStep.Topic) -> bool:
	return current != null and current.topic == topic


func _is_due(step: Teaching) -> bool:
	if Seats.are_several():
		return false
	var leader := party.led
	var site := party.swarms.around(leader)
	var is_prompted := not leader.reactions.get_prompts().is_empty()
	var foe: BattleFighter = leader.lock_on.target
	var has_won := party.swarms.get_standing().size() < party.swarms.sites.size()
	var readiness := _find_readiness(site)
	var due := {
		GuideStep.Topic.WALK: true,
		GuideStep.Topic.ENTER: site == null,
		GuideStep.Topic.JOIN: site != null and site.swarm.get_state() == &"joining",
		GuideStep.Topic.LOCK: site != null and not site.swarm.get_enemies().is_empty(),
		GuideStep.Topic.REACT: is_prompted,
		GuideStep.Topic.VARY: is_prompted,
		GuideStep.Topic.BEAM: is_prompted and _is_beam_new(),
		GuideStep.Topic.ACT: foe != null and _can_use(false),
		GuideStep.Topic.ARMOR: foe != null and foe.get_elemental_armor().get("amount", 0.0) > 0.0,
		GuideStep.Topic.FINISH: foe != null and _can_use(true),
		GuideStep.Topic.ESCAPE: site != null and leader.reactions.get_fatigue() > TIRED,
		GuideStep.Topic.FALL: _has_fallen,
		GuideStep.Topic.HOME: site == null and has_won,
		GuideStep.Topic.SIEGE: site == null and has_won and _is_besieged(),
		GuideStep.Topic.CLOCK: site != null and is_passed(GuideStep.Topic.VARY),
		GuideStep.Topic.FOE_ROLLS: foe != null and is_passed(GuideStep.Topic.ACT),
		GuideStep.Topic.DENY: readiness > 0.0 and is_passed(GuideStep.Topic.VARY),
		GuideStep.Topic.SAVE: readiness >= 1.0 and is_passed(GuideStep.Topic.VARY),
	}
	return due[step.topic]


## Of the wraith that is nearest to its finishing attack.
func _find_readiness(site: SwarmSite) -> float:
	var most := 0.0
	for foe: BattleFighter in site.swarm.get_enemies() if site else []:
		var wraith: Wraith = foe.get_body()
		most = maxf(most, 1.0 if wraith.is_finishing() else wraith.get_readiness())
	return most


func _is_beam_new() -> bool:
	if is_passed(GuideStep.Topic.BEAM):
		return false
	for flag: Dictionary in ReactionPanel.find_prompt(party.led.reactions).get("flags", []):
		if flag.id == &"beam":
			return true
	return false


func _is_besieged() -> bool:
	return household.get_regions().any(func(region: Dictionary) -> bool: return region.swarms > 0)


func _can_use(finisher: bool) -> bool:
	for action: Dictionary in party.led.lock_on.get_actions():
		if (action.morale > 0.0) == finisher and action.kind == &"offensive" and not action.refusal:
			return true
	return false


func _meet_member(member: PartyMember) -> void:
	member.reactions.rolled.connect(_on_rolled.bind(member))
	member.lock_on.action_started.connect(_on_action_started.bind(member))


func _on_rolled(result: Dictionary, member: PartyMember) -> void:
	if member != party.led or not result.defence:
		return
	if _is_shown(GuideStep.Topic.BEAM):
		pass_topic(GuideStep.Topic.BEAM)
	elif is_passed(GuideStep.Topic.REACT):
		pass_topic(GuideStep.Topic.VARY)
	pass_topic(GuideStep.Topic.REACT)


func _on_action_started(id: StringName, _target: BattleFighter, member: PartyMember) -> void:
	if member != party.led:
		return
	pass_topic(GuideStep.Topic.ACT)
	var foe: BattleFighter = member.lock_on.target
	for action: Dictionary in member.lock_on.get_actions():
		if action.id == id and action.morale > 0.0:
			pass_topic(GuideStep.Topic.FINISH)
		if action.id == id and foe != null and action.element:
			if action.element == foe.get_elemental_armor().get("weak_to"):
				pass_topic(GuideStep.Topic.ARMOR)
