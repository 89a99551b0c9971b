extends Node
## Gives the camera, the feedback and a HUD to each seat at this screen. One has the whole HUD, and
## several have a small one each, along the bottom.

## The shares of the screen that a small HUD takes.
const SHARE := Vector2(0.25, 0.3)

@export var heroes: Heroes
@export var camera: FightCamera
@export var show: FightFeedback
@export var whole_hud: FightHud
@export var seat_hud: PackedScene


func _ready() -> void:
	heroes.changed.connect(_arrange)
	_arrange()


func _arrange() -> void:
	var seats := Seats.get_local().filter(func(seat: Seat) -> bool: return seat.fighter != null)
	var lone: BattleFighter = seats[0].fighter if seats.size() == 1 else null
	if is_instance_valid(camera):
		camera.follow_seats()
	if is_instance_valid(show):
		show.player = lone
	if is_instance_valid(whole_hud):
		whole_hud.fighter = lone
	for old: Node in get_children():
		old.free()
	for place: int in 0 if lone else seats.size():
		var hud: FightHud = seat_hud.instantiate()
		var left := (1.0 - SHARE.x) * place / (seats.size() - 1)
		hud.region = Rect2(Vector2(left, 1.0 - SHARE.y), SHARE)
		hud.fighter = seats[place].fighter
		hud.flashes = Settings.flashes
		hud.get_node(^"%SeatName").seat = seats[place]
		add_child(hud)
