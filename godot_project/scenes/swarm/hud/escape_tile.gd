extends SwarmTile
## One seat's way out of a swarm, and its chance.

var _hud: SwarmHud
var _orders: Orders


## With no orders, it is hidden.
func serve(hud: SwarmHud, orders: Orders) -> void:
	_orders = orders
	if _hud == null:
		_hud = hud
		hud.refreshed.connect(_refresh)
		clicked.connect(func() -> void: _orders.toggle_escape())


func _refresh(_delta: float) -> void:
	var site := _hud.swarms.around(_orders.member) if _orders else null
	visible = site != null
	if visible:
		var chance := site.swarm.get_escape_chance(_orders.member.fighter)
		var text := tr("Escaping: {chance}") if _orders.is_escaping() else tr("Escape: {chance}")
		%Flee.text = text.format({"chance": SwarmWords.percent(chance)})
		light(_orders.is_escaping())
