extends SceneTree
## Draws clips at windup, strike, follow-through and recovery, from the game camera's height:
##   godot --path godot_project --script res://art/characters/contact_sheet.gd -- OUT FIGURE ...
## OUT is a folder. FIGURE is a scene's name, or `hero:axe` for one of its libraries.

const CELL := Vector2(2.5, 2.9)
const COLUMNS := 12
const PIXELS_PER_METRE := 64.0
const PITCH := deg_to_rad(35.0)
const FACING := deg_to_rad(-115.0)
const GRASS := Color("7d9c55")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	for subject: String in arguments.slice(1):
		var page := _lay_out(subject.get_slice(":", 0), (subject + ":").get_slice(":", 1))
		for frame: int in 2:
			await RenderingServer.frame_post_draw
		var file := arguments[0].path_join(subject.validate_filename() + ".png")
		page.get_texture().get_image().save_png(file)
		page.queue_free()
	quit()


func _lay_out(figure: String, library: String) -> SubViewport:
	var page := SubViewport.new()
	page.own_world_3d = true
	page.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(page)
	var scene: PackedScene = load("res://characters/%s.tscn" % figure)
	var sample := scene.instantiate()
	var clips: AnimationLibrary = sample.get_node("AnimationPlayer").get_animation_library(library)
	sample.free()
	var cell := 0
	for id: StringName in clips.get_animation_list():
		var label := Label.new()
		label.text = id
		label.position = _corner(cell) * PIXELS_PER_METRE
		page.add_child(label)
		for time: float in _moments(clips.get_animation(id)):
			var model: Node3D = scene.instantiate()
			page.add_child(model)
			_place(model, cell)
			model.show_weapon(library)
			var player: AnimationPlayer = model.get_node("AnimationPlayer")
			player.play(library.path_join(id), 0.0, 0.0)
			player.seek(time, true)
			cell += 1
	_light(page, Vector2(COLUMNS, ceilf(float(cell) / COLUMNS)) * CELL)
	return page


func _moments(clip: Animation) -> Array[float]:
	if not clip.has_marker(&"active"):
		return [clip.length * 0.15, clip.length * 0.4, clip.length * 0.62, clip.length * 0.85]
	var active := clip.get_marker_time(&"active")
	var recovery := clip.get_marker_time(&"recovery")
	return [active * 0.85, active, recovery, lerpf(recovery, clip.length, 0.65)]


func _corner(cell: int) -> Vector2:
	return Vector2(cell % COLUMNS, floorf(float(cell) / COLUMNS)) * CELL


func _place(model: Node3D, cell: int) -> void:
	var feet := _corner(cell) + CELL * Vector2(0.45, 0.82)
	model.position = Vector3(feet.x, 0, feet.y / sin(PITCH))
	model.rotation.y = FACING
	model.scale = Vector3.ONE * minf(1.8 / model.height, 1.3)


func _light(page: SubViewport, size: Vector2) -> void:
	page.size = size * PIXELS_PER_METRE
	var camera := Camera3D.new()
	camera.set_orthogonal(size.y, 1.0, 70.0)
	camera.rotation.x = -PITCH
	camera.position = Vector3(size.x, 0, size.y / sin(PITCH)) / 2.0 + camera.basis.z * 30.0
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.55, 0.55, 0.62)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-60, -30, 0)
	sun.light_energy = 0.6
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.scale = Vector3.ONE * 100.0
	ground.material_override = StandardMaterial3D.new()
	ground.material_override.albedo_color = GRASS
	for node: Node in [camera, sun, ground]:
		page.add_child(node)
