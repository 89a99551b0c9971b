class_name WildsShowPart
extends Node2D
## One job of a WildsShow. It may draw, in the world's own pixels.

const INK := Color("14101c")

var fight: WildsShow


## Called once, when `fight` is set.
func begin() -> void:
	pass


## Called for each fighter that joins the arena.
func watch(_fighter: BattleFighter) -> void:
	pass


## Called every drawn frame.
func update(_delta: float) -> void:
	pass


## Connects a fighter's or a brain's signal, once, to a method that takes `subject` last.
func listen(event: Signal, method: Callable, subject: Node) -> void:
	if not event.is_connected(method.bind(subject)):
		event.connect(method.bind(subject))
