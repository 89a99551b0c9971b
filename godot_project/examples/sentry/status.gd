extends Label
## Says what the sentry is doing.

const DOINGS: Dictionary[StringName, String] = {
	&"idle": "The sentry stands guard",
	&"patrol": "The sentry is on patrol",
	&"chase": "The sentry is after you",
	&"search": "The sentry is searching for you",
	&"return": "The sentry has given up, and is going back",
	&"dead": "The sentry has fallen",
}

@export var brain: EnemyBrain


func _ready() -> void:
	brain.state_changed.connect(_show)
	_show(brain.get_state())


func _show(state: StringName) -> void:
	text = DOINGS.get(state, "The sentry is fighting you")
