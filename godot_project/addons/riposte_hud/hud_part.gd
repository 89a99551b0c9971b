class_name HudPart
extends Control
## A piece of the HUD that shows something about one fighter. Any Control can be one.

var fighter: BattleFighter
## Null for a fighter that makes no combos.
var tracker: ComboTracker
var book: ComboBook
## When off, nothing pulses or pops.
var flashes := true
## The stats that the HUD was asked to show, besides the pools.
var shown_stats: Array[StringName] = []
## The styles that the HUD was asked to show, besides those that the player can be seen to have.
var shown_styles: Array[StringName] = []

var _links: Array[Array] = []
var _fades: Dictionary[CanvasItem, Tween] = {}


static func tracker_of(target: BattleFighter) -> ComboTracker:
	if target.tracker != null:
		return target.tracker
	for sibling: Node in target.get_parent().get_children():
		if sibling is ComboTracker:
			return sibling
	return null


func _process(delta: float) -> void:
	if is_instance_valid(fighter) and fighter.is_inside_tree():
		_update(delta)


## Turns to another fighter, or to none.
func watch(target: BattleFighter) -> void:
	for link: Array in _links:
		if is_instance_id_valid(link[0].get_object_id()) and link[0].is_connected(link[1]):
			link[0].disconnect(link[1])
	_links.clear()
	fighter = target
	tracker = null if target == null else tracker_of(target)
	book = null if tracker == null else tracker.get_book()
	if target != null:
		_begin()


## Connects a signal for as long as this fighter is watched.
func listen(event: Signal, handler: Callable) -> void:
	event.connect(handler)
	_links.append([event, handler])


## Calls the handler when the fighter may have changed with no signal of its own: a snapshot was
## restored, or its book was loaded or given other data.
func listen_for_jumps(handler: Callable) -> void:
	if fighter.get_arena() != null:
		listen(fighter.get_arena().restored, handler)
	if book != null:
		listen(book.progress_changed, handler)


func palette(color: StringName) -> Color:
	return get_theme_color(color, &"Palette")


## Shows the text, and fades it out after a while.
func announce(label: Label, text: String, color: StringName, seconds: float) -> void:
	if _fades.has(label):
		_fades[label].kill()
	label.text = text
	label.modulate = palette(color)
	_fades[label] = create_tween()
	_fades[label].tween_property(label, ^"modulate:a", 0.0, 0.2).set_delay(seconds)
	_fades[label].tween_callback(label.set_text.bind(""))


## Swells the control for a moment, from its right edge.
func pop(control: Control) -> void:
	if flashes:
		control.pivot_offset = control.size * Vector2(1.0, 0.5)
		create_tween().tween_property(control, ^"scale", Vector2.ONE, 0.14).from(Vector2.ONE * 1.25)


# Override: called once for each fighter watched.
func _begin() -> void:
	pass


# Override: called every frame while there is a fighter.
func _update(_delta: float) -> void:
	pass
