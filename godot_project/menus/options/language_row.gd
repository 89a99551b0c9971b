extends SettingRow
## Chooses among the system's language and every one that is loaded.


func _ready() -> void:
	%Value.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	super()


func _on_chosen(choice: int) -> void:
	saved.emit(Settings.change(option, "" if choice == 0 else Languages.list()[choice - 1]))


func _show_setting() -> void:
	var locales := Languages.list()
	choices = [tr("System default")] + Array(locales).map(Languages.name_of)
	index = locales.find(Settings.language) + 1
