class_name OutfitCase
extends ScreenCase
## A 2D hero with an adventure, and the wilds' show, HUD and screens around him.

const DATA := """(
	items: [(id: "crimson", name: "Crimson Cloak", kind: Cosmetic)],
	recipes: [(id: "buy_herb", name: "Shop Herb", makes: "herb", needs: {"coin": 5}, station: "shop")],
	objectives: [
		(id: "hunt", name: "The Hunt", reward: (items: {"coin": 7}), steps: [
			(text: "Find the tracks", goal: Event(name: "track"), count: 2),
			(text: "Face the beast", goal: Event(name: "beast")),
		]),
		(id: "tale", name: "An Old Tale", text: "Once there was snow.", kind: Lore,
			steps: [(goal: Flag(name: "tale"))]),
		(id: "feat", name: "Busy Feet", kind: Achievement, reward: (items: {"crimson": 1}),
			steps: [(goal: Event(name: "step"), count: 3)]),
	],
)"""

var hero: CharacterBody2D
var adventure: BattleAdventure
var show: FightFeedback
var hud: WildsHud
var screens: WildsScreens


func before_each():
	await super()
	arena = BattleArena.new()
	arena.pixels_per_meter = 16.0
	hero = CharacterBody2D.new()
	hero.position = SCREEN / 2.0
	book = ComboBook.new()
	fighter = BattleFighter.new()
	fighter.four_way = true
	adventure = BattleAdventure.new()
	adventure.data_path = write_file("outfit.ron", DATA)
	adventure.starting_items = {&"wood_axe": 1}
	var figure: Node = load("res://scenes/wilds/figures/hero.tscn").instantiate()
	figure.name = "Figure"
	for part in [figure, book, ComboTracker.new(), fighter, adventure]:
		hero.add_child(part)
	arena.add_child(hero)
	show = _serve("show/wilds_show")
	hud = _serve("hud/wilds_hud")
	screens = _serve("screens/wilds_screens")
	add(arena)
	await settle()


## The flourishes of one scene that are showing.
func lit(id: String) -> Array:
	return show.pool.get_children().filter(
		func(each): return each.visible and each.scene_file_path.ends_with("/%s.tscn" % id)
	)


func add_foe(archetype: String, offset: Vector2) -> WildsFoe:
	var foe: WildsFoe = load("res://scenes/wilds/foes/%s.tscn" % archetype).instantiate()
	foe.position = hero.position + offset
	arena.add_child(foe)
	return foe


## Walks the d-pad toward the button of this entry, and fails if it never gets there.
func reach(id: StringName) -> bool:
	var holders := screens.page.find_children("*", "Button", true, false).filter(
		func(button): return button.is_visible_in_tree() and button.entry.get("id") == id
	)
	for step in 30 if holders else 0:
		if focused().entry.get("id") == id:
			return true
		var way: Vector2 = holders[-1].global_position - focused().global_position
		if absf(way.y) > 8.0:
			await pad(JOY_BUTTON_DPAD_DOWN if way.y > 0.0 else JOY_BUTTON_DPAD_UP)
		else:
			await pad(JOY_BUTTON_DPAD_RIGHT if way.x > 0.0 else JOY_BUTTON_DPAD_LEFT)
	fail("the d-pad never reached %s" % id)
	return false


func _serve(scene: String) -> Node:
	var node: Node = load("res://scenes/wilds/%s.tscn" % scene).instantiate()
	node.player = fighter
	arena.add_child(node)
	return node
