@tool
extends FeedbackOverlay
## Each answer to a form, and after a wrong one a dial at the player that empties as they recover.

const LIGHT := Color(1.0, 0.97, 0.9)
const RADIUS := 17.0

## Keep this the same as `wrong_answer_recovery` in your data's tuning.
@export_range(0.0, 2.0, 0.01, "suffix:s") var recovery_seconds := 0.4
@export var color := Color(0.85, 0.12, 0.08)

## By the defender's instance id: when its recovery began and when it ends, in the feedback's time.
var recoveries: Dictionary[int, PackedFloat64Array] = {}

## For each brain's form, how often each defender has answered it wrongly. Both by instance id.
var _wrong: Dictionary[int, Dictionary] = {}
## When each defender last answered rightly. A press that is right for any form costs nothing.
var _right_at: Dictionary[int, float] = {}


func begin() -> void:
	fight.arena.restored.connect(_on_restored)


func watch(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain:
		listen(brain.form_answered, _on_answered, brain)
		listen(brain.telegraph_started, _on_telegraph_started, brain)


func update(delta: float) -> void:
	super(delta)
	for id: int in recoveries.keys():
		if fight.get_time() >= recoveries[id][1]:
			recoveries.erase(id)


func paint() -> void:
	for id in recoveries:
		var defender := instance_from_id(id) as BattleFighter
		if FightFeedback.is_present(defender) and pin(fight.head_of(defender), Vector2(0, -26)):
			var left := inverse_lerp(recoveries[id][1], recoveries[id][0], fight.get_time())
			canvas.draw_circle(Vector2.ZERO, RADIUS + 4.0, INK, true, -1.0, true)
			canvas.draw_circle(Vector2.ZERO, RADIUS - 4.0, color, true, -1.0, true)
			canvas.draw_line(Vector2(-8, 0), Vector2(8, 0), LIGHT, 5.0)
			canvas.draw_arc(
				Vector2.ZERO, RADIUS, TAU * (0.75 - left), TAU * 0.75, 32, LIGHT, 4.0, true
			)


func _on_restored() -> void:
	recoveries.clear()
	_wrong.clear()


func _on_telegraph_started(_move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	_wrong.erase(brain.get_instance_id())


func _on_answered(
	_move: StringName, defender: BattleFighter, is_right: bool, brain: EnemyBrain
) -> void:
	if not fight.shows(defender) or not FightFeedback.is_present(brain):
		return
	var id := defender.get_instance_id()
	var time := fight.get_time()
	var wrong: Dictionary = _wrong.get_or_add(brain.get_instance_id(), {})
	var event := &"wrong_answer"
	if is_right:
		# Only a right first answer leaves the enemy open.
		event = &"blocked" if wrong.has(id) else &"right_answer"
		_right_at[id] = time
		recoveries.erase(id)
	else:
		wrong[id] = wrong.get(id, 0) + 1
		if brain.get_current_target() == defender.get_body() and _right_at.get(id, -1.0) != time:
			recoveries[id] = PackedFloat64Array([time, time + recovery_seconds * wrong[id]])
	var moment := FeedbackMoment.new(brain.get_fighter(), fight.chest_of(defender))
	moment.other = defender
	fight.give(fight.cues.event(event), moment)
