class_name WildsFoe
extends CharacterBody2D
## A body that a brain moves. When it is dead it is in nobody's way, and fades.

const LIE_SECONDS := 1.0
const FADE_SECONDS := 0.4

@onready var fighter: BattleFighter = $Fighter
@onready var brain: EnemyBrain = $Brain
@onready var figure: Node2D = $Figure


func _ready() -> void:
	fighter.died.connect(_on_died)


func _on_died() -> void:
	collision_layer = 0
	var fading := create_tween()
	fading.tween_property(self, ^"modulate:a", 0.0, FADE_SECONDS).set_delay(LIE_SECONDS)
	fading.tween_callback(queue_free)
