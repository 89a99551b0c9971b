extends OverlayPart
## Damage and healing numbers, and the names of effects, floating up from where they happened.

const MOST_FLOATING := 32
const SECONDS := 0.9
const NAME_SECONDS := 1.3
## Where numbers start from a head, in pixels. They take turns, so a flurry stays readable.
const SLOTS: Array[Vector2] = [Vector2(44, 6), Vector2(-44, 6), Vector2(56, 34), Vector2(-56, 34)]

@export var font: Font
@export var dealt := Color(1.0, 0.98, 0.92)
@export var on_beat := Color(1.0, 0.78, 0.25)
@export var taken := Color(1.0, 0.33, 0.27)
@export var ticked := Color(1.0, 0.55, 0.55)
@export var healed := Color(0.55, 0.95, 0.45)
@export var effect_name := Color(0.84, 0.62, 1.0)
@export var answer := Color(0.7, 0.93, 1.0)

var floating: Array[Floater] = []

var _turn := 0


class Floater:
	var text: String
	var color: Color
	var size: int
	var at: Vector3
	var offset: Vector2
	var started: float
	var seconds := SECONDS


func begin() -> void:
	fight.arena.hit_resolved.connect(_on_hit_resolved)
	fight.effects.effect_started.connect(_on_effect_started)
	fight.effects.effect_ticked.connect(_on_effect_ticked)


func watch(fighter: BattleFighter) -> void:
	listen(fighter.healed, _on_healed, fighter)


func update() -> void:
	super()
	floating = floating.filter(
		func(floater: Floater) -> bool: return fight.now < floater.started + floater.seconds
	)


func paint() -> void:
	var taken_frames: Array[Rect2] = []
	for index in range(floating.size() - 1, -1, -1):
		var floater := floating[index]
		var life := maxf(fight.now - floater.started, 0.0) / floater.seconds
		var rise := Vector2.UP * 34.0 * ease(life, 0.4)
		if camera.is_position_behind(floater.at):
			continue
		taken_frames.append(_make_way(floater, rise, taken_frames))
		pin(floater.at, floater.offset + rise, 1.4 - 0.4 * smoothstep(0.0, 0.12, life))
		var fade := Color(1, 1, 1, 1.0 - smoothstep(0.75, 1.0, life))
		var centred := HORIZONTAL_ALIGNMENT_CENTER
		var corner := Vector2(-200, 0)
		var text := floater.text
		canvas.draw_string_outline(font, corner, text, centred, 400, floater.size, 7, INK * fade)
		canvas.draw_string(font, corner, text, centred, 400, floater.size, floater.color * fade)


## Lifts a floater clear of the newer ones, so that 58 beside 30 never reads as 580.
func _make_way(floater: Floater, rise: Vector2, newer: Array[Rect2]) -> Rect2:
	var foot := camera.unproject_position(floater.at) + floater.offset + rise
	var size := Vector2(floater.text.length() * 0.7 + 0.3, 0.95) * floater.size
	var frame := Rect2(foot - size * Vector2(0.5, 1.0), size)
	for other in newer:
		if frame.intersects(other):
			floater.offset.y -= frame.end.y - other.position.y
			frame.position.y = other.position.y - size.y
	return frame


func _on_hit_resolved(hit: BattleHit) -> void:
	if not FightShow.is_present(hit.target):
		return
	var target: BattleFighter = hit.target
	if hit.attacker != null and fight.player not in [hit.attacker, target]:
		return
	if hit.answer == &"parried":
		_add_word(target, tr("PARRY"), on_beat)
	elif hit.answer == &"dodged":
		_add_word(target, tr("DODGE"), answer)
	elif target == fight.player:
		_add_number(target, hit.damage, taken, 28)
	else:
		var size := 22 if hit.combo.is_empty() or hit.kind == &"splash" else 32
		_add_number(target, hit.damage, on_beat if hit.on_beat else dealt, size)


func _on_effect_started(
	effect: StringName, _attacker: BattleFighter, target: BattleFighter
) -> void:
	var title: String = fight.effects.get_effect(effect).name
	_add_word(target, tr(title).to_upper(), effect_name)


func _on_effect_ticked(_effect: StringName, target: BattleFighter, amount: float) -> void:
	_add_number(target, amount, ticked, 17)


func _on_healed(amount: float, fighter: BattleFighter) -> void:
	_add_number(fighter, amount, healed, 22, "+%d")


func _add_number(
	fighter: BattleFighter, amount: float, color: Color, size: int, format := "%d"
) -> void:
	if amount > 0.0:
		_turn += 1
		_add(fighter, format % maxi(roundi(amount), 1), color, size, SLOTS[_turn % SLOTS.size()])


func _add_word(fighter: BattleFighter, text: String, color: Color) -> void:
	_add(fighter, text, color, 25, Vector2(0, -36), NAME_SECONDS)


func _add(
	fighter: BattleFighter,
	text: String,
	color: Color,
	size: int,
	offset: Vector2,
	seconds := SECONDS
) -> void:
	if not fight.is_near(fighter):
		return
	var floater := Floater.new()
	floater.text = text
	floater.color = color
	floater.size = size
	floater.at = fight.head_of(fighter)
	floater.offset = offset
	floater.started = fight.get_time()
	floater.seconds = seconds
	floating.append(floater)
	if floating.size() > MOST_FLOATING:
		floating.pop_front()
