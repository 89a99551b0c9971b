class_name FormLesson
extends Node
## Slows the first forms aimed at the player and spells out the answer, until it is given.

@export var player: Player
@export var card: PromptCard
## The lesson ends after so many right answers, or so many forms.
@export var answers_needed := 2
@export var most_forms := 4
@export_range(0.05, 1.0) var slow_speed := 0.25

var _teacher: EnemyBrain
var _is_teaching := false
var _forms := 0
var _answers := 0


func _physics_process(_delta: float) -> void:
	if _is_teaching and (not is_instance_valid(_teacher) or _teacher.get_state() != &"telegraph"):
		_end()


func watch(enemy: Enemy) -> void:
	if enemy.brain.get_rarity() != &"common":
		enemy.brain.telegraph_started.connect(_on_telegraph.bind(enemy.brain))
		enemy.brain.form_answered.connect(_on_answered.bind(enemy.brain))


## Ends the lesson for good.
func stop() -> void:
	most_forms = 0
	if _is_teaching:
		_end()


func _on_telegraph(move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	if _is_teaching or _forms >= most_forms or _answers >= answers_needed:
		return
	var form := brain.get_form(move)
	# One player's lesson must not slow the others.
	if Seats.are_several() or form.is_empty() or brain.get_current_target() != player:
		return
	_forms += 1
	_teacher = brain
	_is_teaching = true
	player.fighter.get_arena().time_scale = slow_speed
	var style := {"style": tr(player.book.get_style_name(form.counter))}
	var advice := tr("No roll or parry stops a form. Take up {style}, then guard.").format(style)
	card.present(tr("Answer the form"), advice, [Player.action_for_style(form.counter), &"guard"])


func _on_answered(_move: StringName, _by: BattleFighter, right: bool, brain: EnemyBrain) -> void:
	if _is_teaching and right and brain == _teacher:
		_answers += 1
		_end()


func _end() -> void:
	_is_teaching = false
	player.fighter.get_arena().time_scale = 1.0
	card.dismiss()
