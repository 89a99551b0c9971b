@tool
extends FeedbackPart
## Each effect's light and sound: as it starts, while it lasts, and as it ticks or spreads.

## The effects that are worn, by the wearer's instance id.
var _worn: Dictionary[int, Array] = {}
var _must_look := false


func begin() -> void:
	fight.effects.effect_started.connect(_on_effect_started)
	fight.effects.effect_spread.connect(_on_effect_spread)
	fight.effects.effect_ticked.connect(_on_effect_ticked)
	fight.arena.restored.connect(func() -> void: _must_look = true)
	fight.surveyed.connect(_on_surveyed)


## Finds the effects that started while it was out of sight.
func watch(fighter: BattleFighter) -> void:
	if fight.effects.is_inside_tree():
		for effect in fight.effects.get_effects(fighter):
			_wear(effect, fighter)
	else:
		_must_look = true


## Asks rather than waits for `effect_ended`, which cannot name a target that has been freed.
func update(_delta: float) -> void:
	for id: int in _worn.keys():
		var wearer := instance_from_id(id) as BattleFighter
		var is_here := FightFeedback.is_present(wearer) and wearer.get_arena() == fight.arena
		for effect: StringName in _worn[id].duplicate():
			if not is_here or not fight.effects.has_effect(effect, wearer):
				fight.pool.release([self, effect, id])
				_worn[id].erase(effect)
		if _worn[id].is_empty():
			_worn.erase(id)


func _on_surveyed() -> void:
	if _must_look:
		_must_look = false
		for fighter in fight.nearby:
			watch(fighter)


func _on_effect_started(effect: StringName, attacker: BattleFighter, target: BattleFighter) -> void:
	if not fight.has_room_for(target, attacker):
		return
	var moment := FeedbackMoment.new(target, fight.chest_of(target))
	moment.other = attacker
	moment.radius = fight.effects.get_effect(effect).get("radius", 0.0)
	var burst := fight.give(
		fight.cues.find(&"effects", effect, fight.cues.event(&"effect")), moment
	)
	if burst:
		burst.reaching(fight.model_of(attacker if FightFeedback.is_present(attacker) else target))
	if fight.effects.has_effect(effect, target):
		_wear(effect, target)


func _on_effect_spread(effect: StringName, from: BattleFighter, to: BattleFighter) -> void:
	if fight.shows(from) and FightFeedback.is_present(to):
		var cue := fight.cues.find(
			&"effects", effect + "/spread", fight.cues.event(&"effect_spread")
		)
		var arc := fight.give(cue, FeedbackMoment.new(to, fight.chest_of(from)))
		if arc:
			arc.reaching(fight.model_of(to))


func _on_effect_ticked(effect: StringName, target: BattleFighter, _amount: float) -> void:
	if fight.has_room_for(target):
		var cue := fight.cues.find(&"effects", effect + "/tick", fight.cues.event(&"effect_tick"))
		fight.give(cue, FeedbackMoment.new(target, fight.chest_of(target)))


func _wear(effect: StringName, target: BattleFighter) -> void:
	var id := target.get_instance_id()
	if effect in _worn.get(id, []):
		return
	var cue := fight.cues.find(&"effects", effect + "/lasting", fight.cues.event(&"effect_lasting"))
	var badge := fight.hold([self, effect, id], cue, fight.chest_of(target), target)
	if badge:
		badge.riding(fight.model_of(target))
		_worn.get_or_add(id, []).append(effect)
