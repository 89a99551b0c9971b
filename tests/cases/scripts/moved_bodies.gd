extends FightCase
## A script that runs while Riposte moves its body, and frees others.

const NOTICER := """
extends %s
var on_moved := Callable()
func _notification(what):
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED and on_moved.is_valid():
		var once := on_moved
		on_moved = Callable()
		once.call()
"""


## The deed is done the next time that the fighter's body is moved.
func _when_moved(fighter: BattleFighter, deed: Callable):
	var script := GDScript.new()
	script.source_code = NOTICER % fighter.get_body().get_class()
	script.reload()
	var body := fighter.get_body()
	body.set_script(script)
	body.set_notify_local_transform(true)
	body.on_moved = deed


func test_bodies_that_are_freed_then_are_left_alone_and_leave_the_fight():
	expect_error("while it was moving a body")
	await in_both(
		func():
			var player := add_player()
			var first := add_enemy(&"bandit", Vector2(8, 0)).get_fighter()
			var doomed := []
			for nth in 20:
				var brain := add_enemy(&"bandit", Vector2(-4, nth - 10), [], nth % 2 == 0)
				doomed.append(brain.get_parent())
			# This one only turns.
			var archer := add_enemy(&"archer", Vector2(0, 6))
			archer.get_fighter().moves_body = false
			doomed.append(archer.get_parent())
			player.move_direction = Vector2.RIGHT
			run(0.6)
			# They take the memory of the freed, and would be moved in their place.
			var newcomers := []
			var replace := func():
				for body in doomed:
					body.free()
					newcomers.append(own(Node2D.new() if flat else Node3D.new()))
			_when_moved(first, replace)
			run_until(func(): return not newcomers.is_empty())
			first.get_body().free()
			var health := player.health
			run(6.0)
			expect_eq(newcomers.filter(func(it): return it.position.length() > 0.0), [])
			expect_eq(arena.get_fighters(), [player])
			expect_eq(player.health, health, "nobody is left to strike")
	)


func test_a_target_that_is_freed_then_is_given_up():
	await in_both(
		func():
			var brain := add_enemy(&"bandit", Vector2(8, 0))
			var mark: Node = add(new_body(Vector2.ZERO, []), arena)
			brain.target = mark
			run(0.6)
			_when_moved(brain.get_fighter(), mark.free)
			run(0.6)
			expect_eq([is_instance_valid(mark), brain.get_current_target()], [false, null])
	)
