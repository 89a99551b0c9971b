@tool
class_name FeedbackMap
extends Resource
## Gives each thing that happens in a fight its [FeedbackCue]. A key is an id, or an id and a
## moment: [code]bleed[/code], [code]bleed/tick[/code].

const EVENTS: Array[StringName] = [
	&"hit_light",
	&"hit_medium",
	&"hit_heavy",
	&"hurt",
	&"kill",
	&"blocked",
	&"parried",
	&"dodged",
	&"element",
	&"right_answer",
	&"wrong_answer",
	&"swing",
	&"sweep",
	&"trail",
	&"charging",
	&"charged",
	&"weapon_changed",
	&"refused",
	&"dodge",
	&"jump",
	&"bounce",
	&"land",
	&"guard",
	&"guarding",
	&"guard_broken",
	&"dazed",
	&"healed",
	&"died",
	&"telegraph",
	&"warning",
	&"form",
	&"hit_wall",
	&"allies_called",
	&"beat_ring",
	&"beat_mark",
	&"beat_now",
	&"beat_tick",
	&"on_beat",
	&"effect",
	&"effect_lasting",
	&"effect_tick",
	&"effect_spread",
	&"projectile",
	&"projectile_wall",
	&"zone",
]
## The moments that may follow an id in each table.
const MOMENTS: Dictionary[StringName, Array] = {
	&"events": [],
	&"moves": ["start", "hit", "trail", "telegraph"],
	&"weapons": ["sweep"],
	&"enemies": [],
	&"elements": [],
	&"effects": ["lasting", "tick", "spread"],
	&"projectiles": ["start", "end", "hit", "wall", "spent"],
}

## By one of [constant EVENTS]. The other tables fall back on these.
@export var events: Dictionary[StringName, FeedbackCue]
## By a move's id, as it strikes. Moments: start, hit, trail and telegraph.
@export var moves: Dictionary[StringName, FeedbackCue]
## By a weapon's id, as it strikes. Moment: sweep, for the ground that its arcs and circles cover.
@export var weapons: Dictionary[StringName, FeedbackCue]
## By an archetype's id, as its telegraph starts.
@export var enemies: Dictionary[StringName, FeedbackCue]
## By an element's id, as it does damage. It plays beside the hit's own cue.
@export var elements: Dictionary[StringName, FeedbackCue]
## By an effect's id, as it starts. Moments: lasting, tick and spread.
@export var effects: Dictionary[StringName, FeedbackCue]
## By a projectile's or a zone's look, while it lasts. Moments: start, end, hit, wall and spent.
@export var projectiles: Dictionary[StringName, FeedbackCue]


## The keys that can never be played, in words.
func get_faults() -> PackedStringArray:
	var faults := PackedStringArray()
	for table in MOMENTS:
		for key: StringName in get(table):
			var moment := String(key).get_slice("/", 1) if "/" in key else ""
			if table == &"events" and key not in EVENTS:
				faults.append("There is no event `%s`. Try `%s`." % [key, _nearest_event(key)])
			elif moment and moment not in MOMENTS[table]:
				var known := ", ".join(MOMENTS[table]) if MOMENTS[table] else "none"
				faults.append("`%s` in %s has an unknown moment. It has: %s." % [key, table, known])
	return faults


static func _nearest_event(key: String) -> StringName:
	var nearest := EVENTS[0]
	for event in EVENTS:
		if key.similarity(event) > key.similarity(nearest):
			nearest = event
	return nearest
