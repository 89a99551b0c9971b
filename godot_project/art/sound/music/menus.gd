extends RefCounted
## The music of the title, and of training, which has no drum to argue with the beat of a combo.

const CALL := (
	"62 . 69 . | 70 . . 69 67 . 65 . | 69 . 72 . | 67 . . . |"
	+ "62 . 69 . | 70 . . 72 74 . 70 . | 67 . 70 74 | 73 . 69 ."
)
const CALL_CHORDS := "Dm Bb F C Dm Bb Gm A"
const ANSWER := (
	"77 . . 76 77 . 81 . | 79 . 76 72 | 74 . . 76 77 . 74 . | 72 . 69 . |"
	+ "70 . 74 77 | 81 . . 79 77 . 72 . | 74 . 79 77 | 76 . . -"
)
const ANSWER_CHORDS := "F C Dm Am Bb F Gm A"

const STANCE := (
	"76 . 79 . | 81 . . 76 | 77 . 72 . | 74 . . - |" + "76 79 84 . | 83 . 79 . | 81 . 77 72 | 74"
)
const STANCE_CHORDS := "C Am F G C Em F G"
const BREATH := (
	"69 . 72 76 | 71 . . - | 69 72 77 . | 76 . . - |" + "74 . 77 81 | 76 . 72 . | 72 . 69 . | 71"
)
const BREATH_CHORDS := "Am Em F C Dm Am F G"


func music_title(song: Song) -> void:
	song.bar_seconds = 2.8
	song.hall_seconds = 2.4
	song.hall_share = 0.4
	song.section("Dm Bb Gm A", 0.85).figure(&"harp", "0 2 3 4 5 4 3 2").pad()
	song.figure(&"bell", "- 6 | - 7")
	song.section(CALL_CHORDS).tune(&"horn", CALL).figure(&"lute", "0 2 4 2 3 2 4 2").pad(0)
	song.beat(&"drum", "6 | -")
	song.section(ANSWER_CHORDS).tune(&"flute", ANSWER).figure(&"harp", "3 5 6 5 7 5 6 5")
	song.figure(&"bass", "0 2").pad()
	song.section(CALL_CHORDS, 1.15).tune(&"fiddle", CALL, 12).second(&"horn", CALL).pad()
	song.figure(&"bass", "0 - - 0 2 - 0 -").figure(&"harp", "3 4 5 3 4 5 6 5 4 6 5 4")
	song.beat(&"drum", "8 - - 5 7 - - -").beat(&"snare", "- - 4 - - - 4 2")
	song.section(ANSWER_CHORDS, 0.85).tune(&"bell", ANSWER).second(&"fiddle", ANSWER)
	song.figure(&"lute", "0 2 3 4")


func music_training(song: Song) -> void:
	song.bar_seconds = 2.3
	song.hall_seconds = 2.2
	song.hall_share = 0.4
	song.section(STANCE_CHORDS).tune(&"harp", STANCE).figure(&"lute", "0 - 2 4 - - - -").pad()
	song.section(BREATH_CHORDS).tune(&"flute", BREATH).figure(&"lute", "0 2 4 -")
	song.figure(&"bass", "0")
	song.section("F G Em Am Dm Em F G", 0.9).figure(&"harp", "3 4 5 6 - - | 7 6 5 4 - -").pad()
	song.section(STANCE_CHORDS).tune(&"fiddle", STANCE, -12).figure(&"bell", "- 6 | - 7")
	song.figure(&"bass", "0").figure(&"harp", "- 3 5 4")
	song.section(BREATH_CHORDS, 0.9).tune(&"bell", BREATH, 12).second(&"horn", BREATH).pad(0)
	song.section(STANCE_CHORDS).tune(&"flute", STANCE).second(&"fiddle", STANCE)
	song.figure(&"lute", "0 2 3 4 5 - - -").figure(&"bass", "0")
