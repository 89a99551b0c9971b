extends ScreenCase
## Automatic saving, and what the player is offered when the save can't be read.

const DAMAGED := "(format: 1, style: "


func attach() -> ComboBook:
	var fresh: ComboBook = add(ComboBook.new())
	Progress.attach(fresh)
	await settle()
	return fresh


func on_disk(suffix := "") -> String:
	return FileAccess.get_file_as_string(Progress.path + suffix)


## Leaves a backup at sword level 3, under a save with this text.
func spoil_save(text: String) -> void:
	var earlier: ComboBook = own(ComboBook.new())
	for level in [3, 4]:
		earlier.set_level(&"sword", level)
		earlier.save_progress(Progress.path)
	write_over(Progress.path, text)
	expect_error("progress.ron")


func test_progress_is_saved_by_itself_and_on_leaving():
	book = await attach()
	book.set_level(&"axe", 4)
	await seconds(Progress.SAVE_DELAY + 0.2)
	expect_eq(on_disk(), book.get_save_text())
	book.set_level(&"axe", 5)
	book.free()
	expect_eq((await attach()).get_level(&"axe"), 5)


func test_a_damaged_save_gives_its_cause_and_offers_the_backup():
	spoil_save(DAMAGED)
	book = await attach()
	expect(get_tree().paused)
	expect_has(words(), "progress.ron:1:")
	book.set_level(&"axe", 2)
	await seconds(Progress.SAVE_DELAY + 0.2)
	await pad(JOY_BUTTON_B)
	expect_eq(on_disk(), DAMAGED)
	await choose("Load the backup")
	expect_eq(book.get_level(&"sword"), 3)
	expect_eq(on_disk(".kept1"), DAMAGED)
	expect(not get_tree().paused)


func test_setting_it_aside_starts_anew_and_saves_again():
	spoil_save(DAMAGED)
	book = await attach()
	await choose("Set the save aside")
	expect_eq(book.get_level(&"sword"), 1)
	expect_eq([on_disk(), on_disk(".kept1")], [book.get_save_text(), DAMAGED])


func test_a_newer_save_is_left_alone_while_play_goes_on_across_scenes():
	spoil_save("(format: 99)")
	book = await attach()
	expect_has(words(), "newer version")
	expect_eq(focused().text, "Play without saving")
	await pad(JOY_BUTTON_A)
	book.set_level(&"mace", 6)
	book.free()
	expect_eq((await attach()).get_level(&"mace"), 6)
	expect_eq(words(), "", "it asks once")
	expect_eq(on_disk(), "(format: 99)")


func test_with_no_backup_none_is_offered_and_the_title_gets_its_focus_back():
	write_over(Progress.path, DAMAGED)
	expect_error("progress.ron")
	await enter(FightMenus.TITLE)
	expect("Load the backup" not in words())
	await choose("Play without saving")
	expect_eq(focused().text, "Begin the journey")


func test_a_save_that_fails_is_reported_once():
	book = await attach()
	write_over(Progress.path, DAMAGED)
	expect_error("progress.ron")
	Progress.save()
	await settle()
	expect_has(words(), "could not be saved")
	await choose("Go on")
	Progress.save()
	await settle()
	expect_eq([words(), on_disk()], ["", DAMAGED])
