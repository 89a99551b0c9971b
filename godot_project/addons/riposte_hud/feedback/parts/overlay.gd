@tool
class_name FeedbackOverlay
extends FeedbackPart
## A part that paints flat marks over the fight, once for each view.

const INK := Color(0.08, 0.055, 0.04, 0.9)
## Marks are measured for a view whose shorter side is this, and never shrink below a share of it.
const USUAL_SIDE := 720.0
const LEAST_ZOOM := 0.4

## A factor on the size of its marks, which otherwise follows that of the view.
@export_range(0.25, 4.0) var size := 1.0
## Its canvas layer. At 0 it is over a 2D world, and under a HUD.
@export var layer := 0

## These are valid while painting.
var canvas: Node2D
var view: Viewport
var zoom := 1.0

var _canvases: Dictionary[Viewport, Node2D] = {}


func _exit_tree() -> void:
	super()
	_clear()


func update(_delta: float) -> void:
	var views := fight.get_views()
	if views != Array(_canvases.keys(), TYPE_OBJECT, &"Viewport", null):
		_clear()
		for each in views:
			_add_canvas(each)
	for each: Node2D in _canvases.values():
		each.queue_redraw()


## Override this, and draw on `canvas`.
func paint() -> void:
	pass


## Where a point of the fight is in the view, in the marks' own units. INF if it can't be seen.
func project(at: Vector3) -> Vector2:
	return fight.space.to_screen(at, view) / zoom


## Moves the canvas's origin to a point of the fight. False when that can't be seen.
func pin(at: Vector3, offset := Vector2.ZERO, factor := 1.0) -> bool:
	var point := project(at)
	if point.is_finite():
		canvas.draw_set_transform((point + offset) * zoom, 0.0, Vector2.ONE * factor * zoom)
	return point.is_finite()


func _add_canvas(of_view: Viewport) -> void:
	var holder := CanvasLayer.new()
	holder.layer = layer
	var sheet := Node2D.new()
	sheet.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	sheet.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	sheet.draw.connect(_on_draw.bind(sheet, of_view))
	holder.add_child(sheet)
	# Layers of one number are drawn in the order of their nodes, and the world counts as the first.
	of_view.add_child(holder, false, INTERNAL_MODE_BACK)
	_canvases[of_view] = sheet


func _clear() -> void:
	for sheet: Variant in _canvases.values():
		if is_instance_valid(sheet):
			sheet.get_parent().queue_free()
	_canvases.clear()


func _on_draw(sheet: Node2D, of_view: Viewport) -> void:
	if not is_inside_tree() or not is_instance_valid(fight.arena):
		return
	canvas = sheet
	view = of_view
	var sides := view.get_visible_rect().size
	zoom = maxf(minf(sides.x, sides.y) / USUAL_SIDE, LEAST_ZOOM) * size
	paint()
