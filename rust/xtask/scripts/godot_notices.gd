extends SceneTree
## Prints the engine's licence, and the copyrights and licences of its parts.


func _initialize() -> void:
	print(Engine.get_license_text())
	for component: Dictionary in Engine.get_copyright_info():
		print(component.name)
		for part: Dictionary in component.parts:
			print("  Copyright %s\n  License: %s" % ["; ".join(part.copyright), part.license])
	var licences := Engine.get_license_info()
	for licence: String in licences:
		print("\n%s\n%s\n\n%s" % ["=".repeat(80), licence, licences[licence]])
	quit()
