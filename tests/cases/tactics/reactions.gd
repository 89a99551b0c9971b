extends FightCase

const SURE := """(defences: [
	(id: "half", name: "Half", kind: Brace, outcomes: [(name: "Held", chance: 1, takes: (0.5, 0.5))]),
	(id: "back", name: "Back", kind: Counter, mana: 60, beam: true,
		outcomes: [(name: "Won", chance: 1, takes: (0, 0), returns: 1)])])"""

var hero: BattleFighter
var reactions: BattleReactions


func _defend():
	var book := ComboBook.new()
	book.catalog_path = write_file("sure.ron", SURE)
	reactions = BattleReactions.new()
	reactions.defences = ["dodge", "half", "back"]
	hero = add_fighter(Vector2.ZERO, 0, [reactions, book, ComboTracker.new()])


func _prompted_by(archetype: StringName, at := Vector2(2, 0)) -> BattleFighter:
	var before := reactions.get_prompts().size()
	var brain := add_enemy(archetype, at)
	run_until(func(): return reactions.get_prompts().size() > before)
	return brain.get_fighter()


func test_a_prompt_shows_its_attack_and_odds_and_the_choice_is_rolled_as_the_blow_lands():
	await in_both(
		func():
			_defend()
			var prompts := record(reactions.prompted)
			var closed := record(reactions.prompt_closed)
			var rolls := record(reactions.rolled)
			var hits := record(hero.hit_taken)
			var plain: Dictionary = reactions.get_odds()[0]
			var foe := _prompted_by(&"ember_wraith", Vector2(6, 0))
			var prompt: Dictionary = prompts[0][0]
			expect_eq([prompt.attacker, prompt.element, prompt.choice], [foe, &"fire", &""])
			expect_eq(prompt.flags[0].id, &"homing")
			expect_near(prompt.seconds_left, prompt.seconds, 0.04)
			expect_lt(reactions.get_odds(prompt.id)[0].none, plain.none / 3.0)
			expect(reactions.choose(&"half"))
			expect_eq(reactions.get_prompts()[0].choice, &"half")
			run_until(func(): return not rolls.is_empty())
			var roll: Dictionary = rolls[0][0]
			expect_eq([roll.outcome, roll.share, roll.attacker], ["Held", 0.5, foe])
			expect_eq([closed, hits[0][0].answer], [[[prompt.id]], &"lessened"])
			expect_near(reactions.get_fatigue(), prompt.damage / 2.0 / hero.max_health, 1e-6)
			expect_eq([reactions.get_streak(&"brace"), reactions.get_odds()[1].streak], [1, 1])
			reactions.forget()
			expect_eq(reactions.get_odds()[1].penalty, 0.0)
	)


func test_the_clock_stops_for_each_choice():
	await in_both(
		func():
			_defend()
			reactions.stops_clock = true
			_prompted_by(&"bandit")
			var stopped_at := arena.get_time()
			var steps := record(arena.stepped)
			arena.advance(5.0)
			expect_eq([arena.get_time(), steps], [stopped_at, [[0.0]]])
			expect(arena.is_waiting() and reactions.is_waiting())
			reactions.choose(&"half")
			expect(not arena.is_waiting())
			arena.advance(60.0)
			expect(arena.is_waiting() and lost(hero) > 0.0)
			expect_lt(arena.get_time(), stopped_at + 10.0)
	)


func test_a_handler_that_chooses_at_once_never_holds_the_clock_up():
	_defend()
	hero.immortal = true
	reactions.stops_clock = true
	reactions.prompted.connect(func(prompt): reactions.choose(&"dodge", prompt.id))
	add_enemy(&"shade", Vector2(2, 0))
	arena.advance(20.0)
	expect_near(arena.get_time(), 20.0, 1e-6)
	expect_gt(reactions.get_streak(&"dodge"), 2)


func test_the_clock_goes_on_when_the_choice_is_gone():
	for ending in [
		func(foe): foe.get_parent().free(),
		func(foe): foe.health = 0.0,
		func(_foe): reactions.stops_clock = false,
		func(_foe): reactions.free(),
		func(_foe): hero.free(),
		func(_foe): hero.get_parent().process_mode = Node.PROCESS_MODE_DISABLED,
	]:
		_new_arena()
		_defend()
		reactions.stops_clock = true
		var foe := _prompted_by(&"bandit")
		expect(arena.is_waiting())
		ending.call(foe)
		expect(not arena.is_waiting())
		run(0.1)


func test_two_prompts_share_the_mana_and_the_counters():
	_defend()
	reactions.stops_clock = true
	var refusals := record(reactions.choice_refused)
	_prompted_by(&"shade")
	reactions.choose(&"back")
	_prompted_by(&"storm_wraith", Vector2(-5, 0))
	var odds: Dictionary = reactions.get_odds()[2]
	expect_eq([odds.affordable, odds.streak], [false, 1])
	expect(not reactions.choose(&"back"))
	expect(not reactions.choose(&"half", 12345))
	expect_eq(refusals, [[&"back", &"mana"], [&"half", &"no_target"]])


func test_beams_clash_and_a_counter_that_hurts_earns_morale():
	await in_both(
		func():
			_defend()
			var clashes := record(reactions.beams_clashed)
			var morale := record(reactions.morale_changed)
			var foe := _prompted_by(&"storm_wraith", Vector2(5, 0))
			reactions.choose(&"back")
			run_until(func(): return not clashes.is_empty())
			expect_eq([clashes, lost(hero), morale], [[[foe, true]], 0.0, [[10.0]]])
			expect_gt(lost(foe), 0.0)
	)


func test_a_game_with_turns_rolls_with_no_time_passing():
	_defend()
	arena.round_time = 0.0
	var foe := add_dummy(Vector2(30, 0))
	for turn in 2:
		hero.mana = 100.0
		expect_eq(reactions.roll(&"back", &"bandit_slash", foe).returned, lost(foe) / (turn + 1))
	expect_eq(reactions.get_morale(), 10.0)
	expect_eq(reactions.roll(&"back", &"bandit_slash", foe), {})
	arena.next_round()
	hero.mana = 100.0
	reactions.roll(&"back", &"bandit_slash", foe)
	expect_eq([arena.get_round(), reactions.get_morale(), arena.get_time()], [1, 20.0, 0.0])
	expect_eq(reactions.roll(&"half", &"bandit_slash", null).share, 0.5)


func test_a_sword_fighter_of_the_action_game_falls_back_and_still_makes_combos():
	await in_both(
		func():
			_defend()
			reactions.fallback = &"half"
			var made := record(hero.tracker.finisher_started)
			var foe := _prompted_by(&"bandit")
			var damage: float = reactions.get_prompts()[0].damage
			run_until(func(): return lost(hero) > 0.0)
			expect_near(lost(hero), damage / 2.0, 1e-6)
			foe.get_parent().free()
			run(1.5)
			play(hero, [L, L, H])
			run(0.5)
			expect_eq(made, [[&"rising_strike"]])
	)


func test_careless_calls_are_named_and_change_nothing():
	_defend()
	var gone := add_dummy(Vector2(4, 0))
	gone.free()
	for mistake in [
		['did you mean "dodge"', reactions.choose.bind(&"doge")],
		['unknown defence "ward"', reactions.roll.bind(&"ward", &"heavy", null)],
		['did you mean "heavy"', reactions.roll.bind(&"half", &"hevy", null)],
		["has been freed", reactions.roll.bind(&"half", &"heavy", gone)],
		["expected one of dodge, brace, counter", reactions.get_streak.bind(&"half")],
		["BattleReactions.defences", reactions.set.bind(&"defences", PackedStringArray(["run"]))],
		["round_time must be", arena.set.bind(&"round_time", -1.0)],
	]:
		expect_error(mistake[0])
		mistake[1].call()
	expect_eq([lost(hero), reactions.get_odds().size()], [0.0, 3])
	reactions.defences = []
	expect_error("BattleReactions.fallback")
	reactions.fallback = &"pray"


func test_an_empty_row_of_defences_is_passed_over():
	_defend()
	reactions.defences = ["half", ""]
	expect_eq(reactions.get_odds().map(func(it): return it.id), [&"half"])
