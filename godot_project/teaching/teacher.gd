class_name Teacher
extends Node
## Shows the first Teaching in the scene that is due and not finished, one at a time.

const LOOK_SECONDS := 0.1

@export var card: PromptCard

var current: Teaching

var _until_look := 0.0
var _since_change := 0.0


func _ready() -> void:
	Prompts.device_changed.connect(_on_device_changed)


func _physics_process(delta: float) -> void:
	_since_change += delta
	if current != null:
		current.shown_for += delta
		if current.patience > 0.0 and current.shown_for > current.patience:
			_on_patience_over()
	_until_look -= delta
	if _until_look <= 0.0:
		_until_look += LOOK_SECONDS
		_look()


func _look() -> void:
	if current == null or current.is_finished() or _since_change > _get_reading_seconds():
		_turn_to(_find_due())


func _find_due() -> Teaching:
	for teaching: Teaching in get_tree().get_nodes_in_group(Teaching.GROUP):
		if not teaching.is_finished() and _is_due(teaching):
			return teaching
	return null


func _turn_to(next: Teaching) -> void:
	if next == current:
		return
	current = next
	_since_change = 0.0
	if next == null:
		card.dismiss()
	else:
		_present()


func _present() -> void:
	card.present(current.heading, current.get_advice(), current.actions)


# Key caps follow the device by themselves.
func _on_device_changed() -> void:
	if current != null and (current.gamepad_advice or current.touch_advice):
		_present()


# Override.
func _on_patience_over() -> void:
	current.finish()


# Override.
func _is_due(_teaching: Teaching) -> bool:
	return true


# Override: an unfinished card is not replaced sooner than this.
func _get_reading_seconds() -> float:
	return INF
