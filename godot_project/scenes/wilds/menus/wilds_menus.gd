class_name WildsMenus
extends PauseMenus
## The pause menu with its map, and the ending. Each pauses the scene tree.

## What the ending counts, by kind of objective.
const TALLIES: Dictionary[StringName, String] = {
	&"side_quest": "Side quests",
	&"challenge": "Challenges",
	&"secret": "Secret places",
	&"lore": "Pages of lore",
	&"achievement": "Achievements",
}
## The hearth burns for so long before the ending covers it.
const AFTERGLOW_SECONDS := 2.5

@export var compass: WildsCompass

@onready var _wilds := Wilds.of(self)
@onready var _ending: MenuScreen = %EndingScreen


func _ready() -> void:
	super()
	%Chart.compass = compass
	%ComboBookScreen.book = _wilds.hero.book
	_ending.closed.connect(_set_open.bind(false))
	%Satchel.pressed.connect(_open_page.bind(&"inventory"))
	%Journal.pressed.connect(_open_page.bind(&"journal"))
	%Anew.pressed.connect(_on_anew_pressed)
	%EndingTitle.pressed.connect(_leave_for_title)


func show_ending() -> void:
	# A tween of the world's, so that it waits while another screen is open.
	_wilds.create_tween().tween_callback(_open_ending).set_delay(AFTERGLOW_SECONDS)


func _open_ending() -> void:
	var adventure := _wilds.adventure
	var names := PackedStringArray([tr("Artifacts")])
	var artifacts := adventure.get_items(&"artifact").size()
	var counts := PackedStringArray([_out_of(artifacts, adventure.get_all_items(&"artifact"))])
	for kind: StringName in TALLIES:
		var all := adventure.get_objectives(kind)
		var done := all.filter(func(each: Dictionary) -> bool: return each.state == &"done")
		names.append(tr(TALLIES[kind]))
		counts.append(_out_of(done.size(), all))
	%Names.text = "\n".join(names)
	%Counts.text = "\n".join(counts)
	_set_open(true)
	_ending.open()
	%Speaker.play(&"victory")


func _out_of(count: int, all: Array) -> String:
	return tr("{count} of {all}").format({"count": count, "all": all.size()})


func _open_page(page: StringName) -> void:
	_pause.close()
	_wilds.screens.open(page)


func _on_anew_pressed() -> void:
	ask_to_start_anew(tr("All that you have found and done in the wilds is lost."))


func _set_open(open: bool) -> void:
	super(open)
	_wilds.hud.visible = not open
	if open:
		Progress.save()


func _leave(way: Callable) -> void:
	Progress.save()
	super(way)
