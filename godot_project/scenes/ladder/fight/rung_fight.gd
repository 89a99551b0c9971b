class_name RungFight
extends Bout
## One rung as a bout: an escort, and then its champions.

## In place of the bout's own result. The lines are already translated.
signal finished(news: PackedStringArray)

## Metres between foes who enter together, and how many stand in a rank.
const SPACING := 2.6
const RANK := 4

@export var artifacts_scene: PackedScene
@export var warlord_music: AudioStream

var _rung: LadderRung
var _run: LadderRun


## Call it before the fight enters the tree.
func set_up(rung: LadderRung, run: LadderRun, rungs: int) -> void:
	_rung = rung
	_run = run
	random_seed = run.get_dice() * LadderRun.LIVES + run.lives
	var ground: LadderGround = rung.ground.instantiate()
	%Arena.add_child(ground)
	var champions := rung.make_champions()
	var followers := champions[0].followers
	var escort: Array[Enemy] = []
	for place: int in rung.escort:
		escort.append(followers[place % followers.size()].instantiate())
	_line_up(escort, %Escort)
	_line_up(champions, %Champions)
	%Escort.title = ground.title
	if champions.size() == 1:
		%Champions.title = champions[0].brain.get_archetype_name()
	if escort.is_empty():
		%Escort.free()
	if rung.has_warlord:
		%Music.stream = warlord_music
	%Standing.text = tr("Rung {rung} of {rungs} · Lives {lives}").format(run.get_facts(rungs))


func _ready() -> void:
	super()
	# It opens the ladder again, which has kept the run.
	menus.get_node(^"%Restart").text = tr("Leave the fight")
	for place: int in heroes.all.size():
		var artifacts: LadderArtifacts = artifacts_scene.instantiate()
		heroes.all[place].add_child(artifacts)
		artifacts.wear(_run.artifacts[place])
		if heroes.all.size() == 1:
			artifacts.show_in(%Worn)


func _line_up(foes: Array, wave: Wave) -> void:
	for place: int in foes.size():
		var across := place % RANK - (mini(foes.size(), RANK) - 1) / 2.0
		foes[place].position = Vector3(across, 0.0, -floorf(float(place) / RANK) * 0.7) * SPACING
		foes[place].rotation.y = PI
		wave.add_child(foes[place], true)


func _on_enemy_entered(enemy: Enemy) -> void:
	enemy.fighter.add_modifier(&"rung", &"damage_dealt", 0.0, _rung.damage)
	enemy.fighter.add_modifier(&"rung", &"windup", 0.0, _rung.telegraphs)
	var health := _rung.health if enemy is Champion else _rung.escort_health
	enemy.fighter.add_modifier(&"rung", &"max_health", 0.0, health)
	if enemy is Champion:
		enemy.brain.identity = enemy.identity


func _show_result(won: bool) -> void:
	var news := PackedStringArray()
	if heroes.all.size() > 1 and not won:
		news.append(tr("Everyone has fallen."))
	elif not won:
		news = _explain_fall()
	finished.emit(news)


# Less a champion's tip, which the camp has on its cards.
func _explain_fall() -> PackedStringArray:
	var lines: PackedStringArray = %Downfall.explain()
	for champion: Champion in _rung.make_champions():
		lines.erase(tr(champion.tip))
		champion.free()
	return lines
