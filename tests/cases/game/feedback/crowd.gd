extends FeedbackCase
## The budget, in two armies of 5,000 in all.


func test_a_crowd_of_five_thousand_stays_within_the_budget():
	var player := add_player()
	player.immortal = true
	var army := Node3D.new()
	var crowd := []
	for index in 5000:
		var at := Vector2(index % 100 - 49.5, index / 100 - 24.5) * 1.5
		var parts := [BattleFighter.new()]
		parts[0].team = index % 2
		parts[0].immortal = true
		# Brains are slow to make in the editor's library, and those out of sight show nothing.
		if at.length() < 24.0:
			parts.append(EnemyBrain.new())
			parts[1].archetype = &"archer" if index % 9 == 0 else &"bandit"
		army.add_child(new_body(at, parts))
		crowd.append(parts[0])
	arena.add_child(army)
	arena.wall_mask = 0
	add_feedback()
	arena.stepped.disconnect(fight.refresh)
	var hits := record(arena.hit_resolved)
	var cued := record(fight.cued)
	var most := 0
	var spent := []
	for step in 24:
		cued.clear()
		arena.advance(0.08)
		var began := Time.get_ticks_usec()
		fight.refresh(0.08)
		spent.append(Time.get_ticks_usec() - began)
		var others := cued.filter(func(it): return player not in [it[0].fighter, it[0].other])
		most = maxi(most, others.size())
	spent.sort()
	print(
		(
			"refresh: %d us, at most %d; %d nodes; %d hits"
			% [spent[12], spent[-1], fight.pool.get_child_count(), hits.size()]
		)
	)
	expect_gt(hits.size(), 500)
	expect(most > 0 and most <= fight.most_cues, "%d cues in a frame" % most)
	expect_lt(fight.pool.get_child_count(), 200)
	expect_lt(texts().size(), 33)
	expect_lt(fight.get_node("HealthBars").shown.size(), 33)
	var heard := crowd.filter(func(it): return it.move_activated.has_connections())
	expect(heard.size() > 20 and heard.size() <= fight.most_fighters, "%d heard" % heard.size())

	player.get_body().position.x = 60.0
	run(0.05)
	fight.refresh(1.0)
	expect(heard.all(func(it): return not it.move_activated.has_connections()))
	expect_lt(fight.nearby[1].get_body().position.distance_to(player.get_body().position), 3.0)
