extends WildsPage
## What is worn, the bag, the artifacts and the keepsakes.

const KINDS: Dictionary[StringName, String] = {
	&"material": "Material",
	&"currency": "Money",
	&"key": "Keepsake",
	&"consumable": "Consumable",
	&"weapon": "Weapon",
	&"armor": "Armour",
	&"secondary": "Secondary weapon",
	&"tool": "Tool",
	&"artifact": "Artifact",
	&"cosmetic": "Cloak",
}
const BAG_ORDER: Array[StringName] = [
	&"weapon", &"armor", &"secondary", &"tool", &"consumable", &"material"
]


func _input(event: InputEvent) -> void:
	if not is_visible_in_tree() or not event.is_action_pressed(&"ui_discard") or not focused():
		return
	accept_event()
	var item: Dictionary = focused().entry
	if item and item.discard_refusal.is_empty():
		var answers := {&"cancel": tr("Keep"), &"one": tr("Drop one")}
		if item.count > 1:
			answers[&"all"] = tr("Drop all")
		var heading := tr("Drop {name}?").format({"name": tr(item.name)})
		var question := Question.ask(self, heading, tr("What you drop is gone."), "", answers)
		question.answered.connect(_on_drop_answered.bind(item))


func _lay_out() -> void:
	var bag: Array[Dictionary] = []
	for kind in BAG_ORDER:
		for item in adventure.get_items(kind):
			for _slot: int in item.slots:
				bag.append(item)
	_show_items(%Bag, bag, adventure.bag_slots)
	%BagCount.text = out_of(adventure.get_used_slots(), adventure.bag_slots)
	var artifacts := adventure.get_all_items(&"artifact")
	_show_items(%Artifacts, artifacts, 0)
	%ArtifactCount.text = out_of(adventure.get_items(&"artifact").size(), artifacts.size())
	var keepsakes := adventure.get_items(&"key") + adventure.get_items(&"cosmetic")
	_show_items(%Keepsakes, keepsakes, 1)
	_show_worn(%WornWeapon, &"weapon", 1)
	_show_worn(%WornArmor, &"armor", 1)
	_show_worn(%WornSecondary, &"secondary", 1)
	_show_worn(%WornArtifacts, &"artifact", adventure.artifact_slots)
	var waiting := adventure.get_waiting().map(func(it: Dictionary) -> String: return tr(it.name))
	%Waiting.visible = not waiting.is_empty()
	%Waiting.text = tr("Waiting for room: {names}").format({"names": ", ".join(waiting)})


func _show_worn(list: Control, slot: StringName, room: int) -> void:
	_show_items(list, Array(adventure.get_equipped(slot)).map(adventure.get_item), room)


func _show_items(list: Control, items: Array, room: int) -> void:
	var slots := buttons(list, maxi(items.size(), room), SLOT)
	var counted := 0
	for index in slots.size():
		var item: Dictionary = items[index] if index < items.size() else {}
		if item.is_empty():
			slots[index].show_entry(item)
			continue
		# An item that fills several slots is shared out among them.
		counted = counted + item.stack if index > 0 and items[index - 1].id == item.id else 0
		var count := mini(item.count - counted, item.stack)
		slots[index].show_entry(item, str(count) if count > 1 else "", item.equipped)
		if item.count == 0:
			slots[index].veil()


func _describe(item: Dictionary) -> void:
	if item.count == 0:
		details.begin({"name": "???", "text": tr("Not found yet.")}, tr(KINDS[item.kind]))
		return
	details.begin(item, tr(KINDS[item.kind]))
	if item.ammo and item.ammo != item.id:
		var ammo := adventure.get_item(item.ammo)
		details.add_line(ammo.icon, tr(ammo.name), str(item.ammo_count))
	if item.equipped:
		details.add_line(&"", tr("Equipped"), "", &"good")
		details.offer(tr("Take off"))
	elif item.slot:
		details.offer(tr("Equip"), why_not(item.equip_refusal))
	elif item.kind == &"consumable":
		details.offer(tr("Use"), why_not(item.use_refusal))
	if item.discard_refusal.is_empty():
		details.offer_drop()


func _choose(item: Dictionary) -> void:
	if item.equipped:
		adventure.unequip(item.id)
	elif item.slot and item.count > 0:
		adventure.equip(item.id)
	elif item.kind == &"consumable":
		adventure.use_item(item.id)


func _on_drop_answered(answer: StringName, item: Dictionary) -> void:
	if answer != &"cancel":
		adventure.discard(item.id, item.count if answer == &"all" else 1)
