extends Camera2D
## Looks ahead of the hero, at the height of their footing, so that a jump doesn't sway it.

## A hero who has moved farther than this in a step has not walked, and the camera cuts to them.
const CUT_PIXELS := 48.0

@export var hero: CliffsHero
## What it looks at while it is held.
@export var stage: Node2D
## From the hero's footing, for one who faces right.
@export var lead := Vector2(28, -42)
## How far above and below their footing the hero may go before it follows.
@export var slack := Vector2(64, 20)
## How quickly it closes the gap, in gaps a second.
@export var stiffness := 4.0

var _is_held := false
var _footing := 0.0
var _last_spot := Vector2.INF


func _physics_process(delta: float) -> void:
	var spot := hero.global_position
	var has_leapt := spot.distance_to(_last_spot) > CUT_PIXELS
	_last_spot = spot
	if hero.is_on_floor() or has_leapt:
		_footing = spot.y
	_footing = clampf(_footing, spot.y - slack.y, spot.y + slack.x)
	var wanted := Vector2(spot.x + lead.x * hero.fighter.facing.x, _footing + lead.y)
	# A long drop would outrun it.
	global_position.y = maxf(global_position.y, spot.y - slack.x)
	if has_leapt:
		_is_held = false
		global_position = wanted
		reset_physics_interpolation()
		hero.reset_physics_interpolation()
	else:
		wanted = stage.global_position if _is_held else wanted
		global_position = global_position.lerp(wanted, 1.0 - exp(-stiffness * delta))


## Until the hero is put somewhere else.
func hold() -> void:
	_is_held = true
