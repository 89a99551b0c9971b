extends PanelContainer
## The wave and what is left of it.

@export var waves: Waves


func _process(_delta: float) -> void:
	var facts := {"number": waves.index + 1, "of": waves.all.size()}
	facts["count"] = waves.count_left()
	%WaveNumber.visible = facts.of > 1
	%WaveNumber.text = tr("WAVE {number} OF {of}").format(facts)
	%WaveTitle.text = waves.get_wave().title
	%Goal.text = tr(waves.get_wave().goal).format(facts) if waves.has_begun() else tr("Get ready")
