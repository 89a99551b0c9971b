extends WildsPage
## The skill trees, side by side, with a line from each skill to those that it needs.

const TREE := preload("res://scenes/wilds/screens/skill_tree.tscn")
const TIER := preload("res://scenes/wilds/screens/skill_tier.tscn")

var _slots: Dictionary[StringName, WildsSlot] = {}


func _process(_delta: float) -> void:
	# The lines follow the slots, which their containers place a frame late.
	if is_visible_in_tree():
		queue_redraw()


func _draw() -> void:
	for slot: WildsSlot in _slots.values():
		for need: StringName in slot.entry.needs:
			var color := get_theme_color(&"gold", &"Palette")
			if not _slots[need].entry.learned:
				color = color.darkened(0.7)
			draw_polyline(_route(_slots[need], slot), color, 3.0)


## A line that skips a tier goes round the outside, clear of the skills between.
func _route(need: WildsSlot, slot: WildsSlot) -> PackedVector2Array:
	var from := need.get_global_rect().get_center() - global_position
	var to := slot.get_global_rect().get_center() - global_position
	if slot.entry.depth - need.entry.depth == 1:
		return [from + Vector2(0, need.size.y / 2.0), to - Vector2(0, slot.size.y / 2.0)]
	var outside := from.x + (need.size.x / 2.0 + 12.0) * (1.0 if from.x >= to.x else -1.0)
	return [from, Vector2(outside, from.y), Vector2(outside, to.y), to]


func _lay_out() -> void:
	_slots.clear()
	var trees := adventure.get_skill_trees()
	var columns := WildsLine.fill(%Trees, trees.size(), TREE)
	for index in trees.size():
		var skills := adventure.get_skills(trees[index].id)
		var learned := skills.filter(func(skill: Dictionary) -> bool: return skill.learned)
		columns[index].get_node(^"Name").text = trees[index].name
		columns[index].get_node(^"Count").text = out_of(learned.size(), skills.size())
		var tiers: Array[Array] = []
		for skill in skills:
			while tiers.size() <= skill.depth:
				tiers.append([])
			tiers[skill.depth].append(skill)
		var rows := WildsLine.fill(columns[index].get_node(^"Tiers"), tiers.size(), TIER)
		for depth in tiers.size():
			_show_tier(rows[depth], tiers[depth])
	_link_tiers()


## Left and right keep to a tier. By distance alone they would stray up and down the trees.
func _link_tiers() -> void:
	var last: Dictionary[int, WildsSlot] = {}
	for slot: WildsSlot in _slots.values():
		var before: WildsSlot = last.get(slot.entry.depth)
		if before:
			before.focus_neighbor_right = before.get_path_to(slot)
			slot.focus_neighbor_left = slot.get_path_to(before)
		last[slot.entry.depth] = slot


func _show_tier(row: Control, skills: Array) -> void:
	skills.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return _side(a) < _side(b))
	var slots := buttons(row, skills.size(), SLOT)
	for index in skills.size():
		var skill: Dictionary = skills[index]
		var slot: WildsSlot = slots[index]
		slot.custom_minimum_size = Vector2(68, 64)
		slot.show_entry(skill, "" if skill.learned else str(skill.cost), skill.learned)
		slot.dim(skill.refusal and not skill.learned)
		_slots[skill.id] = slot


## Where the skills that it needs stand in their tiers, on average. Sorting by it uncrosses lines.
func _side(skill: Dictionary) -> float:
	var sum := 0.0
	for need: StringName in skill.needs:
		sum += _slots[need].get_index() if _slots.has(need) else 0
	return sum / maxi(skill.needs.size(), 1)


func _describe(skill: Dictionary) -> void:
	details.begin(skill, tr("Learned") if skill.learned else tr("Skill"))
	if skill.learned:
		return
	details.add_line(&"", tr("Needs"), "", &"gold")
	var have := adventure.get_experience()
	var color := &"cream" if have >= skill.cost else &"danger"
	details.add_line(&"experience", tr("Experience"), out_of(have, skill.cost), color)
	for id: StringName in skill.needs:
		var need := adventure.get_skill(id)
		details.add_line(need.icon, tr(need.name), "", &"cream" if need.learned else &"danger")
	details.offer(tr("Learn"), why_not(skill.refusal))


func _choose(skill: Dictionary) -> void:
	adventure.learn(skill.id)
