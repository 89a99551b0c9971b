@tool
extends FeedbackPart
## What happens to a fighter between blows: footwork, its guard, a daze, healing and death.

const SIGNALS: Dictionary[StringName, StringName] = {
	&"dodge_started": &"dodge",
	&"jumped": &"jump",
	&"bounced": &"bounce",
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

## The instance ids of those who may be in a state that is shown, and whether each is dazed.
var _posing: Dictionary[int, bool] = {}


func begin() -> void:
	fight.arena.restored.connect(_on_restored)


func watch(fighter: BattleFighter) -> void:
	for heard in SIGNALS:
		listen(Signal(fighter, heard), _on_event.bind(SIGNALS[heard]), fighter)
	listen(fighter.reacted, _on_reacted, fighter)
	listen(fighter.healed, _on_healed, fighter)
	listen(fighter.guard_raised, _follow, fighter)
	if not fighter.get_brain():
		listen(fighter.move_started, _on_move_started, fighter)


func update(_delta: float) -> void:
	for id: int in _posing.keys():
		var fighter := instance_from_id(id) as BattleFighter
		var state := fighter.get_state() if FightFeedback.is_present(fighter) else &""
		var key: StringName = STATES.get(
			state, &"dazed" if state == &"stagger" and _posing[id] else &""
		)
		if key:
			var flourish := fight.hold(
				[self, id], fight.cues.event(key), fight.chest_of(fighter), fighter
			)
			if flourish and key == &"guarding":
				flourish.facing(fighter.facing)
			continue
		fight.pool.release([self, id])
		# An attack may yet become a charge.
		if state != &"attack":
			_posing.erase(id)


func _follow(fighter: BattleFighter) -> void:
	_posing[fighter.get_instance_id()] = false


func _on_move_started(_move: StringName, fighter: BattleFighter) -> void:
	_follow(fighter)


func _on_restored() -> void:
	for fighter: BattleFighter in fight.nearby.filter(FightFeedback.is_present):
		_follow(fighter)


func _on_event(fighter: BattleFighter, key: StringName) -> void:
	fight.announce(key, fighter)


func _on_reacted(reaction: StringName, fighter: BattleFighter) -> void:
	_posing[fighter.get_instance_id()] = reaction in dazes


func _on_healed(_amount: float, fighter: BattleFighter) -> void:
	fight.announce(&"healed", fighter)
