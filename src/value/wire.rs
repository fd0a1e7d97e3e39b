//! The form in which values travel to and from the built-in wrappers.
//!
//! It loses nothing, and takes a few lines to read or write in any language. Each value starts a
//! line, and the line's first character is its kind:
//!
//! | Line | Value |
//! | --- | --- |
//! | `n` | null |
//! | `btrue`, `i-12`, `f2.5`, `r1/3` | a boolean, an integer, a float, a fraction |
//! | `s5` | text, whose 5 bytes follow the line as they are |
//! | `[` | a list: its items follow, and then the line `]` |
//! | `{` | a map: its keys and values follow in turn, and then the line `]` |

use super::{Bytes, DEEPEST_NESTING, Integer, Value, number};

const END: &[u8] = b"]\n";

pub fn write(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::Null => write_line(b'n', "", out),
        Value::Boolean(boolean) => write_line(b'b', &boolean.value.to_string(), out),
        Value::Integer(integer) => write_line(b'i', integer.digits(), out),
        Value::Float(float) => write_line(b'f', &float.spelling, out),
        Value::Fraction(fraction) => write_line(b'r', &fraction.to_string(), out),
        Value::Text(bytes) => write_text(bytes, out),
        Value::List(items) => write_list(items, out),
        Value::Map(entries) => {
            write_line(b'{', "", out);
            for (key, item) in entries {
                write_text(key, out);
                write(item, out);
            }
            out.extend(END);
        }
    }
}

pub fn write_list(items: &[Value], out: &mut Vec<u8>) {
    write_line(b'[', "", out);
    for item in items {
        write(item, out);
    }
    out.extend(END);
}

fn write_text(bytes: &[u8], out: &mut Vec<u8>) {
    write_line(b's', &bytes.len().to_string(), out);
    out.extend(bytes);
}

fn write_line(kind: u8, body: &str, out: &mut Vec<u8>) {
    out.push(kind);
    out.extend(body.bytes());
    out.push(b'\n');
}

/// Reads one value. `None` if the bytes are anything else, or nest too deep.
pub fn read(bytes: &[u8]) -> Option<Value> {
    let mut reader = Reader { unread: bytes };
    let value = reader.value(0)?;
    reader.unread.is_empty().then_some(value)
}

/// A position in the bytes that a wrapper wrote.
struct Reader<'a> {
    unread: &'a [u8],
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        let length = self.unread.iter().position(|&byte| byte == b'\n')?;
        let line = self.unread.split_off(..=length)?;
        let body = str::from_utf8(line.get(1..length)?).ok()?;
        match line[0] {
            b'n' => Some(Value::Null),
            b'b' => Value::parse_boolean(body),
            b'i' => Integer::parse(body).map(Value::Integer),
            b'f' => Value::parse_float(body),
            b'r' => number::parse_fraction(body),
            b's' => self.unread.split_off(..body.parse().ok()?).map(Value::text),
            b'[' => self.items(depth + 1).map(Value::List),
            b'{' => self.entries(depth + 1).map(Value::Map),
            _ => None,
        }
    }

    fn items(&mut self, depth: usize) -> Option<Vec<Value>> {
        if depth > DEEPEST_NESTING + 1 {
            return None;
        }
        let mut items = Vec::new();
        while !self.unread.starts_with(END) {
            items.push(self.value(depth)?);
        }
        self.unread = &self.unread[END.len()..];
        Some(items)
    }

    /// A key that is not text becomes its JSON, as when a map is written as JSON.
    fn entries(&mut self, depth: usize) -> Option<Vec<(Bytes, Value)>> {
        let mut items = self.items(depth)?.into_iter();
        let mut entries = Vec::new();
        while let Some(key) = items.next() {
            let key = match key {
                Value::Text(bytes) => bytes,
                other => other.to_json().into(),
            };
            entries.push((key, items.next()?));
        }
        Some(entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_value_comes_back() {
        let bytes = b"[\nn\nbtrue\ni-12\nf2.50\nr1/3\ns4\n]\n\xff\0{\ns0\n[\n]\n]\n]\n";
        let value = read(bytes).unwrap();
        assert_eq!(
            value.quoted(),
            r#"[null,true,-12,2.50,0.3333333333333333,"]\n�\u0000",{"":[]}]"#
        );
        let mut written = Vec::new();
        write(&value, &mut written);
        assert_eq!(written, bytes);
    }

    #[test]
    fn damaged_bytes_are_no_value() {
        let too_deep = "[\n".repeat(100_000);
        for bytes in [
            "",
            "\n",
            "i1",
            "i1\ni2\n",
            "s9\nab",
            "[\ni1\n",
            "{\nn\n]\n",
            "r1/0\n",
            &too_deep,
        ] {
            assert_eq!(read(bytes.as_bytes()), None, "{bytes}");
        }
    }
}
