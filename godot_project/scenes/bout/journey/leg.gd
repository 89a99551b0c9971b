class_name JourneyLeg
extends Node
## Makes a bout a part of the journey, if its scene is on the route: it begins at its checkpoint,
## and a victory is ranked and leads on. It stands above the arena, so as to act before the waves.

@export var waves: Waves
@export var tally: Tally
@export var menus: FightMenus

var _fight: JourneyStage
var _record: JourneyRecord
var _is_shared := false
## The name of the Wave at which the next try begins. Empty for the first.
var _wave := ""


func _enter_tree() -> void:
	Journey.open()
	_fight = Journey.route.find_fight(owner.scene_file_path)
	if _fight == null:
		return
	_is_shared = Seats.are_several()
	_record = Journey.party_record if _is_shared else Journey.record
	var wave: String = _record.checkpoints.get(_fight.get_id(), {}).get("wave", "")
	waves.resumes_at = Online.agree_on_wave(wave)


func _ready() -> void:
	if _fight == null or Online.is_guest():
		return
	if waves.index > 0:
		_wave = waves.get_wave().name
		tally.resume(_record.checkpoints[_fight.get_id()].tally)
	else:
		_record.checkpoints.erase(_fight.get_id())
	_record.at = _fight.get_id()
	Journey.save()
	waves.wave_cleared.connect(_on_wave_cleared.unbind(1))
	menus.starting_over.connect(_drop_checkpoint)
	(owner as Bout).decided.connect(_on_decided, CONNECT_DEFERRED)


# So that leaving in mid-wave undoes no damage, which the rank goes by.
func _exit_tree() -> void:
	_keep_checkpoint()


func _on_wave_cleared() -> void:
	_wave = waves.get_wave().name
	_keep_checkpoint()
	# What was learned on the way must not lag behind the checkpoint.
	Progress.save()


func _keep_checkpoint() -> void:
	if _wave:
		var checkpoint := {"wave": _wave, "number": waves.index + 1, "tally": tally.get_counts()}
		_record.checkpoints[_fight.get_id()] = checkpoint
		Journey.save()


func _drop_checkpoint() -> void:
	_wave = ""
	_record.checkpoints.erase(_fight.get_id())
	Journey.save()


func _on_decided(won: bool) -> void:
	if not won:
		_keep_checkpoint()
		if _wave:
			menus.offer_checkpoint(waves.index + 1)
		return
	_drop_checkpoint()
	if _is_shared:
		return
	var earlier: String = _record.ranks.get(_fight.get_id(), "")
	var best := ""
	if not Journey.win(_fight, tally.get_rank()):
		best = tr("Your best here: {rank}").format({"rank": tr(earlier)})
	elif earlier:
		best = tr("A new best rank!")
	menus.offer_next(Journey.route.get_after(_fight)[0], best)
