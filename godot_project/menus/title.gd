extends MenuScreen
## The title menu: starts a fight, after asking for a specialty if there is none yet.

const FIGHT := "res://scenes/%s/%s.tscn"

@onready var _book: ComboBook = %Book


func _ready() -> void:
	super()
	Seats.clear()
	%SpecialtyScreen.book = _book
	%Village.pressed.connect(_start_fight.bind("village"))
	%Duel.pressed.connect(_start_fight.bind("duel"))
	%Battlefield.pressed.connect(_start_fight.bind("battlefield"))
	%Training.pressed.connect(_enter.bind("training"))
	%Together.pressed.connect(visit.bind(%TogetherScreen))
	%TogetherScreen.chosen.connect(_start_together)
	%Specialty.pressed.connect(visit.bind(%SpecialtyScreen))
	%Options.pressed.connect(visit.bind(%OptionsScreen))
	%Controls.pressed.connect(visit.bind(%ControlsScreen))
	%Quit.pressed.connect(get_tree().quit)
	for entry: Button in looped_list.get_children():
		entry.focus_entered.connect(%About.set_text.bind(entry.get_meta(&"about", "")))
		if entry.has_meta(&"scene"):
			entry.pressed.connect(_enter.bind(entry.get_meta(&"scene")))
	visibility_changed.connect(_show_specialty)
	Progress.settled.connect(_show_specialty)
	open()
	_greet.call_deferred()


# Deferred, so that a scene named on the command line can replace the title first.
func _greet() -> void:
	if not is_inside_tree():
		return
	if not Settings.problem.is_empty():
		await _tell_of_damaged_settings().answered
		Settings.save_file()
	Progress.attach(_book)


func _tell_of_damaged_settings() -> Question:
	var text := tr("Defaults stand in for what was lost. The damaged file will be kept as {path}")
	text = text.format({"path": ProjectSettings.globalize_path(Settings.get_aside_path())})
	var heading := tr("Your settings file is damaged")
	return Question.ask(self, heading, text, Settings.problem, {&"ok": tr("Go on")})


func _show_specialty() -> void:
	%Specialty.text = tr("Specialty")
	if not _book.specialty.is_empty():
		var style := tr(_book.get_style_name(_book.specialty))
		%Specialty.text = tr("Specialty: {style}").format({"style": style})


func _start_together(scene: String) -> void:
	if scene == "village":
		_start_fight(scene, %TogetherScreen)
	else:
		_enter(scene)


func _start_fight(scene: String, from: MenuScreen = self) -> void:
	if _book.specialty.is_empty():
		from.visit(%SpecialtyScreen)
		await %SpecialtyScreen.closed
	if not _book.specialty.is_empty():
		_enter(scene)


func _enter(scene: String) -> void:
	get_tree().change_scene_to_file.call_deferred(FIGHT % [scene, scene])
