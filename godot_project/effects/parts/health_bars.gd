extends OverlayPart
## Health and poise over the fighters that are hurt or close. A boss has the HUD's bar instead.

const BAR := Rect2(-24, -16, 48, 5)
## The share of a bar that the pale mark of a fresh wound gives up in a second.
const CATCH_UP := 0.7

## An unhurt fighter has a bar within these metres.
@export var close := 3.5
@export var foe := Color(0.93, 0.27, 0.22)
@export var ally := Color(0.5, 0.8, 0.4)
@export var wound := Color(1.0, 0.93, 0.78)
@export var poise := Color(0.96, 0.76, 0.3)

## The share of health that each bar still shows, by the fighter's instance id.
var shown: Dictionary[int, float] = {}

var _updated := 0.0


func update() -> void:
	super()
	var before := shown
	shown = {}
	for index in fight.nearby.size():
		if FightShow.is_present(fight.nearby[index]) and _has_bar(fight.nearby[index]):
			var fighter := fight.nearby[index]
			var id := fighter.get_instance_id()
			var lagging: float = before.get(id, 0.0) - CATCH_UP * (fight.now - _updated)
			shown[id] = clampf(lagging, fighter.health / fighter.max_health, 1.0)
	_updated = fight.now


func paint() -> void:
	for id in shown:
		var fighter := instance_from_id(id) as BattleFighter
		if FightShow.is_present(fighter) and pin(fight.head_of(fighter)):
			_paint_bar(fighter, shown[id])


func _has_bar(fighter: BattleFighter) -> bool:
	var brain := fighter.get_brain()
	if fighter == fight.player or not fighter.is_alive():
		return false
	if brain and brain.get_rarity() != &"common":
		return brain.get_rarity() != &"boss"
	return (
		fighter.health < fighter.max_health or fight.distance_to(FightShow.feet_of(fighter)) < close
	)


func _paint_bar(fighter: BattleFighter, lagging: float) -> void:
	var has_poise := fighter.max_poise > 0.0
	var friendly := fight.player and fighter.team == fight.player.team
	canvas.draw_rect(BAR.grow_individual(1.5, 1.5, 1.5, 4.5 if has_poise else 1.5), INK)
	_fill(BAR, lagging, wound)
	_fill(BAR, fighter.health / fighter.max_health, ally if friendly else foe)
	if has_poise:
		var under := Rect2(BAR.position.x, BAR.end.y + 1.0, BAR.size.x, 2.0)
		_fill(under, fighter.poise / fighter.max_poise, poise)


func _fill(bar: Rect2, share: float, color: Color) -> void:
	canvas.draw_rect(Rect2(bar.position, bar.size * Vector2(clampf(share, 0.0, 1.0), 1.0)), color)
