class_name WildsScreens
extends CanvasLayer
## The satchel's pages, and the panels for talking and reading. Each pauses the scene tree.

signal opened
signal closed
## A talk or a reading has ended.
signal finished

@export var player: BattleFighter

var page: WildsPage

var _is_open := false

@onready var _satchel: MenuScreen = %Satchel
@onready var _pages := %Pages.get_children()


func _ready() -> void:
	_satchel.closed.connect(_set_open.bind(false))
	%Talk.closed.connect(_on_finished)
	%Reading.closed.connect(_on_finished)
	for tab: Button in %Tabs.get_children():
		tab.pressed.connect(_turn_to.bind(tab.get_index()))


func _exit_tree() -> void:
	if _is_open:
		get_tree().paused = false


# Before the controls have it, since Tab would move their focus.
func _input(event: InputEvent) -> void:
	if not _satchel.visible or get_tree().has_group(Question.GROUP):
		return
	var step := int(InputPrompts.presses(event, &"page_right"))
	step -= int(InputPrompts.presses(event, &"page_left"))
	if step:
		_turn_to(posmod(page.get_index() + step, _pages.size()))
	elif InputPrompts.presses(event, &"journal") and page != %Journal:
		_turn_to(%Journal.get_index())
	elif [&"wilds_menu", &"journal", &"pause"].any(
		func(it: StringName) -> bool: return InputPrompts.presses(event, it)
	):
		close()
	else:
		return
	get_viewport().set_input_as_handled()


func _unhandled_input(event: InputEvent) -> void:
	if get_tree().paused or not player.is_alive():
		return
	if InputPrompts.presses(event, &"wilds_menu"):
		open(&"inventory")
	elif InputPrompts.presses(event, &"journal"):
		open(&"journal")
	else:
		return
	get_viewport().set_input_as_handled()


## Opens `inventory`, `crafting`, `skills`, `journal` or `achievements`.
func open(page_name: StringName) -> void:
	var chosen := %Pages.get_node_or_null(page_name.to_pascal_case())
	if not chosen:
		push_error("%s has no page '%s'." % [get_path(), page_name])
		return
	var adventure := AdventurePart.adventure_of(player)
	if not adventure.changed.is_connected(_refresh):
		adventure.changed.connect(_refresh)
		adventure.refused.connect(_on_refused)
		for each: WildsPage in _pages:
			each.adventure = adventure
			each.details = %Details
	_satchel.open()
	_set_open(true)
	_turn_to(chosen.get_index())


func close() -> void:
	for screen: MenuScreen in [_satchel, %Talk, %Reading]:
		if screen.visible:
			screen.close()


func is_open() -> bool:
	return _is_open


## Has someone say these pages, which are not yet translated. `figure` names a portrait.
func talk(speaker: String, pages: PackedStringArray, figure := &"") -> void:
	_set_open(true)
	%Talk.say(speaker, pages, figure)


func read(title: String, text: String) -> void:
	_set_open(true)
	%Reading.say(title, [text])


func _turn_to(index: int) -> void:
	page = _pages[index]
	for each: WildsPage in _pages:
		each.visible = each == page
	%Tabs.get_child(index).button_pressed = true
	WildsLine.show_purse(%Purse, page.adventure)
	page.open()


func _refresh() -> void:
	if _satchel.visible:
		WildsLine.show_purse(%Purse, page.adventure)
		page.refresh()


func _on_refused(_action: StringName, _id: StringName, reason: StringName) -> void:
	if _satchel.visible:
		%Details.refuse(tr(page.adventure.get_refusal_text(reason)))
		$Speaker.play(&"refused")


func _on_finished() -> void:
	_set_open(false)
	finished.emit()


func _set_open(now_open: bool) -> void:
	if now_open != _is_open:
		_is_open = now_open
		get_tree().paused = now_open
		(opened if now_open else closed).emit()
