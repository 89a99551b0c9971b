class_name Squad
extends Node3D
## The enemies under it enter together, as one of the encounter's waves.

## It waits until no more than so many foes stand. Later squads wait behind it.
@export_range(0, 99) var enters_when_left := 0
## Seconds that it waits after that.
@export var delay := 0.0
