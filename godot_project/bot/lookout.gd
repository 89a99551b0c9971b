class_name BotLookout
extends RefCounted
## Reads telegraphs and projectiles, as late and as roughly as its skill says.

## Room left around the bot's body, in metres.
const MARGIN := 0.35
## A longer lane is a shot or a rush, which takes time to arrive.
const LONG_LANE := 6.0
const RUSH_SPEED := 12.0
const SIGHT := 24.0

## Whether it answers a form again after a wrong answer.
var tries_again := true

var _me: BattleFighter
var _skill: BotSkill
var _arena: BattleArena
## A metre, in the body's units.
var _metre := 1.0
## The attacks that are going on, by their brain's instance id.
var _attacks: Dictionary[int, BotSighting] = {}
## The projectiles in the air, by id. A telegraph has announced each, so they take no reaction.
var _shots: Dictionary[int, BotSighting] = {}


static func flat(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.z)


static func spot_of(fighter: BattleFighter) -> Vector2:
	return flat(fighter.get_body().global_position)


func _init(me: BattleFighter, skill := BotSkill.new()) -> void:
	_me = me
	_skill = skill
	_arena = me.get_arena()
	_metre = _arena.pixels_per_meter if me.get_body() is Node2D else 1.0
	_arena.fighter_added.connect(_watch)
	for fighter: BattleFighter in _arena.get_fighters():
		_watch(fighter)


## The soonest first.
func get_dangers() -> Array[Danger]:
	var dangers: Array[Danger] = []
	for id: int in _attacks.keys():
		var brain := instance_from_id(id) as EnemyBrain
		var area := {} if brain == null else brain.get_fighter().get_attack_area()
		if area.is_empty() or area.phase == &"recovery":
			_attacks.erase(id)
		elif _arena.get_time() >= _attacks[id].noticed_at and not _attacks[id].is_answered:
			dangers.append(_blur(_read_attack(brain, area), _attacks[id]))
	var shots: Dictionary[int, BotSighting] = {}
	for projectile: Dictionary in _arena.get_projectiles():
		if projectile.team != _me.team:
			var id: int = projectile.id
			shots[id] = _shots[id] if _shots.has(id) else _sight()
			dangers.append(_blur(_read_projectile(projectile), shots[id]))
	_shots = shots
	dangers = dangers.filter(func(danger: Danger) -> bool: return danger != null)
	dangers.sort_custom(func(a: Danger, b: Danger) -> bool: return a.seconds < b.seconds)
	return dangers


func _sight() -> BotSighting:
	return BotSighting.new(_skill, _arena.get_time())


func _blur(danger: Danger, sighting: BotSighting) -> Danger:
	if danger == null or (sighting.slips and not danger.form and not danger.lingers):
		return null
	danger.seconds += sighting.error
	danger.is_read = _arena.get_time() >= sighting.read_at
	danger.is_misread = sighting.slips
	return danger


func _in_metres(vector: Variant) -> Vector2:
	return vector / _metre if vector is Vector2 else flat(vector)


func _spot(fighter: BattleFighter) -> Vector2:
	return _in_metres(fighter.get_body().global_position)


func _watch(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain != null and fighter.team != _me.team:
		brain.telegraph_started.connect(_on_telegraph.bind(brain).unbind(2))
		brain.form_answered.connect(_on_answered.bind(brain))


func _on_telegraph(brain: EnemyBrain) -> void:
	_attacks.erase(brain.get_instance_id())
	if _spot(brain.get_fighter()).distance_to(_spot(_me)) < SIGHT:
		_attacks[brain.get_instance_id()] = _sight()


func _on_answered(_move: StringName, by: BattleFighter, right: bool, brain: EnemyBrain) -> void:
	if by == _me:
		# The card says so when an answer is wrong, which takes another look.
		var sighting := _sight()
		sighting.is_answered = right or not tries_again
		_attacks[brain.get_instance_id()] = sighting


func _read_attack(brain: EnemyBrain, area: Dictionary) -> Danger:
	var foe := brain.get_fighter()
	var move: StringName = foe.get_timeline().move
	var danger := Danger.new()
	danger.form = brain.get_form(move)
	var is_my_form := danger.form and brain.get_current_target() == _me.get_body()
	if not _covers(area) and not is_my_form:
		return null
	danger.source = _spot(foe) - _spot(_me)
	danger.sweeps_through = area.shape == &"circle" or area.reach / _metre > LONG_LANE
	danger.way_out = _way_out(_in_metres(area.origin), area.direction, area.shape == &"lane")
	var gap := danger.source.length() - foe.radius - _me.radius
	if area.phase == &"windup":
		danger.seconds = brain.get_telegraph().seconds_left
		if area.shape == &"lane" and area.reach / _metre > LONG_LANE and not danger.form:
			danger.seconds += maxf(gap - 2.0, 0.0) / RUSH_SPEED
		var is_thrown := _in_metres(area.origin).distance_to(_spot(foe)) > foe.radius
		danger.lingers = area.shape == &"circle" and is_thrown and danger.form.is_empty()
	elif danger.form:
		return null
	elif _in_metres(foe.get_velocity()).length() > RUSH_SPEED / 2.0:
		danger.seconds = maxf(gap - 1.0, 0.0) / _in_metres(foe.get_velocity()).length()
	return danger


func _read_projectile(projectile: Dictionary) -> Danger:
	var offset := _spot(_me) - _in_metres(projectile.position)
	if _arena.view == BattleArena.VIEW_SIDE_ON:
		offset.y -= _me.body_height / 2.0
	var velocity := _in_metres(projectile.velocity)
	var reach: float = projectile.radius / _metre + _me.radius
	var danger := Danger.new()
	danger.source = -offset
	danger.lingers = velocity.is_zero_approx()
	danger.way_out = _way_out(_in_metres(projectile.position), velocity, not danger.lingers)
	if danger.lingers:
		return danger if offset.length() < reach + MARGIN * 2.0 else null
	var way := velocity.normalized()
	danger.seconds = maxf(offset.dot(way) - reach, 0.0) / velocity.length()
	return danger if offset.dot(way) > 0.0 and absf(offset.cross(way)) < reach + MARGIN else null


func _covers(area: Dictionary) -> bool:
	var offset := _spot(_me) - _in_metres(area.origin)
	var room := _me.radius + MARGIN
	if offset.length() > area.reach / _metre + room:
		return false
	if area.shape == &"lane":
		var aside := absf(offset.cross(area.direction))
		return offset.dot(area.direction) > -room and aside < area.width / _metre / 2.0 + room
	var spread := deg_to_rad(area.degrees) / 2.0 + atan2(room, offset.length())
	return area.shape == &"circle" or absf(offset.angle_to(area.direction)) < spread


func _way_out(origin: Vector2, direction: Vector2, sideways: bool) -> Vector2:
	var offset := _spot(_me) - origin
	if sideways:
		var side := direction.orthogonal().normalized()
		return side if side.dot(offset) >= 0.0 else -side
	return offset.normalized() if offset.length() > MARGIN else _me.facing.orthogonal()
