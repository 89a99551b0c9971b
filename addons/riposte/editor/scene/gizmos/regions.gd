@tool
extends RefCounted
## What both gizmos draw: outlines on the ground, in metres, of a body that faces along +X.
## Side-on they stand upright, with +Y down.

const Upright := preload("upright.gd")
const COLORS: Dictionary[StringName, Color] = {
	&"radius": Color("6fdc8c"),
	&"reach": Color("ff7066"),
	&"keeps": Color("74b9ff"),
	&"notices": Color("ffca5f"),
	&"hears": Color("5fd0c0"),
	&"alarms": Color("ff9ad5"),
	&"gives_up": Color("c8a2f0"),
	&"encounter": Color("ffa45f"),
	&"swarm": Color("b980ff"),
	&"roams": Color("8f7fb8"),
	&"hazard": Color("ff5c8a"),
	&"prop": Color("5fe0d8"),
	&"shrine": Color("fff08a"),
}
const PLACES: Array[String] = [
	"BattleEncounter", "BattleSwarm", "BattleHazard", "BattleProp", "BattleShrine"
]
## The kinds that are drawn without being selected.
const GROUNDS: Array[StringName] = [
	&"radius", &"encounter", &"swarm", &"hazard", &"prop", &"shrine"
]
## Where round its circle a label goes, in degrees, since senses are often of one size.
const LABEL_ANGLES: Dictionary[StringName, float] = {&"hears": -135.0, &"alarms": -100.0}
const SEGMENTS := 96


class Outline:
	var kind: StringName
	var points: PackedVector2Array
	## Empty unless the body is selected.
	var label: String
	var label_at: Vector2


static func is_body(node: Node) -> bool:
	if node is not Node2D and node is not Node3D:
		return false
	return node.get_children().any(
		func(child: Node) -> bool: return child is BattleFighter or child is EnemyBrain
	)


## A body, or the site of a place.
static func has_outlines(node: Node) -> bool:
	if node is not Node2D and node is not Node3D:
		return false
	var is_place := func(child: Node) -> bool: return child.get_class() in PLACES
	return is_body(node) or node.get_children().any(is_place)


## A body's first child of a class, or null.
static func part(body: Node, type: String) -> Node:
	var found := body.find_children("*", type, false, false)
	return found[0] if found else null


## Null if it is in the default arena.
static func arena_of(node: Node) -> BattleArena:
	while node and node is not BattleArena:
		node = node.get_parent()
	return node


static func pixels_per_meter(node: Node) -> float:
	return _world_setting(node, "pixels_per_meter")


static func is_side_on(node: Node) -> bool:
	return _world_setting(node, "view") == BattleArena.VIEW_SIDE_ON


## Only its ground, unless it or a part of it is selected: the senses of a crowd would hide all.
static func outlines(body: Node) -> Array[Outline]:
	var is_selected := EditorInterface.get_selection().get_selected_nodes().any(
		func(node: Node) -> bool: return node == body or body.is_ancestor_of(node)
	)
	var all: Array[Outline] = []
	var regions := BattleArena.get_regions(body)
	var meter := pixels_per_meter(body) if body is Node2D else 1.0
	var upright := Upright.new(body, meter, regions) if is_side_on(body) else null
	for region: Dictionary in regions:
		var drawn := upright.stand(region) if upright else region
		var place: Transform2D = drawn.get("place", Transform2D.IDENTITY)
		var outline := Outline.new()
		outline.kind = region.kind
		outline.points = place * _points(drawn)
		if is_selected and region.kind != &"radius":
			var words: String = region.move if region.move else region.kind.replace("_", " ")
			outline.label = (
				"%s %s m" % [words, ("%.1f" % (region.reach + region.ahead)).trim_suffix(".0")]
			)
			outline.label_at = place * _label_place(drawn, all.size())
			if region.shape == &"lane" and region.kind in GROUNDS:
				outline.label = words
				outline.label_at = outline.points[1]
		if is_selected or region.kind in GROUNDS:
			all.append(outline)
	return all


static func _world_setting(node: Node, property: String) -> Variant:
	var arena := arena_of(node)
	if arena:
		return arena.get(property)
	var usual: Variant = ClassDB.class_get_property_default_value(&"BattleArena", property)
	return ProjectSettings.get_setting("riposte/world/" + property, usual)


static func _points(region: Dictionary) -> PackedVector2Array:
	var points := PackedVector2Array()
	if region.shape == &"lane":
		var side := Vector2(0.0, region.width / 2.0)
		var near := Vector2(region.ahead, 0.0)
		var far := Vector2(region.ahead + region.reach, 0.0)
		return PackedVector2Array([near + side, far + side, far - side, near - side, near + side])
	for step: int in SEGMENTS + 1:
		var angle := deg_to_rad(region.degrees) * (float(step) / SEGMENTS - 0.5)
		points.append(Vector2(region.ahead, 0.0) + Vector2.from_angle(angle) * region.reach)
	if region.shape == &"arc":
		points.append_array([Vector2.ZERO, points[0]])
	return points


## Labels take different sides, since regions are often nearly of a size.
static func _label_place(region: Dictionary, index: int) -> Vector2:
	if region.kind == &"keeps" and region.shape == &"lane":
		return Vector2(region.ahead, -region.width / 2.0)
	if region.kind != &"reach":
		var degrees: float = LABEL_ANGLES.get(region.kind, 135.0)
		if region.shape == &"arc":
			degrees = minf(degrees, region.degrees / 2.0)
		return Vector2.from_angle(deg_to_rad(degrees)) * region.reach
	var side := -1.0 if index % 2 else 1.0
	if region.shape == &"lane":
		return Vector2(region.ahead + region.reach, side * region.width / 2.0)
	var angle := side * deg_to_rad(minf(region.degrees / 2.0, 45.0))
	return Vector2(region.ahead, 0.0) + Vector2.from_angle(angle) * region.reach
