class_name HudFrame
extends Control
## Scales its children to the screen, and rearranges them when there is little room.

## The sizes at which a unit is a pixel, on a wide screen and on an upright one.
const WIDE := Vector2(1280, 720)
const UPRIGHT := Vector2(400, 900)
## The least room that the layouts are made for.
const LEAST_ROOM := Vector2(360, 220)
## Dots per inch at which a unit on a phone is a pixel.
const PHONE_DPI := 180.0

## A browser's pixels for each of its page's, which is about 3 on a phone.
static var density := DisplayServer.screen_get_scale() if OS.has_feature("web") else 1.0

## Each one that applies is laid over the scene's own layout, in this order.
@export var layouts: Array[HudLayout] = []
## Laid over those while the touch controls show.
@export var touch_layouts: Array[HudLayout] = []

## It shrinks so as to have this much room.
var least_room := LEAST_ROOM
var has_touch_controls := false:
	set(value):
		has_touch_controls = value
		refit()
## A factor on the size that it would choose.
var zoom := 1.0:
	set(value):
		zoom = value
		refit()
## The part of its parent that it fills, in shares.
var region := Rect2(0, 0, 1, 1):
	set(value):
		region = value
		refit()
## Laid over the scene's theme.
var look: Theme:
	set(value):
		if look != value:
			look = value
			_restyle()

var _scene_theme: Theme
## Labels use its fonts until they have heard of the next one.
var _last_theme: Theme
var _oversampling := 0.0
var _originals: Dictionary[String, Variant] = {}


## How many pixels a unit takes in an area of so many pixels.
static func pixels_per_unit(pixels: Vector2, factor := 1.0, room := LEAST_ROOM) -> float:
	var fitted := _fit(pixels, WIDE)
	if pixels.y > pixels.x:
		fitted = maxf(fitted, _fit(pixels, UPRIGHT))
	# Below this the text can't be read, so the layout gives way instead.
	var least := clampf(remap(minf(pixels.x, pixels.y), 180.0, 480.0, 0.75, 0.9), 0.75, 0.9)
	if OS.has_feature("mobile"):
		least = maxf(least, DisplayServer.screen_get_dpi() / PHONE_DPI)
	return minf(maxf(fitted, least) * factor, _fit(pixels, room))


static func _fit(pixels: Vector2, units: Vector2) -> float:
	return minf(pixels.x / units.x, pixels.y / units.y)


func _enter_tree() -> void:
	get_viewport().size_changed.connect(refit)
	if get_parent() is Control:
		get_parent().resized.connect(refit)
	refit.call_deferred()


func _ready() -> void:
	_scene_theme = theme
	set_anchors_preset(Control.PRESET_TOP_LEFT)
	visibility_changed.connect(refit)
	_restyle()
	refit()


func _exit_tree() -> void:
	get_viewport().size_changed.disconnect(refit)
	if get_parent() is Control:
		get_parent().resized.disconnect(refit)


func refit() -> void:
	if not is_node_ready() or not is_inside_tree() or not is_visible_in_tree():
		return
	var whole := get_parent_area_size()
	var area := _keep_safe(Rect2(whole * region.position, whole * region.size))
	var stretch := get_viewport().get_stretch_transform().get_scale().y
	if not area.has_area() or stretch <= 0.0:
		return
	var dots := _get_density()
	var pixels := pixels_per_unit(area.size * stretch / dots, zoom, least_room) * dots
	# A project that stretches its canvas has as a rule done the work already.
	var is_stretched := absf(pixels / stretch - 1.0) < 0.01
	scale = Vector2.ONE if is_stretched else Vector2.ONE * pixels / stretch
	position = area.position
	size = area.size / scale
	_arrange()
	var oversampling := 0.0 if is_stretched else maxf(snappedf(pixels, 0.05), 0.5)
	if oversampling != _oversampling:
		_oversampling = oversampling
		_restyle()


# A viewport that is drawn small and stretched has pixels of its own.
func _get_density() -> float:
	var root := get_tree().root
	var is_stretched := root.content_scale_mode == Window.CONTENT_SCALE_MODE_VIEWPORT
	return density if get_viewport() == root and not is_stretched else 1.0


# Keeps clear of a phone's notch and corners.
func _keep_safe(area: Rect2) -> Rect2:
	if not OS.has_feature("mobile") or get_viewport() != get_tree().root:
		return area
	var to_canvas := get_viewport().get_final_transform().affine_inverse()
	return area.intersection(to_canvas * Rect2(DisplayServer.get_display_safe_area()))


func _arrange() -> void:
	var changes := {}
	for layout: HudLayout in layouts + touch_layouts if has_touch_controls else layouts:
		if layout != null and layout.applies_to(size):
			changes.merge(layout.changes, true)
	for path: String in changes:
		var node := get_node_or_null(path.get_slice(":", 0))
		if node != null and path not in _originals:
			if path.get_slice(":", 1) in node:
				_originals[path] = node.get(path.get_slice(":", 1))
			else:
				push_error('A HudLayout changes "%s", but that node has no such property.' % path)
	for path: String in _originals:
		var node := get_node_or_null(path.get_slice(":", 0))
		if node != null:
			node.set(path.get_slice(":", 1), changes.get(path, _originals[path]))


func _restyle() -> void:
	if not is_node_ready():
		return
	var sources: Array[Theme] = []
	for source: Theme in [_scene_theme, look]:
		if source != null and source not in sources:
			sources.append(source)
			if not source.changed.is_connected(_restyle):
				source.changed.connect(_restyle, CONNECT_DEFERRED)
	_last_theme = theme
	theme = HudTheme.blend(sources, _oversampling)
