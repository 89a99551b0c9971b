@tool
extends "../starter.gd"
## Turns a body of the designer's into a player or an enemy, as one step to undo. It adds what is
## missing and fills what is unset, and changes nothing else.

const BodyScripts := preload("body_scripts.gd")
const BodySize := preload("body_size.gd")
const PLAYERS_INVULNERABILITY := 0.5

var body: Node
var fighter: BattleFighter
var brain: EnemyBrain
## Null for an enemy, and for a player whose own script presses the keys.
var input: BattleInput
var scripts: BodyScripts
var size: BodySize
## The radius that its moves were made for, in metres.
var usual_radius := 0.0
var added: Array[Node] = []
var added_actions: Array = []
## The fighter's properties that were given values.
var filled: Dictionary[StringName, Variant] = {}
## What `find_clips` gave.
var clips := {}


func _init(chosen: Node = null) -> void:
	super(chosen is Node2D)
	body = chosen


## With no archetype it is a player.
func run(archetype := &"") -> void:
	scripts = BodyScripts.new(body)
	size = BodySize.new(body, is_upright())
	fighter = _part("BattleFighter", "Fighter")
	if archetype:
		brain = _part("EnemyBrain", "Brain")
		if brain in added:
			brain.bestiary_path = bestiary_in(_scene)
			brain.archetype = archetype
	else:
		_make_player()
	_survey()
	var parts := added.duplicate()
	var extras := _extras()
	added.append_array(extras.keys())
	if added.is_empty() and filled.is_empty() and added_actions.is_empty():
		return
	var title := "Turn %s into %s" % [body.name, "an Enemy" if brain else "a Player"]
	_history.create_action(title, UndoRedo.MERGE_DISABLE, _scene)
	for part: Node in parts:
		_add(part, body)
	for property: StringName in filled:
		if fighter in added:
			fighter.set(property, filled[property])
		else:
			_history.add_do_property(fighter, property, filled[property])
			_history.add_undo_property(fighter, property, fighter.get(property))
	for extra: Node in extras:
		_add(extra, extras[extra])
	if added_actions:
		InputActions.add_missing(_history)
	_history.commit_action()


## Whether its shapes show how tall it is. A 2D script with gravity is side-on, whatever is set.
func is_upright() -> bool:
	return not _is_flat or Regions.is_side_on(body) or scripts.uses_gravity()


## Whether the edited scene would save a change to it.
func may_change(node: Node) -> bool:
	var holder := node.owner
	while holder and holder != _scene:
		if not _scene.is_editable_instance(holder):
			return false
		holder = holder.owner
	return true


func _part(type: String, title: String) -> Node:
	var part := Regions.part(body, type)
	if not part:
		part = ClassDB.instantiate(type)
		part.name = title
		added.append(part)
	return part


func _make_player() -> void:
	if fighter in added:
		fighter.invulnerable_after_hit = PLAYERS_INVULNERABILITY
	var tracker: ComboTracker = fighter.tracker
	if not tracker:
		tracker = Regions.part(body, "ComboTracker")
	if not tracker or not tracker.book:
		_part("ComboBook", "Book")
	if not tracker:
		_part("ComboTracker", "Tracker")
	if scripts.presses_keys() and not Regions.part(body, "BattleInput"):
		return
	input = _part("BattleInput", "Input")
	if input in added:
		input.walks = not scripts.moves_body() and not scripts.steers_fighter()
	added_actions = InputActions.missing()


## The new parts are tried on the body, since the clips and the size depend on them.
func _survey() -> void:
	for part: Node in added:
		body.add_child(part, true)
	clips = fighter.find_clips()
	var own_radius := fighter.radius
	fighter.radius = 0.0
	var regions := BattleArena.get_regions(body)
	usual_radius = regions[0].reach if regions else DRAWN_RADIUS
	fighter.radius = own_radius
	for part: Node in added:
		body.remove_child(part)
	if not may_change(fighter):
		return
	var meter := Regions.pixels_per_meter(body) if _is_flat else 1.0
	var lengths := {&"radius": size.radius, &"body_height": size.height}
	for property: StringName in lengths:
		if lengths[property] > 0.0 and fighter.get(property) == 0.0:
			filled[property] = maxf(snappedf(lengths[property] / meter, 0.01), 0.01)
	var mapped := fighter.clips.duplicate()
	for ours: StringName in clips:
		if clips[ours] and clips[ours] != ours and ours not in mapped:
			mapped[ours] = clips[ours]
	if mapped.size() > fighter.clips.size():
		filled[&"clips"] = mapped


## The feedback and the HUD, each with its parent. They belong to a level, not to a character.
func _extras() -> Dictionary[Node, Node]:
	var extras: Dictionary[Node, Node] = {}
	if body == _scene:
		return extras
	var arena := Regions.arena_of(body)
	var home: Node = arena if arena and may_change(arena) else _scene
	var feedback := _instance("FightFeedback", "fight_feedback.tscn", home)
	if feedback:
		extras[feedback] = home
	var hud := null if brain else _instance("FightHud", "fight_hud.tscn", _scene)
	if hud:
		hud.fighter = fighter
		extras[hud] = _scene
	return extras
