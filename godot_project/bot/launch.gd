extends Node
## Acts on the arguments after `--` on the command line. Autoloaded as Launch.

const USAGE_ERROR := 2
## A scene that is no Bout brings a Playthrough of its own.
const OWN_RUN := "res://scenes/%s/bot/run.gd"


func _ready() -> void:
	# Under `--script`, the arguments are that script's own.
	if get_tree().get_script() != null:
		return
	act_on(LaunchOptions.new(OS.get_cmdline_user_args()))


func act_on(options: LaunchOptions) -> void:
	if not options.problem.is_empty():
		printerr(options.problem)
		printerr(LaunchOptions.USAGE)
		# A page that quit would only freeze, so it goes on to the title.
		if not Platform.is_web:
			_leave_player_alone()
			get_tree().quit(USAGE_ERROR)
	elif options.host_port != LaunchOptions.NO_PORT:
		_host.call_deferred(options)
	elif not options.join_address.is_empty():
		_join.call_deferred(options.join_address)
	elif not options.shots_folder.is_empty():
		_leave_player_alone()
		_take_shots.call_deferred(options)
	elif options.table_seeds > 0:
		_leave_player_alone()
		_print_table.call_deferred(options)
	elif options.bot:
		_leave_player_alone()
		_run_bot.call_deferred(options)
	elif not options.scene.is_empty():
		open.call_deferred(options.scene, options.random_seed)


## Replaces the current scene at once with one of res://scenes.
func open(scene_name: String, random_seed := Bout.ANY_SEED) -> Node:
	var scene: Node = load(LaunchOptions.path_of(scene_name)).instantiate()
	if &"random_seed" in scene:
		scene.random_seed = random_seed
	return show_scene(scene)


func show_scene(scene: Node) -> Node:
	# A sky that is freed before it has been drawn once leaks its textures.
	if DisplayServer.get_name() != "headless":
		RenderingServer.force_draw(false)
	get_tree().unload_current_scene()
	get_tree().paused = false
	get_tree().root.add_child(scene)
	get_tree().current_scene = scene
	return scene


# Neither the save nor the settings are read or written, so that every run is the same.
func _leave_player_alone() -> void:
	Progress.enabled = false
	PauseMenus.minds_focus = false
	Settings.path = ""
	Settings.load_file()


func _host(options: LaunchOptions) -> void:
	Online.is_unattended = DisplayServer.get_name() == "headless"
	if Online.is_unattended:
		_leave_player_alone()
	Online.listens_at = options.bind_address
	Seats.take(BattleInput.DEVICE_KEYBOARD)
	Online.host(options.host_port, options.websocket)
	if Online.is_on():
		print("Hosting at %s, port %d" % [", ".join(Online.get_own_addresses()), Online.port])
	elif Online.is_unattended:
		printerr("Port %d can't be opened." % options.host_port)
		get_tree().quit(1)
		return
	if Online.is_on() and (options.scene or Online.is_unattended):
		open(options.scene if options.scene else "village", options.random_seed)
	else:
		get_tree().call_group(&"title", &"open_together")


func _join(address: String) -> void:
	get_tree().call_group(&"title", &"open_together")
	# A browser's first frames compile shaders, which can take longer than a host waits.
	if Platform.is_web:
		for frame: int in 3:
			await get_tree().process_frame
	Online.join(address, Online.USUAL_PORT)


func _run_bot(options: LaunchOptions) -> void:
	var own_run := OWN_RUN % options.scene
	var script: GDScript = load(own_run) if ResourceLoader.exists(own_run) else BotRun
	var run: Playthrough = script.new(options)
	open(options.scene, options.random_seed).add_child(run)
	await run.ended
	print(run.describe_fight())
	print(run.describe_outcome())
	get_tree().quit(0 if run.outcome == &"won" else 1)


func _print_table(options: LaunchOptions) -> void:
	var table := BotTable.new()
	add_child(table)
	var is_whole := await table.print_rows(options.fights, options.players, options.table_seeds)
	get_tree().quit(0 if is_whole else USAGE_ERROR)


func _take_shots(options: LaunchOptions) -> void:
	var shots := Shots.new()
	add_child(shots)
	get_tree().quit(0 if await shots.take(options.shots_folder, options.only) else 1)
