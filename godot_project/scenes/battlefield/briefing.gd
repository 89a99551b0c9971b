extends Node
## Tells the player what the battle is about, as it begins.

const NOTES: Dictionary[String, String] = {
	"Break their army": "Yours wear pale blue. Take the gate. Each captain felled heals you.",
	"Read the glow":
	"A captain glows before his form. Take up the larger sign's style, then tap guard.",
}

@export var tips: Tips


func _ready() -> void:
	for heading: String in NOTES:
		tips.tell(heading, NOTES[heading])
