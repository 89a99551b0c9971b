extends WildsPage
## Feats and milestones, and the cloaks that they and the quests unlock.


func _lay_out() -> void:
	var feats := adventure.get_objectives(&"achievement")
	var rows := buttons(%Feats, feats.size(), ROW)
	var done := 0
	for index in feats.size():
		var feat := _as_shown(feats[index])
		var is_done: bool = feat.state == &"done"
		done += int(is_done)
		var amount := tr("Done") if is_done else _progress(feat)
		rows[index].show_entry(
			feat, feat.icon, tr(feat.name), amount, &"gold" if is_done else &"muted"
		)
	%FeatCount.text = out_of(done, feats.size())
	var cloaks := adventure.get_all_items(&"cosmetic")
	var slots := buttons(%Cloaks, cloaks.size(), SLOT)
	for index in cloaks.size():
		slots[index].show_entry(cloaks[index], "", cloaks[index].equipped)
		if cloaks[index].count == 0:
			slots[index].veil()
	var worn := adventure.get_equipped(&"cosmetic")
	%Model.outfit = worn[0] if worn else &""


func _as_shown(feat: Dictionary) -> Dictionary:
	if feat.hidden:
		return feat.merged({"icon": &"unknown", "name": "???", "text": ""}, true)
	return feat if WildsIcons.has(feat.icon) else feat.merged({"icon": feat.kind}, true)


func _progress(feat: Dictionary) -> String:
	var step: Dictionary = feat.steps[mini(feat.step, feat.steps.size() - 1)]
	return out_of(step.progress, step.count) if step.count > 1 and not feat.hidden else ""


func _describe(entry: Dictionary) -> void:
	if entry.kind == &"cosmetic":
		details.begin(entry, tr("Cloak"))
		var deed := tr("Take off") if entry.equipped else tr("Wear")
		details.offer(deed, tr("Not unlocked yet.") if entry.count == 0 else "")
		return
	details.begin(entry, tr("Done") if entry.state == &"done" else _progress(entry))
	if not entry.hidden:
		details.add_reward(entry.reward)


func _choose(entry: Dictionary) -> void:
	if entry.get("equipped", false):
		adventure.unequip(entry.id)
	elif entry.get("count", 0) > 0:
		adventure.equip(entry.id)
