//! Reads a map that must have each id only once.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, de};

use crate::base::Id;

/// Reads a map by id. A plain one would take the last of two entries with one id, and lose the
/// other.
pub fn each_once<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<BTreeMap<Id, T>, D::Error> {
    struct Visitor<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
        type Value = BTreeMap<Id, T>;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("ids, each with its value")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut entries = BTreeMap::new();
            while let Some((id, value)) = map.next_entry::<Id, T>()? {
                if entries.insert(id.clone(), value).is_some() {
                    return Err(de::Error::custom(format!("\"{id}\" is listed twice")));
                }
            }
            Ok(entries)
        }
    }

    deserializer.deserialize_map(Visitor(PhantomData))
}
