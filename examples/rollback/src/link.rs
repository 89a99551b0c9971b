//! A slow network within one process. A real game would use `ggrs::UdpNonBlockingSocket`.

use std::cell::RefCell;
use std::rc::Rc;

use ggrs::{Message, NonBlockingSocket};

struct Packet {
    due: u32,
    to: usize,
    message: Message,
}

#[derive(Default)]
struct Wire {
    now: u32,
    sent: u32,
    packets: Vec<Packet>,
}

/// One peer's end of the link. Peers are 0 and 1.
#[derive(Clone, Default)]
pub struct Link {
    wire: Rc<RefCell<Wire>>,
    end: usize,
}

impl Link {
    pub fn end(&self, end: usize) -> Self {
        Self { end, ..self.clone() }
    }

    pub fn pass_a_frame(&self) {
        self.wire.borrow_mut().now += 1;
    }
}

impl NonBlockingSocket<usize> for Link {
    /// Each packet takes three to six frames, so some overtake others.
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let wire = &mut *self.wire.borrow_mut();
        wire.sent += 1;
        wire.packets.push(Packet {
            due: wire.now + 3 + wire.sent * 7 % 4,
            to,
            message: message.clone(),
        });
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let wire = &mut *self.wire.borrow_mut();
        let arrived = wire.packets.extract_if(.., |it| it.to == self.end && it.due <= wire.now);
        arrived.map(|packet| (1 - self.end, packet.message)).collect()
    }
}
