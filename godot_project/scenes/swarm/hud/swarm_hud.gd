class_name SwarmHud
extends CanvasLayer
## Holds what its parts read. Each finds it as its owner.

## Time for the parts to read the fight again, which is too costly to do on every frame.
signal refreshed(delta: float)

const REFRESH_SECONDS := 0.045

@export var party: Party
@export var swarms: Swarms
@export var command: PartyCommand
@export var household: BattleRespawn
@export var purse: BattleAdventure
@export var effects: BattleEffects
@export var speaker: Speaker

var _elements: Dictionary[StringName, Dictionary] = {}
var _since_refresh := REFRESH_SECONDS


func _ready() -> void:
	for element: Dictionary in party.led.fighter.get_arena().get_elements():
		_elements[element.id] = element


func _process(delta: float) -> void:
	_since_refresh += delta
	if _since_refresh >= REFRESH_SECONDS:
		refreshed.emit(_since_refresh)
		_since_refresh = 0.0


## An element's entry, or nothing for a blow that has none.
func get_element(id: StringName) -> Dictionary:
	return _elements.get(id, {})
