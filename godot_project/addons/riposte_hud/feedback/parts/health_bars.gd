@tool
extends FeedbackOverlay
## Health and poise over the fighters that are hurt or close.

const BAR := Rect2(-24, -16, 48, 5)
## The share of a bar that the pale mark of a fresh wound gives up in a second.
const CATCH_UP := 0.7

## An unhurt foe has a bar within these metres of a player. A captain always has one.
@export_range(0.0, 50.0, 0.5, "or_greater", "suffix:m") var close := 10.0
## How many of the nearest fighters may have one.
@export_range(1, 64, 1, "or_greater") var most_bars := 16
## Whether players have one. The HUD shows their health too.
@export var players := false
## Whether bosses have one. The HUD shows their health too.
@export var bosses := true
## The colour of a foe's health.
@export var foe := Color(0.93, 0.27, 0.22)
## The colour of the health of a player's team.
@export var ally := Color(0.5, 0.8, 0.4)
## The colour of health that has just been lost.
@export var wound := Color(1.0, 0.93, 0.78)
## The colour of poise. Transparent leaves it out.
@export var poise := Color(0.96, 0.76, 0.3)

## By the fighter's instance id.
var shown: Dictionary[int, Bar] = {}

var _updated := 0.0


class Bar:
	var color: Color
	var max_health: float
	var max_poise: float
	var health := 0.0
	var lagging := 1.0
	var poise := 0.0


func begin() -> void:
	fight.surveyed.connect(_choose)
	fight.arena.hit_resolved.connect(_on_hit_resolved)


func update(delta: float) -> void:
	super(delta)
	for id: int in shown.keys():
		var fighter := instance_from_id(id) as BattleFighter
		var bar := shown[id]
		bar.health = (fighter.health / bar.max_health if FightFeedback.is_present(fighter) else 0.0)
		if bar.health <= 0.0:
			shown.erase(id)
			continue
		bar.lagging = maxf(bar.lagging - CATCH_UP * (fight.now - _updated), bar.health)
		bar.poise = fighter.poise / bar.max_poise if bar.max_poise > 0.0 else 0.0
	_updated = fight.now


func paint() -> void:
	for id in shown:
		var fighter := instance_from_id(id) as BattleFighter
		var bar := shown[id]
		if not FightFeedback.is_present(fighter) or not pin(fight.head_of(fighter)):
			continue
		canvas.draw_rect(BAR.grow_individual(1.5, 1.5, 1.5, 4.5 if bar.max_poise else 1.5), INK)
		_fill(BAR, bar.lagging, wound)
		_fill(BAR, bar.health, bar.color)
		_fill(Rect2(BAR.position.x, BAR.end.y + 1.0, BAR.size.x, 2.0), bar.poise, poise)


func _choose() -> void:
	var before := shown
	shown = {}
	for fighter in fight.nearby:
		if shown.size() < most_bars and _has_bar(fighter):
			var id := fighter.get_instance_id()
			shown[id] = before[id] if before.has(id) else _new_bar(fighter, 0.0)
			shown[id].max_health = fighter.max_health


## A wound shows at once, without waiting for the next survey.
func _on_hit_resolved(hit: BattleHit) -> void:
	if (
		not fight.is_player(hit.attacker)
		or not fight.shows(hit.target)
		or shown.size() >= most_bars * 2
	):
		return
	if not shown.has(hit.target.get_instance_id()) and _has_bar(hit.target):
		shown[hit.target.get_instance_id()] = _new_bar(hit.target, hit.damage)


func _has_bar(fighter: BattleFighter) -> bool:
	if fight.is_player(fighter):
		return players
	var brain := fighter.get_brain()
	var rarity := brain.get_rarity() if brain else &"common"
	if rarity != &"common":
		return bosses or rarity != &"boss"
	if fighter.health < fighter.max_health:
		return true
	return fight.distance_to(fight.feet_of(fighter)) < close and not _is_ally(fighter)


func _is_ally(fighter: BattleFighter) -> bool:
	for player: Variant in fight.players:
		if (
			FightFeedback.is_present(player)
			and fight.arena.get_relation(player.team, fighter.team) == BattleArena.RELATION_ALLIED
		):
			return true
	return false


func _new_bar(fighter: BattleFighter, just_lost: float) -> Bar:
	var bar := Bar.new()
	bar.color = ally if _is_ally(fighter) else foe
	bar.max_health = fighter.max_health
	bar.max_poise = fighter.max_poise if poise.a > 0.0 else 0.0
	bar.lagging = (fighter.health + just_lost) / bar.max_health
	return bar


func _fill(bar: Rect2, share: float, color: Color) -> void:
	canvas.draw_rect(Rect2(bar.position, bar.size * Vector2(clampf(share, 0.0, 1.0), 1.0)), color)
