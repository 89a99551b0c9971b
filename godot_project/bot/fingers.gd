class_name BotFingers
extends RefCounted
## The presses that a bot's skill paces: mashing, and the two keys that answer a form.

var _me: BattleFighter
var _gamepad: BotGamepad
var _skill: BotSkill
var _free_at := 0.0


func _init(me: BattleFighter, gamepad: BotGamepad, skill: BotSkill) -> void:
	_me = me
	_gamepad = gamepad
	_skill = skill


func mash() -> void:
	_tap(&"attack_light")


## Takes up a style by its action, and then presses guard afresh.
func answer(danger: Danger, style: StringName, action: StringName) -> void:
	_gamepad.tilt(Vector2.ZERO)
	_gamepad.release(&"guard")
	if danger.is_read:
		_tap(&"guard" if _me.style == style else action)


func _tap(action: StringName) -> void:
	var now := _me.get_arena().get_time()
	if now >= _free_at:
		_free_at = now + _skill.blur(_skill.key_gap)
		_gamepad.tap(action)
