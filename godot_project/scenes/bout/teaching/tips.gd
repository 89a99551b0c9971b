class_name Tips
extends Node
## Shows one tip at a time, among them how to read each kind of enemy when it first enters.

@export var card: PromptCard
@export var seconds := 9.0
## Archetypes that need no introduction in this bout.
@export var known: Array[StringName] = []

var _met: Array[StringName] = []
var _queue: Array[PackedStringArray] = []
var _seconds_left := 0.0


func _process(delta: float) -> void:
	if _seconds_left > 0.0:
		# A tip gives way sooner when the next is waiting.
		_seconds_left -= delta * (2.0 if _queue else 1.0)
		if _seconds_left <= 0.0:
			card.dismiss()
	elif _queue:
		var tip: PackedStringArray = _queue.pop_front()
		card.present(tip[0], tip[1])
		_seconds_left = seconds


## The card translates the texts.
func tell(heading: String, advice: String) -> void:
	_queue.append(PackedStringArray([heading, advice]))


func introduce(enemy: Enemy) -> void:
	var kind := enemy.brain.archetype
	if kind not in _met and kind not in known:
		_met.append(kind)
		tell(enemy.brain.get_archetype_name(), enemy.tip)
