@tool
extends Node
## Draws the regions of 2D bodies on a sheet over the 2D viewport, so the scene gains no nodes.

const Patrol := preload("patrol.gd")
const Regions := preload("regions.gd")

var _sheet := Node2D.new()
var _outlines: Dictionary[int, Array] = {}
var _patrols: Array[Patrol] = []
## Where each body was on the screen when it was last drawn.
var _places: Dictionary[int, Transform2D] = {}


func _ready() -> void:
	_sheet.name = "RiposteGizmos"
	_sheet.draw.connect(_draw_sheet)
	EditorInterface.get_editor_viewport_2d().get_parent().add_child(_sheet)
	set_process(false)


func _exit_tree() -> void:
	if is_instance_valid(_sheet):
		_sheet.queue_free()


func _process(_delta: float) -> void:
	if not _sheet.is_visible_in_tree():
		return
	var places: Dictionary[int, Transform2D] = {}
	for id: int in _outlines:
		var body := instance_from_id(id) as Node2D
		if body and body.is_inside_tree() and body.is_visible_in_tree():
			var meter := Vector2.ONE * Regions.pixels_per_meter(body)
			# Godot takes a mirror image for a half turn and a flip, and to the rules it is no turn.
			var is_mirrored := body.global_transform.determinant() < 0.0
			var is_about := is_equal_approx(absf(body.global_rotation), PI)
			var turn := 0.0 if is_mirrored and is_about else body.global_rotation
			if Regions.is_side_on(body) and Regions.is_body(body):
				meter.x *= -1.0 if cos(turn) < 0.0 else 1.0
				turn = 0.0
			var ground := Transform2D(turn, meter, 0.0, body.global_position)
			places[id] = body.get_viewport_transform() * ground
	if places != _places:
		_places = places
		_sheet.queue_redraw()


func show_on(bodies: Array[Node]) -> void:
	_outlines.clear()
	_places.clear()
	_patrols.clear()
	for body: Node in bodies:
		if body is Node2D and body.get_viewport() == EditorInterface.get_editor_viewport_2d():
			_outlines[body.get_instance_id()] = Regions.outlines(body)
			_patrols.append(Patrol.new(body))
	set_process(not _outlines.is_empty())
	_sheet.queue_redraw()


func _draw_sheet() -> void:
	for id: int in _places:
		for outline: Regions.Outline in _outlines[id]:
			var color := Regions.COLORS[outline.kind]
			_sheet.draw_polyline(_places[id] * outline.points, color, 1.0, true)
		for outline: Regions.Outline in _outlines[id]:
			_write(outline.label, _places[id] * outline.label_at, Regions.COLORS[outline.kind])
	var view := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	var above_the_line := Vector2.UP * 12.0 * EditorInterface.get_editor_scale()
	for patrol: Patrol in _patrols:
		if patrol.line.size() > 1:
			_sheet.draw_polyline(view * PackedVector2Array(patrol.line), Patrol.COLOR, 1.0, true)
		for index: int in patrol.stops.size():
			var stop: Vector2 = view * patrol.stops[index]
			_sheet.draw_circle(stop, 3.0, Patrol.COLOR)
			_write("patrol %d" % index, stop + above_the_line, Patrol.COLOR)


func _write(words: String, at: Vector2, color: Color) -> void:
	var theme := EditorInterface.get_editor_theme()
	var font := theme.get_font(&"bold", &"EditorFonts")
	var size := theme.get_font_size(&"main_size", &"EditorFonts")
	var pen := at + Vector2(size, size) / 3.0
	var left := HORIZONTAL_ALIGNMENT_LEFT
	_sheet.draw_string_outline(font, pen, words, left, -1, size, 4, Color.BLACK)
	_sheet.draw_string(font, pen, words, left, -1, size, color)
