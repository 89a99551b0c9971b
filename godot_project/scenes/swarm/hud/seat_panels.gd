extends HBoxContainer
## Gives a lone seat at this screen the full panels, and several a small one each.

@export var panel_scene: PackedScene

@onready var _hud: SwarmHud = owner


func _ready() -> void:
	_hud.command.changed.connect(_arrange)
	_arrange()


func _arrange() -> void:
	var all := _hud.command.all
	var lone: Orders = all[0] if all.size() == 1 else null
	for part: Control in [%ActionBar, %ReactionPanel, %Escape]:
		part.serve(_hud, lone)
	for old: Node in get_children():
		old.free()
	for place: int in 0 if lone else all.size():
		var panel: SeatPanel = panel_scene.instantiate()
		panel.hud = _hud
		panel.orders = all[place]
		add_child(panel)
