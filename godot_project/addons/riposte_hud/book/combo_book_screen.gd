@tool
class_name ComboBookScreen
extends HudModalScreen
## The combo book. It opens on the action `combo_book`, and pauses the scene tree while open.
##
## Put it under a CanvasLayer, and set `fighter` or `book`.

const ROW := preload("res://addons/riposte_hud/book/book_row.tscn")
const SCROLL_STEP := 80
## The least widths at which tabs have names beside their glyphs, and rows have columns.
const NAMED_TABS_WIDTH := 1000.0
const COLUMNS_WIDTH := 860.0

## Whose book it shows.
@export var fighter: BattleFighter:
	set(value):
		fighter = value
		update_configuration_warnings()
## Unset: the fighter's own.
@export var book: ComboBook:
	set(value):
		book = value
		update_configuration_warnings()

## The style on the open page.
var style: StringName

var _shown_book: ComboBook


func _ready() -> void:
	if not Engine.is_editor_hint():
		%Close.pressed.connect(close)
		%Frame.resized.connect(_on_resized, CONNECT_DEFERRED)


func _input(event: InputEvent) -> void:
	if not _is_open:
		return
	if _presses(event, &"ui_cancel") or _presses(event, &"combo_book"):
		close()
	elif _presses(event, &"ui_left"):
		turn_page(-1)
	elif _presses(event, &"ui_right"):
		turn_page(1)
	elif _presses(event, &"ui_up"):
		%Scroll.scroll_vertical -= SCROLL_STEP
	elif _presses(event, &"ui_down"):
		%Scroll.scroll_vertical += SCROLL_STEP
	else:
		return
	accept_event()


func _unhandled_input(event: InputEvent) -> void:
	if Engine.is_editor_hint():
		return
	if not get_tree().paused and _presses(event, &"combo_book"):
		accept_event()
		open()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if owner != null and fighter == null and book == null:
		warnings.append("Set Fighter or Book, here or from a script.")
	return warnings


func open() -> void:
	_shown_book = book
	if book == null and is_instance_valid(fighter) and HudPart.tracker_of(fighter) != null:
		_shown_book = HudPart.tracker_of(fighter).get_book()
	if _shown_book == null:
		push_error("ComboBookScreen needs a `book`, or a `fighter` that has one.")
		closed.emit()
		return
	_pause_and_show()
	_add_tabs()
	show_style(_shown_book.style)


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
		if %Frame.size.x < COLUMNS_WIDTH:
			row.wrap_cells()
	%Header.visible = %Frame.size.x >= COLUMNS_WIDTH
	%Guide.show_style(_shown_book, style)
	%Inputs.show_style(_shown_book, style, _is_side_on())
	var has_arrows := %Scroll.find_children("*", "KeyRow", true, false).any(
		func(row: KeyRow) -> bool: return row.steps.any(StepSigns.has_arrows)
	)
	for legend: Node in %Frame.find_children("Legend"):
		legend.show_keys(_shown_book.get_keys(), has_arrows)


## With only a book, it is the arena of the fighter beside that.
func _is_side_on() -> bool:
	var fighters: Array = [fighter] if is_instance_valid(fighter) else []
	if fighters.is_empty() and _shown_book.get_parent():
		fighters = _shown_book.get_parent().find_children("*", "BattleFighter", false, false)
	var arena: BattleArena = fighters[0].get_arena() if fighters else null
	return arena != null and arena.view == BattleArena.VIEW_SIDE_ON


func _on_resized() -> void:
	if _is_open and is_instance_valid(_shown_book):
		_add_tabs()
		show_style(style)


func _add_tabs() -> void:
	for old: Node in %Tabs.get_children():
		old.free()
	for id: StringName in _shown_book.get_styles():
		var tab := Button.new()
		tab.name = id.to_pascal_case()
		tab.icon = StyleGlyphs.get_texture(id, %Tabs)
		var is_wide: bool = %Frame.size.x >= NAMED_TABS_WIDTH
		if is_wide or tab.icon == null:
			tab.text = _shown_book.get_style_name(id)
		else:
			tab.icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
		tab.theme_type_variation = &"TabButton" if is_wide else &"SlimTabButton"
		tab.toggle_mode = true
		tab.focus_mode = Control.FOCUS_NONE
		tab.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		tab.pressed.connect(show_style.bind(id))
		%Tabs.add_child(tab)
