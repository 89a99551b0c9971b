class_name ThreatWatch
extends HudPart
## Keeps track of the fighter's foes for the other parts, without asking each one every frame.

signal telegraph_started(brain: EnemyBrain, move: StringName)
signal form_answered(brain: EnemyBrain, right: bool)
signal boss_found(brain: EnemyBrain)

const MARGIN := 1.5

## The foes that are more than common.
var _notable: Array = []


func _begin() -> void:
	_notable.clear()
	var arena := fighter.get_arena()
	if arena != null:
		listen(arena.restored, _on_restored)
		listen(arena.fighter_added, _on_fighter_added)
		for other: BattleFighter in arena.get_fighters():
			_on_fighter_added(other)


## Whether a brain, which may have been freed, is in the fighter's arena and not on its side.
func is_foe(brain: Variant) -> bool:
	if not is_instance_valid(brain) or not brain.is_inside_tree() or not is_instance_valid(fighter):
		return false
	var other: BattleFighter = brain.get_fighter()
	var arena := fighter.get_arena()
	if other == null or arena == null or other.get_arena() != arena or other.team == fighter.team:
		return false
	return arena.get_relation(fighter.team, other.team) != BattleArena.RELATION_ALLIED


## Whether the attack that the brain is telegraphing is meant for the fighter, or can reach it.
func threatens(brain: EnemyBrain) -> bool:
	if not is_foe(brain):
		return false
	var body := fighter.get_body()
	var area := brain.get_telegraph()
	if area.is_empty() or brain.get_current_target() == body:
		return not area.is_empty()
	return area.has("origin") and _covers(area, body.global_position - area.origin)


# Errs on the wide side, since the fighter may yet step into the area.
func _covers(area: Dictionary, offset: Variant) -> bool:
	var on_ground: Vector2 = offset if offset is Vector2 else Vector2(offset.x, offset.z)
	if area.shape == &"lane" and absf(on_ground.cross(area.direction)) > area.width * MARGIN:
		return false
	return on_ground.length() <= area.reach * MARGIN


# Deferred, since a fighter may join before its brain does. By id, since it may be gone by then.
func _on_fighter_added(other: BattleFighter) -> void:
	_meet.call_deferred(other.get_instance_id())


func _meet(id: int) -> void:
	var other := instance_from_id(id) as BattleFighter
	if other == null or not is_instance_valid(fighter) or other.get_brain() == null:
		return
	if other.team == fighter.team:
		return
	var brain := other.get_brain()
	if not brain.telegraph_started.is_connected(_on_telegraph):
		brain.telegraph_started.connect(_on_telegraph.bind(brain))
		brain.form_answered.connect(_on_answered.bind(brain))
	if brain.get_rarity() == &"boss":
		boss_found.emit(brain)
	if brain.get_rarity() != &"common" and brain not in _notable:
		_notable = _notable.filter(func(it: Variant) -> bool: return is_instance_valid(it))
		_notable.append(brain)
	_catch_up(brain)


func _on_restored() -> void:
	for brain: EnemyBrain in _notable.filter(is_foe):
		_catch_up(brain)


# A telegraph that is under way has already sent its signal.
func _catch_up(brain: EnemyBrain) -> void:
	var telegraph := brain.get_telegraph()
	if not telegraph.is_empty():
		_on_telegraph(telegraph.move, telegraph.seconds_left, brain)


func _on_telegraph(move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	# In a battle of hundreds, nearly every telegraph is one soldier's at another.
	if not is_instance_valid(fighter):
		return
	if brain.get_current_target() == fighter.get_body() or brain.get_rarity() != &"common":
		if is_foe(brain):
			telegraph_started.emit(brain, move)


func _on_answered(_move: StringName, by: BattleFighter, right: bool, brain: EnemyBrain) -> void:
	if by == fighter:
		form_answered.emit(brain, right)
