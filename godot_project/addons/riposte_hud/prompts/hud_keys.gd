class_name HudKeys
extends RefCounted
## The keys that make combos, and the input actions that the HUD looks for.

const SPECIALS: Array[String] = ["one", "two", "three", "four"]


## The keys of the book that a part of a screen shows, as ComboBook.get_keys() gives them. With no
## book they are those of the project's data.
static func get_keys(part: Node = null) -> Array[Dictionary]:
	var book := book_shown_by(part)
	if book != null:
		return book.get_keys()
	book = ComboBook.new()
	var keys := book.get_keys()
	book.free()
	return keys


## The first key with this value in a field, such as `acts_as`. Empty if the data has none.
static func find_key(part: Node, field: String, value: Variant) -> Dictionary:
	for key: Dictionary in get_keys(part):
		if key[field] == value:
			return key
	return {}


## The fighter of the nearest screen or part that has one.
static func fighter_shown_by(part: Node) -> BattleFighter:
	while part != null:
		var fighter: Variant = part.get(&"fighter")
		if is_instance_valid(fighter) and fighter is BattleFighter:
			return fighter
		part = part.get_parent()
	return null


static func book_shown_by(part: Node) -> ComboBook:
	var fighter := fighter_shown_by(part)
	while part != null:
		var book: Variant = part.get(&"book")
		if is_instance_valid(book) and book is ComboBook:
			return book
		part = part.get_parent()
	var tracker := HudPart.tracker_of(fighter) if fighter and fighter.get_parent() else null
	return tracker.get_book() if tracker else null


static func style_action(style: StringName) -> StringName:
	return "style_" + style


static func special_action(slot: int) -> StringName:
	return "special_" + (SPECIALS[slot] if slot < SPECIALS.size() else str(slot + 1))
