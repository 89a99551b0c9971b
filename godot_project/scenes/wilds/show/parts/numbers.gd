extends WildsShowPart
## Numbers, words and the icons of artifacts at work, floating up from where they happened.

const MOST_FLOATING := 24
const SECONDS := 0.85
## Where numbers start from a head. They take turns, so that a flurry stays readable.
const SLOTS: Array[Vector2] = [Vector2(15, 2), Vector2(-15, 2), Vector2(19, 12), Vector2(-19, 12)]

@export var font: Font
@export var dealt := Color(1.0, 0.98, 0.92)
@export var on_beat := Color(1.0, 0.78, 0.25)
@export var taken := Color(1.0, 0.33, 0.27)
@export var ticked := Color(1.0, 0.6, 0.55)
@export var healed := Color(0.55, 0.95, 0.45)
@export var answer := Color(0.7, 0.93, 1.0)

## Each has `at` and `age`, and either `icon`, or `text`, `color` and `size`.
var floating: Array[Dictionary] = []

var _turn := 0


func begin() -> void:
	fight.arena.hit_resolved.connect(_on_hit_resolved)
	fight.effects.effect_ticked.connect(_on_effect_ticked)


func watch(fighter: BattleFighter) -> void:
	listen(fighter.healed, _on_healed, fighter)
	listen(fighter.passive_triggered, _on_passive_triggered, fighter)


func update(delta: float) -> void:
	for floater in floating:
		floater.age += delta / SECONDS
	floating = floating.filter(func(floater: Dictionary) -> bool: return floater.age < 1.0)
	queue_redraw()


func _draw() -> void:
	# Text is drawn at the screen's own size, so that the camera's zoom doesn't blur it.
	var unzoomed := Vector2.ONE / get_canvas_transform().get_scale()
	for floater in floating:
		var at: Vector2 = floater.at + Vector2.UP * 11.0 * ease(floater.age, 0.4)
		var fade := Color(1, 1, 1, 1.0 - smoothstep(0.75, 1.0, floater.age))
		draw_set_transform(at, 0.0, unzoomed * (1.4 - 0.4 * smoothstep(0.0, 0.12, floater.age)))
		if floater.has("icon"):
			draw_texture_rect(floater.icon, Rect2(-16, -32, 32, 32), false, fade)
			continue
		var corner := Vector2(-150, 0)
		var centred := HORIZONTAL_ALIGNMENT_CENTER
		draw_string_outline(font, corner, floater.text, centred, 300, floater.size, 7, INK * fade)
		draw_string(font, corner, floater.text, centred, 300, floater.size, floater.color * fade)


func _on_hit_resolved(hit: BattleHit) -> void:
	if not fight.sees(hit.target):
		return
	if hit.answer in [&"parried", &"dodged", &"blocked"]:
		var words := {&"parried": tr("PARRY"), &"dodged": tr("DODGE"), &"blocked": tr("BLOCKED")}
		var word := {"text": words[hit.answer], "color": answer, "size": 18}
		_add(hit.target, Vector2(0, -8), word)
	elif hit.target == fight.player:
		_add_number(hit.target, hit.damage, taken, 26)
	else:
		var size := 21 if hit.combo.is_empty() else 30
		_add_number(hit.target, hit.damage, on_beat if hit.on_beat else dealt, size)


func _on_effect_ticked(_effect: StringName, target: BattleFighter, amount: float) -> void:
	_add_number(target, amount, ticked, 16)


func _on_healed(amount: float, fighter: BattleFighter) -> void:
	_add_number(fighter, amount, healed, 22, "+%d")


func _on_passive_triggered(effect: StringName, fighter: BattleFighter) -> void:
	if not WildsIcons.has(effect):
		return
	var icon := WildsIcons.of(effect)
	if not floating.any(func(floater: Dictionary) -> bool: return floater.get("icon") == icon):
		_turn += 1
		_add(fighter, Vector2((_turn % 3 - 1) * 11, -3), {"icon": icon})


func _add_number(
	fighter: BattleFighter, amount: float, color: Color, size: int, format := "%d"
) -> void:
	if amount > 0.0:
		_turn += 1
		var text := format % maxi(roundi(amount), 1)
		_add(fighter, SLOTS[_turn % SLOTS.size()], {"text": text, "color": color, "size": size})


func _add(fighter: BattleFighter, offset: Vector2, floater: Dictionary) -> void:
	if fight.sees(fighter):
		floating.append(floater.merged({"at": WildsShow.head_of(fighter) + offset, "age": 0.0}))
		if floating.size() > MOST_FLOATING:
			floating.pop_front()
