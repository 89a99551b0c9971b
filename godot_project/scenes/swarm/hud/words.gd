class_name SwarmWords
extends RefCounted
## How the scene writes times and chances, and the signs that stand for elements and deeds.

const GLYPH := "res://scenes/swarm/hud/glyphs/%s.svg"
const ALIASES: Dictionary[StringName, StringName] = {&"brace": &"defensive"}
const PLAIN_GLYPH := &"offensive"

static var _glyphs: Dictionary[StringName, Texture2D] = {}


static func glyph(id: StringName) -> Texture2D:
	if not _glyphs.has(id):
		var path := GLYPH % ALIASES.get(id, id)
		_glyphs[id] = load(path if ResourceLoader.exists(path) else GLYPH % PLAIN_GLYPH)
	return _glyphs[id]


static func clock(seconds: float) -> String:
	var whole := ceili(seconds)
	return "%d:%02d" % [floori(whole / 60.0), whole % 60]


static func percent(share: float) -> String:
	return TranslationServer.translate("{amount}%").format({"amount": roundi(share * 100.0)})


static func palette(control: Control, color: StringName) -> Color:
	return control.get_theme_color(color, &"Palette")


## What an action does, and how soon it can be used again.
static func explain(action: Dictionary) -> String:
	var facts := {"text": TranslationServer.translate(action.text)}
	facts["seconds"] = roundi(action.cooldown)
	return TranslationServer.translate("{text} Cooldown {seconds} s.").format(facts)
