//! Finding a rig's clips under the names that animators give them.

use riposte_core::*;

struct Rig(Vec<String>, ClipNames);

impl Rig {
    fn new(names: &str, is_sprite: bool, given: &[(&str, &str)]) -> Self {
        let names: Vec<_> = names.split(' ').map(String::from).collect();
        let given = given.iter().map(|it| (it.0.into(), it.1.into())).collect();
        let found = ClipNames::new(&names, 0, is_sprite, given, vec!["axe".into(), "bow".into()]);
        Self(names, found)
    }

    /// A mirrored clip has a `!` before it.
    fn find(&self, clip: &str, weapon: &str, way: [i8; 2]) -> String {
        let rules = Rules::built_in();
        let used = rules.find_move(clip).ok();
        let found = self.1.find(&WantedClip { clip, used, weapon, way }).unwrap();
        format!("{}{}", if found.is_mirrored { "!" } else { "" }, self.0[found.index])
    }

    fn all(&self, clips: &str) -> String {
        Vec::from_iter(clips.split(' ').map(|it| self.find(it, "", [1, 0]))).join(" ")
    }
}

#[test]
fn usual_names_are_found_and_lookalikes_are_not() {
    let rig = Rig::new(
        "Sit_Floor_Idle Jump_Idle Idle Running_Strafe_Left Running_A Walking_Backwards moves/Walking_A Block_Hit Hit_A Death_A_Pose Armature|Death_A",
        false,
        &[],
    );
    assert_eq!(
        rig.all("idle run walk fall parry flinch death"),
        "Idle Running_A moves/Walking_A Jump_Idle Block_Hit Hit_A Armature|Death_A"
    );
}

#[test]
fn a_missing_state_falls_back_and_never_to_an_attack() {
    let rig = Rig::new("attack idle walk hurt", false, &[]);
    assert_eq!(rig.all("dodge guard stagger death fall"), "walk idle hurt hurt idle");
}

#[test]
fn attacks_take_turns_and_the_designers_word_comes_first() {
    let names = "idle Attack1 Attack2 Shoot Uppercut axe/idle bow/run";
    let rig = Rig::new(names, false, &[]);
    assert_eq!(rig.all("light_one light_two bow_shot run"), "Attack1 Attack2 Shoot idle");
    assert_eq!(rig.find("idle", "axe", [1, 0]), "axe/idle");
    let rig = Rig::new(names, false, &[("light_one", "Uppercut"), ("axe/light_one", "Shoot")]);
    assert_eq!(["", "axe"].map(|it| rig.find("light_one", it, [1, 0])), ["Uppercut", "Shoot"]);
}

#[test]
fn a_sprites_directions_follow_from_its_names_and_missing_ones_are_mirrored() {
    let ways = [[1, 0], [-1, 0], [0, -1], [-1, 1]];
    for (names, directions, found) in [
        ("idle", 2, ["idle", "!idle", "idle", "!idle"].as_slice()),
        ("idle_down idle_up idle_side", 4, &["idle_side", "!idle_side", "idle_up"]),
        ("idle_e idle_w idle_n idle_se", 8, &["idle_e", "idle_w", "idle_n", "!idle_se"]),
    ] {
        let rig = Rig::new(names, true, &[]);
        assert_eq!(rig.1.directions(), directions);
        assert_eq!(ways.map(|way| rig.find("idle", "", way))[..found.len()], *found);
    }
}

#[test]
fn a_weapon_gets_no_punch_and_a_move_gets_the_clip_that_is_like_it() {
    let rig = Rig::new("Idle Attack_Chop Attack_Spin Attack_Stab Unarmed_Attack_Punch", false, &[]);
    assert_eq!(rig.all("heavy whirlwind bandit_lunge"), "Attack_Stab Attack_Spin Attack_Stab");
    assert_eq!(rig.find("light_one", "fists", [1, 0]), "Unarmed_Attack_Punch");
}
