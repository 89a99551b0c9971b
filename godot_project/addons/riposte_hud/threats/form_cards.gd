class_name FormCards
extends HudPart
## A card for each form that threatens the fighter, the soonest first. A crowd has none.

const CARD := preload("res://addons/riposte_hud/threats/form_card.tscn")

## Tells of each telegraph.
@export var threats: ThreatWatch
## How many cards there may be at once.
@export_range(1, 2) var most_shown := 2
## Smaller cards, with only the answer.
@export var compact := false

var _next_counter := &""


func _ready() -> void:
	threats.telegraph_started.connect(_on_telegraph)
	threats.form_answered.connect(_on_answered)


## The style that answers the soonest form, or an empty name.
func get_next_counter() -> StringName:
	return _next_counter


func _begin() -> void:
	for old: Node in get_children():
		old.free()


func _update(delta: float) -> void:
	_next_counter = &""
	if get_child_count() == 0:
		return
	for card: FormCard in get_children():
		card.compact = compact
		if not card.advance(delta, fighter):
			card.free()
	var cards := get_children().filter(_is_relevant)
	cards.sort_custom(
		func(a: FormCard, b: FormCard) -> bool: return a.seconds_left < b.seconds_left
	)
	if cards and is_finite(cards[0].seconds_left):
		_next_counter = cards[0].form.counter
	var shown := cards.filter(func(card: FormCard) -> bool: return not card.is_in_crowd)
	for card: FormCard in get_children():
		card.visible = card in shown.slice(0, most_shown)
	for index: int in cards.size():
		move_child(cards[index], index)


func _is_relevant(card: FormCard) -> bool:
	return card.visible if is_inf(card.seconds_left) else threats.threatens(card.brain)


func _on_telegraph(brain: EnemyBrain, move: StringName) -> void:
	if brain.get_form(move).is_empty():
		return
	var earlier := _card_of(brain)
	if earlier != null:
		earlier.free()
	var card: FormCard = CARD.instantiate()
	add_child(card)
	card.compact = compact
	card.show_form(brain, move)
	card.visible = brain.shows_card()


func _on_answered(brain: EnemyBrain, right: bool) -> void:
	var card := _card_of(brain)
	if card != null:
		card.show_verdict(right)


func _card_of(brain: EnemyBrain) -> FormCard:
	for card: FormCard in get_children():
		if card.brain == brain:
			return card
	return null
