@tool
class_name ComboBookScreen
extends HudModalScreen
## The combo book. It opens on the action `combo_book`, and pauses the scene tree while open.
##
## Put it under a CanvasLayer, and set `fighter` or `book`.

const ROW := preload("res://addons/riposte_hud/book/book_row.tscn")
const FORMS_TAB := &"FormsMet"
const FORMS_TITLE := "Forms"
const FORMS_GLYPH := preload("res://addons/riposte_hud/feedback/pictures/shield.svg")
const SCROLL_STEP := 80
## The least widths at which tabs have names beside their glyphs, and rows have columns.
const NAMED_TABS_WIDTH := 1000.0
const COLUMNS_WIDTH := 890.0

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

## The style on the open page. It is empty on the page of forms.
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


## Opens it at the style in hand. If it is open already, it keeps its page.
func open() -> void:
	var open_book := _shown_book if _is_open and is_instance_valid(_shown_book) else null
	_shown_book = book
	if book == null and is_instance_valid(fighter) and HudPart.tracker_of(fighter) != null:
		_shown_book = HudPart.tracker_of(fighter).get_book()
	if _shown_book == null:
		push_error("ComboBookScreen needs a `book`, or a `fighter` that has one.")
		closed.emit()
		return
	_pause_and_show()
	_add_tabs()
	_show_page(style if _shown_book == open_book else _shown_book.style)


## Like the other ways to a page, it opens the book if that is closed.
func turn_page(by: int) -> void:
	if not _ensure_open():
		return
	var pages := _shown_book.get_styles()
	if %Tabs.has_node(NodePath(FORMS_TAB)):
		pages.append(&"")
	_show_page(pages[wrapi(pages.find(style) + by, 0, pages.size())])


## Turns to the forms that the player has met.
func show_forms() -> void:
	if not _ensure_open():
		return
	style = &""
	_open_tab(FORMS_TAB)
	var forms := _shown_book.get_forms()
	var met := FormsPage.count_met(forms)
	%Level.text = tr("Forms met: {met} of {all}").format({"met": met, "all": forms.size()})
	%Experience.value = float(met) / maxi(forms.size(), 1)
	%Forms.show_forms(_shown_book, %Frame.size.x)


func show_style(shown: StringName) -> void:
	if not _ensure_open():
		return
	style = shown
	_open_tab(style.to_pascal_case())
	var text := tr("{style}, level {level}")
	if _shown_book.specialty == style:
		text = tr("{style}, level {level}: your specialty")
	var style_name := tr(_shown_book.get_style_name(style))
	%Level.text = text.format({"style": style_name, "level": _shown_book.get_level(style)})
	%Experience.value = _shown_book.get_level_progress(style)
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


func _ensure_open() -> bool:
	if not _is_open:
		open()
	return _is_open


func _show_page(page: StringName) -> void:
	if page.is_empty():
		show_forms()
	else:
		show_style(page)


func _open_tab(opened: StringName) -> void:
	for tab: Button in %Tabs.get_children():
		tab.set_pressed_no_signal(tab.name == opened)
	%Scroll.scroll_vertical = 0
	%FormsSheet.visible = opened == FORMS_TAB
	%Sides.visible = opened != FORMS_TAB
	# A layout decides which of the legends is visible.
	for legend: Control in %Frame.find_children("Legend"):
		legend.modulate.a = 0.0 if opened == FORMS_TAB else 1.0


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
		_show_page(style)


func _add_tabs() -> void:
	for old: Node in %Tabs.get_children():
		old.free()
	for id: StringName in _shown_book.get_styles():
		var glyph := StyleGlyphs.get_texture(id, %Tabs)
		_add_tab(id.to_pascal_case(), _shown_book.get_style_name(id), glyph, id)
	if not _shown_book.get_forms().is_empty():
		_add_tab(FORMS_TAB, FORMS_TITLE, FORMS_GLYPH, &"")


func _add_tab(tab_name: StringName, title: String, glyph: Texture2D, page: StringName) -> void:
	var tab := Button.new()
	tab.name = tab_name
	tab.icon = glyph
	var is_wide: bool = %Frame.size.x >= NAMED_TABS_WIDTH
	if is_wide or tab.icon == null:
		tab.text = title
	else:
		tab.icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	tab.theme_type_variation = &"TabButton" if is_wide else &"SlimTabButton"
	tab.toggle_mode = true
	tab.focus_mode = Control.FOCUS_NONE
	tab.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	tab.pressed.connect(_show_page.bind(page))
	%Tabs.add_child(tab)
