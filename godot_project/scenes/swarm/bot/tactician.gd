class_name Tactician
extends Node
## Plays the party by mouse and keys alone, from what the screen shows, at about a person's pace.
##
## With READS it picks the reaction that costs least, counting the morale that any harm gives away,
## and leads whoever breaks the foe's armour.
## With WRONG it repeats one reaction and never changes the lead. With IGNORES it only locks on.

const THINK_SECONDS := 0.5
## It mends a party in which someone is as tired as this.
const TIRED := 0.45
## The fatigue that it would take to deny a wraith one blow's morale.
const MORALE_WORTH := 20.0

var policy := Bot.Policy.READS
## The home that it rents once it has the coins, and whose shrine it chooses.
var wanted_home := &"mill_house"

var _scene: Expedition
var _hands: BotHands
var _until_thought := THINK_SECONDS


func _init(scene: Expedition) -> void:
	_scene = scene
	_hands = BotHands.new(scene.get_viewport())
	process_mode = PROCESS_MODE_ALWAYS


func _physics_process(delta: float) -> void:
	_until_thought -= delta
	if _until_thought > 0.0:
		return
	_until_thought = THINK_SECONDS
	var question := get_tree().get_first_node_in_group(Question.GROUP)
	if question != null:
		_hands.click_on(question.get_node(^"%Answers").get_child(0))
	elif not get_tree().paused and _scene.party.led.fighter.is_alive() and not _react():
		var site := _scene.swarms.around(_scene.party.led)
		if site != null:
			_fight(site)
		else:
			_travel()


func _react() -> bool:
	var reactions := _scene.party.led.reactions
	var prompt := ReactionPanel.find_prompt(reactions)
	if prompt.is_empty() or prompt.choice:
		return false
	if policy == Bot.Policy.IGNORES and not reactions.is_waiting():
		return false
	var choices := reactions.get_odds(prompt.id)
	var costs := choices.map(
		func(odds: Dictionary) -> float:
			return odds.mean * prompt.damage + (1.0 - odds.none) * MORALE_WORTH
	)
	var best := 0
	for slot: int in choices.size() if policy == Bot.Policy.READS else 0:
		if choices[slot].affordable and costs[slot] < costs[best]:
			best = slot
	_hands.tap(Orders.REACTIONS[best])
	return true


func _travel() -> void:
	var here := _scene.party.led.global_position
	var standing := _scene.swarms.get_standing()
	if standing.is_empty():
		return
	var home := _find_home()
	var site: SwarmSite = null if home else standing[0]
	var goal := home.global_position if home else site.global_position
	if home and _hands.click_at(goal + Vector3.UP):
		return
	var is_at_edge := site != null and here.distance_to(goal) < site.swarm.get_radius() + 6.0
	if is_at_edge and not _scene.party.members.all(_is_close):
		return
	_hands.click_toward(here, _scene.swarms.steer(here, goal, site))


func _is_close(member: PartyMember) -> bool:
	return member.global_position.distance_to(_scene.party.led.global_position) < 12.0


func _find_home() -> HomeSite:
	for site: HomeSite in _scene.get_home_sites():
		var home := site.get_home()
		if site.shrine.home == wanted_home and not home.fallen and not site.is_in_force():
			var is_near := site.global_position.distance_to(_scene.party.led.global_position) < 28.0
			if is_near and _scene.purse.get_count(Expedition.COIN) >= home.rent:
				return site
	return null


func _fight(site: SwarmSite) -> void:
	var leader := _scene.party.led
	var foes := site.get_foes_from(leader.global_position)
	var foe: BattleFighter = leader.lock_on.target
	if foes.is_empty():
		return
	if foe == null:
		if not _hands.click_at(foes[0].get_body().global_position + Vector3.UP):
			_hands.tap(&"next_foe")
		return
	if policy == Bot.Policy.IGNORES:
		return
	var best := leader
	for member: PartyMember in _scene.party.members if policy == Bot.Policy.READS else []:
		if _scene.swarms.around(member) == site and _plan(member, foe).x > _plan(best, foe).x:
			best = member
	if best == leader:
		if _plan(leader, foe).x > 0:
			_hands.tap(Orders.ACTIONS[_plan(leader, foe).y])
	elif leader.reactions.get_prompts().is_empty():
		_hands.click_on(_scene.hud.get_node(^"%Cards").get_child(best.get_index()))


## The worth of a member's best action now, and its slot.
func _plan(member: PartyMember, foe: BattleFighter) -> Vector2i:
	var armor := foe.get_elemental_armor()
	var is_armored: bool = armor.get("amount", 0.0) > 0.0
	var actions := member.lock_on.get_actions()
	var best := Vector2i.ZERO
	for slot: int in actions.size():
		var action := actions[slot]
		var worth := 0
		if action.refusal:
			continue
		if action.kind == &"offensive":
			worth = 2 if action.morale > 0.0 else 1
			if is_armored and policy == Bot.Policy.READS:
				worth = worth + 2 if action.element == armor.weak_to else 0
		elif action.kind == &"support" and _scene.party.get_living().any(_is_tired):
			worth = 5
		if worth > best.x:
			best = Vector2i(worth, slot)
	return best


func _is_tired(member: PartyMember) -> bool:
	return member.reactions.get_fatigue() > TIRED
