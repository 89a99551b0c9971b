@tool
class_name FightHud
extends CanvasLayer
## Everything on screen during a fight. Set `fighter`; it may have a 2D or a 3D body.
##
## This folder refers to nothing outside itself. Prompts come from the actions in [HudKeys], if any.

## Whose HUD it is. It may enter the tree later, and move from arena to arena.
@export var fighter: BattleFighter:
	set(value):
		fighter = value
		update_configuration_warnings()
		if _is_running():
			_watch()
## When off, nothing pulses or pops.
@export var flashes := true:
	set(value):
		flashes = value
		_configure()
## Stats to show under health: any of the data's, `stamina` or `mana`. Pools that the fighter has a
## use for show anyway.
@export var shown_stats: Array[StringName] = []:
	set(value):
		shown_stats = value
		_configure()
## Styles to show in the strip. One that has an input action, or has been in hand, shows anyway.
@export var shown_styles: Array[StringName] = []:
	set(value):
		shown_styles = value
		_configure()
## The player's own actions and device. Unset: the usual actions, on the device last used.
@export var controls: HudControls:
	set(value):
		controls = value
		if _is_running() and is_inside_tree():
			get_tree().call_group(InputPrompts.GROUP, &"refresh")
## When the touch controls show. Auto is from the first touch until a key, a click or a pad.
@export var touch_controls := TouchControls.Mode.AUTO:
	set(value):
		touch_controls = value
		_configure()

@export_group("Look")
## A factor on the size that suits the screen. It stops growing where the layout would not fit.
@export_range(0.5, 2.0, 0.05) var hud_scale := 1.0:
	set(value):
		if value > 0.0:
			hud_scale = value
			_configure()
		else:
			push_error("FightHud.hud_scale must be over 0, and is %s." % value)
## The part of the viewport that it fills, in shares: (0.5, 0, 0.5, 1) is the right half.
@export var region := Rect2(0, 0, 1, 1):
	set(value):
		region = value
		update_configuration_warnings()
		_configure()
## Laid over `theme.tres`, so it needs only what you change.
@export var theme: Theme:
	set(value):
		theme = value
		_configure()

var _parts: Array[HudPart] = []
## The fighter's arena, tracker and book when the parts last turned to it.
var _watched := []

@onready var _touch := get_node_or_null(^"Touch") as TouchControls


func _ready() -> void:
	set_process(_is_running())
	if not _is_running():
		return
	for control: Node in find_children("*", "Control"):
		if control is HudPart:
			_parts.append(control)
	if not _has_room():
		push_error("FightHud.region must lie within (0, 0, 1, 1), and is %s." % region)
	if _touch != null:
		_touch.enabled = false
		_touch.shown_changed.connect(_make_room)
	_configure()
	# Deferred, so that the fighter may come after the HUD in the scene.
	_watch.call_deferred()


func _process(_delta: float) -> void:
	if _get_surroundings() != _watched:
		_watch()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if fighter == null and owner != null:
		warnings.append("Set Fighter to the player's BattleFighter, here or from a script.")
	if not _has_room():
		warnings.append("Region is in shares of the viewport, and must lie within (0, 0, 1, 1).")
	return warnings


func _is_running() -> bool:
	return is_node_ready() and not Engine.is_editor_hint()


func _has_room() -> bool:
	return region.has_area() and Rect2(0, 0, 1, 1).grow(0.001).encloses(region)


func _configure() -> void:
	if not _is_running():
		return
	for part: Variant in _parts:
		if is_instance_valid(part):
			part.flashes = flashes
			part.shown_stats = shown_stats
			part.shown_styles = shown_styles
	for frame: HudFrame in [$Screen as HudFrame, _touch]:
		if frame != null:
			frame.zoom = hud_scale
			frame.region = region if _has_room() else Rect2(0, 0, 1, 1)
			frame.look = theme
	if _touch != null:
		_touch.mode = touch_controls


func _make_room() -> void:
	if $Screen is HudFrame:
		$Screen.has_touch_controls = _touch.is_shown


func _get_surroundings() -> Array:
	if (
		not is_instance_valid(fighter)
		or not fighter.is_inside_tree()
		or not fighter.is_node_ready()
	):
		return []
	var tracker := HudPart.tracker_of(fighter)
	return [fighter.get_arena(), tracker, null if tracker == null else tracker.get_book()]


func _watch() -> void:
	_watched = _get_surroundings()
	$Screen.visible = not _watched.is_empty()
	if _touch != null:
		_touch.enabled = $Screen.visible
	for part: Variant in _parts:
		if is_instance_valid(part):
			part.watch(null if _watched.is_empty() else fighter)
