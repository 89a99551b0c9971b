//! The rules, through the public API, in an open field.

mod beats;
mod bestiary;
mod catalog;
mod data;
mod defence;
mod effects;
mod endurance;
mod explaining;
mod forms;
mod mastery;
mod matching;
mod moves;
mod saves;
mod tactics;
mod yard;
