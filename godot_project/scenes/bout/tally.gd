class_name Tally
extends Node
## Counts how well the player fought, and says what there is to aim for next time.

## Each rank, with the most damage that earns it, in shares of full health.
const RANKS: Dictionary[String, float] = {
	"Untouched": 0.0, "Master": 0.35, "Veteran": 0.9, "Fighter": 1.6, "Survivor": INF
}
## What a checkpoint carries over.
const COUNTS: Array[String] = [
	"seconds",
	"damage",
	"dealt",
	"combos",
	"keys_on_beat",
	"longest_run",
	"dodges",
	"parries",
	"forms_countered",
]

## A body with a `fighter`, a `book` and a `tracker`.
@export var player: Node

var seconds := 0.0
var damage := 0.0
var dealt := 0.0
var combos := 0
var keys_on_beat := 0
var longest_run := 0
var dodges := 0
var parries := 0
var forms_countered := 0

var _is_open := true


func _ready() -> void:
	var fighter: BattleFighter = player.fighter
	fighter.get_arena().stepped.connect(_add.bind(&"seconds"))
	fighter.damaged.connect(_add.bind(&"damage").unbind(1))
	fighter.hit_dealt.connect(func(hit: BattleHit) -> void: _add(hit.damage, &"dealt"))
	fighter.hit_taken.connect(_on_hit_taken)
	fighter.key_judged.connect(_on_key_judged)
	fighter.hit_count_changed.connect(_on_hit_count_changed)
	player.tracker.finisher_started.connect(_add.bind(1, &"combos").unbind(1))


## Stops counting, once the blow that ended the fight has been told in full.
func close() -> void:
	set_deferred(&"_is_open", false)


func watch(enemy: Enemy) -> void:
	enemy.brain.form_answered.connect(_on_form_answered)


func get_counts() -> Dictionary:
	var counts := {}
	for count: String in COUNTS:
		counts[count] = get(count)
	return counts


## Goes on from an earlier `get_counts`.
func resume(counts: Dictionary) -> void:
	for count: String in COUNTS:
		set(count, counts[count])


func get_rank() -> String:
	var full: float = player.fighter.max_health
	return RANKS.keys().filter(func(rank: String) -> bool: return damage <= RANKS[rank] * full)[0]


func describe(won: bool) -> PackedStringArray:
	var facts := {
		"time": "%d:%02d" % [floori(seconds / 60.0), int(seconds) % 60],
		"damage": roundi(damage),
		"combos": combos,
		"beats": keys_on_beat,
		"run": longest_run,
		"dodges": dodges,
		"parries": parries,
		"forms": forms_countered,
	}
	var lines := PackedStringArray()
	lines.append(tr("Time {time} · Damage taken {damage}").format(facts))
	lines.append(tr("Combos {combos} · On the beat {beats} · Most hits {run}").format(facts))
	lines.append(tr("Dodged {dodges} · Parried {parries} · Countered {forms}").format(facts))
	if won:
		lines.append(_describe_rank())
	lines.append(_describe_next_combo())
	return lines


## One line, for one player of several.
func describe_briefly(who: String) -> String:
	var facts := {"who": who, "dealt": roundi(dealt), "damage": roundi(damage), "combos": combos}
	return tr("{who} · Dealt {dealt} · Taken {damage} · Combos {combos}").format(facts)


func _describe_rank() -> String:
	var names := RANKS.keys()
	var full: float = player.fighter.max_health
	var place := names.find(get_rank())
	var facts := {"rank": tr(names[place])}
	if place == 0:
		return tr("Rank: {rank}. There is none higher.").format(facts)
	facts["next"] = tr(names[place - 1])
	facts["most"] = floori(RANKS[names[place - 1]] * full)
	if facts.most == 0:
		return tr("Rank: {rank}. For {next}, take no damage.").format(facts)
	return tr("Rank: {rank}. For {next}, take {most} damage or less.").format(facts)


func _describe_next_combo() -> String:
	var book: ComboBook = player.book
	for id: StringName in book.get_combo_ids(book.style):
		var combo := book.get_combo(id)
		if combo.level > book.get_level(book.style):
			var facts := {"combo": tr(combo.name), "level": combo.level}
			facts["style"] = tr(book.get_style_name(book.style))
			return tr("Next to learn: {combo}, at {style} level {level}.").format(facts)
	return tr("This style has no more to teach. Try another.")


func _add(amount: Variant, count: StringName) -> void:
	if _is_open:
		set(count, get(count) + amount)


func _on_hit_taken(hit: BattleHit) -> void:
	_add(int(hit.answer == &"dodged"), &"dodges")
	_add(int(hit.answer == &"parried"), &"parries")


func _on_key_judged(_key: int, on_beat: bool, _miss: float) -> void:
	_add(int(on_beat), &"keys_on_beat")


func _on_hit_count_changed(count: int) -> void:
	_add(maxi(count - longest_run, 0), &"longest_run")


func _on_form_answered(_move: StringName, by: BattleFighter, right: bool) -> void:
	_add(int(right and by == player.fighter), &"forms_countered")
