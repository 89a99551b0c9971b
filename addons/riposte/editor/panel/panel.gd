@tool
extends VBoxContainer
## The Riposte screen: a file, its pages, and what the checker finds in it.

const LIST_PAGE := preload("entries/list_page.tscn")
const Page := preload("page.gd")
const Shelf := preload("files/shelf.gd")

var _shelf: Shelf
var _page: Page
var _stale := false


func start(shelf: Shelf) -> void:
	_shelf = shelf
	%FileBar.shelf = shelf
	shelf.changed.connect(_on_changed)
	shelf.touched.connect(reveal)
	shelf.refused.connect(_tell)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_queue_refresh)
	_add_other_pages()
	for control: Control in find_children("*", "Control"):
		control.custom_minimum_size *= EditorInterface.get_editor_scale()
	%Tabs.fill(%Pages.get_children())
	show_page(%Pages.get_child(0))


func _shortcut_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key and key.pressed and key.keycode == KEY_S and key.is_command_or_control_pressed():
		if is_visible_in_tree() and _shelf and _shelf.current and not key.shift_pressed:
			save()
			# The key goes on to save the scene too, unless that would ask for a name.
			var scene := EditorInterface.get_edited_scene_root()
			if scene == null or scene.scene_file_path.is_empty():
				accept_event()


func save() -> void:
	finish_typing()
	if _shelf.current.is_unsaved():
		_shelf.current.save()


func finish_typing() -> void:
	if _page.file:
		_page.finish_typing()


func ask_for_copy(when_made := Callable()) -> void:
	%FileBar.ask_for_new(true, when_made)


func show_page(shown: Page) -> void:
	_page = shown
	for page: Page in %Pages.get_children():
		page.visible = page == shown
	%Tabs.mark(shown)
	_queue_refresh()


## Goes to an entry, or to a line of the text for a place that is in no entry.
func reveal(place: Dictionary) -> void:
	for page: Page in %Pages.get_children():
		page.file = _shelf.current
		if page.reveal(place):
			show_page(page)
			return


## A list for each section of the data that the scene has no page for.
func _add_other_pages() -> void:
	var nouns: Dictionary = _shelf.new_document.call().sections()
	nouns.erase("combos")
	for page: Page in %Pages.get_children():
		nouns.erase(page.get("section"))
	for section: String in nouns:
		var page: Page = LIST_PAGE.instantiate()
		page.name = section.capitalize()
		page.set("section", section)
		page.set("noun", nouns[section])
		%Pages.add_child(page)
		page.owner = self
		%Pages.move_child(page, %Pages.get_node("Tuning").get_index())


func _on_changed() -> void:
	%Notice.hide()
	_queue_refresh()


func _tell(why: String) -> void:
	%Notice.text = why
	%Notice.add_theme_color_override(&"font_color", get_theme_color(&"error_color", &"Editor"))
	%Notice.show()


## Later, because a control that is reporting an edit can't be rebuilt meanwhile.
func _queue_refresh() -> void:
	if _shelf and not _stale:
		_stale = true
		_refresh.call_deferred()


func _refresh() -> void:
	_stale = false
	if not is_visible_in_tree():
		return
	var file := _shelf.current
	%FileBar.refresh()
	%Welcome.visible = file == null
	%Work.visible = file != null
	%Conflict.visible = file != null and file.in_conflict
	if file == null:
		return
	var readable: bool = file.document.is_readable()
	%Tabs.hold_to(null if readable else %Text)
	if not readable and _page != %Text:
		show_page(%Text)
	_page.file = file
	_page.refresh()
	%Findings.check(file)


func _on_keep_mine_pressed() -> void:
	_shelf.current.save(true)


func _on_take_theirs_pressed() -> void:
	_shelf.current.reload()
