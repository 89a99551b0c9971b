@tool
extends FeedbackPart
## Hits, blocks, parries and dodges, at the point of contact.

const LANDED: Array[StringName] = [&"none", &"wrong_lineage", &"lessened"]
const ANSWERS: Dictionary[StringName, StringName] = {
	&"blocked": &"blocked", &"parried": &"parried", &"dodged": &"dodged"
}

var _element_colors: Dictionary[StringName, Color] = {}


func begin() -> void:
	fight.arena.hit_resolved.connect(_on_hit_resolved)


## Where a blow touched, in metres.
func _contact_of(hit: BattleHit) -> Vector3:
	var model := fight.model_of(hit.target)
	var back := Vector3(hit.direction.x, 0.0, hit.direction.y) * hit.target.radius
	return fight.space.to_meters(hit.position) + model.chest() - model.origin() - back


func _on_hit_resolved(hit: BattleHit) -> void:
	if not fight.has_room_for(hit.target, hit.attacker):
		return
	if hit.answer in LANDED:
		_show_landing(hit)
	elif ANSWERS.has(hit.answer):
		fight.give(fight.cues.event(ANSWERS[hit.answer]), _moment_of(hit))
	if hit.element and hit.damage > 0.0:
		var cue := fight.cues.find(&"elements", hit.element, fight.cues.event(&"element"))
		var flourish := fight.give(cue, _moment_of(hit))
		if flourish:
			flourish.tell(&"color", _color_of(hit.element))


## A player's wound and a killing blow add a cue, whose scene replaces the plain sparks.
func _show_landing(hit: BattleHit) -> void:
	var plain := fight.cues.event("hit_%s" % hit.weight)
	var cue := fight.cues.find(&"moves", hit.move + "/hit", plain)
	var extra: FeedbackCue
	if fight.is_player(hit.target) or hit.killed:
		extra = fight.cues.event(&"hurt" if fight.is_player(hit.target) else &"kill")
	var moment := _moment_of(hit)
	moment.is_seen = (
		not fight.cues.scene_of(extra) or fight.cues.scene_of(cue) != fight.cues.scene_of(plain)
	)
	fight.give(cue, moment)
	if extra:
		fight.give(extra, _moment_of(hit))


func _moment_of(hit: BattleHit) -> FeedbackMoment:
	var moment := FeedbackMoment.new(hit.target, _contact_of(hit), hit.direction)
	moment.other = hit.attacker
	return moment


func _color_of(element: StringName) -> Color:
	if not _element_colors.has(element):
		for each in fight.arena.get_elements():
			_element_colors[each.id] = each.color
	return _element_colors.get_or_add(element, Color.WHITE)
