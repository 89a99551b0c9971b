extends Node3D
## A player with a book and an adventure, in a level of saved props and idle pick-ups.

var _book := ComboBook.new()
var _player := Node3D.new()
var _level: Node3D


func _init() -> void:
	for part: Node in [BattleFighter.new(), _book, BattleAdventure.new()]:
		_player.add_child(part)
	add_child(_player)


## Nanoseconds for each prop, of which every second is on.
func free_props(count: int) -> float:
	var props := _fill(count, "BattleProp")
	await get_tree().physics_frame
	for number: int in range(0, count, 2):
		props[number].set_on(true)
	await get_tree().physics_frame
	var began := Time.get_ticks_usec()
	_level.free()
	var micros := Time.get_ticks_usec() - began
	if '"spot_%d"' % (count - 2) not in _book.get_save_text():
		printerr("ERROR: the props were not saved")
	return micros * 1000.0 / count


## Nanoseconds for each pick-up in a frame.
func idle_pickups(count: int, frames: int) -> float:
	var pickups := _fill(count, "BattlePickup")
	await get_tree().physics_frame
	await get_tree().physics_frame
	var began := Time.get_ticks_usec()
	for frame: int in frames:
		await get_tree().physics_frame
	var micros := Time.get_ticks_usec() - began
	_player.position = pickups[-1].get_parent().position
	await get_tree().physics_frame
	await get_tree().physics_frame
	if not pickups[-1].is_taken():
		printerr("ERROR: a pick-up was not taken")
	_player.position = Vector3.ZERO
	_level.free()
	return micros * 1000.0 / (count * frames)


func _fill(count: int, type: String) -> Array[Node]:
	_book.reset_progress()
	_level = Node3D.new()
	var made: Array[Node] = []
	for number: int in count:
		var site := Node3D.new()
		site.name = "Site%d" % number
		site.position = Vector3(10 + number % 100 * 3, 0, floorf(number / 100.0) * 3)
		made.append(ClassDB.instantiate(type))
		made[-1].save_id = StringName("spot_%d" % number)
		site.add_child(made[-1])
		_level.add_child(site)
	add_child(_level)
	return made
