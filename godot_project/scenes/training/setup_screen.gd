class_name TrainingSetup
extends MenuScreen
## The menu of the training yard. It pauses the scene tree while open.

const SLOW_SPEEDS: Array[float] = [0.5, 0.25, 0.1]

@export var training: Training

var _combo_ids: Array[StringName] = []


func _ready() -> void:
	super()
	%Style.chosen.connect(_on_style_chosen)
	%Level.chosen.connect(func(index: int) -> void: training.level = index + 1)
	%Specialty.chosen.connect(func(index: int) -> void: training.is_specialist = index == 1)
	%Combo.chosen.connect(_on_combo_chosen)
	%Shapes.chosen.connect(func(index: int) -> void: training.shows_shapes = index == 1)
	%SlowSpeed.chosen.connect(func(index: int) -> void: training.slow_speed = SLOW_SPEEDS[index])
	%Demonstrate.pressed.connect(_on_demonstrate)
	%Record.pressed.connect(_on_record)
	%Replay.pressed.connect(_on_replay)


func _input(event: InputEvent) -> void:
	if not InputPrompts.presses(event, &"training_setup"):
		return
	if not get_tree().paused:
		open()
	elif visible and not event is InputEventJoypadMotion:
		close()
	else:
		return
	accept_event()


func open() -> void:
	get_tree().paused = true
	_refresh()
	first_focus = %Style if training.goal.is_empty() else %Demonstrate
	super()


func close() -> void:
	get_tree().paused = false
	super()


func _refresh() -> void:
	var book := training.book
	%Style.choices = Array(book.get_styles()).map(book.get_style_name)
	%Style.index = book.get_styles().find(book.style)
	%Level.index = training.level - 1
	%Specialty.index = int(training.is_specialist)
	%Shapes.index = int(training.shows_shapes)
	%SlowSpeed.index = SLOW_SPEEDS.find(training.slow_speed)
	_refresh_recording()
	_combo_ids = [&""]
	var names: PackedStringArray = [tr("Any")]
	for id: StringName in book.get_combo_ids(book.style):
		_combo_ids.append(id)
		names.append(book.get_combo(id).name)
	%Combo.choices = names
	%Combo.index = _combo_ids.find(training.goal)
	%Demonstrate.disabled = training.goal.is_empty()
	var combo := {} if training.goal.is_empty() else book.get_combo(training.goal)
	%Keys.show_steps(combo.get("steps", []))
	%About.text = tr("Pick a combo to practise it or see it made.")
	if not combo.is_empty():
		%About.text = tr("Learned at level {level}").format({"level": combo.level})


func _refresh_recording() -> void:
	var arena := training.arena
	%Record.text = tr("Stop and save") if arena.is_recording() else tr("Start recording")
	%Replay.text = tr("Stop the replay") if arena.is_replaying() else tr("Replay the recording")
	%Replay.disabled = arena.is_recording() or not training.recorder.has_recording()
	%News.text = training.recorder.news
	%News.visible = not %News.text.is_empty()


func _on_style_chosen(index: int) -> void:
	training.take_up(training.book.get_styles()[index])
	_refresh()


func _on_combo_chosen(index: int) -> void:
	training.goal = _combo_ids[index]
	_refresh()


func _on_demonstrate() -> void:
	close()
	training.demonstrate(training.goal)


func _on_record() -> void:
	if training.arena.is_recording():
		training.recorder.save()
		_refresh()
	else:
		training.recorder.start()
		close()


func _on_replay() -> void:
	training.demonstrator.stop()
	if training.arena.is_replaying():
		training.arena.stop_replay()
	elif training.recorder.play():
		close()
	_refresh()
