class_name LatencyGauge
extends RefCounted
## Works out how late a player's presses come, from presses along with a steady beat.

const BEAT_SECONDS := 0.75
## Presses that only find the rhythm.
const WARM_UP := 3
const PRESSES := 12
## Half of the presses must lie within this of their median.
const WIDEST_SPREAD := 0.07
const STEP := 0.01

## Seconds after the nearest beat, for each press that counts.
var offsets: Array[float] = []

var _last_beat := 0
var _count := 0


static func _median(values: Array) -> float:
	var sorted := values.duplicate()
	sorted.sort()
	var middle := (sorted.size() - 1) / 2.0
	return 0.0 if sorted.is_empty() else (sorted[floori(middle)] + sorted[ceili(middle)]) / 2.0


## Beats fall on multiples of BEAT_SECONDS, after 0. Only the first press at each counts.
func press(time: float) -> void:
	var beat := roundi(time / BEAT_SECONDS)
	if beat <= _last_beat or is_done():
		return
	_last_beat = beat
	_count += 1
	if _count > WARM_UP:
		offsets.append(time - beat * BEAT_SECONDS)


func get_presses_left() -> int:
	return WARM_UP + PRESSES - _count


func is_done() -> bool:
	return get_presses_left() == 0


## The median, so that a few slips change nothing.
func get_latency() -> float:
	return snappedf(_median(offsets), STEP)


func is_steady() -> bool:
	var middle := _median(offsets)
	return _median(offsets.map(func(it: float) -> float: return absf(it - middle))) <= WIDEST_SPREAD
