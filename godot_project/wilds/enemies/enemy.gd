class_name WildsEnemy
extends CharacterBody2D
## A body that a brain moves. When it is dead it is in nobody's way, and fades.

const LIE_SECONDS := 1.0
const FADE_SECONDS := 0.4

## When off, the body only hides, and comes back when its fighter is revived.
@export var frees_itself := true

# Not @onready, so that they can be set up before the enemy enters the tree.
var fighter: BattleFighter:
	get:
		return $Fighter
var brain: EnemyBrain:
	get:
		return $Brain
var figure: WildsFigure:
	get:
		return $Figure

var _fading: Tween

@onready var _living_layer := collision_layer


func _ready() -> void:
	fighter.died.connect(_on_died)
	fighter.revived.connect(_on_revived)


func _on_died() -> void:
	collision_layer = 0
	_fading = create_tween()
	_fading.tween_property(self, ^"modulate:a", 0.0, FADE_SECONDS).set_delay(LIE_SECONDS)
	if frees_itself:
		_fading.tween_callback(queue_free)


func _on_revived() -> void:
	if _fading:
		_fading.kill()
	collision_layer = _living_layer
	modulate.a = 1.0
