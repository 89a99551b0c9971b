extends Case
## Must fail: a real panic, which not even declaring it excuses.


func test_panics():
	var extension := ProjectSettings.globalize_path("res://../panicking/panicking.gdextension")
	expect_eq(GDExtensionManager.load_extension(extension), GDExtensionManager.LOAD_STATUS_OK)
	expect_error("the alarm went off")
	ClassDB.instantiate(&"Alarm").sound()
