extends FightCase
## A fight with an adventure that has data of its own, so that tuning the built-in items breaks
## no case.

const DATA := """(
	effects: [
		(id: "tough", passive: true, parts: [Modify(stat: DamageTaken, times: 0.5)]),
		(id: "rage", lasts: 10, parts: [Modify(stat: DamageDealt, times: 3)]),
	],
	moves: [(id: "sling_shot", windup: 0.3, damage: 10, delivery: Shot()), (id: "kick", damage: 5)],
	items: [
		(id: "gold", kind: Currency),
		(id: "ore", name: "Bog ore", stack: 5),
		(id: "pebble"),
		(id: "hatchet", kind: Weapon, weapon: "axe"),
		(id: "broad_axe", kind: Weapon, weapon: "axe", passives: ["tough"]),
		(id: "pike", kind: Weapon, weapon: "spear"),
		(id: "coat", kind: Armor, passives: ["tough"]),
		(id: "sling", kind: Secondary, action: "sling_shot", ammo: "pebble"),
		(id: "salve", kind: Consumable, heals: 40),
		(id: "brew", kind: Consumable, effects: ["rage"]),
		(id: "club", kind: Consumable, weapon: "mace", wears_out: 1),
		(id: "seal", kind: Key),
	],
	recipes: [(id: "coat", makes: "coat", needs: {"ore": 2}, station: "forge", locked: true)],
	drops: [(id: "rabbit", items: [(item: "gold", count: (3, 3))])],
	skill_trees: [(id: "craft")],
	skills: [
		(id: "sewing", tree: "craft", cost: 10, recipes: ["coat"]),
		(id: "brawling", tree: "craft", needs: ["sewing"], moves: ["kick"], levels: {"axe": 3}),
	],
	objectives: [
		(id: "hunt", starts_on: Event(name: "talk"), reward: (items: {"gold": 100}), steps: [
			(text: "Hunt", goal: Kill(enemy: "rabbit"), count: 2),
			(goal: Event(name: "talk"), takes: {"ore": 1}),
		]),
		(id: "race", kind: Challenge, starts_on: Event(name: "gong"), within: 2, fails_on: [Hurt],
			steps: [(goal: Event(name: "post"))]),
		(id: "tale", kind: Lore, text: "Once.", steps: [(goal: Flag(name: "stone"))]),
	],
)"""
const SAVE := "user://adventure/save.ron"

var hero: BattleFighter
var book: ComboBook
var adventure: BattleAdventure


func new_adventure(items := {}) -> BattleAdventure:
	var made := BattleAdventure.new()
	made.data_path = write_file("adventure.ron", DATA)
	made.starting_items = items
	return made


## The adventure comes first among its siblings, so it is in the tree before they are.
func add_hero(items := {}, at := Vector2.ZERO):
	adventure = new_adventure(items)
	book = ComboBook.new()
	hero = BattleFighter.new()
	arena.add_child(new_body(at, [adventure, hero, book, ComboTracker.new()]))


func quit_and_continue(items := {}):
	expect_eq(book.save_progress(SAVE), OK)
	hero.get_parent().free()
	add_hero(items)
	expect_eq(book.load_progress(SAVE), OK)


func kill(archetype: StringName, at := Vector2(30, 0)):
	var foe := add_enemy(archetype, at).get_fighter()
	foe.take_hit(1e6, hero)
	foe.get_parent().free()


func add_pickup(at: Vector2, properties: Dictionary) -> BattlePickup:
	var pickup := BattlePickup.new()
	for property in properties:
		pickup.set(property, properties[property])
	arena.add_child(new_body(at, [pickup]))
	return pickup


## The values of some keys of a record.
func fields(of: Dictionary, keys: String) -> Array:
	return Array(keys.split(" ")).map(func(key): return of[key])
