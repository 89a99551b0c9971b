extends SceneTree
## Prints the extension's public API from ClassDB, one member a line.

const EDITOR_ONLY := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
## The parts of our own tools, which ClassDB lists with the rest.
const INTERNAL: Array[String] = [
	"BattleCheck",
	"BattleDebuggerTab",
	"BattleDocument",
	"BattleFileLoader",
	"BattleSimulation",
	"BattleTable",
	"BattleTicker"
]
## Methods that only the benchmarks and the nodes themselves call.
const PRIVATE: Array[StringName] = [&"_take_originals"]


func _initialize() -> void:
	var classes := ClassDB.get_class_list()
	classes.sort()
	for type: String in classes:
		if ClassDB.class_get_api_type(type) != ClassDB.API_EXTENSION or type in INTERNAL:
			continue
		print("api %s extends %s" % [type, ClassDB.get_parent_class(type)])
		for members: Array in [_constants(type), _properties(type), _methods(type), _signals(type)]:
			members.sort()
			for member: String in members:
				print("api %s %s" % [type, member])
	quit()


func _constants(type: String) -> Array[String]:
	var lines: Array[String] = []
	for constant: String in ClassDB.class_get_integer_constant_list(type, true):
		var value := ClassDB.class_get_integer_constant(type, constant)
		lines.append("const %s = %d" % [constant, value])
	return lines


func _properties(type: String) -> Array[String]:
	var lines: Array[String] = []
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		if property.usage & EDITOR_ONLY:
			continue
		var line := "var %s" % _declaration(property)
		# A scene saves only what differs from the default, so a new default changes old scenes.
		if property.usage & PROPERTY_USAGE_STORAGE:
			line += " = %s" % _value(ClassDB.class_get_property_default_value(type, property.name))
		lines.append(line)
	return lines


func _methods(type: String) -> Array[String]:
	var lines: Array[String] = []
	for method: Dictionary in ClassDB.class_get_method_list(type, true):
		if method.name in PRIVATE or method.name.begins_with("_set_"):
			continue
		var keyword := "static func" if method.flags & METHOD_FLAG_STATIC else "func"
		lines.append("%s %s -> %s" % [keyword, _signature(method), _type(method["return"], "void")])
	return lines


func _signals(type: String) -> Array[String]:
	var lines: Array[String] = []
	for emitted: Dictionary in ClassDB.class_get_signal_list(type, true):
		lines.append("signal %s" % _signature(emitted))
	return lines


func _signature(method: Dictionary) -> String:
	var arguments := PackedStringArray(method.args.map(_declaration))
	var defaults: Array = method.default_args
	for index: int in defaults.size():
		arguments[index - defaults.size()] += " = %s" % _value(defaults[index])
	return "%s(%s)" % [method.name, ", ".join(arguments)]


func _declaration(property: Dictionary) -> String:
	return "%s: %s" % [property.name, _type(property, "Variant")]


func _type(property: Dictionary, nothing: String) -> String:
	if property["class_name"]:
		return property["class_name"]
	if property.type == TYPE_NIL:
		return "Variant" if property.usage & PROPERTY_USAGE_NIL_IS_VARIANT else nothing
	if property.hint == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % property.hint_string
	return type_string(property.type)


func _value(value: Variant) -> String:
	return var_to_str(value).replace("\n", " ")
