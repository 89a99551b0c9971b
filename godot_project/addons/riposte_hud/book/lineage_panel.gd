class_name LineagePanel
extends PanelContainer
## The forms of one lineage, under the style that beats them. One that has not been met is a blank.

const ROW := preload("res://addons/riposte_hud/book/form_row.tscn")
const BLANK := "· · · · · · · · · ·"


## `forms` are some of [method ComboBook.get_forms].
func show_forms(book: ComboBook, forms: Array) -> void:
	var first: Dictionary = forms[0]
	%LineagePlate.show_style(first.lineage, first.color)
	%CounterPlate.show_style(first.counter, first.counter_color)
	%Lineage.text = book.get_style_name(first.lineage)
	var counter := tr(book.get_style_name(first.counter))
	%Counter.text = tr("Beaten by {style}").format({"style": counter})
	%Reason.text = first.reason
	var count := {"met": FormsPage.count_met(forms), "all": forms.size()}
	%Count.text = tr("{met} of {all}").format(count)
	for ultimate: bool in [false, true]:
		for form: Dictionary in forms:
			if form.ultimate == ultimate:
				_add_row(form)


func _add_row(form: Dictionary) -> void:
	var row := ROW.instantiate()
	row.name = form.id.to_pascal_case()
	%Forms.add_child(row)
	row.get_node(^"Name").text = form.name if form.met else BLANK
	row.get_node(^"Name").theme_type_variation = &"SmallStrong" if form.met else &"SmallMuted"
	row.get_node(^"Ultimate").visible = form.ultimate
	if form.met:
		var times: Label = row.get_node(^"Countered")
		times.text = tr("Countered ×{count}").format({"count": form.countered})
		times.self_modulate = get_theme_color(&"gold" if form.countered else &"muted", &"Palette")
