extends WildsPage
## The recipes that are known: those of the station at hand, and those that need none.


func _lay_out() -> void:
	var known := adventure.get_recipes().filter(func(it: Dictionary) -> bool: return it.known)
	var anywhere := known.filter(func(it: Dictionary) -> bool: return it.station.is_empty())
	var stationed := known.filter(_is_listed_by_station)
	var near := not adventure.station.is_empty()
	_show_group(%First, stationed if near else anywhere, tr("HERE") if near else tr("BY HAND"))
	_show_group(
		%Second, anywhere if near else stationed, tr("BY HAND") if near else tr("AT A WORKPLACE")
	)


## Away from any station, what can be made at one is listed too, so that the player can plan.
func _is_listed_by_station(recipe: Dictionary) -> bool:
	if adventure.station:
		return recipe.station == adventure.station
	return recipe.station and not _is_purchase(recipe) and not _is_money(recipe.makes)


func _is_purchase(recipe: Dictionary) -> bool:
	return recipe.needs.all(func(need: Dictionary) -> bool: return _is_money(need.id))


func _is_money(item: StringName) -> bool:
	return adventure.get_item(item).kind == &"currency"


func _show_group(group: Control, recipes: Array, heading: String) -> void:
	group.visible = not recipes.is_empty()
	group.get_node(^"Heading").text = heading
	var rows := buttons(group.get_node(^"Rows"), recipes.size(), ROW)
	for index in recipes.size():
		var recipe: Dictionary = recipes[index]
		var amount := "×%d" % recipe.count if recipe.count > 1 else ""
		var color := &"muted" if recipe.refusal else &"good"
		rows[index].show_entry(recipe, recipe.icon, tr(recipe.name), amount, color)


func _describe(recipe: Dictionary) -> void:
	var carried := tr("You have {count}").format({"count": adventure.get_count(recipe.makes)})
	details.begin(recipe, carried)
	details.add_line(&"", tr("Needs"), "", &"gold")
	for need: Dictionary in recipe.needs + recipe.tools:
		var color := &"cream" if need.have >= need.count else &"danger"
		details.add_line(need.icon, tr(need.name), out_of(need.have, need.count), color)
	if recipe.stock_left >= 0:
		details.add_line(&"", tr("In stock"), str(recipe.stock_left), &"muted")
	var deed := tr("Upgrade") if recipe.upgrade else tr("Make")
	if _is_purchase(recipe):
		deed = tr("Buy")
	elif _is_money(recipe.makes):
		deed = tr("Sell")
	details.offer(deed, why_not(recipe.refusal))


func _choose(recipe: Dictionary) -> void:
	adventure.craft(recipe.id)
