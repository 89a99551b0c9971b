extends Teacher
## A lesson that is given once stays up for all of its time. Standing advice gives way at once.


func _is_due(lesson: Teaching) -> bool:
	return lesson.is_due()


func _get_reading_seconds() -> float:
	return current.patience
