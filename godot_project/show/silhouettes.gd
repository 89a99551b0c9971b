@tool
extends FeedbackPart
## Has each player show through whatever stands in front. Several wear their seats' colours.

@export var color := Color(0.62, 0.86, 1.0)

## What each figure was last given, by its instance id.
var _given: Dictionary[int, Color] = {}


func begin() -> void:
	fight.surveyed.connect(_dress)


func _dress() -> void:
	var wanted: Dictionary[int, Color] = {}
	for player: Variant in fight.players:
		_want(wanted, player, color)
	if Seats.are_several():
		for seat: Seat in Seats.get_all():
			_want(wanted, seat.fighter, seat.get_color())
	for id: int in _given.merged(wanted):
		if is_instance_id_valid(id) and wanted.get(id) != _given.get(id):
			instance_from_id(id).show_through(wanted.get(id, Color.TRANSPARENT))
	_given = wanted


func _want(wanted: Dictionary[int, Color], fighter: Variant, own: Color) -> void:
	if FightFeedback.is_present(fighter):
		var figure := fight.model_of(fighter).figure as CharacterModel
		if figure:
			wanted[figure.get_instance_id()] = own
