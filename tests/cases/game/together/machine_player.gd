extends ScreenCase
## The player at an OtherMachine. It answers each line of its input, and an empty one ends a frame.

var scene: Node:
	get:
		return get_tree().current_scene
var seats := Seats
var online := Online
var progress := Progress
var own_fighter: BattleFighter:
	get:
		return Seats.get_local()[0].fighter


func _ready():
	process_mode = PROCESS_MODE_ALWAYS
	get_tree().root.size = SCREEN
	Settings.path = ""
	Settings.load_file()
	Progress.path = OS.get_cmdline_user_args()[0].path_join("progress.ron")
	get_tree().change_scene_to_file.call_deferred(FightMenus.TITLE)


func _physics_process(_delta):
	while true:
		var line := OS.read_string_from_stdin()
		var expression := Expression.new()
		expression.parse(line if line else "0")
		print(OtherMachine.MARK, Marshalls.variant_to_base64(expression.execute([], self)))
		if line.is_empty():
			return


func click(text: String) -> void:
	for button in get_tree().root.find_children("*", "Button", true, false):
		if button.is_visible_in_tree() and button.text.begins_with(text):
			BotHands.new(get_viewport()).click_on(button)
			return
	push_error("no button begins with " + text)


func type_address(port: int) -> void:
	var screen := scene.get_node("%TogetherScreen")
	screen.get_node("%Address").text = "127.0.0.1"
	screen.get_node("%Port").text = str(port)


func become_browser() -> void:
	Platform.is_web = true


func launch(line: String) -> void:
	Launch.act_on(LaunchOptions.new(line.split(" ")))


func hold(action: StringName, is_down := true) -> void:
	SeatHands.hold(SeatHands.KEYBOARD, action, is_down)


func tap(action: StringName) -> void:
	SeatHands.tap(SeatHands.KEYBOARD, action)


func is_playing() -> bool:
	return scene != null and scene.has_node("%Link") and 1 in scene.get_node("%Link").get_peers()
