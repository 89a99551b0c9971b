extends HostingCase
## A second engine that takes itself for a browser joins over WebSocket, on loopback.


func after_each():
	super()
	Online.is_unattended = false
	Online.get_node("Pulse").patience_milliseconds = Sockets.SILENCE_MILLISECONDS
	Progress.enabled = true


func open_browser() -> void:
	guest = add(OtherMachine.new(self, Progress.path.get_base_dir()))
	guest.ask("become_browser()")
	await guest.until_words("Together")
	await frames(4)


func test_by_the_menus_until_its_tab_is_hidden():
	await choose("Together")
	var screen := get_tree().current_scene.get_node("%TogetherScreen")
	for way in ["%Browsers", "%Host"]:
		BotHands.new(get_viewport()).click_on(screen.get_node(way))
		await settle()
	expect_has(words(), "Hosting at ws://127.0.0.1, port %d" % Online.port)
	await open_browser()
	guest.ask('click("Together")')
	await frames(4)
	guest.ask("type_address(%d)" % Online.port)
	guest.ask('click("Join")')
	await guest.until_words("You have joined")
	Launch.open("swarm", 1)
	await guest.until("is_playing()")
	Online.get_node("Pulse").patience_milliseconds = 4000
	var since := Time.get_ticks_msec()
	while Time.get_ticks_msec() - since < 6000:
		await frames()
	expect_eq(Seats.taken.size(), 2, "one who plays keeps the seat")
	guest.set_physics_process(false)
	since = Time.get_ticks_msec()
	while Seats.taken.size() > 1 and Time.get_ticks_msec() - since < 20000:
		OS.delay_msec(15)
		await frames()
	expect_eq(Seats.taken.size(), 1)
	guest.set_physics_process(true)
	await guest.until_words("The game is over", 10.0)


func test_by_launch_arguments_to_a_server_that_begins_again_by_itself():
	var folder_path: String = Progress.path
	Launch.act_on(LaunchOptions.new("--host 0 --websocket --bind 127.0.0.1".split(" ")))
	await until(func(): return get_tree().current_scene is Bout)
	await open_browser()
	guest.ask('launch("--join ws://127.0.0.1:%d")' % Online.port)
	await guest.until("is_playing()")
	await seconds(0.6)
	var hero: Node3D = Seats.taken[1].fighter.get_body()
	var from := hero.position
	guest.ask('hold("move_left")')
	await until(func(): return hero.position.x < from.x - 1.0)
	guest.ask('hold("move_left", false)')
	var first := get_tree().current_scene.get_instance_id()
	get_tree().current_scene.get_node("%Menus").show_result(false, [])
	await until(func(): return not is_instance_id_valid(first), 10.0)
	await seconds(0.5)
	await guest.until("is_playing()")
	expect(not FileAccess.file_exists(folder_path))
	guest.ask('scene.get_tree().change_scene_to_file("%s")' % FightMenus.TITLE)
	await until(func(): return Seats.taken.size() == 1)


func test_addresses_and_arguments():
	var urls := {
		"host": "ws://host:7",
		"host:9": "ws://host:9",
		"WS://10.0.0.2:9/a": "ws://10.0.0.2:9/a",
		"wss://host/a": "wss://host/a",
		"[::1]": "ws://[::1]:7",
		"http://host": "",
		"ws://": "",
		"host:70000": "",
	}
	for address in urls:
		expect_eq(Sockets.url_of(address, 7), urls[address], address)
	var faults := {
		"--host x": "takes a port",
		"--host 70000": "takes a port",
		"--websocket": "need --host",
		"--host 1 --bind here": "IP address",
		"--host 1 --scene duel": "village or the swarm",
		"--join http://host": "takes an address",
		"--join host --scene duel": "goes alone",
	}
	for line in faults:
		expect_has(LaunchOptions.new(line.split(" ")).problem, faults[line])
