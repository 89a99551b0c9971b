class_name MoveShots
extends ShotStage
## Effects, styles and telegraphs, each in a small fight staged in the village.

## The combo that each shot shows, and the seconds after it lands.
const FINISHERS: Dictionary[String, Array] = {
	"effect_launch": [&"rising_strike", 0.3],
	"effect_sunder": [&"bonebreaker", 0.18],
	"effect_bleed": [&"cross_cut", 0.62],
	"effect_drain": [&"body_blow", 0.25],
	"effect_shockwave": [&"tempest", 0.18],
	"effect_chain": [&"spark_chain", 0.08],
	"effect_mark": [&"pinning_shot", 0.25],
	"style_sword": [&"river_of_steel", 0.15],
	"style_hand_to_hand": [&"uppercut", 0.15],
	"style_axe": [&"hewing_arc", 0.15],
	"style_spear": [&"cleaver", 0.05],
	"style_mace": [&"quake", 0.18],
	"style_magic": [&"arcane_ring", 0.1],
	"style_archery": [&"scatter", 0.02],
}
const GANG: Dictionary[Vector2, StringName] = {
	Vector2(2.4, -0.4): &"bandit",
	Vector2(0.6, -3.0): &"bandit",
	Vector2(6.2, 0.8): &"shield_bearer",
	Vector2(-2.6, 0.2): &"bandit",
}
## Metres from which each archetype starts.
const TELEGRAPHS: Dictionary[StringName, float] = {
	&"rabbit": 4.0,
	&"wild_boar": 6.5,
	&"direwolf": 5.0,
	&"bandit": 2.6,
	&"archer": 7.0,
	&"shield_bearer": 3.0,
	&"captain": 3.5,
	&"warlord": 4.5,
}
const COVER_CAST: Dictionary[Vector2, StringName] = {
	Vector2(1.9, 0.1): &"bandit",
	Vector2(-0.9, -1.3): &"captain",
	Vector2(6.6, -1.6): &"archer",
	Vector2(5.4, 1.1): &"direwolf",
	Vector2(-2.4, 1.3): &"wild_boar",
}
const COVER_SIZE := Vector2i(1600, 900)


func list() -> Dictionary[String, Callable]:
	var shots: Dictionary[String, Callable] = {"cover": _cover}
	for shot: String in FINISHERS:
		shots[shot] = _finisher.bindv(FINISHERS[shot])
	for archetype: StringName in TELEGRAPHS:
		shots["telegraph_" + archetype] = _telegraph.bind(archetype)
	return shots


func _finisher(id: StringName, seconds_after: float) -> void:
	await stage_fight(GANG, id)
	await _land(id)
	await wait(seconds_after)
	await camera.snap()


func _telegraph(archetype: StringName) -> void:
	await stage_fight({Vector2(1.0, -0.2) * TELEGRAPHS[archetype]: archetype})
	bout.player.fighter.facing = Vector2.RIGHT
	await until(is_winding_up.bind(0.75))
	await camera.snap()


func _cover() -> void:
	get_window().size = COVER_SIZE
	await stage_fight(COVER_CAST, &"rising_strike")
	var view: FightCamera = bout.get_node(^"Camera")
	view.distance = 8.5
	view.max_distance = 8.5
	view.pitch_degrees = 27.0
	bout.get_node(^"FormLesson").stop()
	await _land(&"rising_strike", _order_cover_attacks)
	await wait(0.2)
	await camera.snap()
	get_window().size = Shots.SIZE


func _order_cover_attacks() -> void:
	var captain := bout.waves.standing[1].brain
	captain.order_attack(&"captain_sweep")
	bout.waves.standing[2].brain.order_attack(&"archer_shot")


func _land(id: StringName, as_it_starts := Callable()) -> void:
	var player := bout.player
	bout.get_node(^"Overlay/Screen/Cards").hide()
	player.fighter.health *= 0.8
	if camera.shot == "style_spear":
		player.fighter.next_weapon()
	for enemy: Enemy in bout.waves.standing:
		enemy.brain.attacks_by_itself = false
		enemy.brain.moves_body = enemy == bout.waves.standing[0]
	var bot := add_bot()
	bot.quarry = func() -> Array: return bout.waves.encounter.get_enemies().slice(0, 1)
	bot.policy = Bot.Policy.IGNORES
	bot.style = player.book.style
	bot.uses_specials = false
	bot.strings.favourite = id
	await until_signal(player.tracker.finisher_started)
	bot.free()
	if as_it_starts.is_valid():
		as_it_starts.call()
	await until_signal(player.fighter.finisher_landed, 3.0)
