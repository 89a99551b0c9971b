class_name Heroes
extends Node
## Keeps one hero in a bout for each seat, as seats are taken and left.
##
## The hero placed in the scene is that of the first seat at this screen, and stays for the whole
## bout. Online, each machine makes the heroes from the same seats, and names them alike.

## A guest's hero has come. Those who are there from the start are only in `all`.
signal joined(hero: Player)
## Heroes have come or gone.
signal changed
signal all_fell

## Where each seat's hero stands, from the hero whom it joins.
const BESIDE: Array[Vector3] = [
	Vector3(0, 0, -1.6), Vector3(1.6, 0, 0), Vector3(-1.6, 0, 0), Vector3(0, 0, 1.6)
]

@export var first: Player
@export var guest_scene: PackedScene
## The share of full health with which a fallen hero comes back.
@export_range(0.05, 1.0) var return_health := 0.5

var all: Array[Player] = []


func _ready() -> void:
	first.seat = Seats.get_local()[0]
	first.name = _name_for(first.seat)
	_adopt(first)
	Seats.changed.connect(_follow_seats)
	_follow_seats()


## It can be called at any time in the fight.
func add_hero(seat: Seat) -> Player:
	var hero := make_hero(seat)
	first.add_sibling(hero)
	return hero


## A guest's hero, which takes its part as soon as it is put in the arena.
func make_hero(seat: Seat) -> Player:
	var hero: Player = guest_scene.instantiate()
	hero.name = _name_for(seat)
	hero.seat = seat
	hero.position = _find_host().position + BESIDE[seat.id - 1]
	hero.ready.connect(_welcome.bind(hero))
	return hero


func remove_hero(hero: Player) -> void:
	hero.get_parent().remove_child(hero)
	hero.queue_free()


func get_living() -> Array[Player]:
	return all.filter(func(hero: Player) -> bool: return hero.fighter.is_alive())


## The middle of those who still stand.
func get_centre() -> Vector3:
	var bounds := AABB(_find_host().global_position, Vector3.ZERO)
	for hero: Player in get_living():
		bounds = bounds.expand(hero.global_position)
	return bounds.get_center()


## They rise where they fell.
func raise_fallen() -> void:
	for hero: Player in all:
		if not hero.fighter.is_alive():
			hero.fighter.revive()
			hero.fighter.health = hero.fighter.max_health * return_health


func _follow_seats() -> void:
	if not is_inside_tree():
		return
	var seats := Seats.get_all()
	for hero: Player in all.slice(1):
		if hero.seat not in seats:
			remove_hero(hero)
	for seat: Seat in seats:
		if seat.id == first.seat.id:
			first.seat = seat
			_hand_over(first)
		elif not all.any(func(hero: Player) -> bool: return hero.seat == seat):
			add_hero(seat)
	changed.emit()


func _welcome(hero: Player) -> void:
	if hero.seat.progress:
		hero.book.load_save_text(hero.seat.progress)
	hero.tree_exiting.connect(_on_guest_leaving.bind(hero))
	_adopt(hero)
	joined.emit(hero)
	changed.emit()


func _adopt(hero: Player) -> void:
	all.append(hero)
	if hero.seat.id > 1:
		var livery := Livery.new()
		livery.color = hero.seat.get_color()
		hero.model.wear(livery)
	hero.fighter.died.connect(_look_for_survivors)
	_hand_over(hero)


func _hand_over(hero: Player) -> void:
	hero.seat.fighter = hero.fighter
	hero.fighter.set_multiplayer_authority(hero.seat.peer)
	hero.input.device = hero.seat.device
	hero.input.enabled = hero.seat.is_local
	if hero.seat.is_local:
		Settings.apply_to(hero.fighter)


func _name_for(seat: Seat) -> String:
	return "Player" if seat.id == 1 else "Player%d" % seat.id


func _find_host() -> Player:
	var living := get_living()
	return living[0] if living else first


func _look_for_survivors() -> void:
	if get_living().is_empty():
		all_fell.emit()


func _on_guest_leaving(hero: Player) -> void:
	if hero.seat.is_local:
		hero.seat.progress = hero.book.get_save_text()
	hero.seat.fighter = null
	all.erase(hero)
	# Deferred, since the whole scene may be closing.
	_on_guest_gone.call_deferred()


func _on_guest_gone() -> void:
	if is_inside_tree():
		changed.emit()
		_look_for_survivors()
