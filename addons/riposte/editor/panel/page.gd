@tool
extends Container
## A tab of the panel.

const OpenFile := preload("files/open_file.gd")

var file: OpenFile


## Shows the file as it now is. Called only while the page is in front.
func refresh() -> void:
	pass


## Selects what [param place] names, and says whether that is on this page. A place has a
## [code]section[/code], an [code]id[/code] and perhaps the [code]path[/code] of a field.
func reveal(_place: Dictionary) -> bool:
	return false


## Commits what has been typed but not yet entered.
func finish_typing() -> void:
	var focused := get_viewport().gui_get_focus_owner()
	if focused is LineEdit and is_ancestor_of(focused):
		focused.release_focus()
