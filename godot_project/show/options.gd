@tool
extends FeedbackPart
## Has the feedback follow the player's options.


func begin() -> void:
	Settings.changed.connect(_obey)
	_obey()


func _obey() -> void:
	fight.shake = Settings.shake
	fight.rumble = Settings.shake
	fight.flashes = Settings.flashes
