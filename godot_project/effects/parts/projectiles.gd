extends ShowPart
## Whatever flies, and the areas that stand on the ground for a while.

@export var flying: Dictionary[StringName, PackedScene]
## These are made one metre in radius, and are widened to fit.
@export var standing: Dictionary[StringName, PackedScene]
## For a look that is in neither list.
@export var plain: PackedScene
@export var pop: PackedScene
## Played where a projectile of that look ends, however it ends.
@export var bursts: Dictionary[StringName, PackedScene]
## Sounds for the looks that have none of their own name.
@export var sounds: Dictionary[StringName, StringName]

var _shown: Dictionary[int, bool] = {}


func begin() -> void:
	fight.arena.projectile_launched.connect(_on_launched)
	fight.arena.projectile_ended.connect(_on_ended)


func update() -> void:
	var gone := _shown
	_shown = {}
	var lag := fight.get_time() - fight.now
	for projectile in fight.arena.get_projectiles():
		gone.erase(projectile.id)
		_shown[projectile.id] = true
		_place(projectile, lag)
	for id in gone:
		fight.pool.release(id)


func _place(projectile: Dictionary, lag: float) -> void:
	var look: StringName = projectile.look
	var scene: PackedScene = standing.get(look, flying.get(look, plain))
	var flourish := fight.pool.hold(projectile.id, scene, projectile.position, fight.now)
	if not flourish:
		return
	var velocity: Vector3 = projectile.velocity
	flourish.position = projectile.position - velocity * lag
	if standing.has(look):
		flourish.scale = Vector3(projectile.radius, 1.0, projectile.radius)
	elif velocity.x != 0.0 or velocity.z != 0.0:
		flourish.basis = Basis.looking_at(velocity)


func _on_launched(projectile: Dictionary) -> void:
	var sound: StringName = sounds.get(projectile.look, projectile.look)
	if fight.speaker.has_sound(sound):
		fight.sound(sound, projectile.position)


func _on_ended(projectile: Dictionary) -> void:
	if bursts.has(projectile.look):
		fight.play(bursts[projectile.look], projectile.position)
	elif projectile.end == &"wall":
		fight.play(pop, projectile.position)
		fight.sound(&"land", projectile.position)
