class_name StepSigns
extends RefCounted
## Reads one step of a pattern as the signs on its cap, or as words. Forward is to the right.

const DIRECTIONS: Dictionary[StringName, Vector2] = {
	&"up": Vector2.UP, &"down": Vector2.DOWN, &"forward": Vector2.RIGHT, &"back": Vector2.LEFT
}
## In the order of a numpad's digits.
const WAYS: Array[String] = [
	"Down-back",
	"Down",
	"Down-forward",
	"Back",
	"Neutral",
	"Forward",
	"Up-back",
	"Up",
	"Up-forward",
]


## Each is a Vector2 for an arrow, an int for a key, or a String to write as it is.
static func of(step: Dictionary) -> Array:
	var signs := []
	var held := Vector2.ZERO
	for direction: StringName in step.get("directions", []):
		held += DIRECTIONS[direction]
	if held:
		signs.append_array([held, "+"])
	if step.get("charged", false):
		signs.append(String(TranslationServer.translate("hold")))
	for digit: String in step.get("motion", ""):
		var place := digit.to_int() - 1
		signs.append(Vector2(place % 3 - 1, 1 - floori(place / 3.0)))
	if step.get("hold", false):
		signs.append(String(TranslationServer.translate("hold")))
	if step.get("release", false):
		signs.append(String(TranslationServer.translate("release")))
	signs.append(step.key)
	if step.get("with", -1) >= 0:
		signs.append_array(["+", step.with])
	return signs


static func has_arrows(step: Dictionary) -> bool:
	return of(step).any(func(each: Variant) -> bool: return each is Vector2)


## Such as "Down + H", with the keys of the book that `part` shows.
static func in_words(step: Dictionary, part: Node) -> String:
	var words := PackedStringArray()
	var before: Variant = null
	for each: Variant in of(step):
		if before is Vector2 and each is not String:
			words[-1] += ","
		if each is Vector2:
			words.append(TranslationServer.translate(WAYS[roundi(each.x + 1 + (1 - each.y) * 3)]))
		elif each is int:
			words.append(TranslationServer.translate(HudKeys.find_key(part, "key", each).id))
		else:
			words.append(each)
		before = each
	return " ".join(words)


## Few fonts have all eight arrows. No way at all is a dot.
static func draw_arrow(
	canvas: CanvasItem, way: Vector2, center: Vector2, radius: float, color: Color
) -> void:
	if way == Vector2.ZERO:
		canvas.draw_circle(center, radius * 0.35, color, true, -1.0, true)
		return
	var outline := PackedVector2Array(
		[
			Vector2(1.0, 0.0),
			Vector2(0.1, 0.7),
			Vector2(0.1, 0.17),
			Vector2(-0.95, 0.17),
			Vector2(-0.95, -0.17),
			Vector2(0.1, -0.17),
			Vector2(0.1, -0.7),
			Vector2(1.0, 0.0),
		]
	)
	outline = Transform2D(way.angle(), Vector2.ONE * radius, 0.0, center) * outline
	canvas.draw_colored_polygon(outline.slice(1), color)
	# A polygon's own edge is not smoothed.
	canvas.draw_polyline(outline, color, 0.5, true)
