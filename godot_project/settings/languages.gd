class_name Languages
extends RefCounted
## The languages that the game can be played in.

## The language that the texts are written in.
const SOURCE := "en"
## Each translation gives its own language's name for this.
const OWN_NAME := "English"


static func list() -> PackedStringArray:
	var locales := TranslationServer.get_loaded_locales()
	if SOURCE not in locales:
		locales.append(SOURCE)
	locales.sort()
	return locales


## As its own speakers would look for it.
static func name_of(locale: String) -> String:
	var translation := TranslationServer.get_translation_object(locale)
	if translation and translation.locale == locale and translation.get_message(OWN_NAME):
		return translation.get_message(OWN_NAME)
	return TranslationServer.get_locale_name(locale)
