extends MenuScreen
## The options, with a line about the focused one.

const ABOUT_CALIBRATION := "Press along with a beat, and the offset is set for you."


func _ready() -> void:
	super()
	for row: Node in looped_list.get_children():
		if row is SettingRow:
			row.focus_entered.connect(%About.set_text.bind(row.about))
			row.saved.connect(_on_saved)
	back_button.focus_entered.connect(%About.set_text.bind(""))
	%Calibrate.focus_entered.connect(%About.set_text.bind(ABOUT_CALIBRATION))
	%Calibrate.pressed.connect(_calibrate)
	%Calibration.calibrated.connect(_on_calibrated)
	%Calibration.closed.connect(_on_calibration_closed)


func _calibrate() -> void:
	$Middle.hide()
	%Calibration.open()


func _on_calibrated(latency: float) -> void:
	_on_calibration_closed()
	_on_saved(Settings.change(&"input_latency", latency))


func _on_calibration_closed() -> void:
	$Middle.show()
	%Calibrate.grab_focus()


func _on_saved(status: Error) -> void:
	if status != OK:
		%About.text = Settings.describe_failure(status)
