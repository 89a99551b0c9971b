@tool
extends FeedbackPart
## Dust at running feet, the hero seen through trees, and the icons of artifacts at work.

const Numbers := preload("res://addons/riposte_hud/feedback/parts/numbers.gd")
const STEP_SECONDS := 0.18
## In metres a second.
const RUN := 4.5
const DASH := 8.0

@export var step: PackedScene
@export var dust: PackedScene
@export var numbers: Numbers

var _until_step := 0.0


func watch(fighter: BattleFighter) -> void:
	listen(fighter.passive_triggered, _on_passive_triggered, fighter)


func update(delta: float) -> void:
	_until_step -= delta
	if _until_step > 0.0:
		return
	_until_step = STEP_SECONDS
	for fighter: BattleFighter in fight.nearby.filter(FightFeedback.is_present):
		var speed := fight.space.length(fighter.get_velocity().length())
		if speed > RUN:
			fight.play(dust if speed > DASH else step, fight.feet_of(fighter))
	if fight.shows(fight.player) and fight.model_of(fight.player).figure:
		fight.model_of(fight.player).figure.show_through()


func _on_passive_triggered(effect: StringName, fighter: BattleFighter) -> void:
	if WildsIcons.has(effect):
		numbers.add_icon(fighter, WildsIcons.of(effect))
