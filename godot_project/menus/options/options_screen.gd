extends MenuScreen
## The options, with a line about the focused one.


func _ready() -> void:
	super()
	for row: Node in looped_list.get_children():
		if row is SettingRow:
			row.focus_entered.connect(%About.set_text.bind(row.about))
			row.saved.connect(_on_saved)
	back_button.focus_entered.connect(%About.set_text.bind(""))


func _on_saved(status: Error) -> void:
	if status != OK:
		%About.text = Settings.describe_failure(status)
