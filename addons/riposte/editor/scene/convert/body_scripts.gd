@tool
extends RefCounted
## What the scripts of a body and its parts do, as far as their text tells. It only reads them.

const SLIDES := "\\b(move_and_slide|MoveAndSlide)\\s*\\("
const SHIFTS := (
	"\\b(move_and_collide|translate|apply_\\w*(force|impulse))\\s*\\("
	+ "|\\b(global_)?position(\\.[xyz])?\\s*([-+]=|=.*\\b(move_toward|lerp)\\b)"
	+ "|\\blinear_velocity(\\.[xyz])?\\s*[-+]?=[^=]"
)
## A part, such as a state of a state machine, moves the body only through a reference to it.
const BY_A_PART := "(?<!\\bself)\\."
const COMMENTS_AND_STRINGS := '(?s)""".*?"""|"(\\\\.|[^"\\n])*"|\'(\\\\.|[^\'\\n])*\'|(#|//)[^\\n]*'


class Line:
	var source: Script
	var number: int
	## What the call is made on, such as `player.`, or nothing.
	var receiver: String


var _own: Dictionary[Script, String] = {}
var _of_parts: Dictionary[Script, String] = {}


func _init(body: Node = null) -> void:
	if body:
		_read(body, _own)
		_read_parts(body)


## Each call of `move_and_slide`.
func slides() -> Array[Line]:
	return _find(SLIDES, _own) + _find(BY_A_PART + SLIDES, _of_parts)


func moves_body() -> bool:
	var is_collided := _find(BY_A_PART + "move_and_collide\\b", _of_parts)
	return not (slides() + _find(SHIFTS, _own) + is_collided).is_empty()


func adjusts_velocity() -> bool:
	return _has("adjust_velocity")


func steers_fighter() -> bool:
	return _has("(?i)fighter\\.move_direction\\s*=[^=]")


func presses_keys() -> bool:
	return (
		_has("\\.(press|tap)\\(") and _has("\\bBattleFighter\\b|\\bComboTracker\\b|[Ff]ighter\\.")
	)


func uses_gravity() -> bool:
	return moves_body() and _has("(?i)gravity|is_?on_?floor")


func _has(pattern: String) -> bool:
	return not (_find(pattern, _own) + _find(pattern, _of_parts)).is_empty()


func _read_parts(parent: Node) -> void:
	for part: Node in parent.get_children():
		# A pet or a thrown weapon moves itself.
		if part is not PhysicsBody2D and part is not PhysicsBody3D:
			_read(part, _of_parts)
			_read_parts(part)


static func _read(node: Node, into: Dictionary[Script, String]) -> void:
	var source: Script = node.get_script()
	while source:
		into[source] = _bare(source.source_code)
		source = source.get_base_script()


## Without comments and strings, and with its lines where they were.
static func _bare(code: String) -> String:
	var bare := ""
	var from := 0
	for found: RegExMatch in RegEx.create_from_string(COMMENTS_AND_STRINGS).search_all(code):
		bare += code.substr(from, found.get_start() - from)
		bare += "\n".repeat(found.get_string().count("\n"))
		from = found.get_end()
	return bare + code.substr(from)


static func _find(pattern: String, codes: Dictionary[Script, String]) -> Array[Line]:
	var lines: Array[Line] = []
	var search := RegEx.create_from_string("(?<receiver>[\\w.$%()]*?)(?:" + pattern + ")")
	for source: Script in codes:
		for found: RegExMatch in search.search_all(codes[source]):
			var line := Line.new()
			line.source = source
			line.number = codes[source].left(found.get_end()).count("\n") + 1
			line.receiver = found.get_string("receiver").trim_suffix(".")
			line.receiver += "." if line.receiver else ""
			lines.append(line)
	return lines
