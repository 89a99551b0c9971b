class_name WildsPerson
extends StaticBody2D
## Someone to talk to. They say the first of their WildsSpeech children that is due.

@onready var _wilds := Wilds.of(self)


func _ready() -> void:
	_wilds.adventure.changed.connect(_show_news)
	_show_news.call_deferred()


func talk(listener: BattleFighter) -> void:
	$Figure.face(global_position.direction_to(listener.get_body().global_position))
	var speech := _get_speech()
	if speech != null:
		speech.say()


func _get_speech() -> WildsSpeech:
	for child: Node in get_children():
		if child is WildsSpeech and child.is_due():
			return child
	return null


func _show_news() -> void:
	var speech := _get_speech()
	$News.visible = speech != null and not speech.reports.is_empty()
