class_name ComboCounter
extends HudPart
## The count of blows landed in a row, and above it the verdict on each press.


## Such as "45 ms late". Empty for a press that had no beat to hit.
static func describe_miss(miss: float) -> String:
	if miss == 0.0:
		return ""
	var text := TranslationServer.translate("{ms} ms late")
	if miss < 0.0:
		text = TranslationServer.translate("{ms} ms early")
	return text.format({"ms": maxi(roundi(absf(miss) * 1000.0), 1)})


func _begin() -> void:
	listen(fighter.hit_count_changed, _on_count_changed)
	listen(fighter.key_judged, _on_key_judged)
	listen_for_jumps(_show_count)
	_show_count()


func _on_count_changed(_count: int) -> void:
	_show_count()
	pop(%Count)


func _show_count() -> void:
	var count := fighter.get_hit_count()
	%Tally.modulate.a = 1.0 if count > 0 else 0.0
	%Count.text = str(count)
	%Unit.text = tr("HIT") if count == 1 else tr("HITS")


func _on_key_judged(_key: int, on_beat: bool, miss: float) -> void:
	if on_beat:
		announce(%Timing, tr("ON BEAT"), &"beat", 0.45)
		pop(%Timing)
	else:
		announce(%Timing, describe_miss(miss), &"cool", 0.6)
