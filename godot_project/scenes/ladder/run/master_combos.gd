class_name MasterCombos
extends RefCounted
## Finds the master combos of a book's specialty, for the ladder's hints.


## As `ComboBook.get_combo` has them. There are none without a specialty.
static func of(book: ComboBook) -> Array:
	if book.specialty.is_empty():
		return []
	var combos := Array(book.get_combo_ids(book.specialty)).map(book.get_combo)
	return combos.filter(func(combo: Dictionary) -> bool: return combo.needs_specialty)


static func known_by(book: ComboBook) -> Array:
	return of(book).filter(func(combo: Dictionary) -> bool: return book.knows(combo.id))


static func actions_of(combo: Dictionary, book: ComboBook) -> Array:
	var actions: Dictionary[int, StringName] = {}
	for key: Dictionary in book.get_keys():
		actions[key.key] = key.action
	return Array(combo.steps).map(func(step: Dictionary) -> StringName: return actions[step.key])
