@tool
extends FeedbackPart
## Covers a fighter in its cue's colour for a moment. It goes straight to the renderer, so no node's
## material or modulate is changed. A model with a `flash(color)` method is left to do its own.

## How long a flash takes to fade.
@export_range(0.02, 1.0, 0.01, "suffix:s") var seconds := 0.16
## Covers 2D nodes that have no material. Those that have one are brightened instead.
@export var flat_material: ShaderMaterial

## By the fighter's instance id.
var flashing: Dictionary[int, Flash] = {}

var _spare: Array[Flash] = []


class Flash:
	var color: Color
	var left: float
	var visuals: Array
	var flat: ShaderMaterial
	var solid := StandardMaterial3D.new()
	## A 3D sprite is covered by its own picture, to keep its outline.
	var pictures: Dictionary[int, StandardMaterial3D] = {}


func _exit_tree() -> void:
	super()
	for id: int in flashing.keys():
		_end(id)


func begin() -> void:
	fight.cued.connect(_on_cued)


func update(delta: float) -> void:
	for id: int in flashing.keys():
		var flash := flashing[id]
		if flash.left <= 0.0:
			_end(id)
			continue
		var faded := 1.0 - flash.left / seconds
		_paint(flash, Color(flash.color, flash.color.a * (1.0 - faded * faded)))
		flash.left -= delta


func _paint(flash: Flash, color: Color) -> void:
	flash.solid.albedo_color = color
	flash.flat.set_shader_parameter(&"color", color)
	for node: Variant in flash.visuals:
		if not is_instance_valid(node):
			continue
		if node is GeometryInstance3D:
			var cover := _cover_sprite(flash, node, color) if node is SpriteBase3D else flash.solid
			RenderingServer.instance_geometry_set_material_overlay(
				node.get_instance(), cover.get_rid()
			)
		elif node.material or node.use_parent_material:
			var glare := Color.WHITE.lerp(Color(color * 4.0, 1.0), color.a)
			RenderingServer.canvas_item_set_self_modulate(
				node.get_canvas_item(), node.self_modulate * glare
			)
		else:
			RenderingServer.canvas_item_set_material(node.get_canvas_item(), flash.flat.get_rid())


func _cover_sprite(flash: Flash, sprite: SpriteBase3D, color: Color) -> StandardMaterial3D:
	var id := sprite.get_instance_id()
	if not flash.pictures.has(id):
		flash.pictures[id] = flash.solid.duplicate()
	var cover := flash.pictures[id]
	cover.blend_mode = BaseMaterial3D.BLEND_MODE_ADD
	cover.render_priority = mini(sprite.render_priority + 1, Material.RENDER_PRIORITY_MAX)
	cover.billboard_mode = sprite.billboard
	cover.billboard_keep_scale = true
	cover.texture_filter = sprite.texture_filter
	cover.albedo_color = Color(color * 3.0, color.a)
	var frames: SpriteFrames = sprite.get(&"sprite_frames")
	var picture: Texture2D = sprite.get(&"texture")
	if frames and frames.has_animation(sprite.get(&"animation")):
		picture = frames.get_frame_texture(sprite.get(&"animation"), sprite.get(&"frame"))
	cover.albedo_texture = picture.atlas if picture is AtlasTexture else picture
	return cover


func _end(id: int) -> void:
	for node: Variant in flashing[id].visuals:
		if not is_instance_valid(node):
			continue
		if node is GeometryInstance3D:
			var own: RID = node.material_overlay.get_rid() if node.material_overlay else RID()
			RenderingServer.instance_geometry_set_material_overlay(node.get_instance(), own)
		else:
			var own: RID = node.material.get_rid() if node.material else RID()
			RenderingServer.canvas_item_set_material(node.get_canvas_item(), own)
			RenderingServer.canvas_item_set_self_modulate(
				node.get_canvas_item(), node.self_modulate
			)
	flashing[id].pictures.clear()
	_spare.append(flashing[id])
	flashing.erase(id)


func _new_flash() -> Flash:
	var flash := Flash.new()
	flash.flat = flat_material.duplicate() if flat_material else ShaderMaterial.new()
	flash.solid.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	flash.solid.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	flash.solid.cull_mode = BaseMaterial3D.CULL_DISABLED
	return flash


func _on_cued(moment: FeedbackMoment) -> void:
	if (
		not fight.flashes
		or moment.cue.flash.a <= 0.0
		or not FightFeedback.is_present(moment.fighter)
	):
		return
	var model := fight.model_of(moment.fighter)
	if model.figure and model.figure.has_method(&"flash"):
		model.figure.flash(moment.cue.flash)
		return
	var id := moment.fighter.get_instance_id()
	if not flashing.has(id):
		var visuals := model.get_visuals()
		if visuals.is_empty():
			return
		flashing[id] = _spare.pop_back() if _spare else _new_flash()
		flashing[id].visuals = Array(visuals).duplicate()
	flashing[id].color = moment.cue.flash
	flashing[id].left = seconds
