extends SceneTree
## Runs the two brains in the manual's page on levels, which is copied to res://page.md.


func _initialize() -> void:
	await process_frame
	var blocks := FileAccess.get_file_as_string("res://page.md").split("```gdscript\n")
	var player := _add(BattleFighter.new(), Vector3.ZERO)
	var works: bool = await _is_blind_to_shadows(_brain_of(blocks[1]), player)
	works = works and await _raids(_brain_of(blocks[2]), player)
	print("the tutorial works" if works else "the tutorial failed")
	quit()


func _brain_of(block: String) -> EnemyBrain:
	var script := GDScript.new()
	script.source_code = block.get_slice("```", 0)
	script.reload()
	return script.new()


func _add(part: Node, at: Vector3) -> Node:
	var body := Node3D.new()
	body.position = at
	body.add_child(part)
	root.add_child(body)
	return part


func _is_blind_to_shadows(brain: EnemyBrain, player: BattleFighter) -> bool:
	player.get_body().add_to_group(&"in_shadow")
	_add(brain, Vector3(6, 0, 0))
	await create_timer(2.0).timeout
	var was_blind := brain.get_current_target() == null
	player.get_body().remove_from_group(&"in_shadow")
	await brain.target_found
	brain.get_parent().queue_free()
	return was_blind


func _raids(brain: EnemyBrain, player: BattleFighter) -> bool:
	brain.den = _add(Node.new(), Vector3(25, 0, 0)).get_parent()
	_add(brain, Vector3(6, 0, 0))
	var arrived: bool = await brain.move_finished
	await create_timer(3.0).timeout
	return arrived and player.health < player.max_health and brain.get_state() == &"idle"
