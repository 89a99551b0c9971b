extends Enemy
## An enemy for crowds: it has no physics, and is animated only while it can be seen.


func _on_screen_entered() -> void:
	fighter.drives_animation = true


func _on_screen_exited() -> void:
	fighter.drives_animation = false
	model.get_node(^"AnimationPlayer").pause()
