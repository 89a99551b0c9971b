extends Node
## Fights a scripted fight, and prints a hash of every blow and place in it.

## If a change to the rules or the data is meant to change this fight, pin the new line.
const PINNED := "53 blows, d09c6d10566301566e6980ade978a40e"
const KINDS: Array[StringName] = [&"bandit", &"archer", &"wild_boar", &"direwolf", &"captain"]

var _seen := []


func _ready():
	if get_tree().current_scene == self:
		print("fingerprint: ", fight())
		get_tree().quit()


func fight() -> String:
	var arena := BattleArena.new()
	arena.update_mode = BattleArena.UPDATE_MANUAL
	arena.random_seed = 7
	add_child(arena)
	var player := BattleFighter.new()
	player.immortal = true
	_add_body(arena, Vector3.ZERO, [player, ComboBook.new(), ComboTracker.new()])
	for place in KINDS.size():
		var brain := EnemyBrain.new()
		brain.archetype = KINDS[place]
		# Otherwise its forms would depend on where in the tree this is.
		brain.identity = KINDS[place]
		_add_body(arena, Vector3(5, 0, place * 2 - 4), [brain])
	arena.hit_resolved.connect(func(hit): _seen.append([hit.damage, hit.position]))
	for step in 3600:
		if step % 17 == 0:
			player.tap([0, 0, 1, 0, 3, 1, 2][step / 17 % 7])
			player.move_direction = Vector2(step % 7 - 3, step % 5 - 2) / 8.0
		arena.advance(1.0 / 60.0)
	var blows := _seen.size()
	for fighter in arena.get_fighters():
		_seen.append([fighter.health, fighter.get_body().position])
	return "%d blows, %s" % [blows, var_to_bytes(_seen).hex_encode().md5_text()]


func _add_body(arena: BattleArena, at: Vector3, parts: Array):
	var body := Node3D.new()
	body.position = at
	for part in parts:
		body.add_child(part)
	arena.add_child(body)
