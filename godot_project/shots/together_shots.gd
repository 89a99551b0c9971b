class_name TogetherShots
extends ShotStage
## Several players on one screen.


func list() -> Dictionary[String, Callable]:
	return {
		"together_seats": _seats,
		"together_village_two": _village.bind(2),
		"together_village_four": _village.bind(4),
		"together_swarm_two": _swarm.bind(2),
		"together_swarm_four": _swarm.bind(4),
	}


## The first is on pad 0, which is the bot's, and the second has the keyboard.
func _seat(count: int) -> void:
	for device: int in [0, BattleInput.DEVICE_KEYBOARD, 1, 2].slice(0, count):
		Seats.take(device)


func _finish() -> void:
	get_tree().unload_current_scene()
	Seats.clear()


func _seats() -> void:
	var title := Launch.show_scene(load(FightMenus.TITLE).instantiate())
	await wait(0.2)
	title.get_node(^"Menu").visit(title.get_node(^"%TogetherScreen"))
	_seat(3)
	await wait(0.5)
	await camera.snap()
	_finish()


func _village(count: int) -> void:
	_seat(count)
	await open("village")
	var bot := Bot.new(bout.player)
	bot.quarry = bout.waves.encounter.get_enemies
	bout.add_child(bot)
	for guest: Player in bout.heroes.all.slice(1):
		guest.position += (guest.position - bout.player.position) * 3.0
	await until_signal(bout.player.fighter.finisher_landed)
	if count > 2:
		bout.heroes.all[2].fighter.health = 0.0
	await wait(0.3)
	await camera.snap()
	_finish()


func _swarm(count: int) -> void:
	_seat(count)
	var scene: Expedition = Launch.open("swarm", SEED)
	var site := scene.swarms.sites[1]
	var edge := site.global_position + Vector3.BACK * site.swarm.get_radius()
	for member: PartyMember in scene.party.members:
		var place := member.get_index()
		member.place_at(edge + Vector3(place * 2.0 - 3.0, 0.0, 4.0 if place == 1 else -3.0))
	await wait(2.0)
	await camera.snap("_joining")
	scene.party.leaders[1].place_at(edge + Vector3(0.0, 0.0, -5.0))
	await wait(4.0)
	for leader: PartyMember in scene.party.leaders:
		leader.lock_on.lock(site.get_foes_from(leader.position)[0])
	await wait(3.0)
	await until(func() -> bool: return not scene.party.led.reactions.get_prompts().is_empty())
	await wait(0.3)
	await camera.snap()
	scene.party.leaders[1].fighter.health = 0.0
	await wait(5.0)
	await camera.snap("_shut_out")
	_finish()
