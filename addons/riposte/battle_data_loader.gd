@tool
class_name BattleDataLoader
extends ResourceFormatLoader
## Makes RON files known to the editor. It then lists them and gives each a UID, so moving or
## renaming one doesn't break the scenes that use it. The nodes read the files themselves.


func _get_recognized_extensions() -> PackedStringArray:
	return PackedStringArray(["ron"])


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "ron" else ""


func _load(_path: String, _original_path: String, _threaded: bool, _cache_mode: int) -> Variant:
	return Resource.new()
