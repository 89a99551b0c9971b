class_name Platform
extends RefCounted
## Where the game runs. Nothing else in it asks the engine, so a test can take either side.

static var is_web := OS.has_feature("web")


## Whether a notification says that the player has turned away. A browser tells only the window.
static func is_focus_lost(what: int) -> bool:
	if what == Node.NOTIFICATION_WM_WINDOW_FOCUS_OUT:
		return is_web
	return what == Node.NOTIFICATION_APPLICATION_FOCUS_OUT
