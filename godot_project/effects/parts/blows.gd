extends ShowPart
## Hits, blocks, parries and dodges.

@export var hit: PackedScene
@export var heavy_hit: PackedScene
@export var hurt: PackedScene
@export var block: PackedScene
@export var parry: PackedScene
@export var evade: PackedScene


func begin() -> void:
	fight.arena.hit_resolved.connect(_on_hit_resolved)


func _on_hit_resolved(blow: BattleHit) -> void:
	if not FightShow.is_present(blow.target) or not fight.is_near(blow.target):
		return
	var target: BattleFighter = blow.target
	var direction: Vector2 = blow.direction
	var at := fight.chest_of(target) - Vector3(direction.x, 0, direction.y) * target.radius
	BlowFeel.give(fight, blow, blow.answer, at)
	match StringName(blow.answer):
		&"none", &"wrong_lineage":
			var look := heavy_hit if blow.weight == &"heavy" or blow.killed else hit
			fight.play(hurt if target == fight.player else look, at).facing(direction)
		&"blocked":
			fight.play(block, at).facing(direction)
		&"parried":
			fight.play(parry, at)
		&"dodged":
			fight.play(evade, fight.chest_of(target)).facing(direction)
