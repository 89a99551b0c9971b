class_name SeatPanel
extends VBoxContainer
## One of several players' reactions, actions and way out, made small.

## What changes in the full panels to make them fit.
@export var layout: HudLayout
## What changes in each action and in each reaction.
@export var slot_layout: HudLayout
@export var choice_layout: HudLayout

var hud: SwarmHud
var orders: Orders
## The key caps under this node show that fighter's device.
var fighter: BattleFighter:
	get:
		return orders.member.fighter


func _ready() -> void:
	_apply(layout, self)
	for tile: SwarmTile in find_children("*", "SwarmTile", true, false):
		if tile is ActionSlot:
			_apply(slot_layout, tile)
		elif tile is ReactionChoice:
			_apply(choice_layout, tile)
		if not orders.seat.has_mouse():
			tile.mouse_filter = Control.MOUSE_FILTER_IGNORE
	for part: Control in [%ActionBar, %ReactionPanel, %Escape]:
		part.serve(hud, orders)
	%Who.text = "%s %s" % [orders.seat.get_tag(), orders.member.get_title()]
	%Who.modulate = orders.seat.get_color().lightened(0.35)
	hud.refreshed.connect(_refresh)


func _apply(changes: HudLayout, to: Control) -> void:
	for path: String in changes.changes:
		to.get_node(path.get_slice(":", 0)).set(path.get_slice(":", 1), changes.changes[path])


func _refresh(_delta: float) -> void:
	%State.text = _describe()


func _describe() -> String:
	if not fighter.is_alive():
		return tr("RETURNING")
	if hud.swarms.around(orders.member) != null:
		return ""
	var text := ""
	for site: SwarmSite in hud.swarms.get_standing():
		var state := site.swarm.get_state()
		if state == &"joining" and not site.swarm.is_barred(fighter):
			var seconds := ceili(site.swarm.get_join_time_left())
			return tr("Get inside: {seconds} s").format({"seconds": seconds})
		if state != &"waiting":
			text = tr("Shut out")
	return text
