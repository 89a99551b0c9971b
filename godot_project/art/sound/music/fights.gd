extends RefCounted
## The music of the village and of battle, both in D minor.

const JIG := (
	"74 . 76 77 . 81 | 79 . 76 72 . 76 | 74 . 77 81 79 77 | 76 . . 69 . . |"
	+ "77 . 79 81 . 84 | 83 . 79 74 . 79 | 81 79 77 76 . 72 | 74 . . . - 69"
)
const JIG_CHORDS := "Dm C Dm Am F G Am Dm"
const JIG_TURNED := (
	"74 76 77 81 77 74 | 79 76 72 76 79 84 | 86 . 81 77 79 81 | 76 72 69 72 . 76 |"
	+ "77 81 84 81 79 77 | 79 83 86 83 . 79 | 84 81 76 81 79 76 | 74 . . 74 . -"
)
const GREEN := (
	"81 . . 84 . 81 | 79 . . 76 . 72 | 77 . 74 70 74 77 | 81 . . 77 . . |"
	+ "79 . 82 86 . 82 | 81 . 77 74 . 77 | 82 81 79 77 . 74 | 76 . . 73 . 69"
)
const GREEN_CHORDS := "F C Bb F Gm Dm Bb A"
const WELL := "70 . 74 | 72 . 69 | 67 70 74 | 69 . . | 70 74 77 | 76 . 79 | 77 76 74 | 73 . ."
const WELL_CHORDS := "Bb F Gm Dm Bb C Dm A"

const MARCH := (
	"62 . . . . . 65 64 | 62 . . . 57 . . . | 65 . . . . . 67 65 | 64 . . . 60 . . . |"
	+ "69 . . . . . 70 69 | 67 . . . 62 . . . | 65 . . . 67 . 65 . | 64 . . . 61 . . ."
)
const MARCH_CHORDS := "Dm Dm Bb C Dm Gm Bb A"
const CHARGE := (
	"67 . 70 . 74 . . 72 | 74 . 69 . 65 . . . | 70 . 74 . 77 . . 74 | 72 . 69 . 65 . 69 . |"
	+ "67 . 70 74 79 . 77 . | 77 . 74 . 69 . 74 . | 75 . . 74 75 . 79 . | 76 . . . 73 . 69 ."
)
const CHARGE_CHORDS := "Gm Dm Bb F Gm Dm Eb A"
const LULL := (
	"74 . . 77 | 75 . 70 . | 74 . . 69 | 70 . 67 . |" + "65 . 70 74 | 72 . 76 79 | 76 . . . | -"
)
const LULL_CHORDS := "Dm Eb Dm Eb Bb C A A"
const BANNERS := (
	"77 . . 72 77 . 81 . | 79 . . . 76 . 72 . | 74 . . 77 81 . 77 . | 82 . . . 77 . . . |"
	+ "81 . . 79 77 . 81 . | 84 . . . 79 . 76 . | 77 . 74 . 82 . 81 79 | 81 . . . . . - -"
)
const BANNERS_CHORDS := "F C Dm Bb F C Bb A"


func music_village(song: Song) -> void:
	song.bar_seconds = 1.8
	song.section(JIG_CHORDS, 0.9).tune(&"bell", JIG).figure(&"lute", "0 2 3 - 3 2")
	song.beat(&"tom", "6 4")
	song.section(JIG_CHORDS).tune(&"flute", JIG_TURNED).figure(&"lute", "3 2 4 3 2 4")
	song.figure(&"bass", "0 2").beat(&"shaker", "8 4 5 7 4 5").beat(&"drum", "6 4")
	song.section(GREEN_CHORDS).tune(&"fiddle", GREEN).figure(&"harp", "3 4 5 6 5 4").pad()
	song.figure(&"bass", "0 . 2 0 . .").beat(&"drum", "6 - - 4 - 3")
	song.section(WELL_CHORDS, 0.8).tune(&"flute", WELL).figure(&"harp", "0 2 4 5 - -").pad()
	song.section("Dm Dm C C Bb Bb A A", 0.9).figure(&"lute", "3 5 4 6 5 4 | 5 7 6 5 4 3")
	song.figure(&"bell", "6 - | - 8").figure(&"bass", "0 - 0 2 - -").beat(&"tom", "7 - 4 6 3 4")
	song.section(JIG_CHORDS).tune(&"fiddle", JIG).second(&"flute", JIG).figure(&"bass", "0 2")
	song.figure(&"lute", "- 4 5 - 4 5").beat(&"drum", "7 5").beat(&"shaker", "8 4 5 7 4 5")
	song.section(GREEN_CHORDS, 1.1).tune(&"flute", GREEN).second(&"horn", GREEN, -12).pad()
	song.figure(&"lute", "0 2 3 4 3 2").figure(&"bass", "0 0").beat(&"snare", "- - 2 6 - 2")
	song.beat(&"drum", "7 5")
	song.section(WELL_CHORDS, 0.85).tune(&"bell", WELL, 12).second(&"fiddle", WELL)
	song.figure(&"lute", "0 - 2 3 - 2").figure(&"bass", "0")


func music_battle(song: Song) -> void:
	song.bar_seconds = 1.84
	var drive := "0 3 2 0 3 2 0 2"
	var drums := "9 - - 7 - - 8 -"
	var fill := "-|-|-|- - - - - 5 6 7|-|-|-|5 5 6 6 7 7 8 9"
	song.section(MARCH_CHORDS).tune(&"horn", MARCH).figure(&"lute", drive).figure(&"bass", "0")
	song.beat(&"drum", drums).beat(&"snare", "- 5 - 5")
	song.section(CHARGE_CHORDS).tune(&"fiddle", CHARGE).figure(&"bass", "0 - - 0 - - 2 -").pad()
	song.figure(&"harp", "3 5 4 5 3 5 4 5").beat(&"drum", drums).beat(&"tom", fill)
	song.section(MARCH_CHORDS, 1.1).tune(&"fiddle", MARCH, 12).second(&"horn", MARCH).pad()
	song.figure(&"bass", drive).beat(&"drum", drums).beat(&"snare", "- - 7 - - 3 7 3")
	song.beat(&"shaker", "8 5 8 5 8 5 8 5")
	song.section(LULL_CHORDS, 0.85).tune(&"flute", LULL).pad(0).figure(&"lute", "0 0 - 0 0 - 2 -")
	song.beat(&"drum", "8 5 - - - - - -")
	song.section("Dm Dm Eb Dm Gm Gm A A").figure(&"horn", "3 - 3 3 - - - - | - - 2 . 3 . 4 .")
	song.figure(&"bass", "0 0 - 0 0 - 0 -").beat(&"tom", "8 - 5 5 - 7 - 5 | 8 4 4 7 4 4 8 6")
	song.beat(&"drum", "9 7 9 7").beat(&"snare", fill)
	song.section(BANNERS_CHORDS, 1.15).tune(&"horn", BANNERS, -12).tune(&"flute", BANNERS).pad()
	song.figure(&"lute", "3 4 5 4 3 4 5 4").figure(&"bass", "0 0 2 0").beat(&"drum", "9 - 8 -")
	song.beat(&"snare", "- - 7 - - - 7 4")
	song.section(CHARGE_CHORDS, 1.1).tune(&"horn", CHARGE).second(&"fiddle", CHARGE)
	song.figure(&"bass", drive).figure(&"bell", "6").beat(&"drum", drums)
	song.beat(&"shaker", "8 5 8 5 8 5 8 5").beat(&"snare", "- 7 - 7")
	song.section(LULL_CHORDS, 0.95).tune(&"bell", LULL).figure(&"lute", drive).pad()
	song.beat(&"drum", "8 - 6 -").beat(&"tom", fill)
