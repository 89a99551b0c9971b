//! `riposte-document` for the panel's scripts.

use std::path::Path;

use godot::prelude::*;
use riposte_core::{Encoding, write_atomically};
use riposte_document::{
    Catalog, Document, Edit, Kind, Origin, Refusal, Row, Value, copy_of_built_in,
};
use riposte_workbench::{Options, Simulation, import_table};

use super::jobs::{BattleCheck, BattleSimulation};

const NO_CHANGES: &str = "// Changes to Riposte's built-in data.\n(\n    format: 2,\n)\n";

/// As many as the panel's notice has room for.
const MOST_FINDINGS: usize = 8;

#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
pub struct BattleDocument {
    document: Document,
    encoding: Encoding,
    refusal: Option<String>,
}

#[godot_api]
impl BattleDocument {
    #[func]
    fn start_file(&mut self, copy_built_in: bool) {
        let text = if copy_built_in { copy_of_built_in() } else { NO_CHANGES.to_owned() };
        self.document = Document::new(text);
    }

    /// Returns the fault, or nothing.
    #[func]
    fn decode(&mut self, name: String, bytes: PackedByteArray) -> String {
        match Encoding::decode(&name, bytes.as_slice()) {
            Ok((encoding, text)) => {
                (self.encoding, self.document) = (encoding, Document::new(text));
                String::new()
            }
            Err(fault) => fault.to_string(),
        }
    }

    #[func]
    fn encode(&self) -> PackedByteArray {
        self.encoding.encode(self.document.text()).into()
    }

    /// Returns the fault, or nothing.
    #[func]
    fn write(&self, native_path: String) -> String {
        let written = write_atomically(Path::new(&native_path), self.encode().as_slice());
        written.err().map(|fault| fault.to_string()).unwrap_or_default()
    }

    #[func]
    fn get_text(&self) -> GString {
        self.document.text().into()
    }

    #[func]
    fn set_text(&mut self, text: String) {
        self.document = Document::new(text);
    }

    #[func]
    fn retype(&mut self, plain: String) {
        self.document = self.document.retyped(&plain);
    }

    #[func]
    fn is_readable(&self) -> bool {
        self.document.is_readable()
    }

    /// Why the first of the calls since the last asking was refused, or nothing.
    #[func]
    fn take_refusal(&mut self) -> String {
        self.refusal.take().unwrap_or_default()
    }

    /// What one entry is called, by the name of its section.
    #[func]
    fn sections(&self) -> VarDictionary {
        let mut nouns = VarDictionary::new();
        for section in riposte_document::sections().iter().filter(|it| it.is_list()) {
            nouns.set(section.name, section.noun.trim_end_matches(" of"));
        }
        nouns
    }

    #[func]
    fn entries(&self, section: String) -> Array<VarDictionary> {
        let entries = self.document.entries(&section).into_iter().map(|entry| {
            let origin = match entry.origin {
                Origin::BuiltIn => "built_in",
                Origin::Override => "override",
                Origin::Own => "own",
            };
            vdict! {
                "id" => entry.id.as_str(),
                "origin" => origin,
                "lineage" => entry.lineage.as_str(),
                "removable" => Document::can_remove(&section, entry.origin),
            }
        });
        entries.collect()
    }

    #[func]
    fn rows(&self, section: String, id: String) -> Array<VarDictionary> {
        self.document.rows(&section, &id).iter().flatten().map(describe).collect()
    }

    /// The rows that have a value, by path.
    #[func]
    fn values(&self, section: String, id: String) -> VarDictionary {
        let mut values = VarDictionary::new();
        for row in self.document.rows(&section, &id).iter().flatten() {
            if row.value != Value::Nothing {
                values.set(row.path.as_str(), &to_variant(&row.value));
            }
        }
        values
    }

    #[func]
    fn choices(&self, section: String, id: String, path: String) -> PackedStringArray {
        let rows = self.document.rows(&section, &id).unwrap_or_default();
        let names = match rows.iter().find(|row| row.path == path).map(|row| row.kind) {
            Some(Kind::Id(list)) => self.document.choices(list, &rows),
            Some(Kind::Choice(variants)) => variants.iter().map(|it| it.name.to_owned()).collect(),
            _ => Vec::new(),
        };
        names.iter().map(GString::from).collect()
    }

    #[func]
    fn set_value(&mut self, section: String, id: String, path: String, value: Variant) {
        self.attempt(|it| it.edit(&section, &id, &path, &Edit::Set(from_variant(&value))));
    }

    /// `verb` is "add", "raise" or "clear".
    #[func]
    fn reshape(&mut self, section: String, id: String, path: String, verb: String) {
        let edit = match verb.as_str() {
            "add" => Edit::Add,
            "raise" => Edit::Raise,
            _ => Edit::Clear,
        };
        self.attempt(|it| it.edit(&section, &id, &path, &edit));
    }

    #[func]
    fn add_entry(&mut self, section: String, wanted_id: String) -> String {
        self.attempt(|it| it.add(&section, &wanted_id))
    }

    #[func]
    fn duplicate_entry(&mut self, section: String, id: String) -> String {
        self.attempt(|it| it.duplicate(&section, &id))
    }

    #[func]
    fn remove_entry(&mut self, section: String, id: String) {
        self.attempt(|it| it.remove(&section, &id));
    }

    /// Whether each optional pack lies beneath the file, by its id.
    #[func]
    fn packs(&self) -> VarDictionary {
        let mut packs = VarDictionary::new();
        for (id, is_in) in self.document.packs() {
            packs.set(id, is_in);
        }
        packs
    }

    #[func]
    fn set_pack(&mut self, id: String, is_in: bool) {
        self.attempt(|it| it.set_pack(&id, is_in));
    }

    #[func]
    fn drop_packs(&mut self) {
        self.attempt(|it| it.set_packs(&[]));
    }

    #[func]
    fn is_outdated(&self) -> bool {
        self.document.is_outdated()
    }

    #[func]
    fn upgrade(&mut self) {
        self.attempt(|it| it.upgraded().map(|upgraded| *it = upgraded));
    }

    /// Puts a table's combos in the file, as `riposte import -o` does. Returns what was passed over.
    #[func]
    fn import_table(&mut self, name: String, bytes: PackedByteArray) -> String {
        let import = import_table(&name, bytes.as_slice());
        let findings = import.findings.iter().take(MOST_FINDINGS).map(ToString::to_string);
        let findings = findings.collect::<Vec<_>>().join("\n");
        let Some(ron) = &import.ron else {
            self.refusal = Some(findings);
            return String::new();
        };
        let (unknown_fields, made_up_ids) = (&import.unknown_fields, &import.made_up_ids);
        self.attempt(|it| it.update_combos(&Catalog { ron, unknown_fields, made_up_ids }));
        findings
    }

    #[func]
    fn start_check(&self, name: String) -> Gd<BattleCheck> {
        BattleCheck::start(name, self.document.clone())
    }

    /// An empty `style` means all. Faulty data is refused.
    #[func]
    fn start_simulation(
        &mut self,
        name: String,
        timing_error: f64,
        style: String,
        #[opt(default = false)] side_on: bool,
    ) -> Option<Gd<BattleSimulation>> {
        let style = Some(style).filter(|style| !style.is_empty());
        let options = Options { timing_error, style, side_on, ..Options::default() };
        let started = riposte_adventure::load(&name, self.document.text().as_bytes())
            .map_err(|fault| fault.to_string())
            .and_then(|rules| Simulation::start(rules, options).map_err(|fault| fault.to_string()));
        started.map(BattleSimulation::watch).map_err(|fault| self.refusal = Some(fault)).ok()
    }
}

impl BattleDocument {
    fn attempt<T: Default>(&mut self, edit: impl FnOnce(&mut Document) -> Result<T, Refusal>) -> T {
        edit(&mut self.document).unwrap_or_else(|refusal| {
            self.refusal.get_or_insert(refusal.to_string());
            T::default()
        })
    }
}

fn describe(row: &Row) -> VarDictionary {
    let mut described = vdict! {
        "path" => row.path.as_str(),
        "label" => row.label.as_str(),
        "help" => row.help,
        "group" => row.group,
        "value" => &to_variant(&row.value),
        "written" => row.written,
        "is_item" => row.is_item,
        "has_default" => row.has_default(),
        "optional" => row.is_optional(),
    };
    let kind = match row.kind {
        Kind::Text | Kind::Any => "text",
        Kind::Keys => "keys",
        Kind::Flag => "flag",
        Kind::Color => "color",
        Kind::Id(_) => "id",
        Kind::List(_) | Kind::Map(_) => "list",
        Kind::Record(_) => "record",
        Kind::Number { min, max, step, unit } => {
            described.set("min", *min);
            described.set("max", *max);
            described.set("step", *step);
            described.set("unit", *unit);
            "number"
        }
        Kind::Choice(variants) => {
            let help: PackedStringArray =
                variants.iter().map(|it| GString::from(&it.help)).collect();
            described.set("choice_help", &help);
            "choice"
        }
    };
    described.set("kind", kind);
    described
}

fn to_variant(value: &Value) -> Variant {
    match *value {
        Value::Nothing => Variant::nil(),
        Value::Text(ref text) => text.to_variant(),
        Value::Number(number) => number.to_variant(),
        Value::Flag(flag) => flag.to_variant(),
        Value::Color([red, green, blue]) => Color::from_rgba8(red, green, blue, 255).to_variant(),
    }
}

fn from_variant(value: &Variant) -> Value {
    match value.get_type() {
        VariantType::STRING | VariantType::STRING_NAME => Value::Text(value.to_string()),
        VariantType::FLOAT => Value::Number(value.to()),
        VariantType::INT => Value::Number(value.to::<i64>() as f64),
        VariantType::BOOL => Value::Flag(value.to()),
        VariantType::COLOR => {
            let color: Color = value.to();
            Value::Color([color.r8(), color.g8(), color.b8()])
        }
        _ => Value::Nothing,
    }
}
