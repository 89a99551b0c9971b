extends SceneTree
## Shows the packaged HUD and combo book in a project with no autoloads or input actions.


func _initialize() -> void:
	await process_frame
	var body := Node3D.new()
	var fighter := BattleFighter.new()
	for part: Node in [ComboBook.new(), ComboTracker.new(), fighter]:
		body.add_child(part)
	root.add_child(body)
	var hud := _show("fight_hud", fighter)
	var book := _show("combo_book_screen", fighter)

	fighter.take_hit(13.0, null)
	fighter.tap(ComboTracker.LIGHT_KEY)
	await create_timer(0.3).timeout
	# The hints name the combos that the string may become.
	var hinted: String = body.get_child(1).get_hints()[0].name
	var hints_show := _shows(hud, hinted)
	book.open()
	await process_frame
	if hints_show and _shows(book, hinted):
		print("the HUD works")
	quit()


func _show(scene: String, fighter: BattleFighter) -> Node:
	var screen: Node = load("res://addons/riposte_hud/%s.tscn" % scene).instantiate()
	screen.fighter = fighter
	root.add_child(screen)
	return screen


func _shows(screen: Node, text: String) -> bool:
	var labels := screen.find_children("*", "Label", true, false)
	return labels.any(func(label): return label.is_visible_in_tree() and text in label.text)
