extends Node
## A tracker with a catalog of random combos, every one known and in the style in use, and a player
## who presses one combo after another.

const PRESSES := 2000
const LETTERS := "LHDJG"
const COMBO := '(id: "combo_%d", name: "COMBO", style: "sword", keys: "%s", finisher: "heavy"),'

var _book := ComboBook.new()
var _tracker := ComboTracker.new()
var _keys := PackedInt32Array()
var _dice := RandomNumberGenerator.new()


func _init(combos: int) -> void:
	_dice.seed = 1
	var patterns: Array[String] = []
	while patterns.size() < combos:
		var pattern := _random_pattern()
		if pattern not in patterns:
			patterns.append(pattern)
	var file := FileAccess.open("user://combos_%d.ron" % combos, FileAccess.WRITE)
	file.store_line("(combos: [")
	for number: int in combos:
		file.store_line(COMBO % [number, patterns[number]])
	file.store_line("])")
	file.close()
	_book.catalog_path = file.get_path()
	add_child(_book)
	add_child(_tracker)
	while _keys.size() < PRESSES:
		for letter: String in patterns[_dice.randi() % combos].replace("*", ""):
			_keys.append(LETTERS.find(letter))
	_keys.resize(PRESSES)


func play() -> void:
	var tracker := _tracker
	for key: int in _keys:
		tracker.press(key, true)


func call_nothing() -> void:
	var tracker := _tracker
	for key: int in _keys:
		tracker._do_nothing()


func describe() -> String:
	return "%.0f%% start a finisher" % _finishing()


func is_lively() -> bool:
	return _book.get_errors().is_empty() and _finishing() >= 10


func _finishing() -> float:
	var made := 0
	for key: int in _keys:
		made += int(not _tracker.press(key, true).is_empty())
	return 100.0 * made / PRESSES


func _random_pattern() -> String:
	var pattern := ""
	for place: int in _dice.randi_range(3, 7):
		pattern += LETTERS[_dice.randi() % LETTERS.length()]
		pattern += "*" if place > 0 and _dice.randf() < 0.3 else ""
	return pattern
