class_name HudDeclutter
extends Node
## Hides whatever would overlap something more important, for as long as it would.
##
## No layout has room for every card, note and hint at once, whatever the data and the language.

## The most important first. The children of a box or a flow give way one by one.
@export var panels: Array[Control] = []


## What a panel draws now.
static func pieces_of(panel: Control) -> Array[Control]:
	var pieces: Array[Control] = []
	if not panel.visible or panel.modulate.a == 0.0 or (panel is Label and panel.text.is_empty()):
		return pieces
	if panel is BoxContainer or panel is FlowContainer:
		for child: Node in panel.get_children():
			if child is Control:
				pieces.append_array(pieces_of(child))
	else:
		pieces.append(panel)
	return pieces


## Of a label, only as much as its text takes. A pop doesn't count, and neighbours may touch.
static func rect_of(piece: Control) -> Rect2:
	var rect := Rect2(piece.position, piece.size)
	if piece is Label and piece.text_overrun_behavior == TextServer.OVERRUN_NO_TRIMMING:
		var spare := piece.size.x - piece.get_minimum_size().x
		rect.position.x += spare * piece.horizontal_alignment / 2.0
		rect.size.x -= spare
	return piece.get_parent().get_global_transform() * rect.grow(-0.5).abs()


func _process(_delta: float) -> void:
	var taken: Array[Rect2] = []
	for panel: Variant in panels:
		if not is_instance_valid(panel):
			continue
		var own: Array[Rect2] = []
		for piece: Control in pieces_of(panel):
			var rect := rect_of(piece)
			var is_clear := not taken.any(func(other: Rect2) -> bool: return other.intersects(rect))
			# Unlike hiding it, this leaves the layout as it is, so nothing flickers.
			piece.set_visibility_layer_bit(0, is_clear)
			if is_clear:
				own.append(rect)
		taken.append_array(own)
