extends "res://addons/riposte_hud/threats/boss_bar.gd"
## In an open world, a boss or a captain has its bar only while it is after the player.


func _ready() -> void:
	threats.telegraph_started.connect(_on_telegraph.unbind(1))
	super()


func _update(delta: float) -> void:
	var met := _bosses.filter(_is_fighting)
	_bosses = met.filter(
		func(brain: EnemyBrain) -> bool: return brain.get_current_target() == fighter.get_body()
	)
	super(delta)
	_bosses = met


func _on_telegraph(brain: EnemyBrain) -> void:
	if brain.get_rarity() != &"common" and brain not in _bosses:
		_bosses.append(brain)
