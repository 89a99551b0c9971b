extends SceneTree
## Shows the packaged HUD and combo book in a project with no autoloads or input actions.


func _initialize() -> void:
	await process_frame
	var body := Node3D.new()
	var fighter := BattleFighter.new()
	for part: Node in [ComboBook.new(), ComboTracker.new(), fighter]:
		body.add_child(part)
	root.add_child(body)
	var hud: Node = load("res://addons/riposte_hud/fight_hud.tscn").instantiate()
	hud.fighter = fighter
	root.add_child(hud)
	root.add_child(load("res://addons/riposte_hud/combo_book_screen.tscn").instantiate())

	fighter.take_hit(13.0, null)
	fighter.tap(ComboTracker.LIGHT_KEY)
	await create_timer(0.3).timeout
	# The hints name the combos that the string may become.
	var hinted: String = body.get_child(1).get_hints()[0].name
	for label: Label in hud.find_children("*", "Label", true, false):
		if label.is_visible_in_tree() and hinted in label.text:
			print("the HUD works")
	quit()
