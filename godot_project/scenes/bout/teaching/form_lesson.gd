class_name FormLesson
extends Node
## Spells out the answer to each form aimed at the player, until it is learned. It slows the first.

const HEADING := "Answer the form"
const ADVICE := "Take up {style}, then press guard once. A roll or a held guard answers nothing."
const WRONG_HEADING := "Wrong style"
const COST := "A wrong answer stalls you, and the foe will not be left open."
const CURE := "Take up {style} and press guard again to stop the damage."

@export var player: Player
@export var card: PromptCard
## It is learned once the player's book has so many right first answers, from any fight.
@export var answers_needed := 3
## No more than so many are slowed in one fight.
@export var most_forms := 4
@export_range(0.05, 1.0) var slow_speed := 0.25

var _teacher: EnemyBrain
var _form := {}
var _is_slowing := false
var _is_stopped := false
var _forms := 0


func _physics_process(_delta: float) -> void:
	if _form and (not is_instance_valid(_teacher) or _teacher.get_state() != &"telegraph"):
		_end()


func watch(enemy: Enemy) -> void:
	if enemy.brain.get_rarity() != &"common":
		enemy.brain.telegraph_started.connect(_on_telegraph.bind(enemy.brain))
		enemy.brain.form_answered.connect(_on_answered.bind(enemy.brain))


## Ends the lesson for this fight.
func stop() -> void:
	_is_stopped = true
	if _form:
		_end()


func _is_learned() -> bool:
	return FormsPage.count_counters(player.book.get_forms()) >= answers_needed


func _on_telegraph(move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	if _form or _is_stopped or brain.get_current_target() != player:
		return
	if brain.get_form(move).is_empty() or _is_learned():
		return
	_form = brain.get_form(move)
	_teacher = brain
	_forms += 1
	# One player's lesson must not slow the others.
	_is_slowing = _forms <= most_forms and not Seats.are_several()
	if _is_slowing:
		player.fighter.get_arena().time_scale = slow_speed
	_present(HEADING, ADVICE)


func _on_answered(_move: StringName, by: BattleFighter, right: bool, brain: EnemyBrain) -> void:
	if _form.is_empty() or brain != _teacher or by != player.fighter:
		return
	if right:
		_end()
		return
	_present(WRONG_HEADING, "{cost} {cure}")


func _present(heading: String, advice: String) -> void:
	# The style comes last, since the cure names it too.
	var names := {"cost": COST, "cure": CURE, "style": player.book.get_style_name(_form.counter)}
	card.fighter = player.fighter
	card.present(heading, advice, [HudKeys.style_action(_form.counter), &"guard"], names)


func _end() -> void:
	_form = {}
	if _is_slowing:
		player.fighter.get_arena().time_scale = 1.0
	card.dismiss()
