@tool
extends EditorNode3DGizmoPlugin
## Draws a 3D body's regions. View > Gizmos > Riposte hides them.

const Front := preload("front.gd")
const Patrol := preload("patrol.gd")
const Regions := preload("regions.gd")
## Keeps the lines clear of the floor.
const LIFT := 0.03

var _drawn: Array[int] = []
var _inks: Dictionary[StringName, StandardMaterial3D] = {}
var _label_inks: Dictionary[StringName, StandardMaterial3D] = {}


func _init() -> void:
	var colors := Regions.COLORS.merged({&"patrol": Patrol.COLOR})
	for kind: StringName in colors:
		var ink := StandardMaterial3D.new()
		ink.albedo_color = colors[kind]
		ink.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		ink.disable_fog = true
		_inks[kind] = ink
		ink = ink.duplicate()
		ink.billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED
		ink.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		ink.fixed_size = true
		ink.no_depth_test = true
		_label_inks[kind] = ink


func _get_gizmo_name() -> String:
	return "Riposte"


func _has_gizmo(node: Node3D) -> bool:
	return Regions.has_outlines(node)


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var body := gizmo.get_node_3d()
	if not body.is_inside_tree() or is_zero_approx(body.global_basis.determinant()):
		return
	# The rules heed only which way a body points, not its tilt or its scale.
	var back := body.global_basis.z
	if Regions.is_body(body) and Front.is_reversed(body, Regions.part(body, "BattleFighter")):
		back = -back
	var ground := body.global_basis.inverse() * Basis(Vector3.UP, atan2(back.x, back.z))
	for outline: Regions.Outline in Regions.outlines(body):
		var lines := PackedVector3Array()
		for index: int in outline.points.size() - 1:
			lines.append(ground * _raised(outline.points[index]))
			lines.append(ground * _raised(outline.points[index + 1]))
		gizmo.add_lines(lines, _inks[outline.kind], false, Color.WHITE)
		if outline.label:
			var place := Transform3D(Basis.IDENTITY, ground * _raised(outline.label_at))
			gizmo.add_mesh(_lettering(outline.label), _label_inks[outline.kind], place)
	_draw_patrol(gizmo, body)


func show_on(bodies: Array[Node]) -> void:
	var before := _drawn
	_drawn = []
	for body: Node in bodies:
		if body is Node3D:
			_drawn.append(body.get_instance_id())
			# The editor asks whether a node has a gizmo only once, perhaps before it had a fighter.
			if not (body as Node3D).get_gizmos().any(_is_ours):
				(body as Node3D).clear_gizmos()
	for id: int in _drawn + before:
		var body := instance_from_id(id) as Node3D
		if body:
			body.update_gizmos()


func _draw_patrol(gizmo: EditorNode3DGizmo, body: Node3D) -> void:
	var patrol := Patrol.new(body)
	var inward := body.global_transform.affine_inverse().translated_local(Vector3.UP * LIFT)
	var lines := PackedVector3Array()
	for index: int in patrol.line.size() - 1:
		lines.append_array([inward * patrol.line[index], inward * patrol.line[index + 1]])
	if lines:
		gizmo.add_lines(lines, _inks[&"patrol"], false, Color.WHITE)
	for index: int in patrol.stops.size():
		var place := Transform3D(Basis.IDENTITY, inward * patrol.stops[index])
		gizmo.add_mesh(_lettering("patrol %d" % index), _label_inks[&"patrol"], place)


func _is_ours(gizmo: Node3DGizmo) -> bool:
	return gizmo is EditorNode3DGizmo and (gizmo as EditorNode3DGizmo).get_plugin() == self


static func _raised(point: Vector2) -> Vector3:
	return Vector3(point.y, LIFT, -point.x)


static func _lettering(text: String) -> TextMesh:
	var mesh := TextMesh.new()
	mesh.text = text
	mesh.font = EditorInterface.get_editor_theme().get_font(&"bold", &"EditorFonts")
	mesh.depth = 0.0
	mesh.pixel_size = 0.002
	mesh.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	return mesh
