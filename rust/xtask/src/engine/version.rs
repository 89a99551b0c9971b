//! Godot's version numbers.

use std::fmt;

/// Shown as Godot writes it: `4.5`, `4.6.3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    major: u32,
    minor: u32,
    patch: u32,
}

impl Version {
    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self { major, minor, patch }
    }

    /// Reads the answer to `--version`, such as `4.5.stable.official.876b29033`.
    pub fn parse(line: &str) -> Option<Self> {
        let parts: Vec<&str> = line.trim().split('.').collect();
        let numbers: Vec<u32> = parts.iter().map_while(|part| part.parse().ok()).collect();
        // Other programs print bare numbers. Godot always adds a status, such as `stable`.
        parts.get(numbers.len())?;
        match numbers[..] {
            [major, minor] => Some(Self::new(major, minor, 0)),
            [major, minor, patch] => Some(Self::new(major, minor, patch)),
            _ => None,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.patch {
            0 => write!(out, "{}.{}", self.major, self.minor),
            patch => write!(out, "{}.{}.{patch}", self.major, self.minor),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_versions_with_and_without_a_patch() {
        assert_eq!(Version::parse("4.5.stable.official.876b29033"), Some(Version::new(4, 5, 0)));
        assert_eq!(Version::parse("4.6.3.stable.debian4.6.3+ds-2\r"), Some(Version::new(4, 6, 3)));
    }

    #[test]
    fn other_lines_are_no_version() {
        for line in ["", "4", "9.1.0", "cargo 1.95.0", "Fontconfig error: no file."] {
            assert_eq!(Version::parse(line), None, "{line}");
        }
    }

    #[test]
    fn compares_as_numbers_and_prints_as_release_tags_do() {
        assert!(Version::new(4, 10, 0) > Version::new(4, 5, 9));
        assert_eq!(Version::new(4, 5, 0).to_string(), "4.5");
        assert_eq!(Version::new(4, 5, 1).to_string(), "4.5.1");
    }
}
