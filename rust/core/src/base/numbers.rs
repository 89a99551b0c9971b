//! Looking at every float in a value that came from a stranger. It is a serialiser that writes
//! nothing, so that a new field needs no check of its own.

use std::fmt::Error;

use serde::ser::{self, Serialize};

/// Beyond any figure that the rules make, and far from overflowing when two are multiplied.
const MOST: f64 = 1e18;

/// Whether every float in it is finite, and of a sensible size.
pub(crate) fn has_sound_numbers(value: &impl Serialize) -> bool {
    value.serialize(Floats).is_ok()
}

#[derive(Clone, Copy)]
struct Floats;

/// Methods that take these arguments, and have nothing to look at or only open a list.
macro_rules! pass {
    ($result:ty = $value:expr; $($method:ident($($argument:ty),*))*) => {$(
        fn $method(self $(, _: $argument)*) -> Result<$result, Error> {
            Ok($value)
        }
    )*};
}

/// Methods that end in a value to look at.
macro_rules! look {
    ($this:ty; $($method:ident($($argument:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self: $this, $(_: $argument,)* it: &T) -> Result<(), Error> {
            it.serialize(Floats)
        }
    )*};
}

macro_rules! lists {
    ($($list:ident: $($method:ident($($argument:ty),*))*;)*) => {
        $(impl ser::$list for Floats {
            type Ok = ();
            type Error = Error;
            look!(&mut Self; $($method($($argument),*))*);
            pass!(() = (); end());
        })*
    };
}

type Name = &'static str;

lists! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}

impl ser::Serializer for Floats {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_f32(self, value: f32) -> Result<(), Error> {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> Result<(), Error> {
        if value.abs() <= MOST { Ok(()) } else { Err(Error) }
    }

    pass!(() = ();
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_none() serialize_unit() serialize_unit_struct(Name)
        serialize_unit_variant(Name, u32, Name));
    pass!(Self = Floats;
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(Name, usize) serialize_tuple_variant(Name, u32, Name, usize)
        serialize_struct(Name, usize) serialize_struct_variant(Name, u32, Name, usize));
    look!(Self;
        serialize_some() serialize_newtype_struct(Name) serialize_newtype_variant(Name, u32, Name));
}
