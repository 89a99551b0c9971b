@tool
extends HFlowContainer
## A tab for each page. All of them would fill several rows, so they show a subject at a time.

signal chosen(page: Control)

## The titles of each subject's pages. A page that is not listed goes with the first subject.
const SUBJECTS: Dictionary[String, Array] = {
	"Fight": [],
	"Tactics": ["Defences", "Attack Flags", "Actions", "Builds"],
	"Places": ["Swarms", "Hazards", "Regions", "Homes"],
	"Adventure":
	["Items", "Item Kinds", "Slots", "Recipes", "Drops", "Skill Trees", "Skills", "Objectives"],
	"Rules": ["Stats", "Elements", "Tiers"],
}
## These serve every subject, and come last.
const ALWAYS: Array[String] = ["Tuning", "Text", "Simulator"]

var _tabs: Dictionary[Control, Button] = {}
## The page that each subject goes back to.
var _last_shown: Dictionary[int, Control] = {}

@onready var _subject: OptionButton = %Subject


func fill(pages: Array[Node]) -> void:
	for subject: String in SUBJECTS:
		_subject.add_item(subject)
	for page: Control in pages:
		var tab: Button = %Tab.duplicate()
		tab.unique_name_in_owner = false
		tab.name = page.name
		tab.text = page.name
		tab.pressed.connect(chosen.emit.bind(page))
		add_child(tab)
		_tabs[page] = tab
		if page.name not in ALWAYS:
			_last_shown.get_or_add(_subject_of(page), page)
			move_child(tab, %Gap.get_index())


func mark(shown: Control) -> void:
	if shown.name not in ALWAYS:
		_subject.select(_subject_of(shown))
		_last_shown[_subject.selected] = shown
	for page: Control in _tabs:
		_tabs[page].visible = page.name in ALWAYS or _subject_of(page) == _subject.selected
		_tabs[page].set_pressed_no_signal(page == shown)


## Disables every other page's tab, or with null none.
func hold_to(only: Control) -> void:
	_subject.disabled = only != null
	for page: Control in _tabs:
		_tabs[page].disabled = only != null and page != only


func _subject_of(page: Control) -> int:
	var lists_it := func(titles: Array) -> bool: return String(page.name) in titles
	return maxi(SUBJECTS.values().find_custom(lists_it), 0)


func _on_subject_selected(index: int) -> void:
	chosen.emit(_last_shown[index])
