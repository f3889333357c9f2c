//! `assets.xml`: XML as nested tables.

use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape_with};
use quick_xml::events::{BytesStart, Event};

use super::binding::{Returns, whole};
use crate::model::limits;
use crate::model::value::{Key, Table, Value};
use crate::script::host::Host;
use crate::script::plain::Args;

/// Each element is a table, and so are its attributes.
const DEEPEST: usize = limits::NESTING - 2;
const STEPS_PER_BYTE: usize = 3;

#[derive(Default)]
struct Element {
    fields: Vec<(Key, Value)>,
    children: Vec<Value>,
    text: String,
}

/// Returns the top element, or else nil, the cause and its line.
pub fn parse(host: &Host, args: &mut Args) -> Returns {
    let text: String = args.next("text")?;
    host.meter.charge(STEPS_PER_BYTE * text.len())?;
    let mut line = 1;
    Ok(read(&text, &mut line)
        .map_or_else(|cause| vec![Value::Nil, cause.as_str().into(), whole(line)], |top| vec![top]))
}

/// `line` is kept at the line that it has reached.
fn read(text: &str, line: &mut usize) -> Result<Value, String> {
    let (mut reader, mut open, mut counted) = (Reader::from_str(text), vec![Element::default()], 0);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let names: [Key; 4] = ["name", "line", "attributes", "text"].map(Key::from);
    loop {
        let event = reader.read_event();
        let reached = if event.is_ok() { reader.buffer_position() } else { reader.error_position() };
        let reached = (reached as usize).clamp(counted, text.len());
        *line += text.as_bytes()[std::mem::replace(&mut counted, reached)..reached]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        let depth = open.len() - 1;
        match event.map_err(|error| error.to_string())? {
            Event::Start(_) if depth == DEEPEST => return Err(format!("elements are nested more than {DEEPEST} deep")),
            Event::Start(tag) => {
                let values = [tag.local_name().into_inner().into(), whole(*line), attributes(&tag)?];
                open.push(Element { fields: names.iter().cloned().zip(values).collect(), ..Element::default() });
            }
            Event::End(_) if depth > 0 => {
                let Element { mut fields, children, text } = open.remove(depth);
                fields.extend((1..).map(Key::Int).zip(children).chain([(names[3].clone(), text.as_str().into())]));
                open[depth - 1].children.push(Value::Table(Arc::new(Table::new(fields))));
            }
            Event::Text(text) => open[depth].text += &text,
            Event::CData(text) => open[depth].text += &text,
            Event::GeneralRef(name) => open[depth].text += &unescape(&format!("&{};", &*name)),
            Event::Eof if depth > 0 => return Err("the file ends in the middle of an element".into()),
            Event::Eof => {
                return <[Value; 1]>::try_from(open.remove(0).children)
                    .map(|[top]| top)
                    .map_err(|_| "this is not XML with one element at its top".into());
            }
            _ => {}
        }
    }
}

/// Nil if it has none.
fn attributes(tag: &BytesStart) -> Result<Value, String> {
    let mut entries = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| error.to_string())?;
        let value = unescape(&attribute.value);
        entries.push((attribute.key.local_name().into_inner().into(), value.as_str().into()));
    }
    Ok(if entries.is_empty() { Value::Nil } else { Value::Table(Arc::new(Table::new(entries))) })
}

/// What names no character stays as it is written.
fn unescape(text: &str) -> String {
    let character = |name: &str| if name == "copy" { Some("©") } else { resolve_xml_entity(name) };
    unescape_with(text, character).map_or_else(|_| text.into(), Into::into)
}
