extends Node
## Shows the keys of a master combo while a champion is open, to a player who knows one.

const ADVICE := "An opening is long enough for a master combo."

@export var card: PromptCard
## As long as the reaction `open` of ladder.ron lasts.
@export var seconds := 4.5

var _turn := 0
var _showing: Tween


func watch(enemy: Enemy) -> void:
	if enemy is Champion:
		enemy.brain.form_answered.connect(_on_form_answered.bind(enemy.fighter))


func _on_form_answered(
	_move: StringName, by: BattleFighter, right: bool, foe: BattleFighter
) -> void:
	var hero := by.get_body() as Player
	if not right or hero == null or not foe.is_alive():
		return
	var known := MasterCombos.known_by(hero.book)
	if known.is_empty():
		return
	_turn += 1
	var combo: Dictionary = known[_turn % known.size()]
	var actions: Array[StringName] = [HudKeys.style_action(combo.style)]
	actions.append_array(MasterCombos.actions_of(combo, hero.book))
	card.fighter = by
	card.present(combo.name, ADVICE, actions)
	if _showing != null:
		_showing.kill()
	_showing = create_tween()
	_showing.tween_callback(card.dismiss).set_delay(seconds)
