extends ShowPart
## Hits, blocks, parries and dodges.

const SHAKES: Dictionary[StringName, float] = {&"light": 0.2, &"medium": 0.35, &"heavy": 0.6}

@export var hit: PackedScene
@export var heavy_hit: PackedScene
@export var hurt: PackedScene
@export var block: PackedScene
@export var parry: PackedScene
@export var evade: PackedScene


func begin() -> void:
	fight.arena.hit_resolved.connect(_on_hit_resolved)


func _on_hit_resolved(blow: Dictionary) -> void:
	if not FightShow.is_present(blow.target) or not fight.is_near(blow.target):
		return
	var target: BattleFighter = blow.target
	var direction: Vector2 = blow.direction
	var at := fight.chest_of(target) - Vector3(direction.x, 0, direction.y) * target.radius
	var felt := 1.0 if fight.player in [target, blow.attacker] else 0.0
	match StringName(blow.answer):
		&"none", &"wrong_lineage":
			_wound(blow, at, felt)
		&"blocked":
			fight.play(block, at).facing(direction)
			fight.sound(&"block", at)
			fight.jolt(0.25 * felt)
		&"parried":
			fight.play(parry, at)
			fight.flash(target, Color.GOLD)
			fight.sound(&"parry", at)
			fight.jolt(0.7 * felt)
		&"dodged":
			fight.play(evade, fight.chest_of(target)).facing(direction)
			fight.sound(&"evade", at)


func _wound(blow: Dictionary, at: Vector3, felt: float) -> void:
	var weight := StringName(blow.weight)
	var taken: bool = blow.target == fight.player
	var look := heavy_hit if weight == &"heavy" or blow.killed else hit
	fight.play(hurt if taken else look, at).facing(blow.direction)
	fight.flash(blow.target, Color(1, 0.2, 0.15, 0.9) if taken else Color(1, 1, 1, 0.85))
	fight.sound("hit_%s" % weight, at, maxf(felt, 0.4))
	fight.jolt((SHAKES[weight] + (0.25 if taken else 0.0)) * felt)
	if taken:
		fight.sound(&"hurt", at)
