//! Draws a report. The overlay and the debugger's tab each hold one of these.

use godot::classes::control::{MouseFilter, SizeFlags};
use godot::classes::{Container, Control, Font, IControl, PanelContainer, StyleBoxFlat};
use godot::prelude::*;

use super::report::{Cell, Report, Table, Tone};

const BACKGROUND: Color = Color::from_rgba(0.07, 0.08, 0.11, 0.9);
/// These are in heights of the font.
const ROW_HEIGHT: f32 = 1.5;
const GAP: f32 = 1.0;
const BAR_MARGIN: f32 = 0.3;

pub struct View {
    pub panel: Gd<PanelContainer>,
    layout: Gd<Container>,
    tables: Vec<Gd<BattleTable>>,
}

impl View {
    /// `layout` arranges the tables.
    pub fn new(mut layout: Gd<Container>) -> Self {
        let (mut panel, mut style) = (PanelContainer::new_alloc(), StyleBoxFlat::new_gd());
        style.set_bg_color(BACKGROUND);
        style.set_content_margin_all(8.0);
        style.set_corner_radius_all(4);
        panel.add_theme_stylebox_override("panel", &style);
        panel.set_mouse_filter(MouseFilter::IGNORE);
        layout.set_mouse_filter(MouseFilter::IGNORE);
        layout.add_theme_constant_override("h_separation", 24);
        panel.add_child(&layout);
        Self { panel, layout, tables: Vec::new() }
    }

    pub fn show(&mut self, report: Report, font_size: i32) {
        while self.tables.len() < report.0.len() {
            let mut table = BattleTable::new_alloc();
            table.set_mouse_filter(MouseFilter::IGNORE);
            table.set_v_size_flags(SizeFlags::SHRINK_BEGIN);
            self.layout.add_child(&table);
            self.tables.push(table);
        }
        let mut contents = report.0.into_iter();
        for table in &mut self.tables {
            let rows = contents.next().unwrap_or_default();
            table.set_visible(!rows.is_empty());
            table.bind_mut().fill(rows, font_size);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = Control)]
struct BattleTable {
    rows: Table,
    font_size: i32,
    /// Columns only ever widen, or they would shake as the figures change.
    widths: Vec<f32>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for BattleTable {
    fn draw(&mut self) {
        let Some(font) = self.font() else { return };
        let (mut canvas, em) = (self.to_gd(), self.font_size as f32);
        let height = (em * ROW_HEIGHT).round();
        let ascent = font.get_ascent_ex().font_size(self.font_size).done();
        let baseline =
            ascent + (height - font.get_height_ex().font_size(self.font_size).done()) / 2.0;
        let rule = Rect2::from_components(0.0, height - 1.0, canvas.get_size().x, 1.0);
        canvas.draw_rect(rule, color(Tone::Muted).with_alpha(0.4));
        for (line, row) in self.rows.iter().enumerate() {
            let mut corner = Vector2::new(em * BAR_MARGIN, line as f32 * height);
            for (cell, width) in row.iter().zip(&self.widths) {
                let mut ink = color(cell.tone);
                if let Some(share) = cell.bar {
                    let margin = em * BAR_MARGIN;
                    let start = corner + Vector2::new(-margin, 2.0);
                    let size = Vector2::new(width + margin * 2.0, height - 3.0);
                    let filled = Vector2 { x: size.x * share, ..size };
                    canvas.draw_rect(Rect2::new(start, size), ink.with_alpha(0.12));
                    canvas.draw_rect(Rect2::new(start, filled), ink.with_alpha(0.35));
                    ink = color(Tone::Plain);
                }
                let pen = (corner + Vector2::DOWN * baseline).round();
                let string = canvas.draw_string_ex(&font, pen, &cell.text);
                string.font_size(self.font_size).modulate(ink).done();
                corner.x += width + em * GAP;
            }
        }
    }
}

impl BattleTable {
    fn font(&self) -> Option<Gd<Font>> {
        self.base().get_theme_font_ex("font").theme_type("Label").done()
    }

    fn fill(&mut self, rows: Table, font_size: i32) {
        let unchanged = self.rows == rows && self.font_size == font_size;
        let Some(font) = self.font().filter(|_| !unchanged) else { return };
        if self.font_size != font_size {
            self.widths.clear();
        }
        let em = font_size as f32;
        let measure = |it: &Cell| font.get_string_size_ex(&it.text).font_size(font_size).done().x;
        let mut across: f32 = 0.0;
        for row in &rows {
            self.widths.resize(self.widths.len().max(row.len()), 0.0);
            if let [only] = row.as_slice() {
                across = across.max(measure(only) + em * GAP);
                continue;
            }
            for (cell, width) in row.iter().zip(&mut self.widths) {
                *width = width.max(measure(cell));
            }
        }
        let columns: f32 = self.widths.iter().map(|width| width + em * GAP).sum();
        let height = rows.len() as f32 * (em * ROW_HEIGHT).round();
        (self.rows, self.font_size) = (rows, font_size);
        self.base_mut().set_custom_minimum_size(Vector2::new(columns.max(across), height));
        self.base_mut().queue_redraw();
    }
}

fn color(tone: Tone) -> Color {
    let [_, red, green, blue] = u32::to_be_bytes(match tone {
        Tone::Plain => 0xe8eaf0,
        Tone::Muted => 0x939bb0,
        Tone::Good => 0x6fdc8c,
        Tone::Notable => 0xffca5f,
        Tone::Danger => 0xff8278,
        Tone::Poise => 0x74b9ff,
        Tone::Effect => 0xd6a2ff,
    });
    Color::from_rgba8(red, green, blue, 255)
}
