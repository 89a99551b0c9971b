extends PanelContainer
## What is left to do, the purse, where the party returns to, and how long each region can hold.

const URGENT_SECONDS := 60.0

@onready var _hud: SwarmHud = owner


func _ready() -> void:
	_hud.refreshed.connect(_refresh)


func _refresh(_delta: float) -> void:
	%Goal.text = tr("Swarms left: {count}").format({"count": _hud.swarms.get_standing().size()})
	%Coins.text = str(_hud.purse.get_count(Expedition.COIN))
	var shrine := _hud.household.get_shrine()
	%Home.text = shrine.get_parent().get_title() if shrine else ""
	var lines := PackedStringArray()
	var color := &"muted"
	for region: Dictionary in _hud.household.get_regions():
		var facts := {"name": tr(region.name), "time": SwarmWords.clock(region.seconds_left)}
		if region.fallen:
			lines.append(tr("{name} has fallen").format(facts))
		elif region.swarms > 0 and region.holds_for > 0.0:
			lines.append(tr("{name} falls in {time}").format(facts))
		else:
			continue
		color = &"danger" if region.fallen or region.seconds_left < URGENT_SECONDS else &"beat"
	%Siege.text = "\n".join(lines)
	%Siege.visible = not lines.is_empty()
	%Siege.modulate = SwarmWords.palette(self, color)
