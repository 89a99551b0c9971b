//! The words in a clip's name, and what animators usually call each clip.

/// Each state, the state that stands in for it, and its usual names, the likeliest first.
pub const STATES: [(&str, &str, &[&str]); 17] = [
    ("idle", "", &["idle", "stand", "standing", "default", "fly", "flying", "hover"]),
    (
        "run",
        "idle",
        &["run", "running", "jog", "sprint", "gallop", "walk", "walking", "move", "moving"],
    ),
    ("walk", "run", &["walk", "walking"]),
    ("rest", "idle", &[]),
    ("jump", "idle", &["jump", "jumping", "fall", "falling"]),
    (
        "fall",
        "idle",
        &["fall", "falling", "falling idle", "jump idle", "jump loop", "air", "jump", "jumping"],
    ),
    ("dodge", "run", &["dodge forward", "roll", "rolling", "dodge", "dash", "evade"]),
    ("guard", "idle", &["blocking", "guard", "block", "defend"]),
    ("parry", "guard", &["parry", "block hit", "deflect"]),
    ("flinch", "idle", &["hit", "hurt", "damage", "damaged", "impact", "hitreact"]),
    ("knockback", "flinch", &["knock back"]),
    ("knockdown", "flinch", &["knock down", "knocked down"]),
    ("launched", "flinch", &[]),
    ("stagger", "flinch", &["stun", "stunned", "dizzy"]),
    ("guard_break", "flinch", &[]),
    ("open", "flinch", &[]),
    ("death", "knockdown", &["death", "die", "dying", "dead", "defeat", "destroy"]),
];

pub const SWINGS: &[&str] =
    &["attack", "atk", "slash", "swing", "melee", "strike", "stab", "punch", "kick", "bite"];
pub const SHOTS: &[&str] = &["shoot", "shot", "fire", "spellcast", "cast", "spell", "throw"];
/// An armed fighter passes over attacks with these words, and an unarmed one prefers the first three.
pub const UNARMED: &[&str] = &["unarmed", "punch", "kick", "dualwield"];
/// Words in a move's name, and what a clip of it may be called.
pub const ALIKE: [(&str, &str); 5] = [
    ("lunge", "stab"),
    ("thrust", "stab"),
    ("charged", "stab"),
    ("whirlwind", "spin"),
    ("cut", "slice"),
];
pub const GESTURES: &[&str] = &["spellcast", "cast", "spell", "roar", "taunt", "cheer"];

/// These make a clip something else, as do the names of other states: `Sit_Idle` is no idle.
const OTHERWISE: &[&str] = &[
    "sit",
    "sitting",
    "lie",
    "crouch",
    "crouching",
    "swim",
    "climb",
    "ladder",
    "wall",
    "strafe",
    "backward",
    "backwards",
    "pose",
    "land",
    "end",
    "exit",
    "push",
    "reload",
];

/// In lower case, parted at punctuation, capitals and digits.
pub fn words_of(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for letter in name.chars() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == letter.is_numeric()
            && !(last.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    words
}

/// How many words a name has besides a usual one, or `None` if it means something else. The words
/// of `kin` are at home in it.
pub fn words_beside(words: &[String], usual: &str, kin: &[&str]) -> Option<usize> {
    let is_usual = |word: &str| usual.split(' ').any(|it| it == word);
    usual.split(' ').all(|part| words.iter().any(|it| it == part)).then_some(())?;
    let rest = || words.iter().map(String::as_str).filter(|it| !is_usual(it));
    let names_another = |word: &str| {
        let mut lists = STATES.iter().map(|it| it.2).chain([SWINGS, SHOTS, OTHERWISE]);
        !kin.contains(&word) && lists.any(|list| list.contains(&word))
    };
    let counts = |word: &&str| word.len() > 1 && *word != "loop" && word.parse::<u32>().is_err();
    (!rest().any(names_another)).then(|| rest().filter(counts).count())
}

/// The way on the screen that a word names, with Y down.
pub fn way_of(word: &str) -> Option<[i8; 2]> {
    Some(match word {
        "right" | "side" | "east" | "e" => [1, 0],
        "left" | "west" | "w" => [-1, 0],
        "down" | "front" | "south" | "s" => [0, 1],
        "up" | "back" | "north" | "n" => [0, -1],
        "downright" | "southeast" | "se" => [1, 1],
        "downleft" | "southwest" | "sw" => [-1, 1],
        "upright" | "northeast" | "ne" => [1, -1],
        "upleft" | "northwest" | "nw" => [-1, -1],
        _ => return None,
    })
}
