class_name Expedition
extends Node3D
## The party's way from its home town through the land, won when the last swarm is destroyed.

## The last swarm is destroyed. The result is shown a moment later.
signal won

const SAVE_FILE := "swarm.ron"
const COIN := &"coin"
const AFTERMATH_SECONDS := 3.0

@export var random_seed := Bout.ANY_SEED

var _is_won := false

@onready var arena: BattleArena = %Arena
@onready var party: Party = %Party
@onready var swarms: Swarms = %Swarms
@onready var household: BattleRespawn = %Household
@onready var purse: BattleAdventure = %Purse
@onready var book: ComboBook = %Book
@onready var tally: ExpeditionTally = %Tally
@onready var menus: FightMenus = %Menus
@onready var hud: SwarmHud = %Hud


func _ready() -> void:
	arena.random_seed = randi() >> 1 if random_seed == Bout.ANY_SEED else random_seed
	party.led_changed.connect(_on_led_changed)
	_on_led_changed()
	for site: SwarmSite in swarms.sites:
		site.swarm.destroyed.connect(_on_swarm_destroyed, CONNECT_DEFERRED)
	household.shrine_changed.connect(Progress.save.unbind(2), CONNECT_DEFERRED)
	%Link.peer_joined.connect(_on_peer_joined)
	%Anew.visible = not Online.is_guest()
	if not Online.is_guest():
		Progress.settled.connect(_set_out, CONNECT_DEFERRED)
	Progress.attach(book, SAVE_FILE)


func _exit_tree() -> void:
	# The clocks of the rent and the sieges run on without the book's saying so.
	Progress.save()


func get_home_sites() -> Array[HomeSite]:
	var sites: Array[HomeSite] = []
	sites.assign(%Homes.get_children())
	return sites


## A saved game goes on from its shrine.
func _set_out() -> void:
	if is_inside_tree() and not household.get_shrine().is_start:
		for member: PartyMember in party.members:
			member.place_at(household.get_point(member.fighter))
		%Camera.player = party.led.fighter


func _on_anew_pressed() -> void:
	menus.ask_to_start_anew(tr("The swarms return, and your coins and homes are lost."))


func _on_led_changed() -> void:
	%Show.player = party.led.fighter if party.get_local_leaders().size() == 1 else null
	%Camera.follow_seats()


func _on_swarm_destroyed() -> void:
	if swarms.get_standing().is_empty():
		_win()
	else:
		Progress.save()


func _on_peer_joined(peer: int) -> void:
	if _is_won:
		_win.rpc_id(peer)


@rpc("reliable")
func _win() -> void:
	if _is_won:
		return
	_is_won = true
	# A guest's own swarms still stand.
	if not Online.is_guest():
		Progress.start_anew()
	var lines := PackedStringArray([tr("The last swarm is gone, and the marches are free."), ""])
	lines.append_array(tally.describe())
	won.emit()
	var ending := create_tween()
	ending.tween_interval(AFTERMATH_SECONDS)
	ending.tween_callback(%Hud.speaker.play.bind(&"victory"))
	ending.tween_callback(hud.hide)
	ending.tween_callback(menus.show_result.bind(true, lines))
