class_name LadderCase
extends BoutCase
## For cases that play the ladder.

var ladder: Ladder


func after_each():
	get_tree().unload_current_scene()
	Seats.clear()
	super()


func open_ladder(random_seed := 1) -> void:
	ladder = Launch.open("ladder", random_seed)
	await settle()


## At the camp of a run that has come so far.
func open_at(climbed: int, lives := 3, artifacts := []) -> void:
	await open_ladder()
	var run := LadderRun.new(1, ladder.records.players)
	run.climbed = climbed
	run.lives = lives
	run.artifacts[0] = PackedStringArray(artifacts)
	ladder.records.keep(run)
	ladder.gate.resumed.emit()


func follow_fight() -> void:
	bout = ladder.fight
	arena = bout.arena
	fighter = bout.player.fighter
	book = bout.player.book


## Goes straight to the champions, with no new artifact.
func meet_champion() -> Enemy:
	ladder.rungs.all[ladder.run.climbed].escort = 0
	ladder.camp.hide()
	ladder.camp.broken.emit()
	follow_fight()
	bout.waves.start_within(0.0)
	return await first_foe()


func until_screen() -> void:
	await until(func(): return not is_instance_valid(ladder.fight), 10.0, "the fight's end")
	await seconds(Ladder.GRACE_SECONDS + 0.1)


func get_records_path() -> String:
	return Progress.path.get_base_dir().path_join(LadderRecords.FILE)
