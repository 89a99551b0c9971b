//! A connection to a signal that lasts as long as its holder.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use crate::engine::node::Link;

pub struct Connection {
    source: Link<Object>,
    signal: &'static str,
    handler: Callable,
}

impl Connection {
    pub fn new<T: Inherits<Object>>(
        source: &Gd<T>,
        signal: &'static str,
        is_deferred: bool,
        mut handle: impl FnMut(&[&Variant]) + 'static,
    ) -> Self {
        let handler = Callable::from_fn("riposte", move |args| handle(args));
        let mut source = source.clone().upcast::<Object>();
        match is_deferred {
            true => source.connect_flags(signal, &handler, ConnectFlags::DEFERRED),
            false => source.connect(signal, &handler),
        };
        Self { source: Link::to(&source), signal, handler }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(mut source) =
            self.source.get().filter(|it| it.is_connected(self.signal, &self.handler))
        {
            source.disconnect(self.signal, &self.handler);
        }
    }
}
