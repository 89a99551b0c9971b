@tool
extends RefCounted
## Which body the selection means, and whether it can be a player or an enemy.

const Regions := preload("../gizmos/regions.gd")
const SCENERY: Array[String] = [
	"Camera2D",
	"Camera3D",
	"Light2D",
	"Light3D",
	"TileMapLayer",
	"GridMap",
	"Path2D",
	"Path3D",
	"NavigationRegion2D",
	"NavigationRegion3D",
]
const MOVERS: Array[String] = ["CharacterBody2D", "CharacterBody3D", "RigidBody2D", "RigidBody3D"]


## The selected node, or the body that it is a part of. Null unless that is one 2D or 3D node.
static func selected() -> Node:
	var nodes := EditorInterface.get_selection().get_top_selected_nodes()
	if nodes.size() != 1:
		return null
	var outside := EditorInterface.get_edited_scene_root().get_parent()
	var node := nodes[0]
	while node != outside:
		if Regions.is_body(node) or node is PhysicsBody2D or node is PhysicsBody3D:
			return node
		node = node.get_parent()
	return nodes[0] if nodes[0] is Node2D or nodes[0] is Node3D else null


## Why it can't be, or nothing.
static func objection(body: Node, is_enemy: bool) -> String:
	if not body:
		return "Select one body in the Scene dock first, such as a CharacterBody2D or 3D."
	var has_brain := Regions.part(body, "EnemyBrain") != null
	if has_brain and not is_enemy:
		return "%s is an enemy. To make it a player, delete its EnemyBrain first." % body.name
	if is_enemy and not has_brain and Regions.part(body, "ComboTracker"):
		var advice := "To make it an enemy, delete its ComboTracker and its BattleInput first."
		return "%s is a player. %s" % [body.name, advice]
	if Regions.is_body(body) or MOVERS.any(body.is_class):
		return ""
	var is_figure := func(node: Node) -> bool:
		return Regions.is_body(node) or MOVERS.any(node.is_class)
	if body.find_children("*", "", true, false).any(is_figure):
		return "%s holds other bodies. Select the one that is to fight." % body.name
	if SCENERY.any(body.is_class):
		return "%s is a %s. Select the body that is to fight." % [body.name, body.get_class()]
	return ""
