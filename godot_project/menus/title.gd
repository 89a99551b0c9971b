extends MenuScreen
## The title menu: starts a fight, after asking for a specialty if there is none yet.

const SCENE := "res://scenes/%s/%s.tscn"
const RANK_TILE := preload("res://menus/rank_tile.tscn")

var _fights: Dictionary[JourneyStage, Button] = {}

@onready var _book: ComboBook = %Book


func _ready() -> void:
	# In a browser, quitting only freezes the page.
	%Quit.visible = not Platform.is_web
	loop_focus(%Entries)
	super()
	add_to_group(&"title")
	Seats.clear()
	Journey.party_record = JourneyRecord.new()
	%SpecialtyScreen.book = _book
	%Continue.pressed.connect(func() -> void: _start_fight(Journey.get_current(_book).scene))
	%Journey.pressed.connect(%Entries.visit.bind(%JourneyPage))
	%Ladder.pressed.connect(_start_fight.bind(Journey.route.sequel.scene))
	%Together.pressed.connect(open_together)
	%TogetherScreen.chosen.connect(_start_together)
	%More.pressed.connect(%Entries.visit.bind(%MorePage))
	%Specialty.pressed.connect(visit.bind(%SpecialtyScreen))
	%Options.pressed.connect(visit.bind(%OptionsScreen))
	%Controls.pressed.connect(visit.bind(%ControlsScreen))
	%Quit.pressed.connect(get_tree().quit)
	_list_fights()
	for entry: Button in %Pages.find_children("*", "Button", true, false):
		entry.focus_entered.connect(_tell_about.bind(entry))
		if entry.has_meta(&"scene"):
			entry.pressed.connect(_enter.bind(_path_of(entry.get_meta(&"scene"))))
	visibility_changed.connect(_show_progress)
	Progress.settled.connect(_on_save_settled)
	_show_progress()
	open()
	_greet.call_deferred()


func open_together() -> void:
	visit(%TogetherScreen)


# Deferred, so that a scene named on the command line can replace the title first.
func _greet() -> void:
	if not is_inside_tree():
		return
	if not Settings.problem.is_empty():
		await _tell_of_damaged_settings().answered
		Settings.save_file()
	Progress.attach(_book)
	if not Progress.enabled:
		_on_save_settled()


func _tell_of_damaged_settings() -> Question:
	var text := tr("Defaults stand in for what was lost. The damaged file will be kept as {path}")
	text = text.format({"path": ProjectSettings.globalize_path(Settings.get_aside_path())})
	var heading := tr("Your settings file is damaged")
	return Question.ask(self, heading, text, Settings.problem, {&"ok": tr("Go on")})


func _on_save_settled() -> void:
	Journey.open()
	_show_progress()


func _list_fights() -> void:
	for fight: JourneyStage in Journey.route.fights:
		var entry: Button = %Ladder.duplicate(0)
		entry.unique_name_in_owner = false
		entry.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		entry.set_meta(&"about", fight.story)
		entry.pressed.connect(_start_fight.bind(fight.scene))
		%JourneyPage.add_child(entry)
		%JourneyPage.move_child(entry, _fights.size())
		_fights[fight] = entry
		%Ranks.add_child(RANK_TILE.instantiate())
	%JourneyPage.first_focus = %JourneyPage.get_child(0)
	loop_focus(%JourneyPage)


func _show_progress() -> void:
	var current := Journey.get_current(_book)
	%Continue.text = tr("Begin the journey")
	if Journey.record.at or not _book.specialty.is_empty():
		%Continue.text = tr("Continue: {fight}").format({"fight": Journey.describe(current)})
	%Continue.set_meta(&"about", current.story)
	if %Continue.has_focus():
		_tell_about(%Continue)
	for fight: JourneyStage in _fights:
		_fights[fight].text = Journey.describe(fight)
		var tile: RankTile = %Ranks.get_child(_fights[fight].get_index())
		tile.show_fight(fight, Journey.record.ranks.get(fight.get_id(), ""), fight == current)
	%Specialty.text = tr("Specialty")
	%Backdrop.show_weapon(_book.get_weapons(_book.specialty if _book.specialty else _book.style)[0])
	if not _book.specialty.is_empty():
		var style := tr(_book.get_style_name(_book.specialty))
		%Specialty.text = tr("Specialty: {style}").format({"style": style})


func _tell_about(entry: Button) -> void:
	%About.text = entry.get_meta(&"about", "")


func _path_of(scene: String) -> String:
	return SCENE % [scene, scene]


func _start_together(scene: String) -> void:
	if scene == "swarm":
		_enter(_path_of(scene))
	else:
		_start_fight(_path_of(scene), %TogetherScreen)


func _start_fight(path: String, from: MenuScreen = self) -> void:
	if _book.specialty.is_empty():
		from.visit(%SpecialtyScreen)
		await %SpecialtyScreen.closed
	if not _book.specialty.is_empty():
		_enter(path)


func _enter(path: String) -> void:
	get_tree().change_scene_to_file.call_deferred(path)
