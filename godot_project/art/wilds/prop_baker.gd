extends RefCounted
## Bakes each prop into a sheet and a scene. Besides its drawing, a prop's section may have:
## `blocks WIDTH HEIGHT [RISE]`, `opens` (it stops blocking when on), `flat`, `frames COUNT`,
## `glow PAINT HEIGHT RADIUS [on|off]`, `sound NAME` and `burst LOOK`.

const Canvas := preload("res://art/wilds/canvas.gd")
const Drawing := preload("res://art/wilds/drawing.gd")
const ROOM := Vector2i(192, 256)
const ORIGIN := Vector2i(96, 208)

var _folder := "res://scenes/wilds/props/"
var _drawing := Drawing.new("res://art/wilds/props")


func bake() -> void:
	for prop in _drawing.sheet.setting("props", "all"):
		_bake_prop(prop)


func _bake_prop(prop: String) -> void:
	var source := "\n".join(_drawing.sheet.lines(prop))
	var states := ["off", "on"] if "on:" in source or "off:" in source else ["off"]
	var frames := int(_drawing.sheet.number(prop, "frames", 1.0))
	var pictures: Array[Image] = []
	var used := Rect2i(ORIGIN, Vector2i.ONE)
	for state: String in states:
		for frame in frames:
			_drawing.state = state
			_drawing.turn = float(frame) / frames
			pictures.append(_drawing.picture(prop, ROOM, ORIGIN).image)
			if not pictures[-1].is_invisible():
				used = used.merge(pictures[-1].get_used_rect().grow(1))
	var grid := Vector2i(frames, states.size())
	var size := used.size * grid
	var sheet := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for row in grid.y:
		for column in grid.x:
			sheet.blit_rect(
				pictures[row * frames + column], used, used.size * Vector2i(column, row)
			)
	sheet.save_png(_folder + prop + ".png")
	var file := FileAccess.open(_folder + prop + ".tscn", FileAccess.WRITE)
	file.store_string(_scene(prop, grid, used.position - ORIGIN))


func _scene(prop: String, grid: Vector2i, corner: Vector2i) -> String:
	var sheet := _drawing.sheet
	var blocks := sheet.setting(prop, "blocks")
	var glow := sheet.setting(prop, "glow")
	var text := "[gd_scene format=3]\n\n"
	text += '[ext_resource type="Script" path="res://scenes/wilds/props/prop.gd" id="script"]\n'
	text += '[ext_resource type="Texture2D" path="%s%s.png" id="sheet"]\n' % [_folder, prop]
	if glow:
		text += '[ext_resource type="PackedScene" path="res://scenes/wilds/show/glow.tscn" id="glow"]\n'
	if blocks:
		text += '\n[sub_resource type="RectangleShape2D" id="shape"]\n'
		text += "size = Vector2(%s, %s)\n" % [blocks[0], blocks[1]]
	text += '\n[node name="%s" type="StaticBody2D"]\n' % prop.to_pascal_case()
	text += 'collision_mask = 0\nscript = ExtResource("script")\n'
	if "opens" in sheet.lines(prop):
		text += "opens = true\n"
	for setting: String in ["sound", "burst"]:
		if sheet.setting(prop, setting):
			text += '%s = &"%s"\n' % [setting, sheet.setting(prop, setting)[0]]
	if glow.size() > 3:
		text += "glows_when = %d\n" % (1 if glow[3] == "on" else 2)
	text += '\n[node name="Sprite" type="Sprite2D" parent="."]\n'
	if "flat" in sheet.lines(prop):
		text += "z_index = -5\n"
	text += 'texture_filter = 1\ntexture = ExtResource("sheet")\ncentered = false\n'
	text += "offset = Vector2%s\nhframes = %d\nvframes = %d\n" % [corner, grid.x, grid.y]
	if blocks:
		text += '\n[node name="Shape" type="CollisionShape2D" parent="."]\n'
		if blocks.size() > 2:
			text += "position = Vector2(0, -%s)\n" % blocks[2]
		text += 'shape = SubResource("shape")\n'
	if glow:
		text += '\n[node name="Glow" parent="." instance=ExtResource("glow")]\n'
		text += (
			"modulate = Color%s\nposition = Vector2(0, -%s)\n" % [Canvas.shade(glow[0], 2), glow[1]]
		)
		text += "scale = Vector2%s\n" % (Vector2.ONE * glow[2].to_float() / 32.0)
	return text
