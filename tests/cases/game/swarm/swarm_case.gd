class_name SwarmCase
extends ScreenCase
## For cases that play the scene `swarm`.

## Held, so that it is loaded once for all of a file's tests.
const SCENE := preload("res://scenes/swarm/swarm.tscn")

var scene: Expedition
var party: Party
var hands: BotHands


func open() -> void:
	scene = Launch.open("swarm", 1)
	party = scene.party
	arena = scene.arena
	hands = BotHands.new(get_viewport())
	await frames(4)


func skip_lessons() -> void:
	for topic in GuideStep.Topic.values():
		scene.get_node("%Guide").pass_topic(topic)


## Sets members down inside a swarm, by default all, and waits for its first wraith.
func enter_swarm(index: int, members: Array = party.members) -> SwarmSite:
	var site := scene.swarms.sites[index]
	for member in members:
		member.place_at(site.global_position + Vector3(member.get_index() - 1, 0, 3))
	await hurry_until(func(): return not site.swarm.get_enemies().is_empty(), "a wraith")
	return site


## Passes `step` more of the fight's time on each frame.
func hurry_until(condition: Callable, what: String, step := 0.1) -> void:
	var is_time = func():
		if condition.call():
			return true
		arena.advance(step)
		return false
	await until(is_time, 5.0, what)


func destroy(site: SwarmSite) -> void:
	var sweep = func():
		for foe in site.swarm.get_enemies():
			foe.take_hit(100000.0, null)
		return not site.is_standing()
	await hurry_until(sweep, "the swarm's end", 1.0)


func until_words(text: String, limit := 10.0) -> bool:
	return await until(func(): return text in words(scene.hud), limit, text)


func until_prompt() -> Dictionary:
	await hurry_until(func(): return not party.led.reactions.get_prompts().is_empty(), "a prompt")
	await settle()
	return party.led.reactions.get_prompts()[0]


func click_on_words(text: String) -> void:
	for control in get_tree().root.find_children("*", "Control", true, false):
		if control.is_visible_in_tree() and str(control.get("text")).begins_with(text):
			hands.click_on(control)
			await settle()
			return
	fail('nothing on the screen begins with "%s"' % text)
