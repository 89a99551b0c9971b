//! The rules, through the public API, in an open field.

mod beats;
mod bestiary;
mod brains;
mod catalog;
mod crowds;
mod data;
mod defence;
mod effects;
mod endurance;
mod explaining;
mod forms;
mod four_way;
mod mastery;
mod matching;
mod modifiers;
mod moves;
mod places;
mod rewinding;
mod rounding;
mod saves;
mod tactics;
mod trades;
mod yard;
