class_name LadderCamp
extends MenuScreen
## Before each rung: who waits there, and an artifact for each player to choose.

## Everyone has chosen, and the run has their artifacts.
signal broken

@export var rungs: LadderRungs
@export var book: ComboBook
@export var book_screen: ComboBookScreen
@export var chooser_scene: PackedScene

var choosers: Array[ArtifactChooser] = []

var _run: LadderRun


func _ready() -> void:
	super()
	%Fight.pressed.connect(_break_camp)
	%CampBook.pressed.connect(visit.bind(book_screen))


## `news` tells how the last try was lost, if it was.
func present(run: LadderRun, ground: LadderGround, news: PackedStringArray) -> void:
	_run = run
	var facts := run.get_facts(rungs.all.size())
	%Rung.text = tr("RUNG {rung} OF {rungs}").format(facts)
	%Standing.text = tr("Seed {seed} · Lives {lives} · {time}").format(facts)
	%News.visible = not news.is_empty()
	%News.text = " ".join(PackedStringArray([tr("A life is lost.")]) + news)
	%Steps.show_run(rungs.all, run.climbed)
	_introduce(rungs.all[run.climbed], ground)
	_hint_at_masters()
	_seat_choosers()
	show()
	_on_choice_changed()


func _introduce(rung: LadderRung, ground: LadderGround) -> void:
	%SecondFoe.hide()
	var cards: Array[PromptCard] = [%FirstFoe, %SecondFoe]
	for foe: Champion in rung.make_champions():
		cards.pop_front().present(foe.brain.get_archetype_name(), foe.tip)
		foe.free()
	%Ground.present(ground.title, ground.advice)


func _hint_at_masters() -> void:
	var combos := MasterCombos.of(book)
	%MasterKeys.hide()
	if combos.is_empty():
		%Master.text = tr("A countered foe is open for a master combo. Those need a specialty.")
		return
	var combo: Dictionary = combos[_run.climbed % combos.size()]
	var facts := {"combo": tr(combo.name), "level": combo.level}
	facts["style"] = tr(book.get_style_name(combo.style))
	if book.knows(combo.id):
		%Master.text = tr("A countered foe is open long enough for {combo}:").format(facts)
	else:
		%Master.text = tr("At {style} level {level}, follow a counter with {combo}:").format(facts)
	%MasterKeys.show()
	%MasterKeys.show_steps(combo.steps)


func _seat_choosers() -> void:
	for old: ArtifactChooser in choosers:
		old.free()
	choosers.clear()
	for seat: Seat in Seats.get_all():
		var chooser: ArtifactChooser = chooser_scene.instantiate()
		%Choosers.add_child(chooser)
		chooser.offer(seat, _run, choosers.size())
		chooser.changed.connect(_on_choice_changed)
		choosers.append(chooser)


func _on_choice_changed() -> void:
	%Fight.disabled = choosers.any(func(each: ArtifactChooser) -> bool: return each.is_choosing())
	if %Fight.disabled:
		get_viewport().gui_release_focus()
	else:
		%Fight.grab_focus()


func _break_camp() -> void:
	for place: int in choosers.size():
		if choosers[place].chosen:
			_run.artifacts[place].append(choosers[place].chosen)
	hide()
	broken.emit()
