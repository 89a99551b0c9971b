extends FeedbackCase
## A player who sees only the cues. It watches a ring close or an area fill, aims at the moment
## that it will be done, and misses that by seeded noise.

const NOISE := 0.06
const SEED := 18
const MELEE: Array[StringName] = [&"rabbit", &"wild_boar", &"direwolf", &"bandit", &"captain"]

var dice := RandomNumberGenerator.new()
## The seconds that its presses take to arrive.
var lag := 0.0
var player: BattleFighter

var _errors := []


func before_each():
	super()
	dice.seed = SEED
	player = add_player()
	player.immortal = true
	add_feedback()
	for part in fight.get_children():
		if part.name not in [&"BeatCue", &"Telegraphs"]:
			part.free()


func test_keys_and_master_combos_aimed_at_the_ring():
	var book := player.tracker.book
	var judged := record(player.key_judged)
	var made := record(player.tracker.finisher_started)
	var keys := []
	var combos := []
	add_dummy(Vector2(1.5, 0)).immortal = true
	for style in book.get_styles():
		book.specialty = style
		book.set_level(style, 9)
		player.style = style
		for id in book.get_combo_ids(style):
			var combo := book.get_combo(id)
			for attempt in 20 if combo.tier == &"master" else 0:
				_stand_ready(Vector2(1.5, 0))
				made.clear()
				player.tap(combo.steps[0].key)
				for step in combo.steps.slice(1):
					judged.clear()
					_aim_at("beat_ring", step.key)
					player.release(step.key)
					if step.on_beat:
						keys.append(not judged.is_empty() and judged[0][1])
				arena.advance(0.3)
				combos.append([id] in made)
	expect_eq(combos.size(), 240)
	expect_gt(_rate("keys on the beat", keys), 0.9)
	expect_gt(_rate("master combos", combos), 0.75)


func test_parries_aimed_at_the_telegraph():
	expect_gt(_rate("parries", _defend(G, 25)), 0.85)


func test_rolls_aimed_at_the_telegraph():
	expect_gt(_rate("rolls unhurt", _defend(D, 25)), 0.85)


func test_the_cues_allow_for_the_input_latency():
	lag = 0.12
	player.input_latency = lag
	var judged := record(player.key_judged)
	var keys := []
	for attempt in 50:
		_stand_ready(Vector2.ZERO)
		player.tap(H)
		_aim_at("beat_ring", L)
		player.release(L)
		keys.append(judged[-1][1])
	expect_gt(_rate("keys with latency", keys), 0.9)
	expect_gt(_rate("parries with latency", _defend(G, 10)), 0.85)


## Meets each enemy's plain attacks so many times. Says whether each first blow was answered.
func _defend(key: int, times: int) -> Array:
	var results := []
	var hits := record(player.hit_taken)
	for archetype in MELEE + [&"archer"]:
		var brain := add_idle_enemy(archetype, Vector2(2, 0))
		var warned := record(brain.telegraph_started)
		var attempt := 0
		var met := 0
		while met < times and attempt < times * 4:
			attempt += 1
			_stand_ready(Vector2(7.0 if archetype in [&"archer", &"wild_boar"] else 2.0, 0))
			warned.clear()
			hits.clear()
			brain.order_attack(brain.get_attacks()[attempt % brain.get_attacks().size()])
			run_until(func(): return not warned.is_empty())
			# A form is answered by a style, and a hop or a howl by nothing.
			if brain.get_form(warned[0][0]) or brain.get_telegraph().is_empty():
				continue
			met += 1
			_aim_at("telegraph", key)
			for step in 27:
				if key == D or hits.is_empty():
					arena.advance(STEP)
			player.release(key)
			var first: StringName = hits[0][0].answer if hits else &"dodged"
			var is_unhurt := hits.all(
				func(it): return it[0].damage == 0.0 or it[0].move != warned[0][0]
			)
			results.append(first == &"parried" if key == G else is_unhurt)
		expect_eq(met, times, archetype)
		brain.get_parent().free()
	return results


func _stand_ready(foe_at: Vector2):
	for fighter in arena.get_fighters():
		fighter.revive()
	# A string must run out, and a guard must be able to parry again.
	arena.advance(1.1)
	for fighter in arena.get_fighters():
		fighter.get_body().position = point(Vector2.ZERO if fighter == player else foe_at)
		fighter.facing = Vector2.RIGHT if fighter == player else Vector2.LEFT


## Presses a key on the step nearest to when the cue will be done, give or take the noise.
func _aim_at(cue: String, key: int):
	var error := _next_error() + lag
	fight.refresh(0.0)
	var seen := INF
	var done_at := INF
	var time := 0.0
	var speed := 0.0
	var last_speed := 0.0
	while time + STEP / 2.0 < done_at + error and (time < 1.5 or is_finite(done_at)):
		# It only glances at a cue that is far from done.
		var spare := minf(done_at, done_at + error) - time - 0.1
		var gap := STEP * (clampi(floori(spare / STEP), 1, 12) if is_finite(done_at) else 1)
		arena.advance(gap)
		time += gap
		var shown := lit(cue)
		var progress: float = shown[0].progress if shown else INF
		if progress < 1.0 and is_finite(seen):
			# A hit-stop stalls the cue, so only a speed that holds is believed.
			var new_speed := (progress - seen) / gap
			if new_speed > 0.0 and absf(new_speed / maxf(last_speed, 0.001) - 1.0) < 0.02:
				speed = new_speed
			last_speed = new_speed
			if speed > 0.0:
				done_at = time + (1.0 - progress) / speed
		seen = progress
	player.press(key)


## Normal noise, dealt from shuffled packs of its quantiles so that a few hundred presses are a
## fair sample.
func _next_error() -> float:
	if _errors.is_empty():
		var draws := range(4000).map(func(_index): return dice.randfn(0.0, NOISE))
		draws.sort()
		_errors = range(50).map(func(index): return draws[index * 80 + 40])
	return _errors.pop_at(dice.randi_range(0, _errors.size() - 1))


func _rate(what: String, results: Array) -> float:
	var rate := float(results.count(true)) / results.size()
	print("%s: %.1f%% of %d" % [what, rate * 100.0, results.size()])
	return rate
