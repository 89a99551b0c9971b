class_name FormsPage
extends GridContainer
## The book's page of forms: a panel for each lineage.

const LINEAGE := preload("res://addons/riposte_hud/book/lineage_panel.tscn")
const LEAST_PANEL_WIDTH := 370.0


static func count_met(forms: Array) -> int:
	return forms.filter(func(form: Dictionary) -> bool: return form.met).size()


static func count_counters(forms: Array) -> int:
	var counters := 0
	for form: Dictionary in forms:
		counters += form.countered
	return counters


func show_forms(book: ComboBook, width: float) -> void:
	for old: Node in get_children():
		old.free()
	columns = maxi(floori(width / LEAST_PANEL_WIDTH), 1)
	var forms := book.get_forms()
	for style: StringName in book.get_styles():
		var own := forms.filter(func(form: Dictionary) -> bool: return form.lineage == style)
		if own:
			var panel: LineagePanel = LINEAGE.instantiate()
			panel.name = style.to_pascal_case()
			add_child(panel)
			panel.show_forms(book, own)
