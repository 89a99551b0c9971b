class_name ArtifactChooser
extends VBoxContainer
## One player's choice of an artifact, by their own device. It can be taken back until the fight.

signal changed

## Enough that the page keeps its size as the longest text opens.
const COLUMN_HEIGHT := 270.0

## Empty until they have chosen.
var chosen := &""
var offers: Array[Dictionary] = []

var _seat: Seat
var _pointed := 0
var _steps := MenuSteps.new()

@onready var _artifacts: LadderArtifacts = $Artifacts
@onready var _cards := %Offers.get_children()


func _ready() -> void:
	for card: Control in _cards:
		card.gui_input.connect(_on_card_input.bind(card.get_index()))


# Before the buttons, which a device works only once its player has chosen.
func _input(event: InputEvent) -> void:
	if not is_visible_in_tree() or event is InputEventMouse or offers.is_empty():
		return
	if _seat.device not in [BattleInput.DEVICE_ANY, Seats.device_of(event)]:
		return
	var step := _steps.read(event)
	if not is_choosing() and event.is_action_pressed(&"ui_cancel"):
		_choose(&"")
	elif is_choosing() and event.is_action_pressed(&"ui_accept"):
		_choose(offers[_pointed].id)
	elif is_choosing() and step != Vector2i.ZERO:
		_point_at(wrapi(_pointed + step.x + step.y, 0, offers.size()))
	else:
		return
	accept_event()


## `player` is the seat's place in the run, from 0.
func offer(seat: Seat, run: LadderRun, player: int) -> void:
	_seat = seat
	_artifacts.wear(run.artifacts[player])
	_artifacts.show_in(%Worn)
	if run.is_owed_artifact(player):
		offers = _artifacts.draw_items(&"artifact", _cards.size(), run.get_dice(player + 1))
	%Offers.vertical = Seats.are_several()
	if %Offers.vertical:
		%Offers.custom_minimum_size.y = COLUMN_HEIGHT
	%Offers.visible = not offers.is_empty()
	for place: int in _cards.size():
		_cards[place].visible = place < offers.size()
		if place < offers.size():
			_cards[place].get_node(^"%Icon").texture = WildsIcons.of(offers[place].icon)
			_cards[place].get_node(^"%Name").text = offers[place].name
			_cards[place].get_node(^"%Text").text = offers[place].text
	_refresh()


func is_choosing() -> bool:
	return chosen.is_empty() and not offers.is_empty()


func _on_card_input(event: InputEvent, place: int) -> void:
	if not _seat.has_mouse():
		return
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		_pointed = place
		_choose(offers[place].id)
	elif event is InputEventMouseMotion and is_choosing() and place != _pointed:
		_point_at(place)


func _point_at(place: int) -> void:
	_pointed = place
	$Speaker.play(&"ui_move")
	_refresh()


func _choose(id: StringName) -> void:
	chosen = id
	$Speaker.play(&"ui_accept" if id else &"ui_back")
	_refresh()
	changed.emit()


func _refresh() -> void:
	var is_pad := (
		InputPrompts.gamepad_in_use
		if _seat.device == BattleInput.DEVICE_ANY
		else not _seat.has_mouse()
	)
	var pad := InputNames.pad_of(maxi(_seat.device, 0))
	var key := InputPrompts.describe(&"ui_accept" if is_choosing() else &"ui_cancel", is_pad, pad)
	var words := tr("Take an artifact: {key}") if is_choosing() else tr("Put it back: {key}")
	if InputPrompts.touch_in_use and not is_pad:
		key = tr("Tap")
		words = words if is_choosing() else tr("Your artifacts")
	%Prompt.text = words.format({"key": key}) if offers else tr("Your artifacts")
	if Seats.are_several():
		%Prompt.text = "%s · %s" % [_seat.get_tag(), %Prompt.text]
		%Prompt.modulate = _seat.get_color().lightened(0.35)
	for place: int in offers.size():
		var is_pointed := place == _pointed
		_cards[place].theme_type_variation = &"ChosenTile" if is_pointed else &"Tile"
		# A narrow column has room for one text.
		_cards[place].get_node(^"%Text").visible = is_pointed or Seats.get_all().size() < 3
		_cards[place].modulate.a = 1.0 if is_pointed or is_choosing() else 0.35
