@tool
extends FeedbackOverlay
## Damage and healing numbers, and the names of effects, floating up from where they happened.

const SECONDS := 0.9
const NAME_SECONDS := 1.3
## Where numbers start from a head, in pixels. They take turns, so a flurry stays readable.
const SLOTS: Array[Vector2] = [Vector2(44, 6), Vector2(-44, 6), Vector2(56, 34), Vector2(-56, 34)]

## Whether to leave out blows in which no player takes part.
@export var only_players := true
## Whether an effect's name floats up as it starts.
@export var names_effects := true
## The word for each of a hit's answers that has one. They are translated.
@export var words: Dictionary[StringName, String] = {
	&"blocked": "BLOCKED", &"parried": "PARRY", &"dodged": "DODGE"
}
## How many float at once. One more takes the place of the oldest.
@export_range(1, 128) var most_floating := 32
## Unset, the engine's own.
@export var font: Font

@export_group("Colours")
## Damage to anyone but a player.
@export var dealt := Color(1.0, 0.98, 0.92)
## Damage that was on the beat or critical, and a parry's word.
@export var on_beat := Color(1.0, 0.78, 0.25)
## Damage to a player.
@export var taken := Color(1.0, 0.33, 0.27)
## Damage from an effect's tick.
@export var ticked := Color(1.0, 0.55, 0.55)
## Health regained.
@export var healed := Color(0.55, 0.95, 0.45)
## An effect's name.
@export var effect_name := Color(0.84, 0.62, 1.0)
## Any other word.
@export var answer := Color(0.7, 0.93, 1.0)

var floating: Array[Floater] = []

var _turn := 0


class Floater:
	var text: String
	var icon: Texture2D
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


func update(delta: float) -> void:
	super(delta)
	floating = floating.filter(
		func(floater: Floater) -> bool: return fight.now < floater.started + floater.seconds
	)


func paint() -> void:
	var taken_frames: Array[Rect2] = []
	for index in range(floating.size() - 1, -1, -1):
		var floater := floating[index]
		var life := maxf(fight.now - floater.started, 0.0) / floater.seconds
		var rise := Vector2.UP * 34.0 * ease(life, 0.4)
		if not project(floater.at).is_finite():
			continue
		taken_frames.append(_make_way(floater, rise, taken_frames))
		var swell := 1.4 - 0.4 * smoothstep(0.0, 0.12, life)
		pin(floater.at, floater.offset + rise, swell if floater.icon else swell / zoom)
		var fade := Color(1, 1, 1, 1.0 - smoothstep(0.75, 1.0, life))
		if floater.icon:
			var frame := Rect2(Vector2(-0.5, -1.0) * floater.size, Vector2.ONE * floater.size)
			canvas.draw_texture_rect(floater.icon, frame, false, fade)
		else:
			_write(floater, fade)


## Floats a picture up from a fighter, unless that picture is floating already.
func add_icon(fighter: BattleFighter, icon: Texture2D) -> void:
	if fight.shows(fighter) and not floating.any(func(it: Floater) -> bool: return it.icon == icon):
		_add(fighter, "", Color.WHITE, 32, Vector2(0, -9))
		floating[-1].icon = icon


## The glyphs are drawn at the view's own size, so that they are sharp at any zoom.
func _write(floater: Floater, fade: Color) -> void:
	var face := font if font else ThemeDB.fallback_font
	var points := maxi(roundi(floater.size * zoom), 1)
	var width := face.get_string_size(floater.text, HORIZONTAL_ALIGNMENT_LEFT, -1, points).x
	var corner := Vector2(-width / 2.0, 0.0)
	var left := HORIZONTAL_ALIGNMENT_LEFT
	var outline := maxi(roundi(7.0 * zoom), 2)
	canvas.draw_string_outline(face, corner, floater.text, left, -1, points, outline, INK * fade)
	canvas.draw_string(face, corner, floater.text, left, -1, points, floater.color * fade)


## Lifts a floater clear of the newer ones, so that 58 beside 30 never reads as 580.
func _make_way(floater: Floater, rise: Vector2, newer: Array[Rect2]) -> Rect2:
	var foot := project(floater.at) + floater.offset + rise
	var extent := Vector2(maxi(floater.text.length(), 1) * 0.7 + 0.3, 0.95) * floater.size
	var frame := Rect2(foot - extent * Vector2(0.5, 1.0), extent)
	for other in newer:
		if frame.intersects(other):
			floater.offset.y -= frame.end.y - other.position.y
			frame.position.y = other.position.y - extent.y
	return frame


func _on_hit_resolved(hit: BattleHit) -> void:
	var target := hit.target
	var is_theirs := fight.is_player(target) or fight.is_player(hit.attacker)
	if only_players and not is_theirs and hit.attacker and not fight.players.is_empty():
		return
	if words.has(hit.answer):
		_add_word(target, tr(words[hit.answer]), on_beat if hit.answer == &"parried" else answer)
	elif fight.is_player(target):
		_add_number(target, hit.damage, taken, 28)
	else:
		var is_big := hit.critical or (hit.combo and hit.kind != &"splash")
		var color := on_beat if hit.on_beat or hit.critical else dealt
		_add_number(target, hit.damage, color, 32 if is_big else 22)


func _on_effect_started(
	effect: StringName, _attacker: BattleFighter, target: BattleFighter
) -> void:
	if names_effects and fight.shows(target):
		var title: String = fight.effects.get_effect(effect).get("name", "")
		_add_word(target, tr(title).to_upper(), effect_name)


func _on_effect_ticked(_effect: StringName, target: BattleFighter, amount: float) -> void:
	_add_number(target, amount, ticked, 17)


func _on_healed(amount: float, fighter: BattleFighter) -> void:
	_add_number(fighter, amount, healed, 22, "+%d")


func _add_number(
	fighter: BattleFighter, amount: float, color: Color, points: int, format := "%d"
) -> void:
	if amount > 0.0:
		_turn += 1
		_add(fighter, format % maxi(roundi(amount), 1), color, points, SLOTS[_turn % SLOTS.size()])


func _add_word(fighter: BattleFighter, text: String, color: Color) -> void:
	_add(fighter, text, color, 25, Vector2(0, -36), NAME_SECONDS)


func _add(
	fighter: BattleFighter,
	text: String,
	color: Color,
	points: int,
	offset: Vector2,
	seconds := SECONDS
) -> void:
	if not fight.shows(fighter):
		return
	var floater := Floater.new()
	floater.text = text
	floater.color = color
	floater.size = points
	floater.at = fight.head_of(fighter)
	floater.offset = offset
	floater.started = fight.get_time()
	floater.seconds = seconds
	floating.append(floater)
	if floating.size() > most_floating:
		floating.pop_front()
