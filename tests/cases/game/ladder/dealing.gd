extends LadderCase
## What seeds deal.

var brains := {}


func describe(random_seed: int) -> Array:
	ladder.rungs.deal(random_seed)
	return ladder.rungs.all.map(func(rung): return [rung.ground, rung.champions.duplicate()])


# One champion of each kind stands in for all who have its scene.
func forms_of(random_seed: int) -> Array:
	ladder.rungs.deal(random_seed)
	var forms := []
	for rung in ladder.rungs.all:
		for identity in rung.champions:
			var scene: PackedScene = rung.champions[identity]
			if not brains.has(scene):
				var champion: Champion = add(scene.instantiate(), add(BattleArena.new()))
				champion.process_mode = Node.PROCESS_MODE_DISABLED
				brains[scene] = champion.brain
			brains[scene].identity = identity
			forms.append_array(brains[scene].get_forms())
	return forms


func test_a_seed_always_deals_the_same_ladder_with_nobody_twice():
	await open_ladder()
	var first := describe(7)
	expect_ne(describe(8), first)
	expect_eq(describe(7), first)
	var met := {}
	for place in first.size():
		expect(place == 0 or first[place][0] != first[place - 1][0], "a ground twice in a row")
		for scene in first[place][1].values():
			expect(not met.has(scene), scene.resource_path)
			met[scene] = true
	expect_eq(met.size(), 14)


func test_a_few_seeds_in_a_row_deal_every_form_and_two_deal_every_ultimate():
	await open_ladder()
	var all := ladder.book.get_forms()
	var ultimates := all.filter(func(form): return form.ultimate)
	expect_eq([all.size(), ultimates.size()], [44, 6])
	for start in [0, 1, 4242, 99990]:
		var dealt := forms_of(start) + forms_of(start + 1)
		expect_eq(ultimates.filter(func(form): return form.id not in dealt), [])
		for later in range(2, 5):
			dealt += forms_of(start + later)
		expect_eq(all.filter(func(form): return form.id not in dealt), [], "from %d" % start)


func test_a_champion_fights_with_the_forms_that_were_dealt():
	await open_at(2)
	var boss := await meet_champion()
	# After the one form of each of the first two rungs.
	var boss_forms := forms_of(1).slice(2, 15)
	expect_eq(boss.brain.get_forms(), boss_forms)
