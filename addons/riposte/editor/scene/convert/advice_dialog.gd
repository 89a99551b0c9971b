@tool
extends AcceptDialog
## Shows advice, and leaves the editor free to be used while it is followed.

const SIZE := Vector2(720, 520)

@onready var _text: RichTextLabel = $Text


func show_advice(heading: String, advice: String) -> void:
	title = heading
	_text.text = advice
	_text.add_theme_font_override(&"mono_font", get_theme_font(&"source", &"EditorFonts"))
	_text.scroll_to_line(0)
	popup_centered_clamped(SIZE * EditorInterface.get_editor_scale())


## A link is a line's number, a colon and a script's path.
func _on_text_meta_clicked(link: String) -> void:
	var place := link.split(":", true, 1)
	if ResourceLoader.exists(place[1]):
		EditorInterface.edit_script(load(place[1]), place[0].to_int())
		EditorInterface.set_main_screen_editor("Script")
