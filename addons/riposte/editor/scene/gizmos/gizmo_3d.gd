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
	var sheet := sheet_of(body)
	for outline: Regions.Outline in Regions.outlines(body):
		var lines := PackedVector3Array()
		for index: int in outline.points.size() - 1:
			lines.append(sheet * _flat(outline.points[index]))
			lines.append(sheet * _flat(outline.points[index + 1]))
		gizmo.add_lines(lines, _inks[outline.kind], false, Color.WHITE)
		if outline.label:
			var place := Transform3D(Basis.IDENTITY, sheet * _flat(outline.label_at))
			gizmo.add_mesh(_lettering(outline.label), _label_inks[outline.kind], place)
	_draw_patrol(gizmo, body)


## From an outline's X and Y to the body's own space.
static func sheet_of(body: Node3D) -> Transform3D:
	# The rules heed only which way a body points, not its tilt or its scale.
	var back := body.global_basis.z
	if Regions.is_body(body) and Front.is_reversed(body, Regions.part(body, "BattleFighter")):
		back = -back
	var ahead := Vector3.FORWARD.rotated(Vector3.UP, atan2(back.x, back.z))
	var sheet := Transform3D(ahead, ahead.cross(Vector3.UP), Vector3.UP, Vector3.UP * LIFT)
	if Regions.is_side_on(body):
		var side := -1.0 if ahead.x < -0.001 else 1.0
		sheet.basis = Basis(Vector3.RIGHT * side, Vector3.DOWN, Vector3.BACK)
		if not Regions.is_body(body):
			# A site may slope.
			var roll := atan2(body.global_basis.x.y, body.global_basis.x.x)
			sheet.basis = Basis(Vector3.BACK, roll) * Basis.FLIP_Y
	return Transform3D(body.global_basis.inverse()) * sheet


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


static func _flat(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0.0)


static func _lettering(text: String) -> TextMesh:
	var mesh := TextMesh.new()
	mesh.text = text
	mesh.font = EditorInterface.get_editor_theme().get_font(&"bold", &"EditorFonts")
	mesh.depth = 0.0
	mesh.pixel_size = 0.002
	mesh.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	return mesh
