extends "peer.gd"
## Players who press keys at random fight one encounter after another. Once the file `stop`
## is there, the last enemies are killed, and every peer says how all stand.

const KINDS := [&"bandit", &"archer", &"direwolf", &"wild_boar", &"shield_bearer", &"captain"]
const KEYS := [
	ComboTracker.LIGHT_KEY,
	ComboTracker.LIGHT_KEY,
	ComboTracker.LIGHT_KEY,
	ComboTracker.HEAVY_KEY,
	ComboTracker.DODGE_KEY,
	ComboTracker.GUARD_KEY
]

var _encounters: Array[BattleEncounter] = []
## Its death tells the clients that the fight is over.
var _bell := BattleFighter.new()


func furnish():
	arena.fighter_added.connect(_watch)
	_bell.died.connect(_report)
	arena.add_child(assemble(Node3D.new(), "Bell", [_bell]))
	_bell.get_body().position.x = 500.0
	var count := int(settings.enemies)
	for number in int(settings.encounters):
		var encounter := BattleEncounter.new()
		encounter.radius = 200.0
		encounter.starts_by_itself = false
		encounter.first_wave_waits = false
		encounter.reward_experience = 50
		encounter.rewarded.connect(func(all): say("news", ["rewarded", number, _names(all)]))
		var parts := [encounter]
		for index in count:
			var at := Vector3.RIGHT.rotated(Vector3.UP, index * 2.4) * (4.0 + 2.0 * sqrt(index))
			parts.append(new_enemy("Foe%s_%s" % [number, index], KINDS[index % 6], at))
		arena.add_child(assemble(Node3D.new(), "Site%s" % number, parts))
		_encounters.append(encounter)
	if is_server():
		_direct()


func play():
	dice.seed = int(settings.port)
	while _bell.is_alive():
		var foes := arena.get_fighters().filter(func(it): return it.get_brain() and it.is_alive())
		var way := Vector3.ZERO
		for foe: BattleFighter in foes:
			var to: Vector3 = foe.get_body().global_position - hero.get_body().global_position
			way = to if way == Vector3.ZERO or to.length() < way.length() else way
		hero.move_direction = (
			Vector2(way.x, way.z).normalized() if way.length() > 1.8 else Vector2.ZERO
		)
		if foes and dice.randf() < 0.2:
			hero.tap(KEYS[dice.randi() % KEYS.size()])
		await wait(4.0 / 60.0)


func _direct():
	while heroes.get_child_count() < 4:
		await wait(0.1)
	await wait(2.0)
	var next := 0
	while not FileAccess.file_exists(settings.stop):
		if _encounters[next].get_state() == &"cleared":
			next = mini(next + 1, _encounters.size() - 1)
		_encounters[next].start()
		await wait(0.5)
	while _encounters[next].get_state() != &"cleared":
		_encounters[next].start()
		await wait(0.5)
		for enemy in _encounters[next].get_enemies():
			enemy.health = 0.0
	# Wounds run out.
	await wait(8.0)
	_bell.health = 0.0


func _watch(fighter: BattleFighter):
	if not fighter.died.is_connected(_on_died):
		fighter.died.connect(_on_died.bind(fighter))


func _on_died(fighter: BattleFighter):
	var body := fighter.get_body()
	say("news", ["died", body.name])
	if body.get_parent() == heroes:
		fighter.revive()
	elif fighter != _bell and is_server():
		body.queue_free()


func _report():
	await wait(2.0)
	var end := {"health": {}, "books": {}}
	for fighter in arena.get_fighters():
		end.health[fighter.get_body().name] = fighter.health
	for body in heroes.get_children():
		end.books[body.name] = body.get_node("ComboBook").get_save_text()
	say("end", end)


func _names(fighters: Array) -> Array:
	return fighters.map(func(it): return it.get_body().name)
