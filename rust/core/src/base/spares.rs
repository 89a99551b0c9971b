//! A pool of boxes, so that a step allocates nothing.

/// Boxes to use again, so that what few fighters have at a time takes no room in the others, and
/// still needs no allocation. They are no part of the battle's state.
#[derive(Debug)]
pub(crate) struct Spares<T> {
    boxes: Vec<Box<T>>,
    made: usize,
}

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self { boxes: Vec::new(), made: 0 }
    }
}

impl<T> Clone for Spares<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Clone> Spares<T> {
    /// When there is none it makes several, so that a fight soon has all that it will need.
    pub fn boxed(&mut self, value: T, fighters: usize) -> Box<T> {
        if let Some(mut spare) = self.boxes.pop() {
            *spare = value;
            return spare;
        }
        let more = fighters / 32;
        self.made = (self.made + more + 1).min(fighters);
        self.boxes.reserve(self.made);
        self.boxes.resize_with(more, || Box::new(value.clone()));
        Box::new(value)
    }

    pub fn keep(&mut self, used: Box<T>) {
        if self.boxes.len() < self.made {
            self.boxes.push(used);
        }
    }
}
