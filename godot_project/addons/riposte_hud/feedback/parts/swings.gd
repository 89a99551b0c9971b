@tool
extends FeedbackPart
## Each move as it starts and strikes, the ground that the wide ones cover, and a heavy's charge.

const COSTS: Array[StringName] = [&"stamina", &"mana", &"special_points"]
## How much higher each stage of a charge rings: a fourth.
const STAGE_PITCH := 0.335

## A swing of at least these degrees sends a wave over its ground.
@export_range(0.0, 360.0) var sweep_degrees := 180.0


func watch(fighter: BattleFighter) -> void:
	listen(fighter.move_started, _on_move_started, fighter)
	listen(fighter.move_activated, _on_move_activated, fighter)
	if not fighter.get_brain():
		listen(fighter.charge_reached, _on_charge_reached, fighter)
		listen(fighter.weapon_changed, _on_weapon_changed, fighter)
		listen(fighter.press_refused, _on_press_refused, fighter)


func _on_move_started(move: StringName, fighter: BattleFighter) -> void:
	if fight.has_room_for(fighter):
		var cue := fight.cues.find(&"moves", move + "/start")
		if cue:
			fight.give(cue, _moment_of(fighter))


func _on_move_activated(move: StringName, fighter: BattleFighter) -> void:
	if not fight.has_room_for(fighter):
		return
	var weapon := &"" if fighter.get_brain() else fighter.weapon
	var usual := fight.cues.find(&"weapons", weapon, fight.cues.event(&"swing"))
	fight.give(fight.cues.find(&"moves", move, usual), _moment_of(fighter))
	var raw := fighter.get_attack_area()
	if raw.is_empty():
		return
	var area := fight.model_of(fighter).swing_in_meters(raw)
	var own := fight.cues.find(&"weapons", weapon + "/sweep")
	if area.shape != &"lane" and area.pitch == 0.0 and (own or area.degrees >= sweep_degrees):
		var cue := FeedbackCue.layer(own, fight.cues.event(&"sweep"))
		var wave := fight.give(cue, FeedbackMoment.new(fighter, area.origin, area.direction))
		if wave:
			wave.sized(area.reach).tell(&"degrees", area.degrees)


func _on_charge_reached(stage: int, fighter: BattleFighter) -> void:
	if fight.has_room_for(fighter):
		var moment := _moment_of(fighter)
		moment.pitch = 1.0 + (stage - 1) * STAGE_PITCH
		fight.give(fight.cues.event(&"charged"), moment)


func _on_weapon_changed(_weapon: StringName, fighter: BattleFighter) -> void:
	fight.announce(&"weapon_changed", fighter)


func _on_press_refused(_key: int, reason: StringName, fighter: BattleFighter) -> void:
	if reason in COSTS:
		fight.announce(&"refused", fighter)


func _moment_of(fighter: BattleFighter) -> FeedbackMoment:
	return FeedbackMoment.new(fighter, fight.chest_of(fighter), fighter.facing)
