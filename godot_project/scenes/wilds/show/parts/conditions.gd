extends WildsShowPart
## What a fighter carries about: its health, its daze, and the effects that are on it.

const BAR := Rect2(-9, -6, 18, 2)
const WISP_SECONDS := 0.09
## The share of a bar that the pale mark of a fresh wound gives up in a second.
const CATCH_UP := 0.7

## The sparks that each effect gives off. Any other has `might`.
@export var wisps: Dictionary[StringName, StringName] = {
	&"burning": &"ember",
	&"poisoned": &"venom",
	&"bleed": &"blood",
	&"slowed": &"frost",
	&"time_lag": &"frost",
	&"amber_spent": &"",
}
## The effects that send a ring out to their radius.
@export var ringed: Array[StringName] = [&"shockwave", &"launch"]
@export var health := Color("e8604a")
@export var wound := Color("fcf4d8")

## The pale share of each bar that is shown, by the fighter's instance id.
var bars: Dictionary[int, float] = {}

var _until_wisp := 0.0
## The state in which each was dazed, which lasts as long as the daze.
var _dazed: Dictionary[int, StringName] = {}


func begin() -> void:
	fight.effects.effect_started.connect(_on_effect_started)
	fight.effects.effect_spread.connect(_on_effect_spread)


func watch(fighter: BattleFighter) -> void:
	listen(fighter.reacted, _on_reacted, fighter)


func update(delta: float) -> void:
	var before := bars
	bars = {}
	_until_wisp -= delta
	for fighter in fight.seen:
		var id := fighter.get_instance_id()
		var brain := fighter.get_brain()
		if brain and brain.get_rarity() != &"boss" and fighter.health < fighter.max_health:
			bars[id] = maxf(before.get(id, 1.0) - CATCH_UP * delta, _share(fighter))
		if _dazed.has(id) and fighter.get_state() != _dazed[id]:
			_dazed.erase(id)
		if _until_wisp <= 0.0:
			_give_off_wisps(fighter)
	if _until_wisp <= 0.0:
		_until_wisp = WISP_SECONDS
	queue_redraw()


func _draw() -> void:
	for fighter: BattleFighter in fight.seen.filter(fight.sees):
		var id: int = fighter.get_instance_id()
		var head := WildsShow.head_of(fighter)
		if bars.has(id):
			var bar := Rect2(head + BAR.position, BAR.size)
			draw_rect(bar.grow(1.0), INK)
			draw_rect(Rect2(bar.position, bar.size * Vector2(bars[id], 1.0)), wound)
			draw_rect(Rect2(bar.position, bar.size * Vector2(_share(fighter), 1.0)), health)
		if _dazed.has(id):
			_draw_stars(head)


func _draw_stars(head: Vector2) -> void:
	for star in 3:
		var turn := fight.arena.get_time() * 6.0 + star * TAU / 3.0
		var at := (head + Vector2.from_angle(turn) * Vector2(8.0, 3.0)).round()
		draw_rect(Rect2(at + Vector2.LEFT, Vector2(3, 1)), Color.GOLD)
		draw_rect(Rect2(at + Vector2.UP, Vector2(1, 3)), Color.GOLD)


func _share(fighter: BattleFighter) -> float:
	return fighter.health / fighter.max_health


func _give_off_wisps(fighter: BattleFighter) -> void:
	for effect in fight.effects.get_effects(fighter):
		var look: StringName = wisps.get(effect, &"might")
		if look:
			fight.sparks.spray(look, WildsShow.chest_of(fighter))


func _on_reacted(reaction: StringName, fighter: BattleFighter) -> void:
	if reaction in [&"stagger", &"open", &"dazed", &"guard_break"] and fight.sees(fighter):
		_dazed[fighter.get_instance_id()] = fighter.get_state()


func _on_effect_started(effect: StringName, _by: BattleFighter, target: BattleFighter) -> void:
	if not fight.sees(target):
		return
	var at := WildsShow.feet_of(target)
	fight.sound(effect, at)
	var radius: float = fight.effects.get_effect(effect).get("radius", 0.0)
	if radius > 0.0 and effect in ringed:
		var ring := WildsMarks.circle(at, radius * fight.arena.pixels_per_meter)
		fight.ground.play(WildsMarks.Look.RING, ring, Color(0.84, 0.7, 1.0), 0.3)


func _on_effect_spread(_effect: StringName, from: BattleFighter, to: BattleFighter) -> void:
	if fight.sees(from) and fight.sees(to):
		var way := WildsShow.chest_of(to) - WildsShow.chest_of(from)
		var bolt := {"shape": &"lane", "origin": WildsShow.chest_of(from), "width": 7.0}
		bolt.merge({"direction": way.normalized(), "reach": way.length()})
		fight.air.play(WildsMarks.Look.SMEAR, bolt, Color(0.7, 0.6, 1.0), 0.25)
