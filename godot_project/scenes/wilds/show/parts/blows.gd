extends WildsShowPart
## Swings, hits, footwork and death.

const STEP_SECONDS := 0.18
## A smaller circle is a bite or a charge, and leaves no smear.
const LEAST_SWEEP := 24.0

## Clips that swing from the far side back.
@export var backhands: Array[StringName] = [&"axe_light_two", &"bandit_backhand"]
@export var own_smear := Color(0.62, 0.85, 1.0)
@export var foe_smear := Color(1.0, 0.5, 0.35)

var _until_step := 0.0


func begin() -> void:
	fight.arena.hit_resolved.connect(_on_hit_resolved)


func watch(fighter: BattleFighter) -> void:
	listen(fighter.move_activated, _on_move_activated, fighter)
	listen(fighter.charge_reached, _on_charge_reached, fighter)
	listen(fighter.key_judged, _on_key_judged, fighter)
	listen(fighter.dodge_started, _on_dodge_started, fighter)
	listen(fighter.guard_broken, _on_guard_broken, fighter)
	listen(fighter.healed, _on_healed, fighter)
	listen(fighter.died, _on_died, fighter)


func update(delta: float) -> void:
	_until_step -= delta
	if _until_step <= 0.0:
		_until_step = STEP_SECONDS
		for fighter in fight.seen:
			var speed: float = fighter.get_velocity().length() / fight.arena.pixels_per_meter
			if speed > 4.5:
				fight.sparks.spray(&"dust" if speed > 8.0 else &"step", WildsShow.feet_of(fighter))
	if fight.sees(fight.player):
		_cue_the_beat(fight.player.get_beat(), WildsShow.feet_of(fight.player))


## A ring closes on the player's feet as the beat comes, and is gold while it is open.
func _cue_the_beat(beat: Dictionary, at: Vector2) -> void:
	var opens_in: float = beat.get("opens_in", INF)
	if opens_in < 0.35 and beat.closes_in >= 0.0:
		var ring := WildsMarks.circle(at, 11.0 + maxf(opens_in, 0.0) * 40.0)
		var color := Color(1, 1, 1, 0.45) if opens_in > 0.0 else Color.GOLD
		fight.ground.paint(WildsMarks.Look.RING, ring, color, 0.95)


func _on_move_activated(move: StringName, fighter: BattleFighter) -> void:
	if not fight.sees(fighter):
		return
	var area := fighter.get_attack_area()
	var facts := fighter.get_move(move)
	var own := fighter == fight.player
	if (
		area.is_empty()
		or facts.is_empty()
		or area.origin.distance_to(WildsShow.feet_of(fighter)) > 32.0
	):
		return
	# The warning of a shot is a lane too, but a long one.
	if area.shape == &"lane" and area.reach > 5.0 * fight.arena.pixels_per_meter:
		return
	fight.sound("swing_%s" % (fighter.weapon if own else &"axe"), area.origin, 1.0 if own else 0.6)
	if area.shape == &"circle" and area.reach < LEAST_SWEEP:
		return
	# A figure that faces left is mirrored, and so is its swing.
	var mirrored: bool = area.direction.x < -absf(area.direction.y)
	var back: bool = (facts.clip in backhands) != mirrored
	area.origin += Vector2.UP * 6.0
	fight.air.play(
		WildsMarks.Look.BACKHAND if back else WildsMarks.Look.SMEAR,
		area,
		own_smear if own else foe_smear,
		facts.active + 0.12,
		fighter.get_body()
	)


func _on_hit_resolved(hit: BattleHit) -> void:
	if not fight.sees(hit.target):
		return
	var target: BattleFighter = hit.target
	var at: Vector2 = WildsShow.chest_of(target) - hit.direction * 4.0
	# A form that is countered has no look of its own here.
	var answer: StringName = &"parried" if hit.answer == &"right_lineage" else hit.answer
	BlowFeel.give(fight, hit, answer, at)
	match answer:
		&"none", &"wrong_lineage":
			fight.sparks.spray(&"hurt" if target == fight.player else &"hit", at, hit.direction)
		&"blocked":
			fight.sparks.spray(&"block", at, -hit.direction)
		&"parried":
			fight.sparks.spray(&"sparkle", at)
			fight.air.play(WildsMarks.Look.RING, WildsMarks.circle(at, 26.0), Color.GOLD, 0.25)


func _on_charge_reached(stage: int, fighter: BattleFighter) -> void:
	if fight.sees(fighter):
		fight.flash(fighter, Color(Color.GOLD, 0.7))
		fight.burst(&"sparkle", WildsShow.chest_of(fighter))
		fight.speaker.play(&"charge", 1.0, 1.0 + (stage - 1) * 0.335)


func _on_key_judged(_key: int, on_beat: bool, _miss: float, fighter: BattleFighter) -> void:
	if on_beat and fighter == fight.player:
		var ring := WildsMarks.circle(WildsShow.feet_of(fighter), 22.0)
		fight.ground.play(WildsMarks.Look.RING, ring, Color.GOLD, 0.25, fighter.get_body())
		fight.speaker.play(&"on_beat")


func _on_dodge_started(fighter: BattleFighter) -> void:
	_show(fighter, &"dust", &"dodge")


func _on_guard_broken(fighter: BattleFighter) -> void:
	_show(fighter, &"block", &"guard_break")


func _on_healed(_amount: float, fighter: BattleFighter) -> void:
	_show(fighter, &"heal", &"heal")


func _on_died(fighter: BattleFighter) -> void:
	_show(fighter, &"smoke", &"death")


func _show(fighter: BattleFighter, look: StringName, sound: StringName) -> void:
	if fight.sees(fighter):
		fight.burst(look, WildsShow.feet_of(fighter) + Vector2.UP * 4.0)
		fight.sound(sound, WildsShow.feet_of(fighter))
