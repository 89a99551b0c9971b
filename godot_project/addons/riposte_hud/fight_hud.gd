class_name FightHud
extends CanvasLayer
## Everything on screen during a fight. Set `fighter`; it may have a 2D or a 3D body.
##
## This folder refers to nothing outside itself, so it can be copied to res://hud in any project.
## Prompts come from the actions `style_ID`, `special_one`, `special_two` and `guard`, if any.

@export var fighter: BattleFighter:
	set(value):
		fighter = value
		if is_node_ready():
			_watch()
## When off, nothing pulses or pops.
@export var flashes := true:
	set(value):
		flashes = value
		for part: HudPart in _parts:
			part.flashes = value
## Declared stats to show under mana. Those that are pools show anyway.
@export var shown_stats: Array[StringName] = []:
	set(value):
		shown_stats = value
		for part: HudPart in _parts:
			part.shown_stats = value

var _parts: Array[HudPart] = []


func _ready() -> void:
	for control: Node in find_children("*", "Control"):
		if control is HudPart:
			control.flashes = flashes
			control.shown_stats = shown_stats
			_parts.append(control)
	# Deferred, so that the fighter may come after the HUD in the scene.
	_watch.call_deferred()


func _watch() -> void:
	var present := is_instance_valid(fighter) and fighter.is_inside_tree()
	if is_instance_valid(fighter) and not present:
		fighter.ready.connect(_watch, CONNECT_ONE_SHOT | CONNECT_DEFERRED)
	$Screen.visible = present
	for part: HudPart in _parts:
		part.watch(fighter if present else null)
