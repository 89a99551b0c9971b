@tool
extends "../page.gd"
## Plays the file as it is now with a model of a player, and shows the figures.

signal chosen(place: Dictionary)

## The report. Empty until a run ends.
var report := {}

var _job: RefCounted
var _running_text := ""
var _reported_text := ""

@onready var _style: OptionButton = %Style


func _ready() -> void:
	set_process(false)


func _process(_delta: float) -> void:
	%Progress.value = _job.get_progress()
	if _job.is_finished():
		var before := report
		report = _job.finish()
		_reported_text = _running_text
		%Figures.show_report(report, before)
		_watch(null)


func refresh() -> void:
	var style := _chosen_style()
	_style.clear()
	_style.add_item("All styles")
	for entry: Dictionary in file.document.entries("styles"):
		_style.add_item(entry.id)
		if entry.id == style:
			_style.select(_style.item_count - 1)
	_show_state()


func _chosen_style() -> String:
	return _style.get_item_text(_style.selected) if _style.selected > 0 else ""


func _watch(job: RefCounted) -> void:
	_job = job
	set_process(job != null)
	_show_state()


func _show_state() -> void:
	%Run.text = "Stop" if _job else "Run"
	%Run.icon_name = &"Stop" if _job else &"Play"
	%Progress.visible = _job != null
	%Intro.visible = report.is_empty()
	%Figures.visible = not report.is_empty()
	%Caveats.text = "\n".join(report.get("caveats", []))
	%Caveats.visible = not %Caveats.text.is_empty()
	%Stale.visible = report and _job == null and _reported_text != file.document.get_text()


func _run() -> void:
	var seconds: float = %Error.value / 1000.0
	var job: RefCounted = file.document.start_simulation(
		file.path, seconds, _chosen_style(), %SideOn.button_pressed
	)
	if job:
		_running_text = file.document.get_text()
	else:
		file.refused.emit("Mend this before simulating. %s" % file.document.take_refusal())
	_watch(job)


func _on_run_pressed() -> void:
	if _job:
		_watch(null)
	else:
		_run()


func _on_chosen(place: Dictionary) -> void:
	chosen.emit(place)


func _on_error_changed(milliseconds: float) -> void:
	%Milliseconds.text = "%d ms" % milliseconds
	_run_again()


func _run_again() -> void:
	if report or _job:
		%Pause.start()
