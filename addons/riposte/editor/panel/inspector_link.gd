@tool
extends EditorInspectorPlugin
## Puts a button that leads to the panel by each path of a data file.

signal wanted(node: Object, property: String)

const BUTTON := preload("inspector_link.tscn")
const FILTER := "*.ron"
const Shelf := preload("files/shelf.gd")


## The file that a node reads: its own, else the project's. Empty for the built-in data.
static func data_path(node: Object) -> String:
	for property: Dictionary in node.get_property_list() if node else []:
		if property.hint_string == FILTER and node.get(property.name):
			return ResourceUID.ensure_path(node.get(property.name))
	return Shelf.project_path()


func _can_handle(object: Object) -> bool:
	return object is Node and ["Battle", "Combo", "EnemyBrain"].any(object.get_class().begins_with)


func _parse_property(
	object: Object,
	_type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	if hint_text == FILTER:
		var button: Button = BUTTON.instantiate()
		button.pressed.connect(wanted.emit.bind(object, property), CONNECT_DEFERRED)
		add_property_editor(property, button, true)
	return false
