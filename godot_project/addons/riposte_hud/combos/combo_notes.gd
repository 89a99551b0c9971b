extends HudPart
## Notes on what the player has just made, learned or mastered.

const FADE_SECONDS := 0.3
const NAME_SECONDS := 1.2
const NEWS_SECONDS := 3.5

## A new note pushes the oldest out when there are so many.
@export_range(1, 8) var most_shown := 4:
	set(value):
		most_shown = value
		_keep(maxi(most_shown, 1))
## The notes' type in the theme.
@export var note_type := &"Note":
	set(value):
		if note_type != value:
			note_type = value
			for note: Label in get_children():
				note.theme_type_variation = value

var _last_made: Label


func _begin() -> void:
	if book == null:
		return
	listen(tracker.finisher_started, _on_made)
	listen(book.combo_learned, _on_learned)
	listen(book.ranked_up, _on_ranked_up)
	listen(book.leveled_up, _on_leveled_up)
	listen(book.form_met, _on_form_met)


## Adds a note, already translated, in one of the palette's colours.
func add_note(text: String, color: StringName, seconds := NEWS_SECONDS) -> Label:
	_keep(maxi(most_shown, 1) - 1)
	var note := Label.new()
	note.text = text
	note.theme_type_variation = note_type
	note.size_flags_horizontal = Control.SIZE_SHRINK_END
	note.modulate = palette(color)
	add_child(note)
	var fade := note.create_tween()
	fade.tween_property(note, ^"modulate:a", 0.0, FADE_SECONDS).set_delay(seconds)
	fade.tween_callback(note.queue_free)
	return note


func _keep(count: int) -> void:
	while get_child_count() > count:
		get_child(0).free()


func _on_made(id: StringName) -> void:
	# One name at a time, so that quick combos don't push the news out.
	if is_instance_valid(_last_made):
		_last_made.free()
	_last_made = add_note(_name_of(id), &"cream", NAME_SECONDS)


func _on_learned(id: StringName) -> void:
	add_note(tr("NEW COMBO: {name}").format({"name": _name_of(id)}), &"gold")


func _on_ranked_up(id: StringName, rank: int) -> void:
	var text := tr("{name} MASTERED!") if rank >= book.get_max_rank() else tr("{name} RANK {rank}!")
	add_note(text.format({"name": _name_of(id), "rank": rank}), &"gold")


func _on_leveled_up(style: StringName, level: int) -> void:
	var facts := {"style": tr(book.get_style_name(style)), "level": level}
	add_note(tr("{style} level {level}").format(facts), &"good")


func _on_form_met(id: StringName) -> void:
	for form: Dictionary in book.get_forms():
		if form.id == id:
			var text := tr("New form: {name}").format({"name": tr(form.name)})
			var note := add_note(text, &"cream")
			if note_type == &"Note":
				note.theme_type_variation = &"SmallNote"


func _name_of(id: StringName) -> String:
	return tr(book.get_combo(id).name)
