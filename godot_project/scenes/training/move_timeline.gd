class_name MoveTimeline
extends HudPart
## The latest move as a bar of its three parts, with its beat beneath and a line for the present.

const PART_COLORS: Dictionary[String, StringName] = {
	"windup": &"cool", "active": &"danger", "recovery": &"muted"
}
const BAR_HEIGHT := 14.0
const BEAT_HEIGHT := 6.0
const SHORTEST_SPAN := 0.8

## As BattleFighter.get_timeline() last gave it. It stays after the move ends.
var timeline := {}
## When the beat opens and closes, in seconds from the move's start.
var beat := Vector2.ZERO

var _airborne_since := NAN

@onready var _track: Control = %Track


## A move's name in the data, or failing that its id in words.
static func name_of_move(mover: BattleFighter, move: StringName) -> String:
	var given: String = mover.get_move(move).name
	return move.capitalize() if given.is_empty() else given


func _ready() -> void:
	_track.draw.connect(_draw_track)


func _begin() -> void:
	listen(fighter.jumped, _on_jumped)


func _update(_delta: float) -> void:
	var now := _read_timeline()
	if now.is_empty():
		return
	timeline = now
	var window := fighter.get_beat()
	if not window.is_empty():
		beat = Vector2(window.opens_in, window.closes_in) + Vector2.ONE * timeline.elapsed
	%Move.text = _name_of(timeline.move)
	%Windup.text = tr("windup {ms}").format({"ms": roundi(timeline.windup * 1000.0)})
	%Active.text = tr("active {ms}").format({"ms": roundi(timeline.active * 1000.0)})
	%Recovery.text = tr("recovery {ms}").format({"ms": roundi(timeline.recovery * 1000.0)})
	var edges := {"from": roundi(beat.x * 1000.0), "to": roundi(beat.y * 1000.0)}
	%Beat.text = tr("beat {from}–{to} ms").format(edges)
	_track.queue_redraw()


# A jump is no move and has no timeline, but it does have a beat.
func _read_timeline() -> Dictionary:
	var now := fighter.get_timeline()
	if not now.is_empty() or fighter.get_state() != &"air":
		_airborne_since = NAN
	if is_nan(_airborne_since):
		return now
	var elapsed := fighter.get_arena().get_time() - _airborne_since
	return {"move": &"jump", "elapsed": elapsed, "windup": 0.0, "active": 0.0, "recovery": 0.0}


func _on_jumped() -> void:
	_airborne_since = fighter.get_arena().get_time()


func _name_of(move: StringName) -> String:
	return Bindings.ACTIONS[move] if Bindings.ACTIONS.has(move) else name_of_move(fighter, move)


func _draw_track() -> void:
	_track.draw_rect(Rect2(0.0, 0.0, _track.size.x, BAR_HEIGHT), Color(palette(&"muted"), 0.12))
	if timeline.is_empty():
		return
	var length: float = timeline.windup + timeline.active + timeline.recovery
	var per_second := _track.size.x / maxf(maxf(length, beat.y), SHORTEST_SPAN)
	var left := 0.0
	for part: String in PART_COLORS:
		var width: float = timeline[part] * per_second
		_track.draw_rect(Rect2(left, 0.0, width, BAR_HEIGHT), palette(PART_COLORS[part]))
		left += width
	var window := beat.maxf(0.0) * per_second
	var strip := Rect2(window.x, BAR_HEIGHT + 2.0, window.y - window.x, BEAT_HEIGHT)
	_track.draw_rect(strip, palette(&"beat"))
	var present := minf(timeline.elapsed * per_second, _track.size.x)
	_track.draw_line(Vector2(present, -3.0), Vector2(present, _track.size.y), Color.WHITE, 2.0)
