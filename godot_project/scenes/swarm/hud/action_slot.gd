class_name ActionSlot
extends SwarmTile
## One overdrive action: its cost, how near it is to being afforded, and its cooldown.

var action: Dictionary


func _ready() -> void:
	super()
	%Key.action = Orders.ACTIONS[get_index()]


func present(entry: Dictionary, lock_on: BattleLockOn, element: Dictionary) -> void:
	action = entry
	var is_finisher: bool = action.morale > 0.0
	var paid_for: float = (
		lock_on.morale / action.morale
		if is_finisher
		else lock_on.overdrive / maxf(action.cost, 1.0)
	)
	var is_ready: bool = paid_for >= 1.0 and action.cooldown_left <= 0.0
	var currency := SwarmWords.palette(self, &"gold" if is_finisher else &"cool")
	light(is_ready)
	%Sign.texture = SwarmWords.glyph(&"finisher" if is_finisher else element.get("id", action.kind))
	%Sign.self_modulate = element.get("color", SwarmWords.palette(self, &"cream"))
	%Sign.self_modulate.a = 1.0 if is_ready else 0.3
	%Name.text = tr(action.name)
	%Cost.text = ((tr("{cost} morale") if is_finisher else tr("{cost} overdrive")).format(
		{"cost": roundi(action.morale if is_finisher else action.cost)}
	))
	%Cost.modulate = currency if paid_for >= 1.0 else SwarmWords.palette(self, &"key_later")
	%Cooldown.visible = action.cooldown_left > 0.0
	%Cooldown.text = tr("{seconds} s").format({"seconds": ceili(action.cooldown_left)})
	%Charge.value = minf(paid_for, 1.0 - action.cooldown_left / maxf(action.cooldown, 0.01))
	%Charge.modulate.a = 1.0 if is_ready else 0.5
