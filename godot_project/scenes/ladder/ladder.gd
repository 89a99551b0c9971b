class_name Ladder
extends Node
## A run of fights that a seed deals. It leads from the gate to the camp before each rung, through
## the fight, and at last to the ending.

## A fight has been set up, and has yet to enter the tree.
signal fight_made(fight: RungFight)
signal run_ended(run: LadderRun)

## After a fight the screens take no input for so long, since buttons are still being pressed.
const GRACE_SECONDS := 0.6

@export var fight_scene: PackedScene
## The seed that the gate offers.
@export var random_seed := Bout.ANY_SEED

var run: LadderRun
var fight: RungFight

@onready var rungs: LadderRungs = %Rungs
@onready var records: LadderRecords = %Records
## The first player's, between fights.
@onready var book: ComboBook = %Book
@onready var gate: LadderGate = %Gate
@onready var camp: LadderCamp = %Camp


func _ready() -> void:
	Online.leave()
	gate.begun.connect(_begin)
	gate.resumed.connect(_resume)
	gate.left.connect(get_tree().change_scene_to_file.bind(PauseMenus.TITLE), CONNECT_DEFERRED)
	camp.broken.connect(_start_fight)
	camp.closed.connect(_open_gate)
	%Summit.closed.connect(_open_gate)
	Progress.attach(book)
	Progress.settled.connect(_refresh_gate)
	records.open(Seats.get_all().size(), rungs.all.size())
	records.settled.connect(_refresh_gate)
	_open_gate()
	if random_seed != Bout.ANY_SEED:
		gate.offer(random_seed)


func _open_gate() -> void:
	%Backdrop.show_ground(rungs.last_ground)
	gate.open()


func _refresh_gate() -> void:
	if gate.visible:
		gate.refresh()


func _begin(chosen_seed: int) -> void:
	var given_up := records.get_run()
	if given_up != null:
		records.finish(given_up)
	records.keep(LadderRun.new(chosen_seed, records.players))
	_resume()


func _resume() -> void:
	run = records.get_run()
	rungs.deal(run.random_seed)
	gate.hide()
	_open_camp([])


func _open_camp(news: PackedStringArray) -> void:
	%Backdrop.show_ground(rungs.all[run.climbed].ground)
	camp.present(run, %Backdrop.ground, news)


func _start_fight() -> void:
	records.keep(run)
	_show_screens(false)
	fight = fight_scene.instantiate()
	fight.set_up(rungs.all[run.climbed], run, rungs.all.size())
	# With saving off, nothing else carries what is learned from rung to rung.
	fight.get_node(^"%Player/Book").load_save_text(book.get_save_text())
	fight.decided.connect(_on_decided)
	fight.finished.connect(_on_finished, CONNECT_DEFERRED)
	fight.tree_exiting.connect(_on_fight_closing)
	fight_made.emit(fight)
	add_child(fight)


# At once, so that leaving during the last blow changes nothing.
func _on_decided(won: bool) -> void:
	run.seconds += roundi(fight.tally.seconds)
	if won:
		run.climbed += 1
	else:
		run.lives -= 1
	if records.is_over(run):
		records.finish(run)
	else:
		records.keep(run)


# A fight that is left unfinished costs its time, and no life.
func _on_fight_closing() -> void:
	if not fight.is_decided:
		run.seconds += roundi(fight.tally.seconds)
		records.keep(run)


func _on_finished(news: PackedStringArray) -> void:
	book.load_save_text(fight.player.book.get_save_text())
	fight.free()
	Progress.attach(book)
	_show_screens(true)
	if records.is_over(run):
		%Backdrop.show_ground(rungs.all[mini(run.climbed, rungs.all.size() - 1)].ground)
		%Summit.present(run, news)
		run_ended.emit(run)
	else:
		_open_camp(news)


func _show_screens(shown: bool) -> void:
	%Screens.visible = shown
	%Music.stream_paused = not shown
	if shown:
		var grace := create_tween()
		grace.tween_property(%Pages, ^"modulate:a", 1.0, GRACE_SECONDS).from(0.0)
		grace.tween_callback(_set_listening.bind(true))
	else:
		%Backdrop.clear()
		_set_listening(false)


func _set_listening(listens: bool) -> void:
	%Screens.process_mode = PROCESS_MODE_INHERIT if listens else PROCESS_MODE_DISABLED
	%ComboBookScreen.set_process_unhandled_input(listens)
