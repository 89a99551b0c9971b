extends AdventurePart
## News of what was found, done or refused. Each line stays for a few seconds.

const NOTICE := preload("res://scenes/wilds/hud/notice.tscn")
const MOST_SHOWN := 6
const SECONDS := 3.6
const DONE: Dictionary[StringName, String] = {
	&"quest": "Quest done: {name}",
	&"side_quest": "Quest done: {name}",
	&"challenge": "Challenge won: {name}",
	&"secret": "Secret found: {name}",
	&"lore": "Added to the journal: {name}",
	&"achievement": "Achievement: {name}",
}

@export var speaker: Speaker


## A line that is already shown starts its time again, and `count` is added to its own.
func add(text: String, icon := &"", color := &"cream", count := 0) -> void:
	for earlier in get_children():
		if earlier.get_meta(&"text") == text:
			count += earlier.get_meta(&"count")
			earlier.free()
	if get_child_count() >= MOST_SHOWN:
		get_child(0).free()
	var notice: Control = NOTICE.instantiate()
	notice.set_meta(&"text", text)
	notice.set_meta(&"count", count)
	add_child(notice)
	notice.get_node(^"Line").show_line(icon, text, "+%d" % count if count else "", color)
	var life := notice.create_tween()
	life.tween_property(notice, ^"modulate:a", 0.0, 0.4).set_delay(SECONDS)
	life.tween_callback(notice.queue_free)


func _begin() -> void:
	listen(adventure.item_gained, _on_item_gained)
	listen(adventure.item_waiting, _on_item_waiting)
	listen(adventure.weapon_wore_out, _on_weapon_wore_out)
	listen(adventure.recipe_learned, _on_recipe_learned)
	listen(adventure.objective_started, _on_started)
	listen(adventure.objective_completed, _on_completed)
	listen(adventure.objective_failed, _on_failed)
	listen(adventure.refused, _on_refused)


func _tell(text: String, about: Dictionary, color: StringName, sound := &"") -> void:
	var icon: StringName = about.icon if WildsIcons.has(about.icon) else about.get("kind", &"")
	add(text.format({"name": tr(about.name)}), icon, color)
	if sound:
		speaker.play(sound)


func _on_item_gained(id: StringName, count: int) -> void:
	var item := adventure.get_item(id)
	if item.kind == &"artifact":
		_tell(tr("Artifact: {name}"), item, &"effect", &"learned")
		%Find.show_find(item)
	else:
		add(tr(item.name), item.icon, &"cream", count)
		speaker.play(&"equip", 0.6, 1.5)


func _on_item_waiting(id: StringName, _count: int) -> void:
	_tell(tr("{name} waits for room in the bag"), adventure.get_item(id), &"danger")


func _on_weapon_wore_out(id: StringName) -> void:
	_tell(tr("{name} wore out"), adventure.get_item(id), &"danger", &"guard_break")


func _on_recipe_learned(id: StringName) -> void:
	_tell(tr("New recipe: {name}"), adventure.get_recipe(id), &"good")


func _on_started(id: StringName) -> void:
	var goal := adventure.get_objective(id)
	if goal.kind in [&"quest", &"side_quest", &"challenge"] and not goal.hidden:
		_tell(tr("Begun: {name}"), goal, &"gold", &"mark")


func _on_completed(id: StringName) -> void:
	var goal := adventure.get_objective(id)
	_tell(tr(DONE[goal.kind]), goal, &"gold", &"rank_up")


func _on_failed(id: StringName) -> void:
	var goal := adventure.get_objective(id)
	if goal.kind != &"achievement":
		_tell(tr("Failed: {name}"), goal, &"danger", &"wrong_answer")


func _on_refused(_action: StringName, _id: StringName, reason: StringName) -> void:
	# A menu gives its own reasons.
	if reason != &"busy" and not get_tree().paused:
		add(tr(adventure.get_refusal_text(reason)), &"", &"danger")
		speaker.play(&"refused")
