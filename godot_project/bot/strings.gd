class_name BotStrings
extends RefCounted
## Makes the combos of the style in hand, one after another, aiming each key at the beat.

## How far into the beat a key is pressed, in seconds. A noisier hand aims further in.
const INTO_BEAT := 0.02
const ATTACK_KEYS: Array[int] = [ComboTracker.LIGHT_KEY, ComboTracker.HEAVY_KEY]
## Stamina kept back for a roll.
const RESERVE := 32.0

## When set, the only combo that it makes.
var favourite: StringName

var _player: Player
var _gamepad: BotGamepad
var _skill: BotSkill
var _into_beat := INTO_BEAT
var _keys: Array = []
var _actions: Dictionary[int, StringName] = {}
var _turn := 0
# A buffered press has yet to start, and until it does the beat is still the previous move's.
var _is_pending := false


func _init(player: Player, gamepad: BotGamepad, skill: BotSkill) -> void:
	_skill = skill
	_player = player
	_gamepad = gamepad
	for key: Dictionary in player.book.get_keys():
		_actions[key.key] = key.action
	player.fighter.move_started.connect(_on_move_started)
	player.tracker.finisher_started.connect(forget.unbind(1))


func forget() -> void:
	_keys.clear()


## Presses the next key if its moment has come.
func carry_on() -> void:
	var fighter := _player.fighter
	var is_free := fighter.get_state() in [&"idle", &"run", &"parry"]
	var beat := fighter.get_beat()
	var on_beat: bool = beat and beat.opens_in <= -_into_beat and beat.closes_in >= 0.0
	if not is_free and (_is_pending or not on_beat):
		return
	if _keys.is_empty() or _player.tracker.get_length() == 0:
		_keys = _choose()
	if _keys[0] == ComboTracker.HEAVY_KEY and fighter.stamina < RESERVE:
		forget()
		return
	_is_pending = true
	_into_beat = _skill.blur(INTO_BEAT + _skill.noise)
	_gamepad.tap(_actions[_keys.pop_front()])


func _choose() -> Array:
	var book := _player.book
	var ids := [favourite] if favourite else Array(book.get_combo_ids(book.style))
	var strings := ids.filter(book.knows).map(_keys_of).filter(_is_all_attacks)
	_turn += 1
	return strings[_turn % strings.size()] if strings else [ComboTracker.LIGHT_KEY]


func _keys_of(id: StringName) -> Array:
	var steps := Array(_player.book.get_combo(id).steps)
	return steps.map(func(step: Dictionary) -> int: return step.key)


func _is_all_attacks(keys: Array) -> bool:
	return keys.all(func(key: int) -> bool: return key in ATTACK_KEYS)


func _on_move_started(_move: StringName) -> void:
	_is_pending = false
