@tool
class_name FeedbackPart
extends Node
## One job of a [FightFeedback]. Delete a part to lose that, or extend this to add your own.

var fight: FightFeedback

## What `watch` connected, by the fighter's instance id.
var _heard: Dictionary[int, Array] = {}
var _attending := 0


func _enter_tree() -> void:
	_join.call_deferred()


func _exit_tree() -> void:
	if is_instance_valid(fight):
		fight.remove_part(self)


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is FightFeedback else ["Make it a child of a FightFeedback."]


## Called once, when `fight` is set.
func begin() -> void:
	pass


## Called for every fighter that joins the arena, of whom there may be thousands.
func meet(_fighter: BattleFighter) -> void:
	pass


## Called when a fighter comes near enough to matter. What is connected here with `listen` is
## disconnected when it no longer does.
func watch(_fighter: BattleFighter) -> void:
	pass


## Called every drawn frame.
func update(_delta: float) -> void:
	pass


## Connects a signal, once, to a method that takes `subject` last.
func listen(event: Signal, method: Callable, subject: Node) -> void:
	var bound := method.bind(subject)
	if not event.is_connected(bound):
		event.connect(bound)
		if _attending != 0:
			_heard.get_or_add(_attending, []).append([event, bound])


func attend_to(fighter: BattleFighter) -> void:
	_attending = fighter.get_instance_id()
	watch(fighter)
	_attending = 0


func let_go(id: int) -> void:
	for pair: Array in _heard.get(id, []):
		var event: Signal = pair[0]
		if is_instance_id_valid(event.get_object_id()):
			event.disconnect(pair[1])
	_heard.erase(id)


## For a part that is added to a feedback at work, or that comes back into the tree.
func _join() -> void:
	var parent := get_parent() as FightFeedback
	if is_inside_tree() and parent and parent.pool:
		parent.add_part(self)
