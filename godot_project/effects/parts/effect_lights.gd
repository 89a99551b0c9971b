extends ShowPart
## Each effect's own light and sound. An effect of your own needs only an entry here.

## Played at the target's feet, as wide as the effect's radius if it has one.
@export var on_ground: Dictionary[StringName, PackedScene]
## Played on the target's chest, with the attacker as its goal.
@export var on_target: Dictionary[StringName, PackedScene]
## Worn by the target until the effect ends.
@export var lasting: Dictionary[StringName, PackedScene]
## Drawn to each fighter that the effect spreads to.
@export var spreading: Dictionary[StringName, PackedScene]

## The effects that are worn, by the wearer's instance id.
var _worn: Dictionary[int, Array] = {}


func begin() -> void:
	fight.effects.effect_started.connect(_on_effect_started)
	fight.effects.effect_spread.connect(_on_effect_spread)
	fight.effects.effect_ticked.connect(_on_effect_ticked)


## Asks rather than waits for `effect_ended`, which cannot name a target that has been freed.
func update() -> void:
	for id: int in _worn.keys():
		var wearer := instance_from_id(id) as BattleFighter
		for effect: StringName in _worn[id].duplicate():
			if not FightShow.is_present(wearer) or not fight.effects.has_effect(effect, wearer):
				fight.pool.release([effect, id])
				_worn[id].erase(effect)
		if _worn[id].is_empty():
			_worn.erase(id)


func _on_effect_started(effect: StringName, attacker: BattleFighter, target: BattleFighter) -> void:
	if not FightShow.is_present(target):
		return
	var chest := fight.chest_of(target)
	if on_ground.has(effect):
		var radius: float = fight.effects.get_effect(effect).radius
		var feet := FightShow.feet_of(target)
		fight.play(on_ground[effect], feet).sized(radius if radius > 0.0 else 1.0)
	if on_target.has(effect):
		var burst := fight.play(on_target[effect], chest)
		burst.reaching((attacker if FightShow.is_present(attacker) else target).get_body())
	if lasting.has(effect):
		_wear(effect, target)
	if fight.speaker.has_sound(effect):
		fight.sound(effect, chest)


func _on_effect_spread(effect: StringName, from: BattleFighter, to: BattleFighter) -> void:
	if spreading.has(effect) and FightShow.is_present(from) and FightShow.is_present(to):
		fight.play(spreading[effect], fight.chest_of(from)).reaching(to.get_body())


func _on_effect_ticked(_effect: StringName, target: BattleFighter, _amount: float) -> void:
	if FightShow.is_present(target):
		fight.sound(&"drip", FightShow.feet_of(target))


func _wear(effect: StringName, target: BattleFighter) -> void:
	var id := target.get_instance_id()
	if effect in _worn.get_or_add(id, []):
		return
	var badge := fight.pool.hold([effect, id], lasting[effect], fight.chest_of(target), fight.now)
	if badge:
		badge.riding(target.get_body())
		_worn[id].append(effect)
