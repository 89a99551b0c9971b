class_name Lessons
extends Teacher
## Shows its Lesson children in order, until each is learned. They only watch the fight, and never
## hold it up. One whose patience runs out gives way, and comes back in a later wave.

signal passed(lesson: Lesson)

const PRAISE_SECONDS := 0.9
## The first wave comes this soon once the player has found their feet.
const READY_SECONDS := 0.5

@export var player: Player
@export var waves: Waves
## A player who has this level in any style before their first lesson skips the basic ones.
@export var veteran_level := 5
## For a later fight: it shows only what is left of lessons that were begun elsewhere.
@export var only_goes_on := false

var _resting: Array[Lesson] = []


func _ready() -> void:
	super()
	var fighter := player.fighter
	card.fighter = fighter
	fighter.hit_dealt.connect(_on_hit_dealt.unbind(1))
	fighter.dodge_started.connect(_count.bind(Lesson.Deed.DODGE))
	fighter.charge_reached.connect(_count.bind(Lesson.Deed.CHARGE).unbind(1))
	fighter.key_judged.connect(_on_key_judged)
	fighter.hit_taken.connect(_on_hit_taken)
	fighter.move_started.connect(_on_move_started)
	player.tracker.finisher_started.connect(_on_finisher_started)
	player.book.style_changed.connect(_on_style_changed.unbind(1))
	waves.wave_started.connect(func(_wave: Wave) -> void: _resting.clear())
	passed.connect(owner.get_node(^"%Speaker").play.bind(&"ui_accept").unbind(1))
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
	if Journey.record.lessons.is_empty() and Journey.get_top_level(player.book) >= veteran_level:
		for lesson: Lesson in get_children():
			if lesson.is_basic:
				lesson.finish()
	if Journey.record.lessons:
		_call_first_wave()
	elif only_goes_on:
		process_mode = Node.PROCESS_MODE_DISABLED


# Being knocked about is not walking.
func _effort() -> float:
	return player.fighter.move_direction.length()


# Those that have had the fewest turns come first, so that a hard one hides none of the rest.
func _find_due() -> Teaching:
	var due: Lesson = null
	for lesson: Lesson in get_children():
		if not lesson.is_finished() and lesson not in _resting and _is_due(lesson):
			if due == null or lesson.times_put_off < due.times_put_off:
				due = lesson
	return due


func _is_due(teaching: Teaching) -> bool:
	var lesson := teaching as Lesson
	if lesson.deed == Lesson.Deed.SPECIAL:
		return player.fighter.special_points >= player.fighter.get_specials()[0].cost
	return lesson.deed != Lesson.Deed.COMBO or player.book.knows(_get_combo(lesson))


func _on_patience_over() -> void:
	var lesson := current as Lesson
	if not lesson.is_finished():
		lesson.shown_for = 0.0
		lesson.times_put_off += 1
		_resting.append(lesson)
		_turn_to(_find_due())


func _present() -> void:
	if current.deed != Lesson.Deed.COMBO:
		super()
		return
	var combo := player.book.get_combo(_get_combo(current))
	var actions: Array[StringName] = []
	for step: Dictionary in combo.steps:
		actions.append(player.book.get_keys()[step.key].action)
	card.present(current.heading, current.advice, actions, {"combo": combo.name})


func _get_combo(lesson: Lesson) -> StringName:
	return player.book.get_combo_ids(player.book.style)[lesson.combo]


func _count(deed: Lesson.Deed, amount := 1.0) -> void:
	for lesson: Lesson in get_children():
		if lesson.deed == deed:
			_advance(lesson, amount)


# A deed counts once its card has been seen, even if that has given way since.
func _advance(lesson: Lesson, amount: float) -> void:
	if lesson.is_finished() or not lesson.has_been_shown():
		return
	lesson.done += amount
	if lesson.done >= lesson.times:
		_pass(lesson)
	elif lesson == current and lesson.deed != Lesson.Deed.WALK:
		card.mark("%d / %d" % [lesson.done, lesson.times], &"cream")


func _pass(lesson: Lesson) -> void:
	lesson.finish()
	if lesson == current:
		_until_look = PRAISE_SECONDS
		card.mark(tr("Done!"), &"good")
	passed.emit(lesson)
	_call_first_wave()


# A checkpoint keeps its whole lull.
func _call_first_wave() -> void:
	if waves.index == 0 and not only_goes_on:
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
	elif player.fighter.get_height() > 0.0:
		_count(Lesson.Deed.AIR_ATTACK)


func _on_finisher_started(id: StringName) -> void:
	for lesson: Lesson in get_children():
		if lesson.deed == Lesson.Deed.COMBO and _get_combo(lesson) == id:
			_advance(lesson, 1.0)


func _on_style_changed() -> void:
	_count(Lesson.Deed.STYLE)
	# Its card names a combo of the style that was put down.
	if current != null and current.deed == Lesson.Deed.COMBO:
		_turn_to(null)
