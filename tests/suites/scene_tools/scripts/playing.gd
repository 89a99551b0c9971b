@tool
extends "editor_case.gd"

## Taps the light attack, as a player would.
const MASHER := """extends Node
func _physics_process(_delta):
	var event := InputEventAction.new()
	event.action = &"attack_light"
	event.pressed = Engine.get_physics_frames() % 20 == 0
	Input.parse_input_event(event)
"""
## Writes down whether the debugger is listening to the fight.
const SPY := """extends BattleArena
func _process(_delta):
	var is_debugger := func(it): return it.callable.get_object() is not FightFeedback
	var word := "watched" if hit_resolved.get_connections().any(is_debugger) else "unwatched"
	if not FileAccess.file_exists("res://.%s" % word):
		FileAccess.open("res://.%s" % word, FileAccess.WRITE)
"""

var tab: Control


## The tab's tables, as its Copy button gives them.
func shown() -> String:
	return tab.get_text()


func shows(part: String):
	await soon(func(): return part in shown(), part)


func game_is(word: String):
	DirAccess.remove_absolute("res://." + word)
	await soon(func(): return FileAccess.file_exists("res://." + word), word)


func open_tab():
	var control := tab
	while control:
		if control.get_parent() is TabContainer:
			control.get_parent().current_tab = control.get_parent().get_tab_idx_from_control(
				control
			)
		control = control.get_parent() as Control


func play(root: String):
	await open_new("res://%s.tscn" % root.to_lower(), root)
	attach(&"BattleArena").set_script(load(put("res://spy.gd", SPY)))
	attach(&"Node").set_script(load(put("res://masher.gd", MASHER)))
	await add_fighter("Player")
	await add_fighter("Bandit")
	var brain := scene.find_child("Brain")
	edit(brain, &"bestiary_path", put("res://ogre.ron", OGRE % ["ogre", 50000]))
	edit(brain, &"archetype", &"ogre")
	save()
	EditorInterface.get_editor_settings().set_setting("run/auto_save/save_before_running", false)
	EditorInterface.play_current_scene()
	tab = controls("BattleDebuggerTab")[0]
	await game_is("unwatched")
	open_tab()
	await shows("Player > Bandit\tlight_")


func stop():
	EditorInterface.stop_playing_scene()
	tab.get_parent().current_tab = 0
	await settle()


func test_a_2d_fight_is_reported_only_while_the_tab_is_open():
	await play("Node2D")
	await shows("Player\tL")
	await game_is("watched")
	var filter: LineEdit = tab.find_children("*", "LineEdit", true, false)[0]
	filter.text = "nobody"
	filter.text_changed.emit(filter.text)
	await shows("0 of 2 shown")
	filter.clear()
	await shows("Bandit\t")
	var hold: Button = tab.find_child("Hold", true, false)
	hold.button_pressed = true
	var held := shown()
	await get_tree().create_timer(0.5).timeout
	expect_eq(shown(), held)
	hold.button_pressed = false
	await soon(func(): return shown() != held)
	tab.get_parent().current_tab = 0
	await game_is("unwatched")
	await stop()


func test_a_3d_fight_takes_saved_data_and_shows_a_broken_edit():
	await play("Node3D")
	await shows(" / 50000")
	put("res://ogre.ron", OGRE % ["ogre", "lots"])
	await shows("res://ogre.ron:1")
	expect_has(shown(), " / 50000")
	put("res://ogre.ron", OGRE % ["ogre", 70000])
	await shows(" / 70000")
	expect("ogre.ron:1" not in shown())
	await stop()
