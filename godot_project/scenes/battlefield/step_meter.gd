extends Label
## How many fight, and the real time that the arena takes to step them all.

## The time shown is the mean of so many steps.
const STEPS := 30

@export var arena: BattleArena

var _fighters := 0
var _steps := 0
var _seconds := 0.0


func _ready() -> void:
	_fighters = arena.get_fighters().size()
	arena.fighter_added.connect(_count.bind(1).unbind(1))
	arena.fighter_removed.connect(_count.bind(-1).unbind(1))
	arena.stepped.connect(_on_stepped.unbind(1))


func _count(change: int) -> void:
	_fighters += change


func _on_stepped() -> void:
	_steps += 1
	_seconds += arena.get_step_time()
	if _steps == STEPS:
		var facts := {"count": _fighters, "ms": "%.1f" % (_seconds / STEPS * 1000.0)}
		text = tr("{count} fighters · {ms} ms a step").format(facts)
		_steps = 0
		_seconds = 0.0
