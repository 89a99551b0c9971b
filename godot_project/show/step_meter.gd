extends Label
## How many fight, and the real time that it takes to step them all. It rests while it is hidden.

## The time shown is the mean of so many steps.
const STEPS := 30

var _steps := 0
var _microseconds := 0.0


func _physics_process(_delta: float) -> void:
	if not is_visible_in_tree():
		return
	_steps += 1
	_microseconds += Performance.get_custom_monitor(&"Riposte/Step time (usec)")
	if _steps == STEPS:
		var count: int = Performance.get_custom_monitor(&"Riposte/Fighters")
		var facts := {"count": count, "ms": "%.2f" % (_microseconds / STEPS / 1000.0)}
		text = tr("{count} fighters · {ms} ms a step").format(facts)
		_steps = 0
		_microseconds = 0.0
