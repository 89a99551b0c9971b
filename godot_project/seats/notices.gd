class_name OnlineNotices
extends CanvasLayer
## Says who has come and gone, and that the host has stopped the fight.

const SECONDS := 4.0

var is_host_paused := false

var _seconds_left := 0.0


func _process(delta: float) -> void:
	_seconds_left -= delta
	%News.visible = _seconds_left > 0.0
	%Pause.visible = is_host_paused and not get_tree().paused
	%Panel.visible = %News.visible or %Pause.visible


## `words` is already translated, and has {player} in it.
func tell(words: String, seat: Seat) -> void:
	%News.text = words.format({"player": seat.get_title()})
	%News.modulate = seat.get_color().lightened(0.35)
	_seconds_left = SECONDS


func clear() -> void:
	is_host_paused = false
	_seconds_left = 0.0
