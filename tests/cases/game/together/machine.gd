class_name OtherMachine
extends Node
## The game in a second engine, with autoloads and saves of its own. It makes one frame for each of
## ours, so that time is the same on both however loaded the computer is.

const MARK := "@answer "

var _pipes: Dictionary
var _case: Case


func _init(case: Case, folder: String):
	_case = case
	process_mode = PROCESS_MODE_ALWAYS
	var arguments := ["--headless", "--fixed-fps", "60", "--script"]
	arguments.append(get_script().resource_path.get_base_dir().path_join("machine_main.gd"))
	arguments.append_array(["--path", ProjectSettings.globalize_path("res://"), "--", folder])
	_pipes = OS.execute_with_pipe(OS.get_executable_path(), arguments)


func _physics_process(_delta):
	ask("")


func _exit_tree():
	OS.kill(_pipes.pid)


## The value of an expression there, on machine_player.gd. An error there fails the test.
func ask(expression: String) -> Variant:
	_pipes.stdio.store_line(expression)
	var line := ""
	while not line.begins_with(MARK):
		line = _pipes.stdio.get_line()
		if line.is_empty() and not OS.is_process_running(_pipes.pid):
			set_physics_process(false)
			_case.fail("the other engine has stopped")
			return null
	if _pipes.stderr.get_length() > 0:
		var said: PackedByteArray = _pipes.stderr.get_buffer(_pipes.stderr.get_length())
		_case.fail("on the other machine: " + said.get_string_from_utf8())
	return Marshalls.base64_to_variant(line.trim_prefix(MARK))


func until(expression: String, limit := 5.0) -> bool:
	return await _case.until(func(): return ask(expression) == true, limit, expression)


func until_words(text: String, limit := 5.0) -> bool:
	return await until('"%s" in words()' % text, limit)
