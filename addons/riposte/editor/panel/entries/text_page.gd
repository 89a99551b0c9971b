@tool
extends "../page.gd"
## The file as text, for comments and for mending what can't be read.

var _shown := ""
var _line := 0

@onready var _code: CodeEdit = %Code


func refresh() -> void:
	var text: String = file.document.get_text().replace("\r\n", "\n").replace("\r", "\n")
	if _code.syntax_highlighter == null:
		_code.syntax_highlighter = _highlighter()
	if text != _shown:
		var caret := _code.get_caret_line()
		var scroll := _code.scroll_vertical
		_shown = text
		_code.text = text
		_code.clear_undo_history()
		_code.set_caret_line(caret, false)
		_code.scroll_vertical = scroll
	if _line > 0:
		_code.set_caret_line(_line - 1)
		_code.center_viewport_to_caret.call_deferred()
		_code.grab_focus()
		_line = 0


func reveal(place: Dictionary) -> bool:
	_line = place.get("line", 0)
	return _line > 0 or place.section == "text"


func finish_typing() -> void:
	%Pause.stop()
	if file and _code.text != _shown:
		_shown = _code.text
		file.change("Edit text", "text", "", Callable(file.document, &"retype").bind(_shown))


func _highlighter() -> CodeHighlighter:
	var color := func(key: String) -> Color:
		var setting := "text_editor/theme/highlighting/%s_color" % key
		return EditorInterface.get_editor_settings().get_setting(setting)
	var highlighter := CodeHighlighter.new()
	highlighter.number_color = color.call("number")
	highlighter.symbol_color = color.call("symbol")
	highlighter.function_color = color.call("function")
	highlighter.member_variable_color = color.call("text")
	highlighter.add_color_region('"', '"', color.call("string"))
	highlighter.add_color_region("//", "", color.call("comment"))
	highlighter.add_color_region("/*", "*/", color.call("comment"))
	return highlighter
