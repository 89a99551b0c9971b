@tool
extends "res://addons/riposte_hud/feedback/parts/numbers.gd"
## Floating numbers, with the outcome of each roll, and what befalls a wraith's armour and morale.

@export var party: Party
@export var swarms: Swarms
@export var beams: Beams


func begin() -> void:
	super()
	party.meet_members(_meet_member)
	for site: SwarmSite in swarms.sites:
		site.swarm.escape_failed.connect(_add_word.bind(tr("HELD BACK"), taken))
		site.swarm.escaped.connect(_add_word.bind(tr("ESCAPED"), healed))


func watch(fighter: BattleFighter) -> void:
	super(fighter)
	listen(fighter.armor_worn, _on_armor_worn, fighter)
	listen(fighter.armor_broken, _on_armor_broken, fighter)
	var wraith := fighter.get_body() as Wraith
	if wraith != null:
		listen(wraith.get_node(^"Reactions").rolled, _on_foe_rolled, fighter)


## Words wait for the end of a clash, so as not to give it away.
func update(delta: float) -> void:
	for floater: Floater in floating if beams.clashes else ([] as Array[Floater]):
		if floater.started >= beams.clashes[0].started:
			floater.started = fight.get_time()
	super(delta)


func paint() -> void:
	if beams.clashes.is_empty():
		super()


## Smaller than in a bout, and only over the party: a wraith's status has its own look.
func _on_effect_started(
	effect: StringName, _attacker: BattleFighter, target: BattleFighter
) -> void:
	if FightFeedback.is_present(target) and target.get_body() is PartyMember:
		var title: String = fight.effects.get_effect(effect).name
		_add(target, tr(title).to_upper(), effect_name, 15, Vector2(0, -10), NAME_SECONDS)


func _meet_member(member: PartyMember) -> void:
	member.reactions.rolled.connect(_on_rolled.bind(member))
	member.lock_on.action_started.connect(_on_action_started.bind(member))


func _on_rolled(result: Dictionary, member: PartyMember) -> void:
	var color := healed if result.share <= 0.0 else taken if result.share >= 1.0 else answer
	var points := 24 if member.is_led_here() else 16
	_add(
		member.fighter, tr(result.outcome).to_upper(), color, points, Vector2(0, -20), NAME_SECONDS
	)


## Every roll that saves it something, and the failures against a player here.
func _on_foe_rolled(result: Dictionary, foe: BattleFighter) -> void:
	var member := result.attacker.get_body() as PartyMember if result.attacker else null
	if result.share < 1.0 or (member != null and member.is_led_here()):
		var color := effect_name if result.share < 1.0 else answer
		var points := 17 if result.share < 1.0 else 13
		_add(foe, tr(result.outcome).to_upper(), color, points, Vector2(0, -30))


func _on_action_started(id: StringName, _target: BattleFighter, member: PartyMember) -> void:
	for action: Dictionary in member.lock_on.get_actions():
		if action.id == id:
			_add(member.fighter, tr(action.name), on_beat, 17, Vector2(0, -10), NAME_SECONDS)


func _on_armor_worn(_amount: float, factor: float, fighter: BattleFighter) -> void:
	if fighter.get_elemental_armor().amount > 0.0 and factor != 1.0:
		var text := tr("WEAKNESS") if factor > 1.0 else tr("RESISTED")
		_add(fighter, text, on_beat if factor > 1.0 else answer, 17, Vector2(0, -30))


func _on_armor_broken(fighter: BattleFighter) -> void:
	var color: Color = fighter.get_elemental_armor().color
	_add(fighter, tr("ARMOUR BROKEN"), color, 20, Vector2(0, -30), NAME_SECONDS)
