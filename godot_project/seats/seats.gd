extends Node
## Who plays. Autoloaded as Seats. The village and the swarms follow it, also in mid-fight.

signal changed
## The player at this seat has pressed something.
signal used(seat: Seat)

const MOST := 4

## In the order of their ids. With none, one player has every device.
var taken: Array[Seat] = []

var _lone := Seat.new(1, BattleInput.DEVICE_ANY)


func _ready() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS


func _input(event: InputEvent) -> void:
	var seat := find(device_of(event)) if event.is_pressed() else null
	if seat != null:
		used.emit(seat)


func device_of(event: InputEvent) -> int:
	return event.device if InputNames.is_gamepad(event) else BattleInput.DEVICE_KEYBOARD


## Never empty.
func get_all() -> Array[Seat]:
	return taken.duplicate() if taken else ([_lone] as Array[Seat])


func get_local() -> Array[Seat]:
	return get_all().filter(func(seat: Seat) -> bool: return seat.is_local)


## Whether more than one plays, here or elsewhere, or another may join at any moment.
func are_several() -> bool:
	return taken.size() > 1 or Online.is_on()


## The seat at this screen that has a device, or null.
func find(device: int) -> Seat:
	for seat: Seat in taken:
		if seat.is_local and seat.device == device:
			return seat
	return null


## The first seat of a machine, or null.
func find_peer(peer: int) -> Seat:
	var place := taken.find_custom(func(seat: Seat) -> bool: return seat.peer == peer)
	return taken[place] if place >= 0 else null


## The machine of each seat in turn, and 0 for a free one.
func get_peers() -> PackedInt32Array:
	var peers := PackedInt32Array()
	peers.resize(MOST)
	for seat: Seat in taken:
		peers[seat.id - 1] = seat.peer
	return peers


## Follows a host's `get_peers`. This machine's player has every device.
func copy(peers: PackedInt32Array) -> void:
	var earlier := taken
	taken = []
	for place: int in mini(peers.size(), MOST):
		var peer := peers[place]
		var same := earlier.filter(
			func(seat: Seat) -> bool: return seat.id == place + 1 and seat.peer == peer
		)
		if peer != 0:
			var is_local := peer == multiplayer.get_unique_id()
			var is_kept: bool = not same.is_empty() and same[0].is_local == is_local
			taken.append(
				same[0] if is_kept else Seat.new(place + 1, BattleInput.DEVICE_ANY, peer, is_local)
			)
	changed.emit()


## Gives the lowest free seat. Null if there is none, or the device has one already.
func take(device: int, peer := 1) -> Seat:
	var is_local := peer == multiplayer.get_unique_id()
	if taken.size() >= MOST or (is_local and find(device) != null):
		return null
	var place := 0
	while place < taken.size() and taken[place].id == place + 1:
		place += 1
	var seat := Seat.new(place + 1, device, peer, is_local)
	taken.insert(place, seat)
	changed.emit()
	return seat


func leave(seat: Seat) -> void:
	taken.erase(seat)
	changed.emit()


## Numbers the seats from 1 again. Not for a fight, in which a hero goes by its seat's id.
func close_up() -> void:
	for place: int in taken.size():
		taken[place].id = place + 1
	changed.emit()


func clear() -> void:
	taken.clear()
	changed.emit()
