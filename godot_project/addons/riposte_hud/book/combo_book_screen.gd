class_name ComboBookScreen
extends Control
## The combo book. It opens on the action `combo_book`, and pauses the scene tree while open.
##
## Put it under a CanvasLayer, and set `fighter` or `book`.

signal closed

const ROW := preload("res://addons/riposte_hud/book/book_row.tscn")
const SCROLL_STEP := 80

@export var fighter: BattleFighter
## Unset: the fighter's own.
@export var book: ComboBook

## The style on the open page.
var style: StringName

var _shown_book: ComboBook
var _was_paused := false


func _ready() -> void:
	%Close.pressed.connect(close)


func _exit_tree() -> void:
	if visible:
		get_tree().paused = _was_paused


func _input(event: InputEvent) -> void:
	if not visible:
		return
	if InputPrompts.presses(event, &"ui_cancel") or InputPrompts.presses(event, &"combo_book"):
		close()
	elif InputPrompts.presses(event, &"ui_left"):
		turn_page(-1)
	elif InputPrompts.presses(event, &"ui_right"):
		turn_page(1)
	elif InputPrompts.presses(event, &"ui_up"):
		%Scroll.scroll_vertical -= SCROLL_STEP
	elif InputPrompts.presses(event, &"ui_down"):
		%Scroll.scroll_vertical += SCROLL_STEP
	else:
		return
	accept_event()


func _unhandled_input(event: InputEvent) -> void:
	if not get_tree().paused and InputPrompts.presses(event, &"combo_book"):
		accept_event()
		open()


func open() -> void:
	_shown_book = book
	if book == null and is_instance_valid(fighter) and HudPart.tracker_of(fighter) != null:
		_shown_book = HudPart.tracker_of(fighter).get_book()
	if _shown_book == null:
		push_error("ComboBookScreen needs a `book`, or a `fighter` that has one.")
		closed.emit()
		return
	if not visible:
		_was_paused = get_tree().paused
	get_tree().paused = true
	_add_tabs()
	show_style(_shown_book.style)
	show()


func close() -> void:
	if visible:
		hide()
		get_tree().paused = _was_paused
		closed.emit()


func turn_page(by: int) -> void:
	var styles := _shown_book.get_styles()
	show_style(styles[wrapi(styles.find(style) + by, 0, styles.size())])


func show_style(shown: StringName) -> void:
	style = shown
	for tab: Button in %Tabs.get_children():
		tab.set_pressed_no_signal(tab.name == style.to_pascal_case())
	var text := tr("{style}, level {level}")
	if _shown_book.specialty == style:
		text = tr("{style}, level {level}: your specialty")
	var style_name := tr(_shown_book.get_style_name(style))
	%Level.text = text.format({"style": style_name, "level": _shown_book.get_level(style)})
	%Experience.value = _shown_book.get_level_progress(style)
	%Scroll.scroll_vertical = 0
	for old: Node in %Rows.get_children():
		old.free()
	for id: StringName in _shown_book.get_combo_ids(style):
		var row: BookRow = ROW.instantiate()
		%Rows.add_child(row)
		row.show_combo(_shown_book, id)


func _add_tabs() -> void:
	for old: Node in %Tabs.get_children():
		old.free()
	for id: StringName in _shown_book.get_styles():
		var tab := Button.new()
		tab.name = id.to_pascal_case()
		tab.text = _shown_book.get_style_name(id)
		tab.icon = StyleGlyphs.get_texture(id)
		tab.theme_type_variation = &"TabButton"
		tab.toggle_mode = true
		tab.focus_mode = Control.FOCUS_NONE
		tab.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		tab.pressed.connect(show_style.bind(id))
		%Tabs.add_child(tab)
