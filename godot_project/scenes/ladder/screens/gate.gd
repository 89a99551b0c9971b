class_name LadderGate
extends MenuScreen
## The ladder's first screen: go on with a run or begin one, and see the records.

signal begun(random_seed: int)
signal resumed
signal left

@export var records: LadderRecords
@export var book: ComboBook
@export var book_screen: ComboBookScreen


func _ready() -> void:
	super()
	%Resume.pressed.connect(resumed.emit)
	%Begin.pressed.connect(_on_begin)
	%Shuffle.pressed.connect(func() -> void: offer(randi()))
	%Forms.pressed.connect(_open_forms)
	closed.connect(left.emit)


func open() -> void:
	refresh()
	super()


func offer(random_seed: int) -> void:
	%Seed.value = random_seed


func refresh() -> void:
	var run := records.get_run()
	%Resume.visible = run != null
	if run != null:
		%Resume.text = tr("Go on: rung {rung} of seed {seed}").format(run.get_facts(records.rungs))
	first_focus = %Resume if run != null else %Begin
	if is_visible_in_tree() and not get_tree().paused:
		first_focus.grab_focus()
	loop_focus(looped_list)
	var latest := records.get_latest()
	# The next seed has the ultimates that the last one lacked.
	var last := run if run != null or latest.is_empty() else latest[0]
	offer(last.random_seed + 1 if last != null else randi())
	var forms := book.get_forms()
	var met := {"met": FormsPage.count_met(forms), "all": forms.size()}
	%Forms.text = tr("Forms met: {met} of {all}").format(met)
	var counts := {"runs": records.count_runs(), "wins": records.count_wins()}
	counts["players"] = records.players
	%Counts.text = tr("Players {players} · Runs {runs} · Won {wins}").format(counts)
	%Best.text = _describe(records.get_best())
	%Latest.text = "\n".join(latest.map(_describe)) if latest else _describe(null)


func _describe(run: LadderRun) -> String:
	if run == null:
		return tr("None yet")
	var facts := run.get_facts(records.rungs)
	return tr("{climbed} of {rungs} rungs · {time} · Seed {seed}").format(facts)


func _on_begin() -> void:
	if records.get_run() != null:
		var answers := {&"cancel": tr("Keep it"), &"anew": tr("Give it up")}
		var loss := tr("It goes into the records as it stands, and its artifacts are lost.")
		var question := Question.ask(self, tr("Give up the run in progress?"), loss, "", answers)
		if await question.answered != &"anew":
			return
	begun.emit(%Seed.value)


func _open_forms() -> void:
	visit(book_screen)
	book_screen.show_forms()
