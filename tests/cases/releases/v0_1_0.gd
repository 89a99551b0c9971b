extends Case
## What a game made with 0.1.0 has on disk.

const FOLDER := "res://releases/0.1.0/"
const TAKEN := ["Chest", "Sack", "Barn/Purse"]

var _level: Node
var _paid := []


func test_every_property_of_a_scene_loads_as_it_was_set():
	var values := ConfigFile.new()
	expect_eq(values.load(FOLDER + "every_property.cfg"), OK)
	var scene: Node = add(load(FOLDER + "every_property.tscn").instantiate())
	await frames(2)
	for path in values.get_sections():
		for property in values.get_section_keys(path):
			var loaded = scene.get_node(path).get(property)
			if loaded is Node:
				loaded = scene.get_path_to(loaded)
			expect_eq(loaded, values.get_value(path, property), "%s.%s" % [path, property])


func test_a_save_in_format_1_loads():
	var book: ComboBook = add(ComboBook.new())
	expect_eq(book.load_progress(_copy_of("save_format_1.ron")), OK)
	expect_eq([book.style, book.specialty, book.get_mastery(&"cleaver")], [&"axe", &"sword", 45])


func test_a_save_loaded_before_its_level_starts_pays_nothing_again():
	_make_level()
	expect_eq(_part("Hero/ComboBook").load_progress(_copy_of("level_save.ron")), OK)
	add(_level, get_tree().root)
	await _expect_all_as_saved()


func test_a_save_loaded_into_its_running_level_pays_nothing_again():
	add(_make_level(), get_tree().root)
	await frames(2)
	expect_eq(_part("Hero/ComboBook").load_progress(_copy_of("level_save.ron")), OK)
	await _expect_all_as_saved()


func test_nothing_is_lost_when_this_version_saves_it_again():
	var path := _copy_of("level_save.ron")
	for visit in 2:
		add(_make_level(), get_tree().root)
		expect_eq(_part("Hero/ComboBook").load_progress(path), OK)
		if visit == 0:
			await frames(2)
			expect_eq(_part("Hero/ComboBook").save_progress(path), OK)
			_level.free()
	await _expect_all_as_saved()


func _copy_of(save: String) -> String:
	return write_file(save, FileAccess.get_file_as_string(FOLDER + save))


## It goes under the root, as the scene that was being played when the save was made.
func _make_level() -> Node:
	_level = load(FOLDER + "level.tscn").instantiate()
	_part("Hero/BattleAdventure").rewarded.connect(_paid.append)
	_part("Field/BattleEncounter").rewarded.connect(_paid.append)
	_part("Lever/BattleProp").activated.connect(_paid.append.bind("lever"))
	return _level


func _part(path: String) -> Node:
	return _level.get_node("Arena/" + path)


func _visit(site: String):
	_part("Hero").global_position = _part(site).global_position
	await seconds(0.3)


func _expect_all_as_saved():
	await frames(2)
	var hero: BattleFighter = _part("Hero/BattleFighter")
	var adventure: BattleAdventure = _part("Hero/BattleAdventure")
	var respawn: BattleRespawn = _part("BattleRespawn")
	expect_eq([_part("Hero").position, hero.health], [Vector2(-64, 320), 200.0])
	expect_eq([hero.weapon, adventure.get_equipped(&"armor")[0]], [&"thresher", &"smock"])
	expect_eq(respawn.get_shrine(), _part("Barn/Shrine/BattleShrine"))
	expect(respawn.get_home(&"barn").owned)
	expect_near(respawn.get_home(&"loft").rent_left, 115.0, 0.2)
	expect_near(respawn.get_region(&"downs").seconds_left, 469.0, 0.2)
	for site in TAKEN:
		expect(_part(site + "/BattlePickup").is_taken() and not _part(site).visible, site)
	for site in TAKEN + ["Lever", "Field"]:
		await _visit(site)
	var field: BattleEncounter = _part("Field/BattleEncounter")
	expect_eq([field.get_state(), field.get_enemies().size()], [&"cleared", 0])
	expect(_part("Lever/BattleProp").is_on() and adventure.is_done(&"clear_field"))
	expect_eq([&"token", &"grain", &"smock", &"good_flail"].map(adventure.get_count), [63, 7, 1, 1])
	expect_eq(adventure.get_experience(), 44)
	expect_eq(_part("Hero/ComboBook").get_experience(&"flail"), 39)
	expect_eq(_paid, [])
	# The one that was left is an instance of the same scene as one that was taken.
	await _visit("Barn/OtherPurse")
	expect_eq([adventure.get_count(&"token"), _paid.size()], [66, 1])
