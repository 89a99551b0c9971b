@tool
extends FeedbackOverlay
## Each answer to a form, and after a wrong one a dial at the player that empties as they recover.

const LIGHT := Color(1.0, 0.97, 0.9)
const RADIUS := 17.0

@export var color := Color(0.85, 0.12, 0.08)

## The instance ids of those who are recovering.
var recovering: Array[int] = []

## For each brain's form, the defenders who have answered it wrongly. Both by instance id.
var _wrong: Dictionary[int, Dictionary] = {}


func begin() -> void:
	fight.arena.restored.connect(_on_restored)


func watch(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain:
		listen(brain.form_answered, _on_answered, brain)
		listen(brain.telegraph_started, _on_telegraph_started, brain)


func update(delta: float) -> void:
	super(delta)
	recovering.assign(recovering.filter(func(id: int) -> bool: return _left_of(id) > 0.0))


func paint() -> void:
	for id in recovering:
		var left := _left_of(id)
		if (
			left > 0.0
			and pin(fight.head_of(instance_from_id(id) as BattleFighter), Vector2(0, -26))
		):
			canvas.draw_circle(Vector2.ZERO, RADIUS + 4.0, INK, true, -1.0, true)
			canvas.draw_circle(Vector2.ZERO, RADIUS - 4.0, color, true, -1.0, true)
			canvas.draw_line(Vector2(-8, 0), Vector2(8, 0), LIGHT, 5.0)
			canvas.draw_arc(
				Vector2.ZERO, RADIUS, TAU * (0.75 - left), TAU * 0.75, 32, LIGHT, 4.0, true
			)


func _left_of(id: int) -> float:
	var defender := instance_from_id(id) as BattleFighter
	var recovery := defender.get_recovery() if FightFeedback.is_present(defender) else {}
	return recovery.seconds_left / recovery.seconds if recovery else 0.0


func _on_restored() -> void:
	_wrong.clear()


func _on_telegraph_started(_move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	_wrong.erase(brain.get_instance_id())


func _on_answered(
	_move: StringName, defender: BattleFighter, is_right: bool, brain: EnemyBrain
) -> void:
	if not fight.shows(defender) or not FightFeedback.is_present(brain):
		return
	var id := defender.get_instance_id()
	var wrong: Dictionary = _wrong.get_or_add(brain.get_instance_id(), {})
	var event := &"wrong_answer"
	if is_right:
		# Only a right first answer leaves the enemy open.
		event = &"blocked" if wrong.has(id) else &"right_answer"
	else:
		wrong[id] = true
		if id not in recovering:
			recovering.append(id)
	var moment := FeedbackMoment.new(brain.get_fighter(), fight.chest_of(defender))
	moment.other = defender
	fight.give(fight.cues.event(event), moment)
