extends ShowPart
## What happens to a fighter between blows: footwork, a broken guard, healing and death.

@export var dust: PackedScene
@export var fall: PackedScene
@export var guard_break: PackedScene
@export var dazed: PackedScene
@export var heal: PackedScene


func watch(fighter: BattleFighter) -> void:
	listen(fighter.dodge_started, _on_dodge_started, fighter)
	listen(fighter.jumped, _on_jumped, fighter)
	listen(fighter.landed, _on_landed, fighter)
	listen(fighter.guard_raised, _on_guard_raised, fighter)
	listen(fighter.guard_broken, _on_guard_broken, fighter)
	listen(fighter.reacted, _on_reacted, fighter)
	listen(fighter.healed, _on_healed, fighter)
	listen(fighter.died, _on_died, fighter)


func _on_dodge_started(fighter: BattleFighter) -> void:
	_show(fighter, dust, &"dodge")


func _on_jumped(fighter: BattleFighter) -> void:
	_show(fighter, dust, &"jump")


func _on_landed(fighter: BattleFighter) -> void:
	_show(fighter, dust, &"land")


func _on_guard_raised(fighter: BattleFighter) -> void:
	if fighter == fight.player:
		fight.speaker.play(&"guard")


func _on_guard_broken(fighter: BattleFighter) -> void:
	_show(fighter, guard_break, &"guard_break", 1.1)


func _on_reacted(reaction: StringName, fighter: BattleFighter) -> void:
	if reaction in [&"stagger", &"open"] and fight.is_near(fighter):
		fight.play(dazed, fight.head_of(fighter)).riding(fighter.get_body())


func _on_healed(_amount: float, fighter: BattleFighter) -> void:
	_show(fighter, heal, &"heal")


func _on_died(fighter: BattleFighter) -> void:
	_show(fighter, fall, &"death")


func _show(fighter: BattleFighter, look: PackedScene, sound: StringName, height := 0.0) -> void:
	if fight.is_near(fighter):
		var at := FightShow.feet_of(fighter) + Vector3.UP * height
		fight.play(look, at)
		fight.sound(sound, at)
