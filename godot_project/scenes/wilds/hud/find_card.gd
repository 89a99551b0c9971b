extends PanelContainer
## Says what a new artifact does, without stopping the game.

const SECONDS := 5.0

var _life: Tween


func show_find(item: Dictionary) -> void:
	%FindIcon.texture = WildsIcons.of(item.icon)
	%FindName.text = item.name
	%FindText.text = item.text
	modulate.a = 1.0
	show()
	if _life:
		_life.kill()
	_life = create_tween()
	_life.tween_property(self, ^"modulate:a", 0.0, 0.5).set_delay(SECONDS)
	_life.tween_callback(hide)
