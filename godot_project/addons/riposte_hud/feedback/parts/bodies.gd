@tool
extends FeedbackPart
## What happens to a fighter between blows: footwork, its guard, a daze, healing and death.

const SIGNALS: Dictionary[StringName, StringName] = {
	&"dodge_started": &"dodge",
	&"jumped": &"jump",
	&"landed": &"land",
	&"guard_raised": &"guard",
	&"guard_broken": &"guard_broken",
	&"died": &"died",
	&"died_in_replay": &"died",
}
## The events that are shown for as long as a fighter stays in a state.
const STATES: Dictionary[StringName, StringName] = {
	&"guard": &"guarding", &"parry": &"guarding", &"charge": &"charging"
}

## The reactions that leave a fighter open, and are shown as a daze.
@export var dazes: Array[StringName] = [&"stagger", &"open", &"dazed", &"guard_break"]

## The instance ids of those who are dazed, and of those who wear any scene.
var _dazed: Dictionary[int, bool] = {}
var _wearing: Dictionary[int, bool] = {}


func watch(fighter: BattleFighter) -> void:
	for heard in SIGNALS:
		listen(Signal(fighter, heard), _on_event.bind(SIGNALS[heard]), fighter)
	listen(fighter.reacted, _on_reacted, fighter)
	listen(fighter.healed, _on_healed, fighter)


func update(_delta: float) -> void:
	var before := _wearing
	_wearing = {}
	for fighter: Variant in fight.nearby:
		if FightFeedback.is_present(fighter):
			_show_state(fighter)
	for id in before:
		if not _wearing.has(id):
			fight.pool.release([self, id])
			_dazed.erase(id)


func _show_state(fighter: BattleFighter) -> void:
	var id := fighter.get_instance_id()
	var state := fighter.get_state()
	var key: StringName = (
		&"dazed" if state == &"stagger" and _dazed.has(id) else STATES.get(state, &"")
	)
	if key:
		_wearing[id] = true
		var flourish := fight.hold(
			[self, id], fight.cues.event(key), fight.chest_of(fighter), fighter
		)
		if flourish and key == &"guarding":
			flourish.facing(fighter.facing)


func _on_event(fighter: BattleFighter, key: StringName) -> void:
	fight.announce(key, fighter)


func _on_reacted(reaction: StringName, fighter: BattleFighter) -> void:
	if reaction in dazes:
		_dazed[fighter.get_instance_id()] = true
		_wearing[fighter.get_instance_id()] = true
	else:
		_dazed.erase(fighter.get_instance_id())


func _on_healed(_amount: float, fighter: BattleFighter) -> void:
	fight.announce(&"healed", fighter)
