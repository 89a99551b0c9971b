class_name Wilds
extends Node2D
## The adventure: joins the regions, the hero and the screens, and keeps the playthrough saved.

signal region_entered(region: WildsRegion)
## The last objective of the story is done.
signal finished

const SAVE_SLOT := "wilds.ron"
## Pixels in a tile, which is a metre.
const TILE := 16.0
const GLOOM_SECONDS := 1.2
const TWO_STYLES := &"two_styles"

@export var random_seed := Bout.ANY_SEED
@export var last_objective: StringName

## The one that the hero is in.
var region: WildsRegion

# Not @onready, because the pieces of the map are ready before this is.
var hero: WildsHero:
	get:
		return %Hero
var adventure: BattleAdventure:
	get:
		return hero.get_node(^"Adventure")
var screens: WildsScreens:
	get:
		return %Screens
var hud: WildsHud:
	get:
		return %Hud
var arena: BattleArena:
	get:
		return %Arena


## The adventure that a piece of the map is part of.
static func of(node: Node) -> Wilds:
	while node != null and node is not Wilds:
		node = node.get_parent()
	return node


func _ready() -> void:
	arena.random_seed = randi() >> 1 if random_seed == Bout.ANY_SEED else random_seed
	Settings.apply_to(hero.fighter)
	adventure.objective_completed.connect(_on_objective_completed)
	Progress.attach(hero.book, SAVE_SLOT)
	_share_levels()
	%Camera.keep_within(get_bounds())


func _physics_process(_delta: float) -> void:
	if region == null or not region.get_rect().has_point(hero.global_position):
		_enter(get_region_at(hero.global_position))


func _notification(what: int) -> void:
	# Walking changes nothing that would be saved by itself.
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		Progress.save()


func get_regions() -> Array[WildsRegion]:
	var regions: Array[WildsRegion] = []
	regions.assign(%Regions.get_children())
	return regions


func get_region_at(point: Vector2) -> WildsRegion:
	for each: WildsRegion in get_regions():
		if each.get_rect().has_point(point):
			return each
	return null


func get_bounds() -> Rect2:
	var bounds := get_regions()[0].get_rect()
	for each: WildsRegion in get_regions():
		bounds = bounds.merge(each.get_rect())
	return bounds


## The living foes that are after the hero.
func get_pursuers() -> Array[BattleFighter]:
	return arena.get_fighters().filter(
		func(other: BattleFighter) -> bool:
			var brain := other.get_brain()
			return brain != null and brain.get_current_target() == hero and other.is_alive()
	)


# A save from when the spear was part of the axe's style keeps its level in both.
func _share_levels() -> void:
	if not adventure.has_flag(TWO_STYLES):
		hero.book.add_experience(&"spear", hero.book.get_experience(&"axe"))
		adventure.set_flag(TWO_STYLES)


func _enter(next: WildsRegion) -> void:
	if next == null:
		return
	region = next
	hud.announce(tr(next.title), tr(next.subtitle))
	create_tween().tween_property(%Weather, ^"gloom", next.gloom, GLOOM_SECONDS)
	if not adventure.has_flag(next.flag):
		adventure.report(next.flag)
	region_entered.emit(next)


func _on_objective_completed(id: StringName) -> void:
	if id == last_objective:
		finished.emit()
