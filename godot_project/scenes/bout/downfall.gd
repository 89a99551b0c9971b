class_name Downfall
extends Node
## Says what felled the player, what they were doing, and what would have saved them.

const CAUGHT: Dictionary[StringName, String] = {
	&"attack": "You were still swinging when it landed.",
	&"charge": "You were still charging your own blow.",
	&"dodge": "Your roll was too early: its last moment is not safe.",
	&"guard": "It got round your guard, which covers only the front.",
	&"stagger": "You were still reeling from the blow before.",
	&"air": "A jump does not clear a blow.",
}
const UNANSWERED := "You neither rolled nor guarded."

@export var player: Player

var _state := &""
var _lines := PackedStringArray()


func _ready() -> void:
	player.fighter.get_arena().stepped.connect(_note_state.unbind(1))
	player.fighter.hit_taken.connect(_on_hit_taken)


func explain() -> PackedStringArray:
	return _lines.duplicate() if _lines else PackedStringArray([tr("You have fallen.")])


func _note_state() -> void:
	if player.fighter.is_alive():
		_state = player.fighter.get_state()


# Put into words at once, since the attacker may be gone by the time that they are shown.
func _on_hit_taken(hit: BattleHit) -> void:
	if not hit.killed or hit.attacker == null or hit.attacker.get_body() is not Enemy:
		return
	var enemy: Enemy = hit.attacker.get_body()
	var facts := {"enemy": tr(enemy.brain.get_archetype_name())}
	var form := enemy.brain.get_form(hit.move) if hit.move else {}
	facts["form"] = tr(form.get("name", ""))
	_lines.append(_get_first_line(enemy, form).format(facts))
	if form.is_empty():
		_lines.append(tr(CAUGHT.get(_state, UNANSWERED)))
		_lines.append(tr(enemy.tip))
		return
	facts["style"] = tr(player.book.get_style_name(form.counter))
	if hit.answer == &"wrong_lineage":
		_lines.append(tr("You guarded in the wrong style: it takes {style}.").format(facts))
	elif _state == &"guard":
		var advice := tr("A held guard answers nothing. Take up {style}, then press guard.")
		_lines.append(advice.format(facts))
	else:
		_lines.append(tr("No roll avoids a form. Take up {style}, then press guard.").format(facts))
	_lines.append(tr(form.reason))


# A champion has a proper name, which takes no article.
func _get_first_line(enemy: Enemy, form: Dictionary) -> String:
	if form.is_empty():
		return tr("{enemy} felled you.") if enemy is Champion else tr("The {enemy} felled you.")
	if enemy is Champion:
		return tr("{enemy} felled you with the form {form}.")
	return tr("The {enemy} felled you with the form {form}.")
