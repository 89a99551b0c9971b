@tool
extends FeedbackOverlay
## Over each wraith: its health, its morale, its armour with that element's sign, and the sign that
## breaks it. Over each shrine: whose it is.

const BAR := Rect2(-30, -12, 60, 6)
const ARMOR := Rect2(-30, -22, 60, 8)
const MORALE := Rect2(-30, -3, 60, 4)
const ARMOR_CELLS := 6
const SIGN := 20.0
const HEADROOM := 0.35
const SHRINE_METRES := 16.0

@export var font: Font
@export var command: PartyCommand
@export var health := Color(0.93, 0.27, 0.22)
@export var morale := Color(1.0, 0.78, 0.25)
@export var words := Color(0.97, 0.93, 0.86)

var _elements: Dictionary[StringName, Dictionary] = {}


func paint() -> void:
	if _elements.is_empty():
		for element: Dictionary in fight.arena.get_elements():
			_elements[element.id] = element
	for home: HomeSite in command.homes.get_children():
		if fight.distance_to(home.global_position) < SHRINE_METRES:
			_paint_home(home)
	for site: SwarmSite in command.swarms.sites:
		for foe: BattleFighter in site.swarm.get_enemies():
			if pin(fight.head_of(foe) + Vector3.UP * HEADROOM):
				_paint_foe(foe)


func _paint_foe(foe: BattleFighter) -> void:
	_fill(BAR, foe.health / foe.max_health, health)
	_paint_morale(foe.get_body())
	var armor := foe.get_elemental_armor()
	var top := BAR.position.y
	if armor and armor.amount > 0.0:
		_fill(ARMOR, armor.amount / armor.most, armor.color)
		for cell: int in range(1, ARMOR_CELLS):
			var x := ARMOR.position.x + ARMOR.size.x * cell / ARMOR_CELLS
			canvas.draw_line(Vector2(x, ARMOR.position.y), Vector2(x, ARMOR.end.y), INK, 1.5)
		_sign(Vector2(ARMOR.position.x - 14.0, -14.0), _elements[armor.element])
		top = ARMOR.position.y - 4.0
		if _elements.has(armor.weak_to):
			_paint_weakness(_elements[armor.weak_to])
	_paint_locks(foe, top - 4.0)


func _paint_morale(wraith: Wraith) -> void:
	var is_finishing := wraith.is_finishing()
	var readiness := 1.0 if is_finishing else wraith.get_readiness()
	_fill(MORALE, readiness, morale)
	if readiness >= 1.0:
		var facts := {"name": tr(wraith.get_finisher().name).to_upper()}
		var text := tr("{name}!") if is_finishing else tr("{name} is next")
		_write(text.format(facts), 19.0, 15 if is_finishing else 13, morale)


func _paint_locks(foe: BattleFighter, y: float) -> void:
	var lockers := command.party.leaders.filter(
		func(leader: PartyMember) -> bool: return leader.lock_on.target == foe
	)
	for place: int in lockers.size():
		var tip := Vector2((place - (lockers.size() - 1) / 2.0) * 20.0, y)
		var color: Color = lockers[place].seat.get_color() if Seats.are_several() else health
		var arrow := PackedVector2Array([tip, tip + Vector2(-9, -13), tip + Vector2(9, -13), tip])
		canvas.draw_colored_polygon(arrow, color)
		canvas.draw_polyline(arrow, words, 1.5, true)


func _paint_weakness(element: Dictionary) -> void:
	var at := Vector2(ARMOR.end.x + 23.0, -14.0)
	var tip := at + Vector2(-21, 0)
	var arrow := PackedVector2Array([tip, tip + Vector2(9, -6), tip + Vector2(9, 6), tip])
	canvas.draw_polyline(arrow, INK, 3.0, true)
	canvas.draw_colored_polygon(arrow, words)
	_sign(at, element)
	for leader: PartyMember in command.party.get_local_leaders():
		if element.id == leader.lock_on.get_build().element:
			var color := leader.seat.get_color() if Seats.are_several() else words
			canvas.draw_arc(at, SIGN * 0.68, 0.0, TAU, 24, color, 2.0, true)


func _paint_home(home: HomeSite) -> void:
	if not pin(home.global_position + Vector3.UP * 2.5):
		return
	var color := HomeSite.CHOSEN if home.is_in_force() else HomeSite.OFFERED
	_write(home.get_title(), -24.0, 14, words)
	_write(home.describe(), -4.0, 13, color)
	if home.prop.is_focused() and home.is_open() and InputPrompts.gamepad_in_use:
		_write(
			tr("{key}: visit").format({"key": InputPrompts.describe(&"command")}), -44.0, 14, color
		)


func _write(text: String, y: float, points: int, color: Color) -> void:
	var corner := Vector2(-200.0, y)
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, points).x + 14.0
	canvas.draw_rect(Rect2(-width / 2.0, y - 15.0, width, 20.0), INK)
	canvas.draw_string(font, corner, text, HORIZONTAL_ALIGNMENT_CENTER, 400, points, color)


func _sign(at: Vector2, element: Dictionary) -> void:
	canvas.draw_circle(at, SIGN * 0.62, INK, true, -1.0, true)
	var frame := Rect2(at, Vector2.ZERO).grow(SIGN * 0.45)
	canvas.draw_texture_rect(SwarmWords.glyph(element.id), frame, false, element.color)


func _fill(bar: Rect2, share: float, color: Color) -> void:
	canvas.draw_rect(bar.grow(1.5), INK)
	canvas.draw_rect(Rect2(bar.position, bar.size * Vector2(clampf(share, 0.0, 1.0), 1.0)), color)
