extends ShowPart
## The sound of each move, the ground that the wide ones cover, and the charging of a heavy.

@export var sweep: PackedScene
@export var spell_sweep: PackedScene
@export var charging: PackedScene
@export var charged: PackedScene


func watch(fighter: BattleFighter) -> void:
	listen(fighter.move_activated, _on_move_activated, fighter)
	listen(fighter.charge_reached, _on_charge_reached, fighter)
	listen(fighter.weapon_changed, _on_weapon_changed, fighter)
	listen(fighter.press_refused, _on_press_refused, fighter)


func update() -> void:
	var player := fight.player
	if FightShow.is_present(player) and player.get_state() == &"charge":
		fight.pool.hold(self, charging, Vector3.ZERO, fight.now).position = fight.chest_of(player)
	else:
		fight.pool.release(self)


func _on_move_activated(_move: StringName, fighter: BattleFighter) -> void:
	if not fight.is_near(fighter):
		return
	var at := FightShow.feet_of(fighter)
	var swing := "swing_%s" % fighter.weapon
	if fighter == fight.player and fight.speaker.has_sound(swing):
		fight.sound(swing, at)
	else:
		fight.sound(&"swing_axe", at, 0.6)
	var area := fighter.get_attack_area()
	if area.is_empty() or area.shape == &"lane":
		return
	var magic := fighter == fight.player and fighter.weapon == &"staff"
	var degrees: float = 360.0 if area.shape == &"circle" else area.degrees
	if magic or degrees >= 180.0:
		var wave := fight.play(spell_sweep if magic else sweep, area.origin)
		wave.facing(area.direction).sized(area.reach).tell(&"degrees", degrees)
		if magic:
			fight.sound(&"blast", at)


func _on_charge_reached(stage: int, fighter: BattleFighter) -> void:
	if fight.is_near(fighter):
		fight.play(charged, fight.chest_of(fighter))
		fight.flash(fighter, Color(Color.GOLD, 0.6))
		fight.speaker.play(&"charge", 1.0, 1.0 + (stage - 1) * 0.335)


func _on_weapon_changed(_weapon: StringName, fighter: BattleFighter) -> void:
	if fighter == fight.player:
		fight.speaker.play(&"equip")


func _on_press_refused(_key: int, reason: StringName, fighter: BattleFighter) -> void:
	if fighter == fight.player and reason in [&"stamina", &"mana", &"special_points"]:
		fight.speaker.play(&"refused")
