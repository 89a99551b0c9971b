extends HudPart
## The timed effects on the fighter, with their stacks and the time that is left.

const CHIP := preload("res://addons/riposte_hud/fighter/effect_chip.tscn")
const GAP := 4.0

## The panel that it hangs from, whose height depends on the fighter.
@export var below: Control


func _update(_delta: float) -> void:
	var effects := fighter.get_active_effects()
	while get_child_count() < effects.size():
		add_child(CHIP.instantiate())
	for chip: Control in get_children():
		chip.visible = chip.get_index() < effects.size()
		if chip.visible:
			_show_effect(chip, effects[chip.get_index()])
	if is_instance_valid(below):
		offset_top = below.get_rect().end.y + GAP
		offset_bottom = offset_top


func _show_effect(chip: Control, effect: Dictionary) -> void:
	var label: Label = chip.get_node(^"%Name")
	var title := tr(effect.name if effect.name else effect.id.capitalize())
	label.text = title if effect.stacks == 1 else "%s ×%d" % [title, effect.stacks]
	label.self_modulate = palette(&"danger" if effect.harmful else &"good")
	chip.get_node(^"%TimeLeft").value = effect.seconds_left / effect.seconds
