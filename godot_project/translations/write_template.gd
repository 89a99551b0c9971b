extends SceneTree
## Rewrites riposte.pot. From the repository's root:
##
##     godot --headless --path godot_project --script res://translations/write_template.gd


func _initialize() -> void:
	var template := TranslationTemplate.new()
	template.gather()
	var file := FileAccess.open(TranslationTemplate.PATH, FileAccess.WRITE)
	var written := file != null and file.store_string(template.to_text())
	if written:
		print("%s has %d texts." % [TranslationTemplate.PATH, template.sources.size()])
	else:
		printerr("%s could not be written." % TranslationTemplate.PATH)
	quit(0 if written else 1)
