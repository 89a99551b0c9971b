class_name WildsHud
extends FightHud
## Everything on screen while the player roams. It shares its fighting parts with the FightHud.

## How far panels move to clear the touch controls, in the units of those.
const TOUCH_SHIFTS: Dictionary[NodePath, Vector2] = {
	^"Screen/Slots": Vector2(150, 0),
	^"Screen/Find": Vector2(0, -90),
	^"Screen/Combos": Vector2(0, -206)
}

## The same as `fighter`. A BattleAdventure must be beside it.
@export var player: BattleFighter:
	set(value):
		player = value
		fighter = value

var _banner: Tween
## How far each panel has moved for the touch controls.
var _shifts: Dictionary[Control, Vector2] = {}


func _ready() -> void:
	super()
	_touch.resized.connect(_make_room, CONNECT_DEFERRED)


func _notification(what: int) -> void:
	# It gives way to whatever has paused the game.
	if what in [NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED]:
		$Screen.modulate.a = float(what == NOTIFICATION_UNPAUSED)


## Adds a line of news, already translated.
func notify(text: String, icon := &"") -> void:
	%Notices.add(text, icon)


## Shows the name of a place, already translated.
func announce(title: String, subtitle := "") -> void:
	%Place.text = title
	%Motto.text = subtitle
	if _banner:
		_banner.kill()
	_banner = create_tween()
	_banner.tween_property(%Banner, ^"modulate:a", 1.0, 0.4).from(0.0)
	_banner.tween_property(%Banner, ^"modulate:a", 0.0, 0.7).set_delay(2.0)


## Marks a point of the world, or the way to it. `Vector2.INF` marks nothing.
func point_at(goal: Vector2) -> void:
	%Pointer.goal = goal


## Puts a consumable in the quick slot.
func show_item(id: StringName) -> void:
	%Slots.item = id


func _make_room() -> void:
	for path: NodePath in TOUCH_SHIFTS:
		var panel: Control = get_node(path)
		var shift := TOUCH_SHIFTS[path] * _touch.scale if _touch.is_shown else Vector2.ZERO
		var step: Vector2 = shift - _shifts.get(panel, Vector2.ZERO)
		_shifts[panel] = shift
		for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
			panel.set_offset(side, panel.get_offset(side) + step[side % 2])
