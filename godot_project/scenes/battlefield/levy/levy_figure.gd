class_name LevyFigure
extends RefCounted
## Turns a character's model into one mesh with no skeleton, for levy.gdshader to animate.


## The vertices stand idle. CUSTOM0 to CUSTOM3 hold their places in two strides of the run, at the
## top of the windup and at the end of the blow.
static func bake(scene: PackedScene, attack_clip: StringName, livery: Livery) -> ArrayMesh:
	var model := scene.instantiate()
	var player: AnimationPlayer = model.get_node(^"AnimationPlayer")
	var skeleton: Skeleton3D = model.get_node(^"Skeleton")
	var mesh: Mesh = model.get_node(^"Skeleton/Body").mesh
	var source := (livery.dye(mesh) if livery else mesh).surface_get_arrays(0)
	var run := player.get_animation(&"run")
	var attack := player.get_animation(attack_clip)
	var idle := _pose(skeleton, player.get_animation(&"idle"), 0.0)
	var poses: Array[Array] = [
		_pose(skeleton, run, 0.0),
		_pose(skeleton, run, run.length / 2.0),
		_pose(skeleton, attack, attack.get_marker_time(&"active") * 0.8),
		_pose(skeleton, attack, attack.get_marker_time(&"recovery")),
	]
	model.free()

	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _skin(source, idle)
	arrays[Mesh.ARRAY_COLOR] = source[Mesh.ARRAY_COLOR]
	arrays[Mesh.ARRAY_INDEX] = source[Mesh.ARRAY_INDEX]
	var format := 0
	for index: int in poses.size():
		var floats := _skin(source, poses[index]).to_byte_array().to_float32_array()
		arrays[Mesh.ARRAY_CUSTOM0 + index] = floats
		var shift := Mesh.ARRAY_FORMAT_CUSTOM_BASE + index * Mesh.ARRAY_FORMAT_CUSTOM_BITS
		format |= Mesh.ARRAY_CUSTOM_RGB_FLOAT << shift
	var baked := ArrayMesh.new()
	baked.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, format)
	return baked


## What each bone does to its vertices at a time in a clip.
static func _pose(skeleton: Skeleton3D, clip: Animation, time: float) -> Array[Transform3D]:
	var posed: Array[Transform3D] = []
	var moves: Array[Transform3D] = []
	for bone: int in skeleton.get_bone_count():
		var path := NodePath("Skeleton:%s" % skeleton.get_bone_name(bone))
		var local := skeleton.get_bone_pose(bone)
		var turn := clip.find_track(path, Animation.TYPE_ROTATION_3D)
		var place := clip.find_track(path, Animation.TYPE_POSITION_3D)
		if turn >= 0:
			var turned := Basis(clip.rotation_track_interpolate(turn, time))
			local.basis = turned * Basis.from_scale(skeleton.get_bone_pose_scale(bone))
		if place >= 0:
			local.origin = clip.position_track_interpolate(place, time)
		var parent := skeleton.get_bone_parent(bone)
		posed.append((posed[parent] if parent >= 0 else skeleton.transform) * local)
		moves.append(posed[bone] * skeleton.get_bone_global_rest(bone).affine_inverse())
	return moves


## Each of the figures' vertices follows one bone.
static func _skin(source: Array, moves: Array[Transform3D]) -> PackedVector3Array:
	var vertices: PackedVector3Array = source[Mesh.ARRAY_VERTEX].duplicate()
	var bones: PackedInt32Array = source[Mesh.ARRAY_BONES]
	for index: int in vertices.size():
		vertices[index] = moves[bones[index * 4]] * vertices[index]
	return vertices
