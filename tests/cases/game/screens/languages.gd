extends HudCase
## The language option, and the layout when every text is longer.

const PSEUDO := "internationalization/pseudolocalization/"
## As the last release wrote it, less the bindings that were not changed.
const OLD_SETTINGS := {
	"army_size": 1000.0,
	"beat_scale": 1.5,
	"bindings": {"guard": ["key:71", "button:9"]},
	"effects_volume": 0.9,
	"flashes": false,
	"fullscreen": false,
	"input_latency": 0.03,
	"master_volume": 0.6,
	"music_volume": 0.2,
	"shake": false,
	"stops_clock": true,
	"telegraph_scale": 1.3,
}


func after_each():
	super()
	TranslationServer.pseudolocalization_enabled = false
	Settings.change(&"language", "")


func lengthen() -> void:
	ProjectSettings.set_setting(PSEUDO + "expansion_ratio", 0.3)
	# Accents would spoil the names in braces.
	ProjectSettings.set_setting(PSEUDO + "replace_with_accents", false)
	TranslationServer.reload_pseudolocalization()
	TranslationServer.pseudolocalization_enabled = true


func width_of(control: Control) -> float:
	var points := control.get_theme_font_size(&"font_size")
	return (
		control.get_theme_font(&"font").get_string_size(control.atr(control.text), 0, -1, points).x
	)


func expect_whole(screen: Node) -> void:
	await settle()
	for control in screen.find_children("*", "Control", true, false):
		if not (control is Label or control is Button) or not control.is_visible_in_tree():
			continue
		var rect: Rect2 = control.get_global_rect()
		var what := '"%s" in %s' % [control.text, screen.name]
		if screen is ComboBookScreen:
			rect = Rect2(rect.position.x, 0.0, rect.size.x, 1.0)
		expect(Rect2(Vector2.ZERO, SCREEN).encloses(rect), what + " is on the screen")
		if control is ChoiceRow:
			expect_lt(width_of(control) + 20.0, control.get_node("Stepper").position.x, what)
		elif control.autowrap_mode == TextServer.AUTOWRAP_OFF:
			expect_lt(width_of(control), control.size.x + 1.0, what)


func test_the_option_applies_at_once_and_is_saved():
	add_player()
	await add_screen("res://menus/fight_menus.tscn")
	await pad(JOY_BUTTON_START)
	await choose("Options")
	await go_to("Language")
	expect_eq(Array(focused().choices), ["System default", "English", "Español"])
	await pad(JOY_BUTTON_DPAD_RIGHT, 2)
	expect_eq(focused().atr(focused().text), "Idioma")
	expect_has(words(), "260 soldados")
	expect_eq(tr("A line that nobody has translated"), "A line that nobody has translated")
	TranslationServer.set_locale("en")
	Settings.load_file()
	expect_eq(tr("Language"), "Idioma")
	await pad(JOY_BUTTON_DPAD_LEFT)
	expect_has(words(), "260 soldiers")


func test_old_settings_open_whole_and_a_lost_language_is_the_systems():
	var system := TranslationServer.get_locale()
	for extra in [{}, {"language": "fi"}]:
		write_over(Settings.path, JSON.stringify(OLD_SETTINGS.merged(extra)))
		Settings.load_file()
		expect_eq([Settings.problem, TranslationServer.get_locale()], ["", system])
		for option in OLD_SETTINGS:
			if option != "bindings":
				expect_eq(Settings.get(option), OLD_SETTINGS[option], option)
		expect_has(Bindings.to_codes().guard, "key:71")


func test_each_spanish_line_keeps_the_blanks_of_its_source():
	var spanish: Translation = load("res://translations/es.po")
	var blanks := RegEx.create_from_string(r"\{\w+\}|%s")
	var find := func(text):
		var found := blanks.search_all(text).map(func(each): return each.get_string())
		found.sort()
		return found
	for source in spanish.get_message_list():
		expect_eq(find.call(spanish.get_message(source)), find.call(source), source)


func test_the_screens_hold_texts_that_are_three_tenths_longer():
	lengthen()
	await start()
	var boss := await add_foe(&"warlord", Vector3(0, 0, -3))
	await order(boss, boss.get_forms()[0])
	await expect_whole(hud)
	for scene in ["options/options_screen", "controls/controls_screen"]:
		var menu: MenuScreen = add(load("res://menus/%s.tscn" % scene).instantiate())
		menu.open()
		for row in menu.find_children("*", "Button", true, false):
			if row is ChoiceRow:
				var lengths := Array(row.choices).map(func(choice): return choice.length())
				row.index = lengths.find(lengths.max())
		await expect_whole(menu)
		menu.free()
	var screen: ComboBookScreen = await add_screen(
		"res://addons/riposte_hud/combo_book_screen.tscn"
	)
	screen.open()
	for page in 7:
		await expect_whole(screen)
		screen.turn_page(1)
