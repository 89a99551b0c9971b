extends RefCounted
## Turns a section of the clip sheets into an AnimationLibrary.
##   NAME = TERM, TERM              a pose. A term is another pose, or a channel and its numbers
##   KIND CLIP: POSE > POSE > ...   a clip. Every pose is laid over the section's `stance`
## Kinds:
##   swing   windup > [contact >] ... > follow-through, with the markers placed between them
##   tell    the same with the windup reached early and held: an enemy's telegraph
##   keys    each pose starts with the seconds taken to reach it, and may have the terms
##           `active` or `recovery`. It returns to the stance, unless the last pose has `stay`
##   loop    the same, round and round
##   run     one pose that starts with the seconds of a stride
## A pose is eased into at both ends, or by its term `in`, `out` or `even`. With the term
## `gallop` it is reached at a run.

const Sheet := preload("sheet.gd")
const Rig := preload("rig.gd")
const Pose := preload("pose.gd")
const Biped := preload("biped.gd")
const Beast := preload("beast.gd")
const EASES: Dictionary[String, float] = {"in": 1.8, "out": 0.45, "even": 1.0}
const MARKERS: PackedStringArray = ["active", "recovery"]
## Bones that only grow and shrink, to come and go.
const PROPS: PackedStringArray = ["arrow", "horn", "bomb"]
const DEGREES_PER_SAMPLE := 24.0
const SAMPLES_PER_STRIDE := 12
const GALLOP_SECONDS := 0.32

var _rig: Rig
var _poser: RefCounted
var _poses: Dictionary[String, String] = {}
var _clip: Animation
var _last: Pose
var _time := 0.0


func _init(rig: Rig) -> void:
	_rig = rig
	_poser = Biped.new(rig) if rig.parents.has("chest") else Beast.new(rig)


func compose(sheet: Sheet, section: String) -> AnimationLibrary:
	var clips: Dictionary[String, String] = {}
	for line: String in sheet.lines("poses") + sheet.lines(section):
		if " = " in line:
			_poses[line.get_slice(" = ", 0)] = line.get_slice(" = ", 1)
		elif ":" in line:
			clips[Sheet.words(line.get_slice(":", 0))[1]] = line
	if _poser is Biped:
		_poser.weapon_length = sheet.number(section, "length", 0.0)
	var library := AnimationLibrary.new()
	for id: String in clips:
		_perform(clips[id].get_slice(" ", 0), clips[id].get_slice(":", 1).split(">"))
		_clip.resource_scene_unique_id = id
		library.add_animation(id, _clip)
	return library


func _perform(kind: String, steps: PackedStringArray) -> void:
	_begin()
	match kind:
		"swing":
			_strike(steps, 0.18, 0.075, 0.045)
		"tell":
			_strike(steps, 0.28, 0.45, 0.07)
		"run":
			_run(_pose(steps[0]), steps[0].to_float(), 1)
		"keys", "loop":
			_follow(steps, kind == "loop")
		_:
			assert(false, "There is no kind of clip called %s" % kind)
	_clip.length = _time
	_clip.loop_mode = Animation.LOOP_LINEAR if kind in ["run", "loop"] else Animation.LOOP_NONE
	_clip.optimize(0.05, 0.05, 2)


func _begin() -> void:
	_clip = Animation.new()
	_time = 0.0
	_last = null
	for bone: String in _rig.parents:
		_add_track(Animation.TYPE_SCALE_3D if bone in PROPS else Animation.TYPE_ROTATION_3D, bone)
		if bone in ["hips", "string"]:
			_add_track(Animation.TYPE_POSITION_3D, bone)


func _add_track(type: Animation.TrackType, bone: String) -> void:
	_clip.track_set_path(_clip.add_track(type), "Skeleton:" + bone)


## The blow lands as `active` begins, so the weapon is already on its way by then.
func _strike(steps: PackedStringArray, rise: float, hold: float, release: float) -> void:
	var stance := _pose("")
	var wound := _pose(steps[0])
	var finish := _pose(steps[-1])
	_move(stance, 0.0, "")
	_move(stance.toward(wound, 0.94), rise, "out")
	_move(wound, hold, "even")
	var direct := steps.size() == 2
	_move(wound.toward(finish, 0.88) if direct else _pose(steps[1]), release, "in, active")
	var rest := steps.slice(1 if direct else 2)
	for step: String in rest:
		_move(_pose(step), 0.18, step if "even" in step else "out")
	_clip.add_marker(&"recovery", _time)
	_move(finish.toward(_nearest_stance(), 0.06), 0.12, "")
	_move(_nearest_stance(), 0.24, "")


func _follow(steps: PackedStringArray, looping: bool) -> void:
	if looping or steps[0].to_float() > 0.0:
		_move(_pose(steps[-1] if looping else ""), 0.0, "")
	for step: String in steps:
		if "gallop" in Sheet.words(step):
			_run(_pose(step), GALLOP_SECONDS, roundi(step.to_float() / GALLOP_SECONDS))
			_mark(step)
		else:
			_move(_pose(step), step.to_float(), step)
	if not looping and "stay" not in Sheet.words(steps[-1]):
		_move(_nearest_stance(), 0.22, "")


func _run(carriage: Pose, seconds: float, strides: int) -> void:
	for sample: int in range(1 if _last else 0, SAMPLES_PER_STRIDE * strides + 1):
		_time += seconds / SAMPLES_PER_STRIDE if sample > 0 else 0.0
		_last = carriage.copy()
		_poser.stride(_last, TAU * sample / SAMPLES_PER_STRIDE)
		_key(_last, _time)


## The stance, without unwinding the full turns made so far.
func _nearest_stance() -> Pose:
	var stance := _pose("")
	stance.put("whole", _last.of("whole").snappedf(360.0))
	return stance


func _move(to: Pose, seconds: float, terms: String) -> void:
	var curve := -1.8
	for word: String in Sheet.words(terms):
		curve = EASES.get(word, curve)
	if _last:
		var degrees := _last.degrees_to(to)
		var samples := clampi(ceili(degrees / DEGREES_PER_SAMPLE), 3, 40)
		for sample: int in range(1, samples):
			var part := float(sample) / samples
			_key(_last.step_toward(to, ease(part, curve)), _time + seconds * part)
	_time += seconds
	_last = to
	_key(to, _time)
	_mark(terms)


func _mark(terms: String) -> void:
	for marker: String in MARKERS:
		if marker in Sheet.words(terms):
			_clip.add_marker(marker, _time)


func _key(pose: Pose, time: float) -> void:
	_poser.stand(pose)
	for track: int in _clip.get_track_count():
		var place := _rig.local(_clip.track_get_path(track).get_subname(0))
		match _clip.track_get_type(track):
			Animation.TYPE_POSITION_3D:
				_clip.position_track_insert_key(track, time, place.origin)
			Animation.TYPE_SCALE_3D:
				_clip.scale_track_insert_key(track, time, place.basis.get_scale())
			_:
				_clip.rotation_track_insert_key(track, time, _rounded(place.basis))


## Round numbers compress far better.
func _rounded(basis: Basis) -> Quaternion:
	var turn := basis.get_rotation_quaternion()
	var parts := Vector4(turn.x, turn.y, turn.z, turn.w).snappedf(1.0 / 4096)
	return Quaternion(parts.x, parts.y, parts.z, parts.w)


func _pose(terms: String) -> Pose:
	var pose := Pose.new()
	_lay("stance," + terms, pose)
	return pose


func _lay(terms: String, pose: Pose) -> void:
	for term: String in terms.split(",", false):
		var words := Sheet.words(term)
		if not words.is_empty() and words[0].is_valid_float():
			words.remove_at(0)
		if words.is_empty():
			continue
		if words[0] in Pose.CHANNELS:
			pose.put(words[0], Sheet.vector(words, 1))
		elif _poses.has(words[0]):
			_lay(_poses[words[0]], pose)
		elif not (words[0] in EASES or words[0] in MARKERS or words[0] in ["stay", "gallop"]):
			assert(false, "There is no pose or channel called %s" % words[0])
