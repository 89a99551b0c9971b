class_name Bot
extends Node
## Plays the player's part by gamepad events alone, from what the public API shows of the fight.

enum Policy {
	## Rolls, parries, and answers each form with its counter.
	READS,
	## Attacks, whatever is coming.
	IGNORES,
	## Reads plain attacks, but answers forms in a wrong style.
	WRONG,
	## Walks up to the nearest foe and presses light attack, and nothing else.
	MASHER,
	## Reads, with a practised person's delays and noise. BotSkill has the figures.
	IMPRECISE,
	## Reads slowly and roughly, and is sometimes wrong.
	BEGINNER,
}

## Those that look at nothing that is coming.
const BLIND: Array[Policy] = [Policy.IGNORES, Policy.MASHER]
## Those that know a boss too well to swing when he may strike back.
const PATIENT: Array[Policy] = [Policy.READS, Policy.WRONG]
## They swing for so long into his rest.
const SAFE_REST_SECONDS := 0.3
const RANGED: Array[StringName] = [&"magic", &"archery"]
## Metres to a foe's skin from which it attacks.
const MELEE_RANGE := 1.6
const SHOOTING_RANGE := 6.0
## A string goes on against a foe who has been knocked this much farther.
const FOLLOW_THROUGH := 0.9
## It starts no attack with a blow due sooner than this.
const CAUTION_SECONDS := 0.6
const DEFEND_SECONDS := 0.12
const ROLL_STAMINA := 15.0
## It turns from its quarry to cut down a foe who stands this close.
const IN_THE_WAY := 2.0
const DETOUR_SECONDS := 0.6
## Metres from a corner of its path at which it makes for the next.
const AT_CORNER := 0.5

var policy := Policy.READS:
	set(value):
		policy = value
		_skill.become(value)
		_lookout.tries_again = value != Policy.WRONG
## The style that it fights in, and goes back to after a form.
var style := &"sword"
var uses_specials := true
## Returns the BattleFighters that it goes after. With none, it takes the nearest foe.
var quarry := func() -> Array: return []
var strings: BotStrings

var _player: Player
var _me: BattleFighter
var _gamepad := BotGamepad.new()
var _skill: BotSkill
var _lookout: BotLookout
var _fingers: BotFingers
var _way_out := Vector2.ZERO
var _last_spot := Vector2.ZERO
var _stuck_for := 0.0
var _detour_left := 0.0
var _safe_until := 0.0


func _init(player: Player, plays_as := Policy.READS) -> void:
	_player = player
	_me = player.fighter
	_skill = BotSkill.new(_me.get_arena().random_seed)
	_lookout = BotLookout.new(_me, _skill)
	_fingers = BotFingers.new(_me, _gamepad, _skill)
	strings = BotStrings.new(player, _gamepad, _skill)
	policy = plays_as
	process_physics_priority = player.process_physics_priority - 1


func _exit_tree() -> void:
	_gamepad.let_go()


func _physics_process(delta: float) -> void:
	var dangers: Array[Danger] = []
	if policy not in BLIND:
		dangers = _lookout.get_dangers()
	if dangers.is_empty() or not dangers[0].lingers:
		_way_out = Vector2.ZERO
	var form := dangers.find_custom(func(danger: Danger) -> bool: return not danger.form.is_empty())
	if not _me.is_alive():
		_gamepad.let_go()
	elif form >= 0 and (form == 0 or dangers[0].seconds > DEFEND_SECONDS or dangers[0].lingers):
		_answer(dangers[form])
	elif dangers and (dangers[0].lingers or dangers[0].seconds < CAUTION_SECONDS):
		_defend(dangers)
	else:
		_gamepad.release(&"guard")
		_take_up(style)
		_attack(delta)


## Lets go of the gamepad until its physics processing is turned on again.
func rest() -> void:
	set_physics_process(false)
	_gamepad.let_go()


func _answer(danger: Danger) -> void:
	var chosen: StringName = danger.form.counter
	if policy == Policy.WRONG or danger.is_misread:
		chosen = danger.form.lineage if chosen == style else style
	strings.forget()
	_fingers.answer(danger, chosen, HudKeys.style_action(chosen))


func _defend(dangers: Array[Danger]) -> void:
	var danger := dangers[0]
	var is_due := danger.seconds <= DEFEND_SECONDS
	var is_swinging := _me.get_state() == &"attack"
	if danger.lingers:
		_gamepad.release(&"guard")
		_gamepad.tilt(_way_out_of_all(dangers))
	elif (danger.sweeps_through or is_swinging) and _me.stamina >= ROLL_STAMINA:
		_gamepad.tilt(danger.way_out if is_due else Vector2.ZERO)
		if is_due and _me.get_state() != &"dodge":
			strings.forget()
			_gamepad.tap(&"dodge")
	else:
		_face(danger.source)
		if is_due:
			strings.forget()
			_gamepad.hold(&"guard")
		elif danger.seconds > DEFEND_SECONDS * 2.0:
			_gamepad.release(&"guard")


# Where two fires overlap, the way out of one leads into the other.
func _way_out_of_all(dangers: Array[Danger]) -> Vector2:
	var way := Vector2.ZERO
	for danger: Danger in dangers:
		way += danger.way_out if danger.lingers else Vector2.ZERO
	way = way.normalized() if way.length() > 0.3 else dangers[0].way_out.orthogonal()
	# To turn back at every step would be to stand in both.
	if way.dot(_way_out) >= 0.0:
		_way_out = way
	return _way_out


func _attack(delta: float) -> void:
	var foe := _pick_foe()
	if foe == null:
		_gamepad.tilt(Vector2.ZERO)
		return
	var offset := _offset_to(foe)
	var is_free := _me.get_state() in [&"idle", &"run"]
	var reach := SHOOTING_RANGE if style in RANGED else MELEE_RANGE
	if offset.length() - foe.radius > reach + (0.0 if is_free else FOLLOW_THROUGH):
		_walk(_way_to(foe), delta)
		return
	if not _face(offset) and is_free:
		return
	if policy == Policy.MASHER:
		_fingers.mash()
		return
	if policy in PATIENT and not _is_open(foe.get_brain()):
		return
	if uses_specials and is_free and _me.special_points >= _me.max_special_points:
		_gamepad.tap(_player.input.special_actions[0])
	strings.carry_on()


func _is_open(brain: EnemyBrain) -> bool:
	if brain == null or brain.get_rarity() != &"boss" or not brain.attacks_by_itself:
		return true
	var now := _me.get_arena().get_time()
	if brain.get_state() != &"rest":
		_safe_until = now + SAFE_REST_SECONDS
		return brain.get_state() == &"stagger"
	return now < _safe_until


func _pick_foe() -> BattleFighter:
	var nearest := _me.get_nearest_foe()
	var chosen: BattleFighter = null
	for foe: BattleFighter in quarry.call():
		if chosen == null or _offset_to(foe).length() < _offset_to(chosen).length():
			chosen = foe
	if chosen == null or nearest == null or policy == Policy.MASHER:
		return nearest if nearest != null else chosen
	var is_far := _offset_to(chosen).length() - chosen.radius > IN_THE_WAY
	var is_met := (
		nearest.get_brain().get_current_target() == _player and nearest.get_brain().has_turn()
	)
	return nearest if is_far and is_met and _offset_to(nearest).length() < IN_THE_WAY else chosen


# By the place's navigation mesh, if it has one.
func _way_to(foe: BattleFighter) -> Vector2:
	var map := _player.get_world_3d().navigation_map
	if NavigationServer3D.map_get_iteration_id(map) > 0:
		var goal: Vector3 = foe.get_body().global_position
		for corner in NavigationServer3D.map_get_path(map, _player.global_position, goal, true):
			var offset := Vector2(corner.x, corner.z) - BotLookout.spot_of(_me)
			if offset.length() > AT_CORNER:
				return offset.normalized()
	return _offset_to(foe).normalized()


# Steps sideways for a moment when something is in the way.
func _walk(way: Vector2, delta: float) -> void:
	var spot := BotLookout.spot_of(_me)
	var is_stuck := _me.get_state() == &"run" and (spot - _last_spot).dot(way) < delta
	_last_spot = spot
	_stuck_for = _stuck_for + delta if is_stuck and _detour_left <= 0.0 else 0.0
	_detour_left = DETOUR_SECONDS if _stuck_for > DETOUR_SECONDS / 2.0 else _detour_left - delta
	_gamepad.tilt(way.orthogonal() if _detour_left > 0.0 else way)


# Turns on the spot, as near as a stick can. Returns whether it faces that way already.
func _face(offset: Vector2) -> bool:
	var is_facing := absf(_me.facing.angle_to(offset)) < PI / 6.0
	_gamepad.tilt(Vector2.ZERO if is_facing else offset.normalized() * 0.5)
	return is_facing


func _take_up(wanted: StringName) -> void:
	if _me.style != wanted:
		strings.forget()
		_gamepad.tap(HudKeys.style_action(wanted))


func _offset_to(other: BattleFighter) -> Vector2:
	return BotLookout.spot_of(other) - BotLookout.spot_of(_me)
