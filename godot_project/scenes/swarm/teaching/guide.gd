class_name Guide
extends Node
## Shows the first of its child steps that is due and not yet passed. Passes are kept in the save.
##
## The clock stops for the first reactions, so that there is time to read the odds.

const WALK_METRES := 4.0
const LOOK_SECONDS := 0.1
const TIRED := 0.65
## A card is not replaced sooner than this, unless it is passed or the clock is waiting.
const READING_SECONDS := 3.0

@export var party: Party
@export var household: BattleRespawn
@export var purse: BattleAdventure
@export var hud: SwarmHud

var current: GuideStep

var _until_look := 0.0
var _since_change := 0.0
var _has_fallen := false

@onready var _card: PromptCard = hud.get_node(^"%Lesson")
@onready var _start := party.led.global_position


func _ready() -> void:
	Prompts.device_changed.connect(_present)
	household.burst.connect(self.set.bind(&"_has_fallen", true).unbind(1))
	household.home_gained.connect(pass_topic.bind(GuideStep.Topic.HOME).unbind(1))
	for site: SwarmSite in party.swarms.sites:
		site.swarm.started.connect(pass_topic.bind(GuideStep.Topic.ENTER))
		site.swarm.sealed.connect(pass_topic.bind(GuideStep.Topic.JOIN))
		site.swarm.escape_started.connect(pass_topic.bind(GuideStep.Topic.ESCAPE).unbind(1))
	for member: PartyMember in party.members:
		member.reactions.rolled.connect(_on_rolled.bind(member))
		member.lock_on.action_started.connect(_on_action_started.bind(member))


func _physics_process(delta: float) -> void:
	_until_look -= delta
	if _until_look <= 0.0:
		_until_look += LOOK_SECONDS
		_look()


func _look() -> void:
	if party.led.global_position.distance_to(_start) > WALK_METRES:
		pass_topic(GuideStep.Topic.WALK)
	if (
		current != null
		and current.topic == GuideStep.Topic.LOCK
		and party.led.lock_on.target != null
	):
		pass_topic(GuideStep.Topic.LOCK)
	var is_learning := not is_passed(GuideStep.Topic.VARY) or _is_beam_new()
	if party.is_learning != is_learning:
		party.is_learning = is_learning
	_since_change += LOOK_SECONDS
	if current != null:
		current.shown_for += LOOK_SECONDS
		if current.patience > 0.0 and current.shown_for > current.patience:
			pass_topic(current.topic)
	var may_change := (
		current == null or is_passed(current.topic) or party.led.reactions.is_waiting()
	)
	if may_change or _since_change > READING_SECONDS:
		_turn_to(_find_due())


func is_passed(topic: GuideStep.Topic) -> bool:
	return purse.has_flag(_flag(topic))


func _flag(topic: GuideStep.Topic) -> StringName:
	return StringName("taught_" + GuideStep.Topic.keys()[topic].to_lower())


func pass_topic(topic: GuideStep.Topic) -> void:
	if not is_passed(topic):
		purse.set_flag(_flag(topic))


func _find_due() -> GuideStep:
	for step: GuideStep in get_children():
		if not is_passed(step.topic) and _is_due(step.topic):
			return step
	return null


func _is_due(topic: GuideStep.Topic) -> bool:
	var leader := party.led
	var site := party.swarms.around(leader)
	var is_prompted := not leader.reactions.get_prompts().is_empty()
	var foe: BattleFighter = leader.lock_on.target
	var has_won := party.swarms.get_standing().size() < party.swarms.sites.size()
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
	}
	return due[topic]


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


func _turn_to(step: GuideStep) -> void:
	if step != current:
		current = step
		_since_change = 0.0
		_present()


func _present() -> void:
	if current == null:
		_card.dismiss()
		return
	var for_pad := InputPrompts.gamepad_in_use and not current.gamepad_advice.is_empty()
	var advice := current.gamepad_advice if for_pad else current.advice
	_card.present(tr(current.heading), tr(advice), current.actions)


func _on_rolled(result: Dictionary, member: PartyMember) -> void:
	if member != party.led or not result.defence:
		return
	if current != null and current.topic == GuideStep.Topic.BEAM:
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
