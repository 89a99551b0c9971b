extends RefCounted
## Bakes each figure into a sheet, libraries of four-way clips and a scene.
##
## A figure's `clips` are pairs of a library (`-` for the plain one) and a section. There,
## `NAME = SETTING, SETTING` names a pose, and every frame starts from the one named `stance`.
## `loop|once SECONDS NAMES: FRAME | FRAME` makes clips. `move NAMES: WINDUP > ACTIVE > RECOVERY`
## makes clips with markers, each part being one or more frames.

const Drawing := preload("res://art/wilds/drawing.gd")
const Puppet := preload("res://art/wilds/puppet.gd")
const Sheet := preload("res://art/characters/sheet.gd")
const COLUMNS := 18

var _folder := "res://scenes/wilds/figures/"
var _template := "res://art/wilds/figures/scene.template"
## The puppet's views that each pose is painted in.
var _views: Array[int] = [0, 1, 2]
## For each ending of a clip's name, its place among the views. Left is right, mirrored.
var _directions: Dictionary[String, int] = {"_down": 0, "_right": 1, "_left": 1, "_up": 2}
var _drawing := Drawing.new("res://art/wilds/figures")
var _poses: Array[Dictionary] = []
var _named: Dictionary[String, String] = {}


func bake() -> void:
	for figure in _drawing.sheet.setting("cast", "all"):
		_poses.clear()
		var clips := _drawing.sheet.setting(figure, "clips")
		var libraries: Dictionary[String, String] = {}
		for index in range(0, clips.size(), 2):
			var library := clips[index].trim_prefix("-")
			libraries[library] = (
				"%sclips/%s%s.res" % [_folder, figure, "_" + library if library else ""]
			)
			ResourceSaver.save(
				_library(clips[index + 1]), libraries[library], ResourceSaver.FLAG_COMPRESS
			)
		_write_scene(figure, libraries, _bake_sheet(figure))


func _library(section: String) -> AnimationLibrary:
	var library := AnimationLibrary.new()
	var lines := _drawing.sheet.lines(section)
	_named.clear()
	for line in lines:
		if " = " in line:
			_named[line.get_slice(" = ", 0)] = line.get_slice(" = ", 1)
	for line in lines:
		if ":" not in line:
			continue
		var heading := Sheet.words(line.get_slice(":", 0))
		for direction in _directions:
			var clip := _clip(heading, line.get_slice(":", 1).split(">"), direction)
			for title in heading.slice(1 if heading[0] == "move" else 2):
				library.add_animation(title + direction, clip)
	return library


func _clip(heading: PackedStringArray, parts: PackedStringArray, direction: String) -> Animation:
	var clip := Animation.new()
	clip.length = 0.9 if heading[0] == "move" else heading[1].to_float()
	clip.loop_mode = Animation.LOOP_LINEAR if heading[0] == "loop" else Animation.LOOP_NONE
	for property: String in ["frame", "flip_h"] if direction else ["frame"]:
		var track := clip.add_track(Animation.TYPE_VALUE)
		clip.track_set_path(track, "Sprite:" + property)
		clip.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
	if direction:
		clip.track_insert_key(1, 0.0, direction == "_left")
	var span := clip.length / parts.size()
	for part in parts.size():
		var frames := parts[part].split("|")
		for index in frames.size():
			var frame := _index_of(frames[index]) * _views.size() + _directions[direction]
			clip.track_insert_key(0, span * (part + float(index) / frames.size()), frame)
	if parts.size() == 3:
		clip.add_marker(&"active", span)
		clip.add_marker(&"recovery", span * 2.0)
	return clip


func _index_of(frame: String) -> int:
	var pose := {}
	_apply("stance," + frame, pose)
	if pose not in _poses:
		_poses.append(pose)
	return _poses.find(pose)


func _apply(settings: String, pose: Dictionary) -> void:
	for setting in settings.split(",", false):
		var words := Sheet.words(setting)
		if words.size() == 1:
			_apply(_named[words[0]], pose)
		elif words:
			pose[words[0]] = words.slice(1)


## Returns the part of the puppet's canvas that each frame holds.
func _bake_sheet(figure: String) -> Rect2i:
	var puppet := _new_puppet(figure)
	var frames: Array[Image] = []
	var used := Rect2i(Puppet.ORIGIN, Vector2i.ZERO)
	for pose in _poses:
		for view in _views:
			frames.append(puppet.paint(pose, view))
			used = used.merge(frames[-1].get_used_rect().grow(1))
	var half := maxi(Puppet.ORIGIN.x - used.position.x, used.end.x - Puppet.ORIGIN.x)
	used = Rect2i(Puppet.ORIGIN.x - half, used.position.y, half * 2, used.size.y)
	var size := used.size * Vector2i(COLUMNS, _rows())
	var sheet := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for index in frames.size():
		var cell := Vector2i(index % COLUMNS, floori(float(index) / COLUMNS))
		sheet.blit_rect(frames[index], used, cell * used.size)
	sheet.save_png(_folder + figure + ".png")
	_save_portrait(figure, frames[0])
	return used


func _new_puppet(figure: String) -> Puppet:
	return Puppet.new(_drawing, figure)


func _save_portrait(figure: String, frame: Image) -> void:
	frame.get_region(frame.get_used_rect()).save_png("%sportraits/%s.png" % [_folder, figure])


func _rows() -> int:
	return ceili(float(_poses.size() * _views.size()) / COLUMNS)


func _write_scene(figure: String, libraries: Dictionary[String, String], frame: Rect2i) -> void:
	var resources := ""
	var entries := PackedStringArray()
	for library in libraries:
		var line := '[ext_resource type="AnimationLibrary" path="%s" id="clips_%s"]\n'
		resources += line % [libraries[library], library]
		entries.append('&"%s": ExtResource("clips_%s")' % [library, library])
	var fields := {
		"figure": figure,
		"name": figure.to_pascal_case(),
		"resources": resources,
		"libraries": ",\n".join(entries),
		"height": _drawing.sheet.number(figure, "height", 23.0),
		"girth": _drawing.sheet.number(figure, "girth", 7.0),
		"offset": frame.position - Puppet.ORIGIN,
		"columns": COLUMNS,
		"rows": _rows(),
	}
	var template := FileAccess.get_file_as_string(_template)
	FileAccess.open(_folder + figure + ".tscn", FileAccess.WRITE).store_string(
		template.format(fields)
	)
