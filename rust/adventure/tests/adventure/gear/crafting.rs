use riposte_adventure::*;
use riposte_core::*;

use super::Trial;

#[test]
fn every_recipe_turns_exactly_its_needs_into_its_item() {
    let rules = Rules::built_in();
    for recipe in rules.recipes() {
        let mut t = Trial::new();
        let teachers = rules.skills().iter().filter(|skill| skill.recipes.contains(&recipe.id));
        teachers.for_each(|skill| t.learn(&skill.id));
        for (item, &count) in &recipe.needs {
            (t.adventure.count(item)..count).for_each(|_| t.take(item));
        }
        t.adventure.craft(&recipe.id).unwrap();
        assert_eq!(t.adventure.count(&recipe.makes), recipe.count, "{}", recipe.id);
        assert!(recipe.needs.keys().all(|item| t.adventure.count(item) == 0), "{}", recipe.id);
        assert!(t.adventure.craft(&recipe.id).is_err(), "{}", recipe.id);
    }
}

#[test]
fn every_material_is_good_for_something() {
    let rules = Rules::built_in();
    let plain = |item: &&Item| matches!(item.kind.as_str(), "material" | "currency");
    for Item { id, .. } in rules.items().iter().filter(plain) {
        let needed = rules.recipes().iter().any(|recipe| recipe.needs.contains_key(id));
        assert!(needed || rules.items().iter().any(|it| it.ammo.as_ref() == Some(id)), "{id}");
    }
}

#[test]
fn an_upgrade_strikes_harder_at_once() {
    let mut t = Trial::new();
    let foe = t.dummy(1.5, 0.0);
    t.swing(Key::Light);
    ["iron", "iron", "iron", "wood", "wood"].into_iter().for_each(|material| t.take(material));
    t.adventure.craft("iron_axe").unwrap();
    t.wait(50);
    t.swing(Key::Light);
    assert_eq!(t.blows(foe), [40.0, 50.0]);
}
