extends Case
## Each test but the last must fail, and stops the engine.

signal never


func _init():
	timeout_seconds = 3.0


func test_waits_for_ever():
	expect(true)
	await never


func test_spins_for_ever():
	while expect(true):
		OS.delay_msec(10)


func test_quits():
	expect(true)
	get_tree().quit(0)
	await never


func test_is_killed():
	expect(true)
	OS.kill(OS.get_process_id())
	await never


func test_sound_last():
	expect(true)
