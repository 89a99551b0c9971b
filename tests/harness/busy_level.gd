extends RefCounted
## Builds a level with a node of every class, in which nearly every signal is soon emitted.

var level := Node3D.new()
var arena := BattleArena.new()
var hero := BattleFighter.new()
var book := ComboBook.new()
var bag := BattleAdventure.new()
var fight := BattleEncounter.new()
var lever := BattleProp.new()
var shrine := BattleShrine.new()
var effects := BattleEffects.new()


func _init():
	level.add_child(arena)
	arena.add_child(effects)
	bag.starting_items = {"wood_axe": 1}
	var lock := [BattleLockOn.new(), BattleReactions.new(), BattleArmor.new(), BattleRespawn.new()]
	lock[3].delay = 0.2
	_place(arena, 0.0, [hero, book, ComboTracker.new(), bag] + lock)
	fight.save_id = &"fight"
	fight.reward_items = {"coin": 3}
	_place(_place(arena, 0.0, [fight]), 1.5, [EnemyBrain.new(), BattleShape3D.new()])
	var coin := BattlePickup.new()
	coin.items = {"coin": 1}
	var fire := BattleHazard.new()
	fire.hazard = &"fire"
	_place(arena, 0.0, [coin, lever, fire, shrine])
	_place(arena, 60.0, [BattleSwarm.new()])
	var crowd := MultiMeshInstance3D.new()
	crowd.add_child(BattleCrowd.new())
	arena.add_child(crowd)


## Riposte's own nodes, in a fixed order.
func nodes() -> Array:
	return level.find_children("*", "", true, false).filter(
		func(it):
			return (
				ClassDB.class_get_api_type(it.get_class()) == ClassDB.API_EXTENSION
				and it.get_class() != "BattleTicker"
			)
	)


## Calls, setters and changes of the tree, to be made one in each frame.
func deeds() -> Array[Callable]:
	return [
		func(): hero.tap(ComboTracker.LIGHT_KEY),
		func(): effects.apply(&"bleed", null, hero, 9.0),
		func(): hero.get_body().reparent(fight.get_parent()),
		func(): book.style = &"archery",
		func(): book.add_experience(&"archery", 9000),
		func(): bag.add_item(&"bomb"),
		func(): bag.bag_slots = 1,
		func(): lever.set_on(true),
		func(): shrine.choose(hero),
		func(): hero.process_mode = Node.PROCESS_MODE_DISABLED,
		func(): hero.process_mode = Node.PROCESS_MODE_INHERIT,
		func(): hero.weapon = &"spear",
		func(): fight.get_enemies().map(func(it): it.health = 0.0),
		func(): arena.restore(arena.snapshot()),
		func(): book.load_save_text(book.get_save_text()),
		func(): hero.health = 0.0,
		func(): hero.health = 5.0,
		func(): fight.reset(),
		func(): hero.get_body().free(),
	]


func _place(parent: Node, x: float, parts: Array) -> Node3D:
	var site := Node3D.new()
	site.position.x = x
	parts.map(site.add_child)
	parent.add_child(site)
	return site
