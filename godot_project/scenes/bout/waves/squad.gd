class_name Squad
extends Marker3D
## Fighters of one kind that enter a wave together, in ranks around this marker.

## For `enters_when_left`: it does not wait for any foe to fall.
const AT_ONCE := -1

@export var enemy: PackedScene
@export_range(1, 200) var count := 1
@export_range(1, 60) var per_rank := 4
@export var spacing := 1.5
## It waits until no more than this many of the wave's foes stand. Later squads wait behind it.
@export_range(-1, 20) var enters_when_left := AT_ONCE
## Seconds that it waits after that.
@export var delay := 0.0
## The wave lasts until these are down. The others stay on into the next.
@export var must_fall := true
## The share of full health that the player gets back for each that falls.
@export_range(0.0, 1.0) var healing := 0.0
## So many more come, one for each that falls.
@export var reserves := 0
## Where the reserves come from, in metres behind the marker.
@export var reserves_behind := 0.0
## Metres within which they see a foe.
@export var notice_range := 60.0
## With a livery, they fight on the player's side.
@export var livery: Livery


## Where the fighter with this number stands. The first rank is the farthest forward.
func get_place(number: int) -> Vector3:
	var rank := floorf(float(number) / per_rank)
	var width := mini(per_rank, count - int(rank) * per_rank)
	var across := number % per_rank - (width - 1) / 2.0 + fmod(rank, 2.0) * 0.3
	return global_transform * (Vector3(across, 0.0, rank) * spacing)
