@tool
extends RefCounted
## Words a conversion's outcome, in BBCode: what is left to do, what was done, and the keys.

const BodyScripts := preload("body_scripts.gd")
const Conversion := preload("conversion.gd")
const InputActions := preload("../input_actions.gd")
const Regions := preload("../gizmos/regions.gd")
const USUAL_HEIGHT := 1.8
## A figure suits the scale while it is within this factor of the usual size.
const TOLERANCE := 1.6

var _done: Conversion
var _body: Node


func _init(conversion: Conversion = null) -> void:
	_done = conversion
	_body = conversion.body if conversion else null


func text() -> String:
	var steps := [_moving(), _view(), _scale(), _shape(), _physics(), _clips(), _level(), _death()]
	var sections := {"Left to do": steps, "Keys": _keys(), "Done": _changes()}
	var parts := PackedStringArray()
	for title: String in sections:
		var items: Array = sections[title].filter(func(item: String) -> bool: return item != "")
		if items:
			parts.append("[b]%s[/b]\n[ul]%s[/ul]" % [title, "\n".join(items)])
	return "\n\n".join(parts)


func _moving() -> String:
	var scripts := _done.scripts
	if scripts.adjusts_velocity() or not scripts.moves_body():
		return ""
	var path := "$" + _done.fighter.name
	if not _done.fighter.name.is_valid_ascii_identifier():
		path = '$"%s"' % _done.fighter.name
	if _body is RigidBody2D or _body is RigidBody3D:
		return (
			"Your script pushes the body, and blows reach it as impulses. Set %s to where it faces."
			% _code(path + ".facing")
		)
	var steps := PackedStringArray()
	for line: BodyScripts.Line in scripts.slides():
		steps.append(_slide(line, path))
	if steps.is_empty():
		steps.append(
			(
				"Your script moves the body. Pass its velocity through the fighter first:[br]%s"
				% _code("velocity = %s.adjust_velocity(velocity)" % path)
			)
		)
	if _done.brain:
		steps.append(
			(
				"Your script still picks where it walks. To chase, take that from %s."
				% _code("$%s.desired_velocity" % _done.brain.name)
			)
		)
	return "\n".join(steps)


func _slide(line: BodyScripts.Line, path: String) -> String:
	var file := line.source.resource_path
	var title := "the built-in script" if line.source.is_built_in() else file.get_file()
	var place := "[url=%d:%s]%s, line %d[/url]" % [line.number, file, title, line.number]
	var on := line.receiver
	var fighter := '%sget_node("%s")' % [on, _done.fighter.name] if on else path
	var code := "%svelocity = %s.adjust_velocity(%svelocity)" % [on, fighter, on]
	if file.ends_with(".cs"):
		var call := (
			'%sGetNode("%s").Call("adjust_velocity", %sVelocity)' % [on, _done.fighter.name, on]
		)
		code = "%sVelocity = %s.AsVector%d();" % [on, call, 2 if _body is Node2D else 3]
	var why := "Without it there are no lunges, rolls or knockback."
	return "In %s, put this just before move_and_slide. %s[br]%s" % [place, why, _code(code)]


func _view() -> String:
	if _body is not Node2D or Regions.is_side_on(_body) or not _done.scripts.uses_gravity():
		return ""
	var advice := "Your script uses gravity, but the fight is seen from above. Set %s to Side On."
	return advice % _setting("View")


func _scale() -> String:
	var size := _done.size
	if _body is not Node2D or size.radius == 0.0:
		return ""
	var meter := Regions.pixels_per_meter(_body)
	# Enemies come in all heights, and the data has only their radii.
	var by_height := size.height > 0.0 and not _done.brain
	var suited := size.height / USUAL_HEIGHT if by_height else size.radius / _done.usual_radius
	suited = maxf(roundf(suited), 1.0)
	if maxf(suited / meter, meter / suited) <= TOLERANCE:
		return ""
	var length := size.height if by_height else size.radius * 2.0
	var figure := "%s m %s" % [_number(length / meter), "tall" if by_height else "wide"]
	var sizes := "Radius to %s" % _number(size.radius / suited)
	if size.height > 0.0:
		sizes += " and Body Height to %s" % _number(size.height / suited)
	return (
		(
			"At %s pixels per metre it is %s, so its reach and rolls will look too %s. "
			% [_number(meter), figure, "short" if suited > meter else "long"]
		)
		+ (
			"Unless it is meant to be that size, set %s to %d, "
			% [_setting("Pixels per Meter"), suited]
		)
		+ "and then the fighter's %s." % sizes
	)


func _shape() -> String:
	if _done.size.radius > 0.0:
		return ""
	if _body is not CollisionObject2D and _body is not CollisionObject3D:
		return (
			"It is no physics body, so it has the usual size and walks through walls. "
			+ "For walls and gravity, change its type to a CharacterBody and give it a shape."
		)
	return (
		"It has no collision shape, so it has the usual size and meets no floor or wall. "
		+ "Give it one, and run this command again."
	)


func _physics() -> String:
	if _body is StaticBody2D or _body is StaticBody3D:
		return "A static body isn't stopped by walls. If it is to walk, make it a CharacterBody."
	if (_body is RigidBody2D or _body is RigidBody3D) and not _body.lock_rotation:
		if _body is RigidBody2D or not (_body.axis_lock_angular_x and _body.axis_lock_angular_z):
			return "Turn on the body's Lock Rotation, or it will topple as it walks."
	return ""


func _clips() -> String:
	if _done.clips.is_empty():
		return "It has no AnimationPlayer, AnimationTree or animated sprite with clips to play."
	var missing := _done.clips.keys().filter(
		func(ours: StringName) -> bool: return not _done.clips[ours]
	)
	if missing.is_empty():
		return ""
	return (
		"No clip was found for %s. Others stand in until you add them, or pick them in %s."
		% [", ".join(missing), "the fighter's [b]Animation > Clips[/b]"]
	)


func _level() -> String:
	if _body == EditorInterface.get_edited_scene_root():
		var feedback := "In the level, add fight_feedback.tscn from addons/riposte_hud"
		return feedback + ("." if _done.brain else ", and fight_hud.tscn with this fighter.")
	if not _body.scene_file_path or _done.may_change(_done.fighter) and _done.added.is_empty():
		return ""
	if _done.may_change(_done.fighter):
		var advice := "Only this instance was changed. For all of them, undo, and do this in %s."
		return advice % _body.scene_file_path
	return "Its fighter was left as it is. To size it, do this in %s." % _body.scene_file_path


func _death() -> String:
	if _done.fighter not in _done.added:
		return ""
	var advice := "It stays where it dies. Connect the fighter's %s signal, for example to %s."
	var usual := "queue_free" if _done.brain else "revive"
	return advice % [_code("died"), _code(usual)]


func _keys() -> Array:
	if not _done.input:
		return []
	var keys := []
	for action: StringName in BattleInput.get_stock_actions():
		var bound := InputActions.keys_of(_done.input.get_action(action))
		keys.append("%s: %s" % [action.capitalize(), bound])
		if action == &"jump" and _done.scripts.moves_body():
			keys[-1] += ". Combos count it, so bind it to your own jump"
	if not _done.input.walks:
		keys.append("Your script walks. The Move actions only give an attack its direction.")
	return keys + ["Light, light, heavy is a first combo."]


func _changes() -> Array:
	var changes := []
	if _done.added:
		var names := _done.added.map(func(node: Node) -> String: return node.name)
		changes.append("Added %s." % ", ".join(names))
	for property: StringName in _done.filled:
		var value: Variant = _done.filled[property]
		if value is Dictionary:
			changes.append(_mapping(value))
		else:
			changes.append("%s is %s m, from its shapes." % [property.capitalize(), _number(value)])
	if _done.added_actions:
		changes.append("Added the input actions %s." % ", ".join(_done.added_actions))
	if changes.is_empty():
		changes.append("Nothing was missing, so nothing has changed.")
	if _done.brain and _done.brain not in _done.added:
		changes.append("Its brain keeps its archetype, %s." % _done.brain.archetype)
	return changes


static func _mapping(clips: Dictionary) -> String:
	var uses := {}
	for ours: Variant in clips:
		uses.get_or_add(str(clips[ours]).replace("[", "[lb]"), []).append(ours)
	var words := func(clip: String) -> String:
		return "%s for %s" % [_code(clip), ", ".join(uses[clip])]
	return "Clips has %s." % "; ".join(uses.keys().map(words))


func _setting(title: String) -> String:
	var arena := Regions.arena_of(_body)
	var place: String = arena.name if arena else "Project Settings > Riposte"
	return "[b]%s > World > %s[/b]" % [place, title]


static func _code(code: String) -> String:
	var color := EditorInterface.get_editor_theme().get_color(&"accent_color", &"Editor")
	return "[color=#%s][code]%s[/code][/color]" % [color.to_html(), code]


static func _number(value: float) -> String:
	return String.num(value, 2).trim_suffix(".0")
