extends ScreenCase
## The journey's file: a save from before there was one, and one that can't be read.

const TITLE := preload("res://menus/title.tscn")
## As the last release wrote it, with %d for the axe's experience.
const OLD_SAVE := """(
    format: 1,
    style: "axe",
    specialty: Some("mace"),
    experience: {
        "axe": %d,
        "sword": 200,
    },
    mastery: {
        "cleaver": 45,
    },
)
"""

var path: String:
	get:
		return Progress.path.get_base_dir().path_join(Journey.FILE)


func on_disk(suffix := "") -> String:
	return FileAccess.get_file_as_string(path + suffix)


func win_two() -> void:
	Journey.open()
	Journey.win(Journey.route.fights[0], "Master")
	Journey.win(Journey.route.fights[1], "Fighter")


func test_an_old_save_keeps_all_and_continues_by_its_level():
	for old in [[450, "Continue: Village"], [4000, "Continue: Battlefield"]]:
		write_over(Progress.path, OLD_SAVE % old[0])
		book = (await enter(FightMenus.TITLE)).get_node("Book")
		expect_eq([focused().text, get_tree().paused], [old[1], false])
		expect_eq([book.style, book.specialty, book.get_mastery(&"cleaver")], [&"axe", &"mace", 45])
		expect_eq([book.get_experience(&"axe"), book.get_experience(&"sword")], [old[0], 200])
		expect_eq(FileAccess.get_file_as_string(Progress.path), OLD_SAVE % old[0])


func test_a_file_cut_short_is_kept_and_its_backup_is_used():
	win_two()
	var damaged := on_disk().left(40)
	write_over(path, damaged)
	await enter(FightMenus.TITLE)
	for text in ["journey's file is damaged\nLine ", "Its backup is in use", ".damaged-1"]:
		expect_has(words(), text)
	await choose("Go on")
	expect_eq([focused().text, on_disk(".damaged-1")], ["Continue: Battlefield", damaged])
	await enter(FightMenus.TITLE)
	expect_eq([get_tree().paused, Journey.record.ranks], [false, {"village": "Master"}])


func test_sound_entries_outlive_bad_ones_which_are_named():
	win_two()
	var content: Dictionary = JSON.parse_string(on_disk())
	content.ranks.village = 3
	content.checkpoints.duel = {"wave": "Warlord", "number": 1, "tally": {"damage": "none"}}
	content.lessons = ["Move", null]
	content.rnaks = {}
	write_over(path, JSON.stringify(content))
	await enter(FightMenus.TITLE)
	expect_has(words(), "rnaks, ranks/village, checkpoints/duel, lessons")
	await choose("Go on")
	expect_eq([focused().text, Journey.record.lessons], ["Continue: Duel", ["Move"]])
	expect_has(words(), "Battlefield\nFighter")


func test_a_place_that_is_not_on_the_route_continues_at_the_first_fight_not_won():
	win_two()
	write_over(path, on_disk().replace('"duel"', '"moon"'))
	await enter(FightMenus.TITLE)
	expect_eq(focused().text, "Continue: Duel")


func test_a_newer_file_is_left_alone_while_the_journey_goes_on_in_memory():
	write_over(path, '{"format": 2}')
	await enter(FightMenus.TITLE)
	expect_has(words(), "newer version")
	await choose("Go on")
	win_two()
	await enter(FightMenus.TITLE)
	expect_eq([focused().text, on_disk()], ["Continue: Duel", '{"format": 2}'])


func test_a_write_that_fails_is_reported_once_and_made_up_for():
	DirAccess.make_dir_absolute(path + ".new")
	win_two()
	await settle()
	expect_has(words(), "Your journey could not be saved")
	await choose("Go on")
	expect_eq(words(), "")
	DirAccess.remove_absolute(path + ".new")
	Journey.open()
	Journey.learn("Move")
	expect_eq(JourneyRecord.from_text(on_disk()).ranks.size(), 2)


func test_playing_without_saving_writes_no_journey():
	write_over(Progress.path, "(format: 99)")
	expect_error("progress.ron")
	await enter(FightMenus.TITLE)
	await choose("Play without saving")
	win_two()
	await enter(FightMenus.TITLE)
	expect_eq([focused().text, FileAccess.file_exists(path)], ["Continue: Duel", false])
