extends SceneTree
## Uses the addon in a project that has nothing else, and says so if it works.


func _initialize() -> void:
	await process_frame
	var body := Node3D.new()
	var book := ComboBook.new()
	var tracker := ComboTracker.new()
	var fighter := BattleFighter.new()
	for part: Node in [book, tracker, fighter]:
		body.add_child(part)
	root.add_child(body)

	var combo := book.get_combo_ids(&"sword")[0]
	var made: StringName
	for step: Dictionary in book.get_combo(combo).steps:
		made = tracker.press(step.key, step.on_beat)
	fighter.take_hit(10.0, null)
	if made == combo and fighter.health < fighter.max_health:
		print("the addon works")
	quit()
