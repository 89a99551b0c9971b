@tool
extends VBoxContainer
## What the checker finds in the file as it is now, saved or not.

signal chosen(place: Dictionary)

const OpenFile := preload("../files/open_file.gd")
const ICONS: Dictionary[String, StringName] = {
	"error": &"StatusError", "warning": &"StatusWarning", "note": &"NodeInfo"
}

var findings: Array[Dictionary] = []

var _file: OpenFile
var _checked := []
var _job: RefCounted

@onready var _tree: Tree = %List


func _ready() -> void:
	set_process(false)


func _process(_delta: float) -> void:
	if _job.is_finished():
		var found: Array[Dictionary] = _job.finish()
		_job = null
		set_process(false)
		check(_file)
		if _job == null:
			findings = found
			_show_findings()


## One check runs at a time. An edit meanwhile makes it start again when it ends.
func check(file: OpenFile) -> void:
	_file = file
	var now := [file.path, file.document.get_text()]
	if _job == null and now != _checked:
		_checked = now
		_job = file.document.start_check(file.path)
		%Summary.modulate.a = 0.5
		set_process(true)


func is_checking() -> bool:
	return _job != null


func _show_findings() -> void:
	_tree.clear()
	var root := _tree.create_item()
	var counts: Dictionary[String, int] = {}
	for severity: String in ICONS:
		var alike := findings.filter(func(it: Dictionary) -> bool: return it.severity == severity)
		counts[severity] = alike.size()
		for finding: Dictionary in alike if severity != "note" or %Notes.button_pressed else []:
			_fill(root.create_child(), finding)
	var faults := counts.error + counts.warning
	var worst := "error" if counts.error else "warning"
	%Status.texture = get_theme_icon(ICONS[worst] if faults else &"StatusSuccess", &"EditorIcons")
	%Summary.text = "%s, %s" % [_count(counts.error, "error"), _count(counts.warning, "warning")]
	if faults == 0:
		%Summary.text = "The checker finds no errors or warnings."
	%Summary.modulate.a = 1.0
	%Notes.text = _count(counts.note, "note")
	%Notes.visible = counts.note > 0
	_tree.visible = root.get_child_count() > 0


func _fill(item: TreeItem, finding: Dictionary) -> void:
	var where := "Line %d" % finding.line if finding.file == _file.path else "Built in"
	item.set_icon(0, get_theme_icon(ICONS[finding.severity], &"EditorIcons"))
	item.set_text(0, "%s: %s" % [where, finding.message])
	item.set_autowrap_mode(0, TextServer.AUTOWRAP_WORD_SMART)
	item.set_tooltip_text(0, "Click to go to the entry. Double-click for its line in the text.")
	item.set_metadata(0, finding)


func _count(count: int, noun: String) -> String:
	return "%d %s%s" % [count, noun, "" if count == 1 else "s"]


func _on_item_selected() -> void:
	var finding: Dictionary = _tree.get_selected().get_metadata(0)
	var paths: Array = _file.document.rows(finding.section, finding.id).map(
		func(row: Dictionary) -> String: return row.path
	)
	# A misspelt field has no row.
	if paths and (finding.path.is_empty() or finding.path in paths):
		chosen.emit({section = finding.section, id = finding.id, path = finding.path})
	else:
		_on_item_activated()


func _on_item_activated() -> void:
	var finding: Dictionary = _tree.get_selected().get_metadata(0)
	if finding.file == _file.path:
		chosen.emit({section = "text", id = "", line = finding.line})
