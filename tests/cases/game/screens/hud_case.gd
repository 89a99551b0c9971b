class_name HudCase
extends ScreenCase
## For cases that put the fight's HUD over a player and some foes.

const HUD := "res://addons/riposte_hud/fight_hud.tscn"
const LIGHT := ComboTracker.LIGHT_KEY
const HEAVY := ComboTracker.HEAVY_KEY

var hud: FightHud


func start(body: Node = null) -> void:
	add_player(body)
	hud = await add_screen(HUD)


func part(part_name: String) -> Control:
	return hud.get_node("%" + part_name)


func add_foe(archetype: StringName, place: Variant) -> EnemyBrain:
	var body: Node = Node2D.new() if place is Vector2 else Node3D.new()
	body.position = place
	var brain := EnemyBrain.new()
	brain.archetype = archetype
	brain.target = fighter
	brain.attacks_by_itself = false
	brain.moves_body = false
	body.add_child(BattleFighter.new())
	body.add_child(brain)
	arena.add_child(body)
	await settle()
	return brain


func order(brain: EnemyBrain, attack: StringName) -> void:
	brain.order_attack(attack)
	await until(func(): return brain.get_state() == &"telegraph")
	await settle()


func tap_on_beat(combo_key: int) -> void:
	await until(func(): return fighter.get_beat().get("opens_in", -1.0) > 0.0)
	await until(func(): return fighter.get_beat().get("opens_in", 1.0) < -0.02)
	fighter.tap(combo_key)
	await settle()
