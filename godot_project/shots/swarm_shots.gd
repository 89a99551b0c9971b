class_name SwarmShots
extends ShotStage
## The scene `swarm`, as its bot plays it, and the turns that a good player is spared.

var _scene: Expedition
var _bot: Tactician


func list() -> Dictionary[String, Callable]:
	return {
		"swarm_start": _start,
		"swarm_home": _home,
		"swarm_clash": _clash,
		"swarm_fall": _fall,
		"swarm_crown": _crown,
		"swarm_victory": _victory,
	}


func _open() -> void:
	_scene = Launch.open("swarm", SEED)
	InputPrompts.gamepad_in_use = false
	await wait(0.5)


func _add_bot(policy := Bot.Policy.READS) -> void:
	_bot = Tactician.new(_scene)
	_bot.policy = policy
	_scene.add_child(_bot)


## Sets the party down south of a swarm, with the lessons behind it.
func _go_to(swarm: int) -> SwarmSite:
	var site := _scene.swarms.sites[swarm]
	for topic: GuideStep.Topic in GuideStep.Topic.values():
		_scene.get_node(^"%Guide").pass_topic(topic)
	for member: PartyMember in _scene.party.members:
		var offset := Vector3(member.get_index() - 1.0, 0.0, site.swarm.get_radius() - 2.0)
		member.place_at(site.global_position + offset)
	return site


func _start() -> void:
	await _open()
	await camera.snap("_town")
	_add_bot()
	var site := _scene.swarms.sites[0]
	var party := _scene.party
	await until(func() -> bool: return party.led.position.distance_to(site.position) < 9.5)
	await camera.snap("_roaming")
	await until_signal(site.swarm.started)
	await wait(3.3)
	await camera.snap("_joining")
	await until(party.led.fighter.get_arena().is_waiting)
	_bot.set_physics_process(false)
	await wait(0.4)
	await camera.snap("_first_prompt")
	_bot.set_physics_process(true)
	await until(func() -> bool: return _scene.tally.armors_broken > 0)
	await wait(0.15)
	await camera.snap("_armor_broken")
	await until_signal(site.swarm.destroyed, 200.0)
	await wait(0.6)
	await camera.snap("_reward")


func _home() -> void:
	await _open()
	_add_bot()
	await until(get_tree().is_paused, 400.0)
	await camera.snap("_offer")
	await until_signal(_scene.household.shrine_changed)
	_bot.free()
	await wait(0.6)
	await camera.snap("_chosen")
	_scene.household.set_region_fallen(&"millbrook", true)
	await wait(3.4)
	await camera.snap("_fallen")


func _clash() -> void:
	await _open()
	InputPrompts.gamepad_in_use = true
	Prompts.refresh_all()
	_go_to(3)
	var mystic := _scene.party.members[2]
	_scene.party.lead(mystic)
	var is_beamed := func(prompt: Dictionary) -> bool:
		return prompt.move == &"storm_beam" and prompt.seconds_left < 1.0
	await until(func() -> bool: return mystic.reactions.get_prompts().any(is_beamed))
	var prompts := mystic.reactions.get_prompts()
	mystic.reactions.choose(&"counter_beam", prompts[prompts.find_custom(is_beamed)].id)
	await camera.snap("_prompt")
	await until_signal(mystic.reactions.beams_clashed)
	await wait(0.3)
	await camera.snap()


func _fall() -> void:
	await _open()
	_go_to(1)
	await until_signal(_scene.household.burst, 200.0)
	await wait(0.25)
	await camera.snap()


func _crown() -> void:
	await _open()
	var site := _go_to(4)
	_add_bot()
	var is_time := func() -> bool:
		var odds := _scene.party.led.reactions.get_odds()
		var is_penalised := odds.any(func(each: Dictionary) -> bool: return each.penalty > 0.0)
		var is_prompted := not _scene.party.led.reactions.get_prompts().is_empty()
		var armored := site.swarm.get_enemies().filter(_is_armored)
		return armored.size() > 2 and is_prompted and is_penalised
	await until(is_time, 200.0)
	await camera.snap()
	camera.copy_in_grey()


func _is_armored(foe: BattleFighter) -> bool:
	return foe.get_elemental_armor().get("amount", 0.0) > 0.0


func _victory() -> void:
	await _open()
	var run := ExpeditionRun.new(LaunchOptions.new())
	run.prints = false
	run.hurries = true
	_scene.add_child(run)
	await run.ended
	if run.outcome != &"won":
		camera.fail("the bot did not win")
	await wait(Expedition.AFTERMATH_SECONDS + 1.0)
	await camera.snap()
