@tool
class_name Beams
extends FeedbackPart
## A beam's ray, and the clash of two: they meet halfway, strain, and run into the loser.

const LOOK := &"beam"
## A clash takes so much of the fight's time, which runs at this speed meanwhile.
const CLASH_SECONDS := 0.3
const CLASH_SPEED := 0.25
## The share of a clash for which neither gives way.
const STRAIN := 0.65

@export var party: Party
@export var ray: PackedScene
@export var clash_ray: PackedScene
@export var clash: PackedScene
@export var blast: PackedScene
@export var their_color := Color(0.725, 0.549, 1.0)

var clashes: Array[Clash] = []

## Where each beam in flight set out from.
var _origins: Dictionary[int, Vector3] = {}
var _rays: Dictionary[int, Flourish] = {}


class Clash:
	var defender: BattleFighter
	var attacker: BattleFighter
	var theirs: Vector3
	var color: Color
	var won: bool
	var started: float


func begin() -> void:
	fight.arena.projectile_launched.connect(_on_launched)
	fight.arena.projectile_ended.connect(_on_ended)
	party.meet_members(_meet_member)


func update(_delta: float) -> void:
	if _rays:
		for projectile: Dictionary in fight.arena.get_projectiles():
			_stretch(projectile)
	for each: Clash in clashes.duplicate():
		_draw_clash(each)


func _draw_clash(each: Clash) -> void:
	if FightFeedback.is_present(each.attacker):
		each.theirs = fight.chest_of(each.attacker)
	var ours := fight.chest_of(each.defender)
	var progress := (fight.now - each.started) / CLASH_SECONDS
	var giving := ease(clampf(inverse_lerp(STRAIN, 1.0, progress), 0.0, 1.0), 2.0)
	var along := lerpf(0.5 + sin(progress * 16.0) * 0.07, float(each.won), giving)
	var meeting := ours.lerp(each.theirs, along)
	if progress >= 1.0:
		_finish(each, meeting)
		return
	_hold([each, 0], clash_ray, ours).tell(&"goal", meeting - ours).tell(&"color", each.color)
	var their_ray := _hold([each, 1], clash_ray, each.theirs)
	their_ray.tell(&"goal", meeting - each.theirs).tell(&"color", their_color)
	_hold([each, 2], clash, meeting)


func _hold(key: Array, look: PackedScene, at: Vector3) -> Flourish:
	var flourish := fight.pool.hold(key, look, at, fight.now)
	flourish.at = at
	if fight.now > flourish.started + flourish.seconds:
		flourish.restart(at, fight.now, fight.flashes)
	return flourish


func _stretch(projectile: Dictionary) -> void:
	if _rays.has(projectile.id):
		_rays[projectile.id].tell(&"goal", projectile.position - _origins[projectile.id])


func _finish(each: Clash, at: Vector3) -> void:
	clashes.erase(each)
	if clashes.is_empty():
		fight.arena.time_scale = 1.0
	for part: int in 3:
		fight.pool.release([each, part])
	fight.play(blast, at)
	fight.jolt(0.7)


func _meet_member(member: PartyMember) -> void:
	member.reactions.beams_clashed.connect(_on_beams_clashed.bind(member))


func _on_launched(projectile: Dictionary) -> void:
	if projectile.look == LOOK:
		_origins[projectile.id] = projectile.position
		_rays[projectile.id] = fight.play(ray, projectile.position)
		_stretch(projectile)


func _on_ended(projectile: Dictionary) -> void:
	_stretch(projectile)
	_rays.erase(projectile.id)
	_origins.erase(projectile.id)


func _on_beams_clashed(attacker: BattleFighter, won: bool, member: PartyMember) -> void:
	if not FightFeedback.is_present(attacker):
		return
	var each := Clash.new()
	each.defender = member.fighter
	each.attacker = attacker
	each.theirs = fight.chest_of(attacker)
	each.color = member.lock_on.get_build().color
	each.won = won
	each.started = fight.get_time()
	clashes.append(each)
	# The clash takes the place of the ray that it met.
	for id: int in _rays:
		if _origins[id].distance_to(each.theirs) < 2.5:
			_rays[id].set(&"visible", false)
	fight.sound(Speaker.find(&"clash"), each.theirs)
	fight.arena.time_scale = CLASH_SPEED
