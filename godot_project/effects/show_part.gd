class_name ShowPart
extends Node
## One job of a FightShow. Remove a part to lose that look, or add one of your own.

var fight: FightShow


## Called once, when `fight` is set.
func begin() -> void:
	pass


## Called for each fighter that joins the arena.
func watch(_fighter: BattleFighter) -> void:
	pass


## Called every drawn frame.
func update() -> void:
	pass


## Connects a fighter's or a brain's signal to a method that takes `subject` last.
## A fighter that leaves the tree and comes back is still heard only once.
func listen(event: Signal, method: Callable, subject: Node) -> void:
	if not event.is_connected(method.bind(subject)):
		event.connect(method.bind(subject))
