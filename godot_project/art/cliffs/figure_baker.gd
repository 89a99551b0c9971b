extends "res://art/wilds/figure_baker.gd"
## Bakes figures that face right, for a fighter to mirror. They may use any drawing of the wilds'.

const Flyer := preload("res://art/cliffs/flyer.gd")
const Walker := preload("res://art/cliffs/walker.gd")


func _init() -> void:
	_folder = "res://scenes/cliffs/figures/"
	_template = "res://art/cliffs/figures/scene.template"
	_views = [1]
	_directions = {"": 0}
	_drawing.sheet.add_folder("res://art/cliffs/figures")


func _new_puppet(figure: String) -> Puppet:
	if _drawing.sheet.setting(figure, "wing"):
		return Flyer.new(_drawing, figure)
	if _drawing.sheet.setting(figure, "limbs"):
		return Walker.new(_drawing, figure)
	return super(figure)


# Nobody here talks.
func _save_portrait(_figure: String, _frame: Image) -> void:
	pass
