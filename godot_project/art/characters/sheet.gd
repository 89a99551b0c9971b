extends RefCounted
## The text files of one folder, as sections. `[name]` opens a section, `use name` copies another
## in, `#` starts a comment, and an indented line continues the one above.

var _sections: Dictionary[String, PackedStringArray] = {}


func _init(folder: String) -> void:
	add_folder(folder)


## Its sections replace those of the same names.
func add_folder(folder: String) -> void:
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "txt":
			_read(FileAccess.get_file_as_string(folder.path_join(file)))


func lines(section: String) -> PackedStringArray:
	assert(_sections.has(section), "There is no section [%s]" % section)
	var found := PackedStringArray()
	for line: String in _sections[section]:
		if line.begins_with("use "):
			for other: String in words(line).slice(1):
				found.append_array(lines(other))
		else:
			found.append(line)
	return found


## The words after `keyword`, on the last line of the section that starts with it.
func setting(section: String, keyword: String) -> PackedStringArray:
	var found := PackedStringArray()
	for line: String in lines(section):
		if line.begins_with(keyword + " "):
			found = words(line).slice(1)
	return found


func number(section: String, keyword: String, otherwise: float) -> float:
	var found := setting(section, keyword)
	return otherwise if found.is_empty() else found[0].to_float()


static func words(line: String) -> PackedStringArray:
	return line.replace(",", " ").split(" ", false)


## Up to three numbers from `start` on. Missing ones are zero.
static func vector(from: PackedStringArray, start: int) -> Vector3:
	var found := Vector3.ZERO
	for axis: int in clampi(from.size() - start, 0, 3):
		found[axis] = from[start + axis].to_float()
	return found


func _read(text: String) -> void:
	var section := ""
	for raw: String in text.split("\n"):
		var line := raw.get_slice("#", 0).strip_edges()
		if line.is_empty():
			continue
		if line.begins_with("["):
			section = line.trim_prefix("[").trim_suffix("]")
			_sections[section] = PackedStringArray()
		elif raw.begins_with(" "):
			_sections[section][-1] += " " + line
		else:
			_sections[section].append(line)
