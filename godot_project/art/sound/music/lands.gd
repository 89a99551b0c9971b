extends RefCounted
## The music of the cliffs, and of the wilds above and below ground.

const SHORE := (
	"69 . 74 74 76 77 | 76 . 72 67 . 72 | 69 . 74 74 76 77 | 79 77 76 81 . . |"
	+ "82 . 81 79 . 77 | 81 . 77 72 . 77 | 79 77 76 72 74 76 | 74 . . . - -"
)
const SHORE_CHORDS := "Dm C Dm Am Bb F C Dm"
const GULLS := (
	"81 . 81 84 . 81 | 79 . 76 72 76 79 | 77 . 74 70 74 77 | 76 . . 69 . . |"
	+ "74 76 77 81 . 77 | 79 . 82 86 . 82 | 81 79 77 76 . 72 | 74 . . . - -"
)
const GULLS_CHORDS := "F C Bb Am Dm Gm Am Dm"
const SWELL := "74 . 70 | 69 . . | 70 . 67 | 65 . 69 | 70 74 77 | 79 . 76 | 76 . 73 | 69 . -"
const SWELL_CHORDS := "Gm Dm Gm Dm Bb C A A"
const BEACON := (
	"78 . 74 69 74 78 | 79 . 83 86 . 83 | 81 . 78 74 . 78 | 76 . . 81 . . |"
	+ "83 . 78 74 78 83 | 83 81 79 74 . 79 | 81 . 76 73 74 76 | 81 . . . - -"
)
const BEACON_CHORDS := "D G D A Bm G A A"

const AIR := (
	"74 . 79 81 | 83 . . 81 | 79 . 76 79 | 74 . . . | 76 . 79 83 | 86 . 83 81 |"
	+ "79 81 83 76 | 81 . . . | 83 . 86 88 | 86 . 83 79 | 81 . 76 78 | 79 . . -"
)
const AIR_CHORDS := "G Bm C G Em Bm C D Em G D G"
const BROOK := (
	"76 . 71 . 76 78 79 . | 79 . 76 . 72 . . . | 74 . 71 . 74 76 79 . | 78 . . . 74 . . . |"
	+ "72 . 76 . 81 . 79 . | 79 . 76 . 71 . 76 . | 76 . 79 . 84 . 83 81 | 81 . . . . . - -"
)
const BROOK_CHORDS := "Em C G D Am Em C D"

const DIRGE := "69 . . 72 | 71 | - - 76 74 | 70 | 69 . . 65 | 64 | - 67 65 62 | 64"
const DIRGE_CHORDS := "Am Em Am Bb F Am Dm E"
const EMBER := (
	"65 . 69 . | 72 . . 71 | 70 . 65 . | 64 . . - |" + "74 . 77 . | 76 . 72 . | 69 . 72 . | 68"
)
const EMBER_CHORDS := "Dm Am Bb Am Dm Am F E"


func music_cliffs(song: Song) -> void:
	song.bar_seconds = 1.26
	var sway := "0 5 3 2 5 3"
	song.section(SHORE_CHORDS, 0.9).tune(&"bell", SHORE).figure(&"lute", sway)
	song.section(GULLS_CHORDS).tune(&"flute", GULLS).figure(&"lute", sway).figure(&"bass", "0")
	song.section(SHORE_CHORDS).tune(&"fiddle", SHORE).figure(&"harp", "- 4 5 - 4 5")
	song.figure(&"bass", "0 2").beat(&"tom", "7 - 4 6 - 4")
	song.section(SWELL_CHORDS, 0.9).tune(&"horn", SWELL).figure(&"harp", "0 2 3 4 5 6").pad()
	song.section(BEACON_CHORDS, 1.1).tune(&"flute", BEACON).figure(&"lute", "3 4 5 3 4 5").pad()
	song.figure(&"bass", "0 2").beat(&"drum", "7 5").beat(&"shaker", "8 4 5 7 4 5")
	song.section("Dm Dm Bb Bb Gm Gm A A", 0.85).figure(&"harp", "6 5 4 5 4 3 | 4 3 2 3 4 5").pad(0)
	song.figure(&"lute", "0 2")
	song.section(GULLS_CHORDS).tune(&"fiddle", GULLS).second(&"flute", GULLS)
	song.figure(&"bass", "0 - 2 0 - -").beat(&"snare", "- - 2 5 - 2").beat(&"drum", "7")
	song.section(SHORE_CHORDS, 1.1).tune(&"flute", SHORE, 12).second(&"horn", SHORE).pad()
	song.figure(&"lute", sway).beat(&"drum", "7 5").beat(&"shaker", "8 4 5 7 4 5")
	song.section(BEACON_CHORDS).tune(&"bell", BEACON).second(&"fiddle", BEACON)
	song.figure(&"bass", "0 2").beat(&"tom", "7 3 4 6 3 4")
	song.section(SWELL_CHORDS, 0.85).tune(&"flute", SWELL).figure(&"lute", "0 2 4").pad()


func music_wilds(song: Song) -> void:
	song.bar_seconds = 2.08
	song.hall_seconds = 1.9
	song.section(AIR_CHORDS).tune(&"bell", AIR).figure(&"lute", "0 2 3 2 5 3 2 3")
	song.section(BROOK_CHORDS).tune(&"flute", BROOK).figure(&"harp", "3 5 6 5").pad()
	song.figure(&"bass", "0")
	song.section("C D Bm Em Am Bm C D", 0.85).figure(&"harp", "3 4 5 6 7 - 5 - | 6 - 5 4 - 3 - -")
	song.figure(&"horn", "2 | 1", 12).figure(&"lute", "0 2")
	song.section(AIR_CHORDS, 1.05).tune(&"flute", AIR).second(&"fiddle", AIR, -12).pad()
	song.figure(&"lute", "- 4 5 4").figure(&"bass", "0 2").beat(&"shaker", "6 - 4 3 6 - 4 -")
	song.section(BROOK_CHORDS, 0.95).tune(&"fiddle", BROOK).second(&"bell", BROOK)
	song.figure(&"harp", "0 2 3 4 5 4 3 2").beat(&"tom", "5 - - 3 4 - - -")
	song.section("C G Am D", 0.8).figure(&"lute", "0 2 3 4").figure(&"bell", "7 6").pad()


func music_deep(song: Song) -> void:
	song.bar_seconds = 2.8
	song.hall_seconds = 3.0
	song.hall_share = 0.5
	song.section(DIRGE_CHORDS).tune(&"bell", DIRGE).pad(0).figure(&"lute", "- 2")
	song.section(EMBER_CHORDS).tune(&"horn", EMBER, -12).figure(&"harp", "3 - 5 - - 4 - -")
	song.figure(&"bass", "0").beat(&"drum", "6 4 - - - - - - | -")
	song.section("Am Bb Am Bb Gm Dm E E", 0.85).pad().figure(&"bell", "- - 8 - - | - 7 - - 6")
	song.figure(&"lute", "0 - - 0 - - 2 -")
	song.section(DIRGE_CHORDS, 1.05).tune(&"fiddle", DIRGE).second(&"horn", DIRGE, -12)
	song.figure(&"harp", "0 2 3 4 3 2").figure(&"bass", "0").beat(&"tom", "5 - - 3")
	song.section(EMBER_CHORDS, 0.9).tune(&"flute", EMBER).pad(0).figure(&"lute", "3 2 4 -")
