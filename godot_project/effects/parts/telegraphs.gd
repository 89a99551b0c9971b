extends ShowPart
## Each enemy's warning: its voice, and the ground that it is about to hit.

## Outlines a form, whose own colour may be as dark as the ground.
const FORM_RIM := Color(1.0, 0.97, 0.9)
## An attack on someone else is shown when it comes within these metres of the player.
const MARGIN := 1.0

@export var area: PackedScene
@export var color := Color(0.85, 0.08, 0.06)
@export var rim := Color(1.0, 0.2, 0.12)

## The instance ids of the brains that are giving warning.
var _warning: Dictionary[int, bool] = {}


func watch(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain:
		listen(brain.telegraph_started, _on_telegraph_started, brain)
		listen(brain.hit_wall, _on_hit_wall, fighter)
		listen(brain.allies_called, _on_allies_called, fighter)


func update() -> void:
	for id: int in _warning.keys():
		var brain := instance_from_id(id) as EnemyBrain
		var telegraph := brain.get_telegraph() if FightShow.is_present(brain) else {}
		if telegraph.has("shape"):
			_draw_area(id, telegraph, brain.get_form(telegraph.move))
		else:
			fight.pool.release([self, id])
			_warning.erase(id)


func _draw_area(id: int, telegraph: Dictionary, form: Dictionary) -> void:
	var shown := fight.pool.hold([self, id], area, telegraph.origin, fight.now)
	if not shown:
		return
	shown.position = telegraph.origin
	shown.started = fight.now - telegraph.progress * shown.seconds
	shown.facing(telegraph.direction).tell(&"reach", telegraph.reach)
	shown.tell(&"degrees", telegraph.degrees if telegraph.shape == &"arc" else 360.0)
	shown.tell(&"width", telegraph.width if telegraph.shape == &"lane" else 0.0)
	shown.tell(&"color", form.get("color", color)).tell(&"rim", FORM_RIM if form else rim)


func _on_telegraph_started(move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	if not FightShow.is_present(brain) or not _concerns_player(brain, move):
		return
	_warning[brain.get_instance_id()] = true
	var at := FightShow.feet_of(brain.get_fighter())
	var voice := "warn_%s" % brain.archetype
	fight.sound(voice if fight.speaker.has_sound(voice) else "warn_bandit", at)
	if brain.get_form(move):
		fight.sound(&"form", at)


## In a battle, most blows are meant for someone else and would only hide those that matter.
func _concerns_player(brain: EnemyBrain, move: StringName) -> bool:
	if not FightShow.is_present(fight.player):
		return true
	if brain.get_fighter().team == fight.player.team:
		return false
	if brain.get_current_target() == fight.player.get_parent() or brain.get_form(move):
		return true
	var telegraph := brain.get_telegraph()
	if not telegraph.has("shape"):
		return false
	var nearest: Vector3 = telegraph.origin
	var extent: float = telegraph.reach
	if telegraph.shape == &"lane":
		var end := nearest + Vector3(telegraph.direction.x, 0.0, telegraph.direction.y) * extent
		nearest = Geometry3D.get_closest_point_to_segment(
			FightShow.feet_of(fight.player), nearest, end
		)
		extent = telegraph.width / 2.0
	return fight.distance_to(nearest) < extent + MARGIN


func _on_hit_wall(fighter: BattleFighter) -> void:
	if fight.is_near(fighter):
		fight.sound(&"quake", FightShow.feet_of(fighter))
		fight.jolt(0.5)


func _on_allies_called(_archetype: StringName, _count: int, _fighter: BattleFighter) -> void:
	fight.speaker.play(&"horn")
