class_name HomeSite
extends Node3D
## A shrine at a home's door, where the home is rented or bought and the shrine is chosen.
## The party can rest at any shrine that is its own.

const CHOSEN := Color(0.5, 1.0, 0.9)
const OFFERED := Color(1.0, 0.82, 0.4)
const DARK := Color(0.45, 0.45, 0.52)
const FALLEN := Color(0.3, 0.12, 0.42)
const REST_METRES := 10.0

@export var party: Party
@export var household: BattleRespawn
@export var purse: BattleAdventure
## The name of a shrine that belongs to no home.
@export var title := ""

@onready var shrine: BattleShrine = $Shrine
@onready var prop: BattleProp = $Prop


func _ready() -> void:
	prop.used.connect(_ask)


func _process(delta: float) -> void:
	var color := get_color()
	$Crystal.material_override.albedo_color = color
	$Crystal.rotate_y(delta * (1.5 if is_in_force() else 0.3))
	$Motes.visible = is_in_force()
	$Gloom.visible = color == FALLEN


## Empty for a shrine that is open to all.
func get_home() -> Dictionary:
	return household.get_home(shrine.home) if shrine.home else {}


func get_title() -> String:
	return tr(get_home().get("name", title))


func get_color() -> Color:
	if get_home().get("fallen", false):
		return FALLEN
	if is_in_force():
		return CHOSEN
	return OFFERED if is_ours() else DARK


func get_doorstep() -> Vector3:
	return to_global(Vector3.BACK * 1.2)


func is_in_force() -> bool:
	return household.get_shrine() == shrine


## Its question pauses the game, which one player may not do to another who is fighting.
func is_open() -> bool:
	return not Seats.are_several() or not party.leaders.any(party.swarms.around)


func is_ours() -> bool:
	var home := get_home()
	return home.is_empty() or home.owned or home.rent_left > 0.0


## One line on how it stands: its price, or what is left of the rent.
func describe() -> String:
	var home := get_home()
	var parts := PackedStringArray()
	if home.get("fallen", false):
		return tr("Fallen to the swarms")
	if is_in_force():
		parts.append(tr("You return here"))
	elif is_ours():
		parts.append(tr("Shrine not chosen"))
	if home.is_empty() or home.owned:
		return parts[0]
	if home.rent_left > 0.0:
		parts.append(tr("{time} left").format({"time": SwarmWords.clock(home.rent_left)}))
		return " · ".join(parts)
	if home.rent >= 0:
		parts.append(tr("Rent {rent}").format(home))
	if home.price >= 0:
		parts.append(tr("Buy {price}").format(home))
	return " · ".join(parts)


func _ask(fighter: BattleFighter) -> void:
	if not is_open() or not fighter.is_local():
		return
	var home := get_home()
	var answers: Dictionary[StringName, String] = {}
	if not home.get("fallen", false):
		if is_ours() and not is_in_force():
			answers[&"choose"] = tr("Return to this shrine when we fall")
		if is_ours() and not _get_tired().is_empty():
			answers[&"rest"] = tr("Rest")
		if home and not home.owned and not Online.is_guest():
			home["time"] = SwarmWords.clock(home.rent_time)
			if home.rent >= 0:
				answers[&"rent"] = tr("Rent it for {time}: {rent} coins").format(home)
			if home.price >= 0:
				answers[&"buy"] = tr("Buy it: {price} coins").format(home)
	answers[&"cancel"] = tr("Leave")
	var about := tr(home.get("text", "")) if home else tr("It is open to all, and never falls.")
	var coins := tr("You have {coins} coins.").format({"coins": purse.get_count(Expedition.COIN)})
	if Online.is_guest():
		coins = tr("The homes are the host's, who alone can rent or buy.")
	var text := "\n".join(
		[about, describe(), coins] if is_ours() or home.fallen else [about, coins]
	)
	Question.ask(self, get_title(), text, "", answers).answered.connect(_on_answered.bind(fighter))


func _get_tired() -> Array[PartyMember]:
	return party.get_living().filter(
		func(member: PartyMember) -> bool:
			var is_near := member.global_position.distance_to(global_position) < REST_METRES
			return (
				is_near and not party.swarms.around(member) and member.reactions.get_fatigue() > 0.0
			)
	)


@rpc("any_peer", "call_local", "reliable")
func _rest() -> void:
	if is_ours() and not get_home().get("fallen", false):
		for member: PartyMember in _get_tired():
			member.fighter.heal(member.fighter.max_health)


func _on_answered(answer: StringName, fighter: BattleFighter) -> void:
	if answer == &"choose":
		shrine.choose(fighter)
	elif answer == &"rest":
		_rest.rpc_id(1)
	elif answer != &"cancel":
		var paid := household.rent(shrine.home) if answer == &"rent" else household.buy(shrine.home)
		if paid and not is_in_force():
			_ask(fighter)
