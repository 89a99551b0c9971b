class_name WildsTeacher
extends Timer
## Looks about at each timeout, and shows one lesson at a time. News comes before standing advice.

@export var card: PromptCard
## How long a lesson that is given once stays up.
@export var seconds := 8.0

var current: WildsLesson

var _seconds_left := 0.0


func _ready() -> void:
	timeout.connect(_look)


func _look() -> void:
	_seconds_left -= wait_time
	if _seconds_left > 0.0:
		return
	var next: WildsLesson = null
	for lesson: WildsLesson in get_tree().get_nodes_in_group(WildsLesson.GROUP):
		if (next == null or next.moment == WildsLesson.Moment.NEAR) and lesson.is_due():
			next = lesson
	if next == current:
		return
	current = next
	if next == null:
		card.dismiss()
		return
	card.present(tr(next.heading), tr(next.advice), next.actions)
	if next.moment != WildsLesson.Moment.NEAR:
		next.mark_taught()
		_seconds_left = seconds
