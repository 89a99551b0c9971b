extends OutfitCase
## The HUD and the show, in a 2D fight.


func test_the_tracker_follows_the_quest_and_the_news_tells_its_end():
	adventure.report(&"track")
	expect_has(words(hud), "Find the tracks  1/2")
	adventure.report(&"track")
	expect_has(words(hud), "Face the beast")
	adventure.report(&"beast")
	expect_has(words(hud), "Quest done: The Hunt")
	expect(not hud.get_node("%Tracker").visible)


func test_finds_add_up_and_fade():
	adventure.add_item(&"wood", 2)
	adventure.add_item(&"wood", 3)
	expect_has(words(hud), "Wood\n+5")
	await seconds(4.5)
	expect_eq(hud.get_node("%Notices").get_child_count(), 0)


func test_a_slot_counts_arrows_and_an_empty_quiver_is_explained():
	adventure.give({"items": {&"bow": 1, &"arrow": 1}})
	expect_eq(hud.get_node("%Secondary/Count").text, "1")
	adventure.use_secondary()
	await seconds(1.0)
	expect_eq(hud.get_node("%Secondary/Count").text, "0")
	adventure.use_secondary()
	expect_has(words(hud), adventure.get_refusal_text(&"no_ammo"))


func test_the_prompt_names_what_is_in_reach():
	var site := Node2D.new()
	var prop := BattleProp.new()
	prop.mode = BattleProp.MODE_USED
	prop.prompt = "Knock"
	site.add_child(prop)
	site.position = hero.position + Vector2(16, 0)
	arena.add_child(site)
	await frames(4)
	expect_has(words(hud), "Knock")
	site.position.x += 100.0
	await frames(4)
	expect(not "Knock" in words(hud))


func test_a_boss_has_a_bar_only_once_it_has_noticed():
	var boss := add_foe("cinder_king", Vector2(2000, 0))
	await frames(10)
	expect(not hud.get_node("%BossBar").visible)
	boss.position = hero.position + Vector2(100, 0)
	expect(await until(hud.get_node("%BossBar").is_visible, 3.0))


func test_a_blow_is_warned_of_heard_and_counted():
	var sounds := record(show.get_node("Sounds/Speaker").played)
	var foe := add_foe("bandit", Vector2(26, 0))
	await until(func(): return not foe.brain.get_telegraph().is_empty(), 5.0)
	await frames(2)
	expect_eq(lit("telegraph").size(), 1)
	expect_has(foe.figure.get_node("AnimationPlayer").current_animation, "_left")
	await until(func(): return fighter.health < fighter.max_health, 3.0)
	var lost := "%d" % roundi(fighter.max_health - fighter.health)
	expect_eq(show.get_node("Numbers").floating.map(func(it): return it.text), [lost])
	expect_has(sounds, [&"warn_bandit"])
	expect_has(sounds, [&"hurt"])


func test_a_hazard_is_warned_of():
	var site := Node2D.new()
	var hazard := BattleHazard.new()
	hazard.hazard = &"falling_rock"
	hazard.shows_warning = false
	site.add_child(hazard)
	site.position = hero.position + Vector2(80, 0)
	arena.add_child(site)
	await frames(3)
	expect_eq(lit("telegraph").size(), 0)
	hazard.trigger()
	await frames(3)
	expect_eq(lit("telegraph").size(), 1)
	await until(func(): return hazard.get_state() != &"warning", 5.0)
	expect_gt(lit("rubble").size(), 0)


func test_a_bomb_bursts():
	var sounds := record(show.get_node("Sounds/Speaker").played)
	adventure.add_item(&"bomb")
	adventure.use_secondary()
	expect(await until(func(): return [&"blast"] in sounds, 3.0))
