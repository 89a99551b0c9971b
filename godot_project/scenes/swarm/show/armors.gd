@tool
extends FeedbackPart
## Elemental armour, as it chips and shatters.

@export var wear: PackedScene
@export var shatter: PackedScene


func watch(fighter: BattleFighter) -> void:
	listen(fighter.armor_worn, _on_armor_worn, fighter)
	listen(fighter.armor_broken, _on_armor_broken, fighter)


func _on_armor_worn(_amount: float, _factor: float, fighter: BattleFighter) -> void:
	_show(fighter, wear, &"armor_wear")


func _on_armor_broken(fighter: BattleFighter) -> void:
	_show(fighter, shatter, &"armor_break")
	fight.jolt(0.5)


func _show(fighter: BattleFighter, look: PackedScene, sound: StringName) -> void:
	if fight.shows(fighter):
		var at := fight.chest_of(fighter)
		fight.play(look, at).tell(&"color", fighter.get_elemental_armor().color)
		fight.sound(Speaker.find(sound), at)
