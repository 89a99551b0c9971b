extends "tutorial.gd"
## Follows "Your own rules", at res://rules.md, from the first fight at res://page.md. The page's
## data is already the project's.


func _fight(scene: Node) -> bool:
	var page := FileAccess.get_file_as_string("res://rules.md")
	var rules := BattleEffects.new()
	rules.set_script(_script_of(page))
	scene.add_child(rules)
	var fighter: BattleFighter = scene.get_node("Player/BattleFighter")
	var ghoul: BattleFighter = scene.get_node("Bandit/BattleFighter")
	scene.get_node("Bandit/EnemyBrain").archetype = &"ghoul"
	root.add_child(scene)
	var hits := {}
	fighter.hit_dealt.connect(
		func(hit: BattleHit): hits["%s %s" % [hit.move, hit.critical]] = hit.breakdown
	)
	var refusals := []
	fighter.press_refused.connect(func(_key, reason): refusals.append(reason))
	await _tap(KEY_K)
	while rules.get_stacks(&"rot", fighter) < 3:
		await physics_frame
	for turn in 60:
		for key in _combo if ghoul.is_alive() else []:
			await _tap(key)
	var smite: Dictionary = hits.get("smite false", {})
	var checks := {
		won = fighter.is_alive() and not ghoul.is_alive(),
		rage = refusals[0] == &"rage" and &"cooldown" in refusals,
		bar = scene.find_child("RageAmount", true, false) != null,
		formula = smite.get("stats", 0) > 1 and smite.element == 2 and smite.defence < 1,
		critical = hits.get("strike true", {}).get("critical") == 2.0,
		scripted = rules.gold > 0 and fighter.get_stat(&"strength") > 10,
	}
	print(checks)
	return checks.values().all(func(held): return held)
