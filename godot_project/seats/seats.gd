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


## Whether more than one plays, here or elsewhere.
func are_several() -> bool:
	return taken.size() > 1


## The seat at this screen that has a device, or null.
func find(device: int) -> Seat:
	for seat: Seat in taken:
		if seat.is_local and seat.device == device:
			return seat
	return null


## Gives the lowest free seat. Null if there is none, or the device has one already.
func take(device: int, is_local := true) -> Seat:
	if taken.size() >= MOST or (is_local and find(device) != null):
		return null
	var place := 0
	while place < taken.size() and taken[place].id == place + 1:
		place += 1
	var seat := Seat.new(place + 1, device, is_local)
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
