extends ScreenCase
## The translation template is whole, and a translation reaches the screen.

const ADVICE := "run godot --headless --path godot_project -s res://translations/write_template.gd"


func in_template(text: String) -> bool:
	return 'msgid "%s"\n' % text in FileAccess.get_file_as_string(TranslationTemplate.PATH)


func test_the_template_is_up_to_date():
	var template := TranslationTemplate.new()
	if OS.has_environment("CARGO_MANIFEST_DIR"):
		template.gather(OS.get_environment("CARGO_MANIFEST_DIR"))
	else:
		template.gather()
	var missing := template.sources.keys().filter(func(text): return not in_template(text))
	expect_eq(missing, [], ADVICE)
	expect_gt(template.sources.size(), 400)
	for text in ["{key} was {ms} ms late", "Lasts {n} s.", "Power ×{n}.", "damage taken"]:
		expect(in_template(text), text)


func test_the_names_that_the_nodes_give_are_in_it():
	add_player()
	var names := []
	for lineage in arena.get_lineages():
		names.append_array([lineage.name, lineage.reason, book.get_style_name(lineage.id)])
		fighter.style = lineage.id
		names.append_array(fighter.get_specials().map(func(special): return special.name))
		for combo in Array(book.get_combo_ids(lineage.id)).map(book.get_combo):
			names.append(combo.name)
			if combo.effect:
				names.append(book.get_effect_name(combo.effect))
	for text in names:
		expect(in_template(text), text)


func test_a_translation_reaches_the_notes_and_the_book():
	var french := Translation.new()
	french.locale = "fr"
	french.add_message("NEW COMBO: {name}", "{name} : nouveau")
	french.add_message("CROSS CUT", "TAILLE EN CROIX")
	french.add_message("Lasts {n} s.", "Dure {n} s.")
	TranslationServer.add_translation(french)
	TranslationServer.set_locale("fr")
	add_player()
	await add_screen("res://addons/riposte_hud/fight_hud.tscn")
	while book.get_level(&"sword") == 1:
		book.add_experience(&"sword", 10)
	expect_has(words(), "TAILLE EN CROIX : nouveau")
	var screen: ComboBookScreen = await add_screen(
		"res://addons/riposte_hud/combo_book_screen.tscn"
	)
	screen.open()
	var label: Label = screen.get_node("%Rows/CrossCut").get_node("%Name")
	expect_eq(label.atr(label.text), "TAILLE EN CROIX")
	expect_has(words(screen), "Dure 4 s.")
	TranslationServer.remove_translation(french)
	TranslationServer.set_locale("en")


func test_the_names_of_keys_are_in_it():
	for key_name in TranslationTemplate.KEY_NAMES.split(" "):
		expect(
			in_template(key_name) and OS.find_keycode_from_string(key_name) != KEY_NONE, key_name
		)
	for code in [KEY_LEFT, KEY_RIGHT, KEY_SPACE, KEY_BACKSLASH, KEY_PAGEUP, KEY_QUOTELEFT]:
		expect(in_template(OS.get_keycode_string(code)), OS.get_keycode_string(code))
