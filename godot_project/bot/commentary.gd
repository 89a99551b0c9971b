class_name Commentary
extends Node
## Prints the player's side of a fight as it goes.

const DEFENCES: Dictionary[StringName, String] = {
	&"blocked": "blocks", &"parried": "parries", &"dodged": "rolls through"
}

var _player: Player


## `bout` may be null.
func _init(player: Player, bout: Bout) -> void:
	_player = player
	player.fighter.hit_taken.connect(_on_hit_taken)
	player.fighter.hit_dealt.connect(_on_hit_dealt)
	player.tracker.finisher_started.connect(_say_combo.bind("makes"))
	player.book.combo_learned.connect(_say_combo.bind("learns"))
	player.book.ranked_up.connect(_on_ranked_up)
	if bout != null:
		bout.waves.wave_started.connect(_on_wave_started)
		bout.enemy_entered.connect(_on_enemy_entered)


func _say(text: String) -> void:
	print("%6.1f  %s" % [_player.fighter.get_arena().get_time(), text])


func _say_combo(id: StringName, verb: String) -> void:
	var combo := _player.book.get_combo(id)
	_say("%s %s (%s)" % [verb, combo.name, combo.keys])


func _on_ranked_up(id: StringName, rank: int) -> void:
	_say_combo(id, "reaches rank %d in" % rank)


func _on_wave_started(wave: Wave) -> void:
	_say("== %s ==" % wave.title)


func _on_enemy_entered(enemy: Enemy) -> void:
	var brain := enemy.brain
	if brain.get_rarity() != &"common":
		brain.form_answered.connect(_on_form_answered.bind(brain))
		brain.phase_changed.connect(_on_phase_changed.bind(brain).unbind(1))


func _on_phase_changed(brain: EnemyBrain) -> void:
	_say("== %s ==" % brain.get_phase_name())


func _on_form_answered(move: StringName, by: BattleFighter, right: bool, brain: EnemyBrain) -> void:
	var verdict := "right" if right else "wrong"
	_say("answers %s with %s: %s" % [brain.get_form(move).name, by.style, verdict])


func _on_hit_taken(hit: BattleHit) -> void:
	if hit.damage > 0.0:
		_say("takes %d from %s, %d left" % [roundi(hit.damage), hit.move, _player.fighter.health])
	elif DEFENCES.has(hit.answer):
		_say("%s %s" % [DEFENCES[hit.answer], hit.move])


func _on_hit_dealt(hit: BattleHit) -> void:
	if hit.killed and hit.target.get_brain() != null:
		_say("fells the %s" % hit.target.get_brain().get_archetype_name())
