class_name RewindCase
extends FightCase
## A fight that a script drives the same way each time.

var player: BattleFighter
var enemies: Array[EnemyBrain] = []
var heard := []


func set_up(solid := false):
	player = add_player(Vector2(0.3, 0.1), solid)
	player.immortal = true
	player.get_parent().name = "Player"
	enemies.clear()
	for kind in [&"bandit", &"archer", &"wild_boar"]:
		enemies.append(add_enemy(kind, Vector2(4.1, enemies.size() * 1.7 - 1.7), [], solid))
		enemies[-1].get_parent().name = kind
		enemies[-1].state_changed.connect(func(state): heard.append([kind, state]))
	arena.hit_resolved.connect(
		func(hit): heard.append([arena.get_time(), hit.move, hit.damage, hit.position])
	)
	arena.projectile_ended.connect(func(it): heard.append([it.id, it.position]))
	effects.effect_ticked.connect(func(id, _target, amount): heard.append([id, amount]))


func book() -> ComboBook:
	return player.tracker.book


## Returns what was heard, and where everyone ended.
func fight(steps: int) -> Array:
	heard.clear()
	for step in steps:
		if step % 19 == 0:
			player.tap([L, L, H, L, J, H, D][step / 19 % 7])
		if step % 50 == 0:
			player.move_direction = (spot(enemies[0]) - spot(player)).limit_length(0.7)
		arena.advance(STEP)
	return heard + [places()]


func places() -> Array:
	return arena.get_fighters().map(func(it): return [it.get_parent().global_position, it.facing])
