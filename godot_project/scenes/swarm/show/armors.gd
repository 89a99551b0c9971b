extends ShowPart
## Elemental blows, and the armour that they chip and shatter.

@export var element: PackedScene
@export var wear: PackedScene
@export var shatter: PackedScene


func begin() -> void:
	fight.arena.hit_resolved.connect(_on_hit_resolved)


func watch(fighter: BattleFighter) -> void:
	listen(fighter.armor_worn, _on_armor_worn, fighter)
	listen(fighter.armor_broken, _on_armor_broken, fighter)


func _on_hit_resolved(hit: BattleHit) -> void:
	if not hit.element or hit.damage <= 0.0 or not fight.is_near(hit.target):
		return
	for each: Dictionary in fight.arena.get_elements():
		if each.id == hit.element:
			fight.play(element, FightShow.feet_of(hit.target)).tell(&"color", each.color)


func _on_armor_worn(_amount: float, _factor: float, fighter: BattleFighter) -> void:
	_show(fighter, wear, &"armor_wear")


func _on_armor_broken(fighter: BattleFighter) -> void:
	_show(fighter, shatter, &"armor_break")
	fight.jolt(0.5)


func _show(fighter: BattleFighter, look: PackedScene, sound: StringName) -> void:
	if fight.is_near(fighter):
		var at := fight.chest_of(fighter)
		fight.play(look, at).tell(&"color", fighter.get_elemental_armor().color)
		fight.sound(sound, at)
