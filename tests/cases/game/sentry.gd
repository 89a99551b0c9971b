extends ScreenCase
## The example of a sentry, played by the actions that the keyboard gives.

const UPSTAIRS := 3.0
## From the player's corner, round both screens, to the head of the stair.
const WAY_UP := [
	Vector2(-9, 0),
	Vector2(-6, 0),
	Vector2(-4.5, 6.8),
	Vector2(-1, 6.8),
	Vector2(10, 4),
	Vector2(10, -4.5),
]

var player: Player
var sentry: CharacterBody3D
var brain: EnemyBrain
var heard := []


func before_each():
	await super()
	var scene := await enter("res://examples/sentry/sentry.tscn")
	player = scene.get_node("Arena/Player")
	sentry = scene.get_node("Arena/Sentry")
	brain = sentry.get_node("Brain")
	for it in ["target_found", "target_lost", "gave_up", "returned", "noise_heard"]:
		brain.connect(it, func(_what = null): heard.append(it))


func lean(way: Vector2) -> void:
	var pushes := {move_left = -way.x, move_right = way.x, move_up = -way.y, move_down = way.y}
	for action in pushes:
		if pushes[action] > 0.0:
			Input.action_press(action, pushes[action])
		else:
			Input.action_release(action)


func walk(spots: Array) -> void:
	for spot in spots:
		var step = func():
			var offset = spot - Vector2(player.position.x, player.position.z)
			lean(offset.normalized())
			return offset.length() < 0.3
		await until(step, 6.0, "the player at %s" % spot)
	lean(Vector2.ZERO)


func until_at(marker: int, height: float) -> void:
	var reached := record(brain.patrol_point_reached)
	await until(func(): return not reached.is_empty(), 25.0, "marker %d" % marker)
	expect_eq(reached, [[marker]])
	expect_near(sentry.position.y, height, 0.1)


func test_it_patrols_sees_chases_loses_searches_and_returns():
	expect_eq([sentry.get_script(), brain.get_script()], [null, null])
	await until_at(1, UPSTAIRS)
	await until_at(2, UPSTAIRS)
	await until_at(0, 0.0)
	await until_at(1, UPSTAIRS)
	expect_has(words(), "on patrol")

	await until(func(): return sentry.position.x < 8.0, 6.0, "its back turned")
	await walk(WAY_UP + [Vector2(2, -4.5)])
	await until(func(): return sentry.position.x < -7.5, 10.0, "the lookout")
	await walk([Vector2(-5, -4.5), Vector2(-5, -8.3)])
	expect_lt(player.position.distance_to(sentry.position), brain.notice_range / 2.0)
	await walk([Vector2(-1, -6.5)])
	expect_eq(heard, [], "it has not noticed the player behind it")

	await until(func(): return not heard.is_empty(), 5.0, "its turning round")
	expect_eq(heard, ["target_found"])
	await walk([Vector2(10, -4.5)])
	expect_has(words(), "after you")
	await until(func(): return sentry.position.x > 5.0, 5.0, "its catching up")
	await walk([Vector2(10, 4), Vector2(5, 5)])
	await until(func(): return sentry.position.y < 0.1, 5.0, "its coming down")
	expect_eq(heard, ["target_found"], "it kept the player in sight on the stair")

	await walk([WAY_UP[3], WAY_UP[2], WAY_UP[1], WAY_UP[0], Vector2(-10, 7)])
	expect_eq(heard, ["target_found", "target_lost"])
	expect_has(words(), "searching")
	await until(func(): return "gave_up" in heard, 15.0, "its giving up")
	await frames(2)
	expect_has(words(), "given up")
	await until(func(): return "returned" in heard, 20.0, "its return")
	await until(func(): return "on patrol" in words(), 1.0)
	await until_at(1, UPSTAIRS)
	expect_eq(heard, ["target_found", "target_lost", "gave_up", "returned"])
