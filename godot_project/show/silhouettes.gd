@tool
extends FeedbackPart
## Has each player show through whatever stands in front. Several wear their seats' colours.

@export var color := Color(1.0, 0.9, 0.45)
## Among so many fighters a player also has a rim.
@export var crowd := 24

## What each figure was last given, by its instance id.
var _given: Dictionary[int, Color] = {}
var _was_crowded := false


func begin() -> void:
	fight.surveyed.connect(_dress)


func _dress() -> void:
	var wanted: Dictionary[int, Color] = {}
	for player: Variant in fight.players:
		_want(wanted, player, color)
	if Seats.are_several():
		for seat: Seat in Seats.get_all():
			_want(wanted, seat.fighter, seat.get_color())
	var is_crowded := fight.nearby.size() >= crowd
	for id: int in _given.merged(wanted):
		var own: Color = wanted.get(id, Color.TRANSPARENT)
		if (
			is_instance_id_valid(id)
			and (own != _given.get(id, Color.TRANSPARENT) or is_crowded != _was_crowded)
		):
			instance_from_id(id).show_through(own, own if is_crowded else Color.TRANSPARENT)
	_was_crowded = is_crowded
	_given = wanted


func _want(wanted: Dictionary[int, Color], fighter: Variant, own: Color) -> void:
	if FightFeedback.is_present(fighter):
		var figure := fight.model_of(fighter).figure as CharacterModel
		if figure:
			wanted[figure.get_instance_id()] = own
