extends WildsLesson
## Stands while a foe with forms is after the hero, and slows each form, until enough are countered.

@export var answers_needed := 2
@export_range(0.05, 1.0) var slow_speed := 0.3

var _teacher: EnemyBrain


func _ready() -> void:
	_wilds.arena.fighter_added.connect(_watch)
	for fighter: BattleFighter in _wilds.arena.get_fighters():
		_watch(fighter)
	set_physics_process(false)


func _physics_process(_delta: float) -> void:
	if not is_instance_valid(_teacher) or _teacher.get_state() != &"telegraph":
		_slow_for(null)


func is_due() -> bool:
	return _wilds.get_pursuers().any(
		func(foe: BattleFighter) -> bool: return not foe.get_brain().get_forms().is_empty()
	)


func _watch(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain != null and not brain.form_answered.is_connected(_on_answered):
		brain.telegraph_started.connect(_on_telegraph.bind(brain))
		brain.form_answered.connect(_on_answered)


func _on_telegraph(move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	if not is_finished() and brain.get_form(move):
		_slow_for(brain)


func _on_answered(_move: StringName, _by: BattleFighter, right: bool) -> void:
	if right and _teacher != null:
		_slow_for(null)
		if FormsPage.count_counters(_wilds.hero.book.get_forms()) >= answers_needed:
			finish()


func _slow_for(teacher: EnemyBrain) -> void:
	_teacher = teacher
	_wilds.arena.time_scale = 1.0 if teacher == null else slow_speed
	set_physics_process(teacher != null)
