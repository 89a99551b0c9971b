extends MenuScreen
## The end of a run, won or lost.

@export var records: LadderRecords
@export var book: ComboBook


## `news` tells how the last fight was lost, if it was.
func present(run: LadderRun, news: PackedStringArray) -> void:
	var won := run.lives > 0
	var facts := run.get_facts(records.rungs)
	%Verdict.text = tr("THE LADDER IS CLIMBED") if won else tr("THE RUN IS OVER")
	var color := get_theme_color(&"gold" if won else &"danger", &"Palette")
	%Verdict.add_theme_color_override(&"font_color", color)
	%Climb.show_run(%Rungs.all, run.climbed)
	%Score.text = tr("{climbed} of {rungs} rungs · {time} · Seed {seed}").format(facts)
	var lines := news.duplicate()
	if won:
		lines.append(tr("The last warlord is down. Lives left: {lives}.").format(facts))
	var best := records.get_best()
	if records.was_best:
		lines.append(tr("A new record."))
	elif best != null:
		lines.append(
			tr("The record is {climbed} rungs in {time}.").format(best.get_facts(facts.rungs))
		)
	var forms := book.get_forms()
	var met := {"met": FormsPage.count_met(forms), "all": forms.size()}
	lines.append(tr("Forms met: {met} of {all}").format(met))
	%Lines.text = "\n".join(lines)
	open()
