class_name OwnRulesCase
extends FightCase
## A project whose data is a small RPG, with none of the built-in content.

const SETTING := "riposte/data/file"
const DATA := """(format: 2, packs: [],
	stats: [(id: "strength", base: 10), (id: "rage", max: 100, regen: -2, color: (255, 0, 0))],
	elements: [(id: "holy")],
	styles: [(id: "paladin", name: "Paladin", weapons: ["hammer"])],
	weapons: [(id: "hammer", chain: ["strike"], heavy: "smite")],
	moves: [
		(id: "strike", damage: 5, scales: {"strength": 1}, costs: {"rage": -40}),
		(id: "smite", damage: 20, element: "holy", costs: {"rage": 30}, cooldown: 4, effect: "tithe",
			meta: {"sound": "res://bell.ogg", "shake": [1, 2.5]}),
		(id: "bite", damage: 4, effect: "leech"),
		(id: "claw", telegraph: 0.6, damage: 6, poise: 900, weight: Medium, knockback: 2, effect: "rot"),
	],
	effects: [
		(id: "rot", lasts: 3, period: 1, max_stacks: 3, tags: ["poison"], parts: [Damage(amount: 1)]),
		(id: "leech", parts: [HealAttacker(share: 0.5)]),
		(id: "tithe", parts: [Script("tithe")]),
		(id: "bane", passive: true, parts: [
			ModifyIf(stat: "damage_dealt", times: 3, when: [Script("is_cursed")])]),
		(id: "tailwind", passive: true, parts: [
			ModifyIf(stat: "speed", times: 2, when: [Script("is_windy")])]),
	],
	enemies: [(id: "ghoul", health: 500, stats: {"defence": 3}, damage_taken: {"holy": 2},
		patterns: [(id: "rake", moves: ["claw"], rest: (1, 2))])])"""


class Rules:
	extends BattleEffects
	var tithes := []
	var windy := false

	func tithe(attacker: BattleFighter, target: BattleFighter, damage: float) -> void:
		tithes.append([attacker, target, damage])
		attacker.set_stat(&"strength", attacker.get_stat_base(&"strength") + 1.0)

	func is_cursed(_wearer: BattleFighter, foe: BattleFighter) -> bool:
		return foe != null and foe.get_parent().is_in_group(&"cursed")

	func is_windy(_wearer: BattleFighter, _foe: BattleFighter) -> bool:
		return windy


func before_each():
	ProjectSettings.set_setting(SETTING, write_file("rules.ron", DATA))
	super()


func after_each():
	ProjectSettings.set_setting(SETTING, "")


func add_ghoul(at := Vector2(1.5, 0)) -> BattleFighter:
	var brain := add_enemy(&"ghoul", at)
	brain.attacks_by_itself = false
	brain.get_fighter().add_modifier(&"still", &"speed", 0.0, 0.0)
	return brain.get_fighter()


func swing(fighter: BattleFighter, key := L):
	fighter.tap(key)
	run(0.8)
