//! BattleArena's snapshots, recordings and replays.

use godot::global::Error as Code;
use godot::prelude::*;

use super::BattleArena;
use super::snapshot::{Refused, RewindResult};
use crate::engine::call::CallSite;
use crate::host::Host;

#[godot_api(secondary)]
impl BattleArena {
    /// The whole battle as bytes, for [method restore]: strings, moves, effects, brains,
    /// projectiles, dice, the clock, and the places of the bodies that it moves.
    #[func]
    fn snapshot(&self) -> PackedByteArray {
        self.shared().change_quietly(Host::snapshot).unwrap_or_default().into()
    }

    /// Goes back, or forward, to a [method snapshot], and emits `restored` and no other signal of
    /// the fight. Fighters are matched by their paths. Those freed since stay gone, and those added
    /// since stay as they are. Bytes that are cut, foreign or made with other data are refused with
    /// an error, and change nothing.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, bytes: PackedByteArray) -> Code {
        Self::unwind(&this, "restore", |host| host.restore(bytes.as_slice()))
    }

    /// The bodies that the last snapshot given to [method restore] had, and this arena lacked. Add
    /// nodes at those paths, and restore it again, to have them back.
    #[func]
    fn get_missing_fighters(&self) -> Array<NodePath> {
        let paths = self
            .shared()
            .read(|host| host.missing.iter().map(|it| NodePath::from(it.as_str())).collect());
        paths.unwrap_or_default()
    }

    /// Starts to record the fight from where it stands. A recording that was running is dropped.
    #[func(gd_self)]
    fn start_recording(this: Gd<Self>) {
        Self::unwind(&this, "start_recording", Host::start_recording);
    }

    /// Ends the recording, and returns the bytes of a replay file, for [method play_replay] or
    /// `riposte replay`. They are empty if nothing was being recorded.
    #[func]
    fn stop_recording(&self) -> PackedByteArray {
        let file = self.shared().change_quietly(|host| host.battle.stop_recording());
        file.flatten().unwrap_or_default().into()
    }

    /// Whether it is recording.
    #[func]
    fn is_recording(&self) -> bool {
        self.shared().read(|host| host.battle.is_recording()).unwrap_or_default()
    }

    /// Sets the fight aside, and plays a recording as time passes. Its fighters are shown by the nodes
    /// at their paths, or else by new instances of their scenes. They move and signal as they did, take no orders, and earn nothing. `died_in_replay` takes the
    /// place of `died`. When it ends, the fight is as it was. A replay made with other data or other fighters is refused with an error.
    #[func(gd_self)]
    fn play_replay(this: Gd<Self>, bytes: PackedByteArray) -> Code {
        let mut opened = None;
        let code = Self::unwind(&this, "play_replay", |host| {
            opened = Some(host.open_replay(bytes.as_slice())?);
            Ok(Default::default())
        });
        let Some(playback) = opened else { return code };
        let shared = this.bind().shared();
        let wings = shared.find_cast(&playback);
        let made = wings.made.clone();
        let code = Self::unwind(&this, "play_replay", |host| host.start_replay(playback, wings));
        if code != Code::OK {
            super::cast::free(made);
        }
        code
    }

    /// Ends a replay early. So does a load, and a fighter or a place that joins or leaves.
    #[func(gd_self)]
    fn stop_replay(this: Gd<Self>) {
        let shared = this.bind().shared();
        shared.end_replay().emit();
    }

    /// Whether a replay is playing.
    #[func]
    fn is_replaying(&self) -> bool {
        self.shared().read(Host::is_replaying).unwrap_or_default()
    }

    /// The `seconds` of the replay that is playing, and how many have been `played`. Empty if
    /// there is none.
    #[func]
    fn get_replay(&self) -> VarDictionary {
        self.shared().read(Host::describe_replay).flatten().unwrap_or_default()
    }
}

impl BattleArena {
    fn unwind(
        this: &Gd<Self>,
        member: &'static str,
        work: impl FnOnce(&mut Host) -> RewindResult,
    ) -> Code {
        let (call, shared) = (CallSite::on(this, member), this.bind().shared());
        if !crate::engine::signals::may_emit(call) {
            return Code::ERR_BUSY;
        }
        match shared.change_quietly(work) {
            Some(Ok(signals)) => {
                signals.emit();
                Code::OK
            }
            Some(Err(Refused(code, cause))) => {
                call.fail(cause);
                code
            }
            None => Code::ERR_BUSY,
        }
    }
}
