class_name Lessons
extends Teacher
## Shows its Lesson children in order. They only watch the fight, and never hold it up.

signal passed(lesson: Lesson)

const PRAISE_SECONDS := 0.9
## The first wave comes this soon once the player has found their feet.
const READY_SECONDS := 0.5

@export var player: Player
@export var waves: Waves
## A player with this level in any style is shown none.
@export var veteran_level := 5

var _done := 0.0


func _ready() -> void:
	super()
	var fighter := player.fighter
	card.fighter = fighter
	fighter.hit_dealt.connect(_on_hit_dealt.unbind(1))
	fighter.dodge_started.connect(_count.bind(Lesson.Deed.DODGE))
	fighter.key_judged.connect(_on_key_judged)
	fighter.hit_taken.connect(_on_hit_taken)
	fighter.move_started.connect(_on_move_started)
	player.tracker.finisher_started.connect(_on_finisher_started)
	player.book.style_changed.connect(_count.bind(Lesson.Deed.STYLE).unbind(1))
	# Deferred, so that the save has been read.
	_begin.call_deferred()


func _physics_process(delta: float) -> void:
	super(delta)
	_count(Lesson.Deed.WALK, player.fighter.get_velocity().length() * delta * _effort())


# The book pauses the game, so only _input is sure to see its key.
func _input(event: InputEvent) -> void:
	if event.is_action(&"combo_book") and HudControls.of(card).presses(event, &"combo_book"):
		_count(Lesson.Deed.BOOK)


func _begin() -> void:
	var levels := Array(player.book.get_styles()).map(player.book.get_level)
	if levels.max() >= veteran_level:
		for lesson: Lesson in get_children():
			lesson.finish()
		_call_first_wave()


# Being knocked about is not walking.
func _effort() -> float:
	return player.fighter.move_direction.length()


func _turn_to(next: Teaching) -> void:
	_done = 0.0
	super(next)


func _is_due(teaching: Teaching) -> bool:
	var lesson := teaching as Lesson
	if lesson.deed == Lesson.Deed.SPECIAL:
		return player.fighter.special_points >= player.fighter.get_specials()[0].cost
	if lesson.deed != Lesson.Deed.COMBO:
		return true
	var book := player.book
	return book.knows(lesson.combo) and book.get_combo(lesson.combo).style == book.style


func _count(deed: Lesson.Deed, amount := 1.0) -> void:
	var lesson := current as Lesson
	if lesson == null or lesson.deed != deed or lesson.is_finished():
		return
	_done += amount
	if _done >= lesson.times:
		_pass(lesson)
	elif deed != Lesson.Deed.WALK:
		card.mark("%d / %d" % [_done, lesson.times], &"cream")


func _pass(lesson: Lesson) -> void:
	lesson.finish()
	_until_look = PRAISE_SECONDS
	card.mark(tr("Done!"), &"good")
	passed.emit(lesson)
	_call_first_wave()


func _call_first_wave() -> void:
	waves.start_within(READY_SECONDS)


func _on_key_judged(_key: int, on_beat: bool, _miss: float) -> void:
	if on_beat:
		_count(Lesson.Deed.BEAT)
	_call_first_wave()


func _on_hit_dealt() -> void:
	_count(Lesson.Deed.HIT)
	# Whoever has reached a foe needs no telling how to walk.
	_count(Lesson.Deed.WALK, INF)


func _on_hit_taken(hit: BattleHit) -> void:
	if hit.answer == &"parried":
		_count(Lesson.Deed.PARRY)


func _on_move_started(_move: StringName) -> void:
	if player.input.special_actions.any(player.input.is_held):
		_count(Lesson.Deed.SPECIAL)


func _on_finisher_started(id: StringName) -> void:
	if current != null and current.combo == id:
		_count(Lesson.Deed.COMBO)
