class_name Question
extends CanvasLayer
## A dialog that pauses the game until the player picks one of its answers.

signal answered(answer: StringName)

const SCENE := "res://menus/question.tscn"
const GROUP := &"questions"

var _was_paused := false
var _earlier_focus: Control

@onready var _answers: VBoxContainer = %Answers


## Shows the dialog under `parent`. `answers` maps each id to its button's text, the default first.
## Only a dialog with the answer `cancel` can be backed out of.
static func ask(
	parent: Node, heading: String, text: String, detail: String, answers: Dictionary
) -> Question:
	var question: Question = load(SCENE).instantiate()
	parent.add_child(question)
	question._open(heading, text, detail, answers)
	return question


func _unhandled_input(event: InputEvent) -> void:
	get_viewport().set_input_as_handled()
	if event.is_action_pressed(&"ui_cancel") and _answers.has_node(^"Cancel"):
		_answer(&"cancel")


## Closes the dialog with no answer.
func dismiss() -> void:
	if not is_in_group(GROUP) or not is_inside_tree():
		return
	remove_from_group(GROUP)
	set_process_unhandled_input(false)
	hide()
	get_tree().paused = _was_paused
	if is_instance_valid(_earlier_focus) and _earlier_focus.is_visible_in_tree():
		_earlier_focus.grab_focus()
	queue_free()


func _open(heading: String, text: String, detail: String, answers: Dictionary) -> void:
	add_to_group(GROUP)
	%Heading.text = heading
	%Text.text = text
	%Detail.text = detail
	%DetailBox.visible = not detail.is_empty()
	for answer: StringName in answers:
		var button := Button.new()
		button.name = answer.to_pascal_case()
		button.text = answers[answer]
		button.pressed.connect(_answer.bind(answer))
		_answers.add_child(button)
	MenuScreen.loop_focus(_answers)
	_was_paused = get_tree().paused
	get_tree().paused = true
	# Deferred, because a scene that is still being readied may yet take the focus.
	_take_focus.call_deferred()


func _take_focus() -> void:
	if is_in_group(GROUP) and is_inside_tree():
		_earlier_focus = get_viewport().gui_get_focus_owner()
		_answers.get_child(0).grab_focus()


func _answer(answer: StringName) -> void:
	dismiss()
	answered.emit(answer)
